//! The moves, the moves taken back and the players. The `controller` drives this.

use anyhow::{Result, anyhow, ensure};
use nply::Side;

use super::clocks::Clocks;
use super::credits::Credits;
use super::dice::GameDice;
use super::seating::{Computer, Seating};
use super::stated_ending::StatedEnding;
use crate::controller::Command;
use crate::describe;
use crate::erased::{AnyHistory, AnyRecord, Move};
use crate::matches::Openings;
use crate::review::Assessment;
use crate::review::annotations::{OPENING_TAG, given_plies};
use crate::study::Study;

/// What the game waits for.
pub enum Turn {
    Human,
    Computer(Computer),
    /// The only move is this pass, which is announced and played for either kind of player.
    Pass(Move),
    /// The dice, which are rolled for either kind of player too.
    Roll,
    Over,
}

pub struct GameSession {
    pub(super) seating: Seating,
    /// The game as it was loaded or last studied, with its names and notes.
    loaded: Box<dyn AnyRecord>,
    credits: Credits,
    history: AnyHistory,
    /// The game with the moves that redo would bring back.
    pub(super) ahead: AnyHistory,
    /// What the record said about the end of those.
    pub(super) ending_ahead: StatedEnding,
    /// Whether the side to move has resigned.
    is_resigned: bool,
    pub(crate) clocks: Option<Clocks>,
    pub(super) dice: Option<GameDice>,
    /// How many games have been left for another.
    earlier_games: u64,
    /// The plies that the game had when it was begun or loaded.
    begun_at: usize,
    /// Where a new game gets its first moves.
    openings: Option<Openings>,
    /// The analysis board, while it is open.
    study: Option<Study>,
    /// How often a person has changed the record there.
    edits: usize,
    /// What is to be done once the review is.
    pub(crate) waiting: Option<Command>,
}

/// A game to go on from.
pub struct LoadedGame {
    pub record: Box<dyn AnyRecord>,
    /// The ply at which to open the analysis board, if it is to be opened.
    pub studied_at: Option<usize>,
    pub news: String,
}

impl GameSession {
    /// Goes on from a record that was loaded.
    pub fn resume(loaded: Box<dyn AnyRecord>, seating: Seating) -> GameSession {
        let (history, credits) = (loaded.history(), Credits::of(&*loaded, &seating));
        let (ahead, begun_at) = (history.clone(), history.plies());
        GameSession {
            dice: GameDice::of(&*loaded, seating.dice_seed(0)),
            earlier_games: 0,
            seating,
            clocks: Clocks::of(&*loaded),
            loaded,
            credits,
            ahead,
            ending_ahead: StatedEnding::default(),
            history,
            is_resigned: false,
            begun_at,
            openings: None,
            study: None,
            edits: 0,
            waiting: None,
        }
    }

    /// Begins a game after the moves of `history`.
    pub fn new(history: &AnyHistory, seating: Seating) -> GameSession {
        let record = seating.game().record(history, ["", ""]);
        GameSession { credits: Credits::FRESH, ..GameSession::resume(record, seating) }
    }

    /// Begins this game, and each new one, after one of `openings`.
    pub fn from_openings(openings: Openings, seating: Seating) -> Result<GameSession> {
        let mut session =
            GameSession { openings: Some(openings), ..GameSession::new(&seating.game().start(), seating) };
        session.begin(None).map(|_| session)
    }

    pub fn seating(&self) -> &Seating {
        &self.seating
    }

    pub fn history(&self) -> &AnyHistory {
        &self.history
    }

    /// The game with the moves that redo would bring back.
    pub fn ahead(&self) -> &AnyHistory {
        &self.ahead
    }

    pub fn study(&self) -> Option<&Study> {
        self.study.as_ref()
    }

    /// The moves to the position on the board, which may be the analysis board.
    pub fn shown(&self) -> &AnyHistory {
        self.study.as_ref().map_or(&self.history, Study::here)
    }

