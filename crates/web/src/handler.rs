//! From a request to its answer.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use nply::board::Place;
use nply::{Spot, Stop};
use nply_session::board::{Board, refusal};
use nply_session::controller::{Command, Event, Finding, Progress};
use nply_session::convert::Converter;
use nply_session::describe;
use nply_session::play::{GameSession, Seating, Snapshot, narration};
use serde::Serialize;
use serde_json::{Value as Json, json};
use web_time::Instant;

use crate::games::Games;
use crate::hint::hint;
use crate::loading::{Loaded, load};
use crate::players::seats_to_go_on;
use crate::protocol::{Action, Kept, Matchup, PageRequest};
use crate::view::View;

/// After this, a review hands in what it has, so that its graph grows and other tabs get their turn.
const REVIEW_SLICE: Duration = Duration::from_millis(500);

/// Answers one request at a time.
pub(crate) struct Handler {
    games: Arc<Games>,
    /// The last request's players, whose tables serve the next.
    last: Option<(Matchup, Seating)>,
}

#[derive(Serialize)]
struct Changed {
    kept: Kept,
    view: View,
    news: String,
    /// How long the computer searched for its move.
    seconds: f64,
}

impl Handler {
    pub(crate) fn new(games: Arc<Games>) -> Handler {
        Handler { games, last: None }
    }

    /// In JSON.
    pub(crate) fn answer(&mut self, request: PageRequest<'_>, stop: &Stop) -> Result<String> {
        let (PageRequest { mut kept, action, elapsed, attachment }, mut news) = (request, String::new());
        match &action {
            Action::Catalogue => return Ok(self.games.catalogue().to_string()),
            Action::Begin { position, moves } => kept = self.linked(kept.matchup, position, moves)?,
            Action::Load(number) => match load(&self.games, &kept, attachment, *number)? {
                Loaded::Game(game, said) => (kept, news) = (*game, said),
                Loaded::Several(games) => return Ok(games.to_string()),
            },
            _ => {}
        }
        let Kept { mut matchup, snapshot, .. } = kept;
        let seating = self.last.take().filter(|(last, _)| *last == matchup).map(|(_, seating)| seating);
        let mut session = GameSession::restore(&snapshot, seating.map_or_else(|| self.games.seating(&matchup), Ok)?)?;
        let answer = match action {
            Action::Rules => json!({ "paragraphs": describe::rules(session.history()) }).to_string(),
            Action::Write(format) => written(&session, &format)?,
            Action::Why(places) => json!({ "reason": narration::sentence(&why(&session, &places)?) }).to_string(),
            Action::Hint(milliseconds) => serde_json::to_string(&hint(&session, milliseconds, stop)?)?,
            action => {
                // A computer is charged with the time of its search instead.
                let is_late =
                    session.view().next.is_none() && !session.elapse(Duration::from_millis(elapsed)).is_empty();
                let (said, thought) = match action {
                    _ if is_late => Default::default(),
                    Action::Clock(control) => {
                        session.set_time_control(control.parse().map_err(|reason| anyhow!("the clock: {reason}"))?);
                        Default::default()
                    }
                    Action::Command(command) => apply(&mut session, command, stop)?,
                    Action::Seat(seats) => {
                        session.reseat(self.games.offered(&seats)?)?;
                        matchup.seats = seats;
                        Default::default()
                    }
                    _ => Default::default(),
                };
                news += &said;
                (matchup.game, matchup.variant) =
                    (session.history().info().name.into(), session.history().stored_variant().into());
                let (kept, view) = (Kept::new(matchup.clone(), session.snapshot()), View::new(&session));
                serde_json::to_string(&Changed { kept, view, news, seconds: thought.as_secs_f64() })?
            }
        };
        self.last = Some((matchup, session.into_seating()));
        Ok(answer)
    }

    fn linked(&self, mut matchup: Matchup, position: &str, moves: &str) -> Result<Kept> {
        let game = self.games.settled(&matchup)?;
        let start =
            (!position.is_empty()).then(|| game.start_at(position)).transpose().context("the link's position")?;
        let mut history = start.unwrap_or_else(|| game.start());
        history.play_list(moves).context("the link's moves")?;
        matchup.seats = seats_to_go_on(&history, matchup.seats);
        let seats = self.games.offered(&matchup.seats)?;
        let record = game.record(&history, seats).to_string();
        Ok(Kept::new(matchup, Snapshot { record, ..Snapshot::default() }))
    }
}

/// Applies `command`, and runs what searches it needs. Returns the news of it, and how long a computer thought.
fn apply(session: &mut GameSession, command: Command, stop: &Stop) -> Result<(String, Duration)> {
    let (mut events, mut news, mut thought) = (VecDeque::from(session.apply(command)?), String::new(), Duration::ZERO);
    while let Some(event) = events.pop_front() {
        match event {
            // The page shows the players, and the time is only noise there.
            Event::Played(_) => news += &narration::last_move(session, None),
            Event::Jumped(text) | Event::Stepped(text) | Event::Graded(text) => news += &text,
            Event::Needs(search) => {
                let began = Instant::now();
                let found = search.run(stop, &mut |progress| {
                    if matches!(progress, Progress::Judged(1.., _)) && began.elapsed() > REVIEW_SLICE {
                        stop.stop();
                    }
                })?;
                if let Finding::Move(decision) = &found {
                    thought = decision.time;
                }
                events.extend(session.finish(found)?);
            }
            _ => {}
        }
    }
    Ok((news, thought))
}

fn why(session: &GameSession, places: &[Json]) -> Result<anyhow::Error> {
    if let Err(reason) = session.ensure_human_turn() {
        return Ok(reason);
    }
    if !session.view().invites_move && session.study().is_some_and(|study| study.practice().is_some()) {
        return Ok(anyhow!("this one is answered; go on to the next"));
    }
    let (shown, board) = (session.shown(), Board::new(session.shown(), session.shown().plies()));
    let reserves = board.picture.reserves.iter().map(|&(piece, _)| Spot::Reserve(piece));
    let all: Vec<Spot> = board.cells().map(|(spot, _)| spot).chain(reserves).collect();
    let spot_at = |place: &Json| all.iter().copied().find(|&spot| json!(Place::of(spot, &board.picture)) == *place);
    let spots: Vec<Spot> = places.iter().map(spot_at).collect::<Option<_>>().unwrap_or_default();
    let (&spot, held) = spots.split_last().context("that is not on the board")?;
    Ok(anyhow!(refusal(shown, &board, held, spot)))
}

fn written(session: &GameSession, format: &str) -> Result<String> {
    let mut converter = Converter::new(session.seating().game(), format)?;
    Ok(json!({ "text": converter.write(session.record()), "losses": converter.losses() }).to_string())
}
