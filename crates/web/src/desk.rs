//! From a request to its answer.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use nply::Stop;
use nply_session::convert::{Converter, TARGETS};
use nply_session::describe;
use nply_session::play::{Seating, Sitting, Snapshot, Turn, narration};
use nply_session::seats::HUMAN;
use serde::Serialize;
use serde_json::json;
use web_time::Instant;

use crate::games::Games;
use crate::hint::hint;
use crate::loading::{Loaded, load};
use crate::protocol::{Action, Kept, Request, Table};
use crate::view::View;

/// After this, a review hands in what it has, so that its graph grows and other tabs get their turn.
const REVIEW_SLICE: Duration = Duration::from_millis(500);

/// Answers one request at a time.
pub(crate) struct Desk {
    games: Arc<Games>,
    /// The last request's players, whose tables serve the next.
    last: Option<(Table, Seating)>,
}

#[derive(Serialize)]
struct Changed {
    kept: Kept,
    view: View,
    news: String,
    /// How long the computer searched for its move.
    seconds: f64,
}

impl Desk {
    pub(crate) fn new(games: Arc<Games>) -> Desk {
        Desk { games, last: None }
    }

    /// In JSON.
    pub(crate) fn answer(&mut self, request: Request<'_>, stop: &Stop) -> Result<String> {
        let (Request { mut kept, action, attachment }, mut news) = (request, String::new());
        match &action {
            Action::Catalogue => return Ok(self.games.catalogue().to_string()),
            Action::Begin { position, moves } => kept = self.linked(kept.table, position, moves)?,
            Action::Load(number) => match load(&self.games, &kept, attachment, *number)? {
                Loaded::Game(game, said) => (kept, news) = (*game, said),
                Loaded::Several(games) => return Ok(games.to_string()),
            },
            _ => {}
        }
        let Kept { mut table, snapshot, .. } = kept;
        let seating = self.last.take().filter(|(last, _)| *last == table).map(|(_, seating)| seating);
        let mut sitting = Sitting::restore(&snapshot, seating.map_or_else(|| self.games.seating(&table), Ok)?)?;
        let answer = match action {
            Action::Rules => json!({ "paragraphs": describe::rules(sitting.history()) }).to_string(),
            Action::Write(format) => written(&sitting, &format)?,
            Action::Hint(milliseconds) => serde_json::to_string(&hint(&sitting, milliseconds, stop)?)?,
            action => {
                if let Action::Seat(seats) = &action {
                    sitting.reseat(self.games.offered(seats)?)?;
                    table.seats.clone_from(seats);
                }
                let mut thought = Duration::ZERO;
                news += &change(&mut sitting, action, stop, &mut thought)?;
                (table.game, table.variant) =
                    (sitting.history().facts().name.into(), sitting.history().variant().into());
                let (kept, view) = (Kept::new(table.clone(), sitting.snapshot()), View::new(&sitting));
                serde_json::to_string(&Changed { kept, view, news, seconds: thought.as_secs_f64() })?
            }
        };
        self.last = Some((table, sitting.into_seating()));
        Ok(answer)
    }

    fn linked(&self, mut table: Table, position: &str, moves: &str) -> Result<Kept> {
        let game = self.games.settled(&table)?;
        let start =
            (!position.is_empty()).then(|| game.start_at(position)).transpose().context("the link's position")?;
        let mut history = start.unwrap_or_else(|| game.start());
        history.play_list(moves).context("the link's moves")?;
        if table.seats[history.turn().index()] != HUMAN {
            table.seats.reverse();
        }
        let seats = self.games.offered(&table.seats)?;
        let record = game.record(&history, seats).to_string();
        Ok(Kept::new(table, Snapshot { record, ..Snapshot::default() }))
    }
}

/// Returns the news of it.
fn change(sitting: &mut Sitting, action: Action, stop: &Stop, thought: &mut Duration) -> Result<String> {
    let adviser = sitting.seating().adviser();
    match action {
        Action::Move(text) if sitting.study().is_some() => sitting.in_study(|study| {
            ensure!(study.practice().is_none(), "in practice, a move is an attempt");
            study.play(&text)
        })?,
        Action::Move(_) | Action::Pass | Action::Think => return play(sitting, action, stop, thought),
        Action::Undo | Action::Redo if sitting.study().is_some() => bail!("close the analysis board first"),
        Action::Undo => return sitting.undo(),
        Action::Redo => return sitting.redo(),
        Action::Study => sitting.in_study(|_| Ok(()))?,
        Action::Close => sitting.close_study(),
        Action::Visit(texts) => sitting.in_study(|study| study.visit(&texts))?,
        Action::Order(order) => return sitting.in_study(|study| study.obey(order)),
        Action::Review => sitting.in_study(|study| {
            let (game, began) = (study.game().clone(), Instant::now());
            let assessment = adviser.review(&game, study.assessment().clone(), stop, &mut |done, _| {
                if done > 0 && began.elapsed() > REVIEW_SLICE {
                    stop.stop();
                }
            })?;
            study.annotate(&game, &assessment);
            Ok(())
        })?,
        Action::Attempt(text) => {
            return sitting.in_study(|study| {
                let attempt = study.attempt(&text)?;
                Ok(adviser.judge(&attempt, stop)?.map(|found| study.grade(attempt, &found)).unwrap_or_default())
            });
        }
        _ => {}
    }
    Ok(String::new())
}

/// One ply of the game itself.
fn play(sitting: &mut Sitting, action: Action, stop: &Stop, thought: &mut Duration) -> Result<String> {
    match (sitting.turn(), action) {
        _ if sitting.study().is_some() => bail!("the game waits while the analysis board is open"),
        (Turn::Human, Action::Move(text)) => sitting.play_text(&text)?,
        (Turn::Pass(pass), Action::Pass) => sitting.play(&pass)?,
        (Turn::Computer(computer), Action::Think) => {
            let decision = computer.choose(sitting.history(), stop, None)?;
            sitting.play(&decision.mv.context("the computer has found no move")?)?;
            *thought = decision.time;
        }
        (Turn::Over, _) => bail!("the game is over"),
        (Turn::Pass(_), _) => bail!("{} has no move, and passes", sitting.history().mover()),
        (Turn::Computer(_), _) => bail!("it is the computer's turn"),
        (Turn::Human, _) => bail!("it is a person's turn"),
    }
    Ok(narration::last_move(sitting, None))
}

fn written(sitting: &Sitting, format: &str) -> Result<String> {
    let &(_, target) = TARGETS.iter().find(|(name, _)| *name == format).context("there is no such format")?;
    let mut converter = Converter::new(sitting.seating().game(), target)?;
    Ok(json!({ "text": converter.write(sitting.record()), "losses": converter.losses() }).to_string())
}