    /// Does something on the analysis board, and opens it first if need be.
    pub(crate) fn in_study<T>(&mut self, change: impl FnOnce(&mut Study) -> Result<T>) -> Result<T> {
        let was_open = self.study.is_some();
        let mut study = self.study.take().unwrap_or_else(|| Study::new(self.seating.game(), self.record()));
        let result = change(&mut study);
        if !study.game().is_same(&self.history) {
            (self.history, self.ahead, self.is_resigned) = (study.game().clone(), study.game().clone(), false);
            self.clocks.iter_mut().for_each(Clocks::begin_turn);
        }
        self.loaded = study.record().continued(&self.history);
        self.edits += usize::from(study.take_edited());
        self.study = (was_open || result.is_ok()).then_some(study);
        result
    }

    pub(crate) fn close_study(&mut self) {
        (self.study, self.waiting) = (None, None);
    }

    /// Takes in a review of `game`, whether or not the analysis board is open.
    pub(crate) fn annotate(&mut self, game: &AnyHistory, assessment: &Assessment) {
        let was_open = self.study.is_some();
        let _ = self.in_study(|study| {
            study.annotate(game, assessment);
            Ok(())
        });
        self.study.take_if(|_| !was_open);
    }

    /// How often a person has changed this game's variations and comments.
    pub fn edits(&self) -> usize {
        self.edits
    }

    pub fn resigned(&self) -> Option<Side> {
        self.is_resigned.then(|| self.history.turn())
    }

    pub fn is_over(&self) -> bool {
        self.is_resigned || self.lost_on_time().is_some() || self.history.outcome().is_some()
    }

    pub fn turn(&self) -> Turn {
        if self.is_over() {
            return Turn::Over;
        }
        match (self.history.forced_pass(), self.seating.computer(self.history.turn())) {
            _ if self.history.is_roll_due() => Turn::Roll,
            (Some(pass), _) => Turn::Pass(pass),
            (None, Some(computer)) => Turn::Computer(computer.clone()),
            (None, None) => Turn::Human,
        }
    }

    pub(crate) fn play(&mut self, mv: &Move) -> Result<()> {
        let name = self.seating.name(self.history.turn());
        self.history.play(mv).map_err(|_| anyhow!("{name} chose {}, which is not legal", mv.text))?;
        self.clocks.iter_mut().for_each(|clocks| clocks.end_turn(&self.history));
        self.ahead = self.history.clone();
        Ok(())
    }

    pub(crate) fn roll(&mut self) -> Result<()> {
        let roll = self.dice.as_ref().ok_or_else(|| anyhow!("the game has no dice"))?.roll(&self.history)?;
        self.play(&roll)
    }

    /// Plays a move as a person typed it, or says why not.
    pub(crate) fn play_text(&mut self, text: &str) -> Result<()> {
        self.history.play_text(text)?;
        self.clocks.iter_mut().for_each(|clocks| clocks.end_turn(&self.history));
        self.ahead = self.history.clone();
        Ok(())
    }

    /// Ends the game as a loss for the side to move.
    pub(crate) fn resign(&mut self) -> Result<()> {
        ensure!(!self.is_over(), "the game is over");
        (self.is_resigned, self.ahead) = (true, self.history.clone());
        Ok(())
    }

    /// Whether undo and redo stop at this move: one that a human chose or, with no human playing, any that was chosen.
    fn is_choice(&self, ply: usize) -> bool {
        let is_ours = self.seating.is_human(self.ahead.turn_at(ply)) || !self.seating.has_human();
        is_ours && ply >= given_plies(&*self.loaded) && !self.ahead.is_automatic_at(ply)
    }

    pub fn can_undo(&self) -> bool {
        self.last_choice().is_some()
    }

    fn last_choice(&self) -> Option<usize> {
        (0..self.history.plies()).rfind(|&ply| self.is_choice(ply))
    }

