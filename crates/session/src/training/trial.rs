//! How strong a run's weights are, and which search they are best with. Their held-out error says little about that.

use std::time::Duration;

use anyhow::Result;
use nply::training::{BestSearch, model_of, search_of, with_search};
use nply::{Query, Stop};
use serde::Serialize;
use web_time::Instant;

use super::contest::{Contestant, Effort, MOVE_TIME, MatchScore, lead, play, score};
use crate::erased::{AnyGame, Resources};
use crate::matches::Tally;

/// The matches take one part in so many of the time between them.
const SHARE: u32 = 25;
/// That time doubles, from the first of these to the second.
const GAPS: [Duration; 2] = [Duration::from_secs(15), Duration::from_secs(600)];
/// A shorter run has no such matches at its end.
const LEAST_RUN: Duration = Duration::from_secs(5);
/// Earlier weights are kept if the memory is so many times their file. Training leaves room for that.
const ROOM: usize = 40;
/// With this much memory there is room for the game's own evaluation over features, too.
const ROOM_FOR_FEATURES: usize = 192 << 20;
/// A match that chooses a search has up to a move for each game learned from, and within these limits.
const JUDGING_MOVES: [u64; 2] = [300, 6000];
/// The lead, in standard deviations, that weights need over playouts; and alpha-beta over a model's usual search.
const LEAD_NEEDED: f64 = 1.0;
/// The nodes for a move of a deciding match. Alpha-beta gets more in a game of many moves, to see past the first ply.
const DECIDING_NODES: u64 = 300;
const DECIDING_PLAYOUTS: u64 = 50;
/// It ends after so many games or moves, or at a multiple of `DECIDING_STEP` games once the winner is clear.
const DECIDING_GAMES: u32 = 1000;
const DECIDING_MOVES: u64 = 50_000;
const DECIDING_STEP: u32 = 100;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Trial {
    pub against_mcts: Option<MatchScore>,
    pub against_earlier: Option<MatchScore>,
    /// How many games those earlier weights had learned from.
    pub earlier_games: Option<u64>,
}

/// The trials of one run.
pub struct Trials<'a> {
    game: &'a dyn AnyGame,
    memory: usize,
    effort: Effort,
    /// The search that was last found best.
    search: Option<BestSearch>,
    /// The weights of the last trial, and their games.
    earlier: Option<(Vec<u8>, u64)>,
    /// When that was, from the start of the run.
    last: Duration,
}