    /// Goes back to before the last choice, and says what it took back.
    pub(crate) fn undo(&mut self) -> Result<String> {
        let choice = self.last_choice().ok_or_else(|| anyhow!("there is no move to undo"))?;
        Ok(format!("Took back {}.", self.go_to(choice)))
    }

    /// Brings back what the last undo took, and says so.
    pub(crate) fn redo(&mut self) -> Result<String> {
        let (now, end) = (self.history.plies(), self.ahead.plies());
        ensure!(now < end, "there is no move to redo");
        Ok(format!("Brought back {}.", self.go_to((now + 1..end).find(|&ply| self.is_choice(ply)).unwrap_or(end))))
    }

    /// Returns the moves in between.
    fn go_to(&mut self, ply: usize) -> String {
        let from = self.history.plies();
        if from == self.ahead.plies() {
            // A resignation at this board is taken back for good.
            let ended = (!self.is_resigned).then(|| self.loaded.continued(&self.history));
            self.ending_ahead = ended.as_deref().map(StatedEnding::of).unwrap_or_default();
        } else if ply == self.ahead.plies() {
            self.loaded = self.ending_ahead.restored(self.loaded.continued(&self.ahead));
        }
        (self.history, self.is_resigned) = (self.ahead.until(ply), false);
        self.clocks.iter_mut().for_each(Clocks::begin_turn);
        describe::moves(&self.ahead.moves()[from.min(ply)..from.max(ply)])
    }

    /// Has the same players go on from `game`, or with `None` start a new one. Returns the news of that.
    pub fn begin(&mut self, game: Option<LoadedGame>) -> Result<String> {
        let (record, studied_at, news) =
            game.map_or((None, None, "A new game.".to_owned()), |it| (Some(it.record), it.studied_at, it.news));
        let credits = record.as_deref().map_or(Credits::FRESH, |record| Credits::of(record, &self.seating));
        self.loaded = record.map_or_else(|| self.fresh_record(), Ok)?;
        (self.history, self.ahead, self.credits) = (self.loaded.history(), self.loaded.history(), credits);
        (self.is_resigned, self.begun_at, self.edits) = (false, self.history.plies(), 0);
        self.clocks = Clocks::of(&*self.loaded).or(self.clocks.take().map(|old| Clocks::new(old.control)));
        self.earlier_games += 1;
        self.dice = GameDice::of(&*self.loaded, self.seating.dice_seed(self.earlier_games));
        self.close_study();
        if let Some(plies) = studied_at {
            self.in_study(|study| {
                study.go_to(plies);
                Ok(())
            })?;
        }
        Ok(news)
    }

    fn fresh_record(&mut self) -> Result<Box<dyn AnyRecord>> {
        let game = self.seating.game();
        let Some(openings) = &mut self.openings else { return Ok(game.record(&game.start(), ["", ""])) };
        let opening = openings.draw()?;
        let mut record = game.record(&opening, ["", ""]);
        record.set_tag(OPENING_TAG, &opening.plies().to_string());
        Ok(record)
    }

    /// Whether the game was edited since it was begun or loaded, or a move chosen: by a human, if one plays.
    pub fn is_under_way(&self) -> bool {
        self.edits > 0 || (self.begun_at..self.history.plies()).any(|ply| self.is_choice(ply))
    }

    pub(crate) fn set_level(&mut self, level: u32) -> Result<()> {
        self.seating.set_level(level)
    }

    /// Seats other players, as the command line writes them.
    pub fn reseat(&mut self, players: [&str; 2]) -> Result<()> {
        self.seating.fill(players.map(Some), ["", ""])
    }

    /// The game as it stands, with all that was loaded.
    pub fn record(&self) -> Box<dyn AnyRecord> {
        let mut record = self.loaded.continued(&self.history);
        self.credits.write(&mut *record, &self.seating);
        if let Some(side) = self.resigned() {
            record.set_resigned(side);
        }
        self.dice.iter().for_each(|dice| dice.write(&mut *record));
        self.clocks.iter().for_each(|clocks| clocks.write(&mut *record, &self.history));
        record
    }
}