impl<'a> Trials<'a> {
    /// For a run in so much `memory`, which goes on from the `earlier` file and its games, if there is one.
    pub fn new(game: &'a dyn AnyGame, memory: usize, effort: Effort, earlier: Option<(Vec<u8>, u64)>) -> Trials<'a> {
        let search = earlier.as_ref().and_then(|(file, _)| search_of(file).ok());
        let mut trials = Trials { game, memory, effort, search, earlier: None, last: Duration::ZERO };
        earlier.into_iter().for_each(|(file, games)| trials.keep(file, games));
        trials
    }

    fn keep(&mut self, file: Vec<u8>, games: u64) {
        self.earlier = self.has_room_for(&file).then_some((file, games));
    }

    /// Whether the memory allows a second such `file` of weights while training goes on.
    pub fn has_room_for(&self, file: &[u8]) -> bool {
        file.len() <= self.memory / ROOM
    }

    /// Whether `file` is for a game with no evaluation of its own. Asking loads that evaluation, and one over features
    /// can take more memory than a small run has to spare.
    fn replaces_playouts(&self, file: &[u8]) -> Result<bool> {
        let may_ask = model_of(file)?.reads_board() || self.memory >= ROOM_FOR_FEATURES;
        Ok(may_ask && !self.game.engine(&Resources::within(0)).has_evaluation())
    }

    /// `file`, naming the search that was last found best. Weights that are untried take the place of no playouts.
    pub fn marked(&self, file: Vec<u8>) -> Result<Vec<u8>> {
        let (own, known) =
            (search_of(&file)?, self.search.or(self.replaces_playouts(&file)?.then_some(BestSearch::Playouts)));
        // A race may have changed the model since.
        let has_policy = model_of(&file)?.usual_search() == BestSearch::Puct;
        Ok(match known.filter(|&search| search != own && (has_policy || search != BestSearch::Puct)) {
            Some(search) => with_search(&file, search)?,
            None => file,
        })
    }

    /// Finds the best search for the weights in `file`, which have learned from so many `games`, and marks it so.
    pub fn judge(&mut self, file: Vec<u8>, games: u64, stop: &Stop) -> Result<Vec<u8>> {
        let (mut search, moves) = (model_of(&file)?.usual_search(), games.clamp(JUDGING_MOVES[0], JUDGING_MOVES[1]));
        let beats = |one: BestSearch, other: BestSearch| {
            let [one, other] = [one, other].map(|search| Contestant::new(self.game, &file, search, self.effort));
            anyhow::Ok(lead(self.game, [&one?, &other?], moves, stop)?.is_some_and(|lead| lead >= LEAD_NEEDED))
        };
        if search != BestSearch::AlphaBeta && beats(BestSearch::AlphaBeta, search)? {
            search = BestSearch::AlphaBeta;
        }
        if self.replaces_playouts(&file)? && !beats(search, BestSearch::Playouts)? {
            search = BestSearch::Playouts;
        }
        self.search = if stop.is_stopped() { self.search } else { Some(search) };
        self.marked(file)
    }

    /// Whether it is time for a trial, so long after the run began.
    pub fn is_due(&self, now: Duration, is_end: bool) -> bool {
        if is_end { now >= LEAST_RUN } else { now - self.last >= self.last.clamp(GAPS[0], GAPS[1]) }
    }

    /// Tries the weights in `file`, which have learned from so many `games`.
    pub fn try_out(
        &mut self,
        (file, games): (Vec<u8>, u64),
        now: Duration,
        is_end: bool,
        stop: &Stop,
    ) -> Result<Trial> {
        // The last figures are the ones that count, so they get the games of a long gap.
        let gap = if is_end { now } else { now - self.last };
        let time = (gap.min(GAPS[1]) / SHARE / (1 + u32::from(self.earlier.is_some()))).max(MOVE_TIME);
        let ours = playing(self.game, &file)?;
        let against = |opponent: Contestant| {
            let began = Instant::now();
            play(self.game, [&ours, &opponent], &|_| began.elapsed() >= time, stop).map(score)
        };
        let mcts = Contestant::new(self.game, &file, BestSearch::Playouts, Effort::Timed)?;
        let mut trial = Trial { against_mcts: against(mcts)?, ..Trial::default() };
        if let Some((earlier, games)) = &self.earlier {
            trial.against_earlier = against(playing(self.game, earlier)?)?;
            trial.earlier_games = trial.against_earlier.map(|_| *games);
        }
        self.last = now;
        self.keep(file, games);
        Ok(trial)
    }
}

/// The best of the searches that use the weights in `file`.
fn search_with(file: &[u8]) -> Result<BestSearch> {
    Ok(Some(search_of(file)?).filter(|&it| it != BestSearch::Playouts).unwrap_or(model_of(file)?.usual_search()))
}

fn playing(game: &dyn AnyGame, file: &[u8]) -> Result<Contestant> {
    Contestant::new(game, file, search_with(file)?, Effort::Timed)
}

/// The score of the first of two weights `files` against the second, or `None` after `stop`.
///
/// It counts nodes and not time, so the same files always get the same score.
pub fn deciding_match(game: &dyn AnyGame, files: [&[u8]; 2], stop: &Stop) -> Result<Option<MatchScore>> {
    let search = model_of(files[0])?.usual_search();
    let nodes = DECIDING_NODES.max(4 * game.start().legal_moves().len() as u64);
    let query = Query::new().nodes(if search == BestSearch::Puct { DECIDING_PLAYOUTS } else { nodes });
    let [first, second] = files.map(|file| Contestant::within(game, file, search, query.clone()));
    let is_over = |tally: &Tally| {
        let is_clear = || tally.elo().is_some_and(|elo| elo.low > 0.0 || elo.high < 0.0);
        let is_long = tally.games() >= DECIDING_GAMES || tally.moves.iter().sum::<u64>() >= DECIDING_MOVES;
        is_long || (tally.games().is_multiple_of(DECIDING_STEP) && is_clear())
    };
    play(game, [&first?, &second?], &is_over, stop).map(score)
}
