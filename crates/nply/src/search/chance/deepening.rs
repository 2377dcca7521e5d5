//! Iterative deepening with dice: the root's moves, the choice among equals, and the lines.

use rand::seq::SliceRandom;

use super::star1::{Found, Star1, WHOLE_WINDOW};
use super::{Halt, Horizon, best_first, possible_moves, rounding};
use crate::platform::random::Random;
use crate::rules::chance::widest_mean;
use crate::{Analysis, Error, Game, History, MAX_PLIES, Query, Score, ScoredMove};

/// Where decisions follow each other for ever, a line ends after so many.
const LONGEST_LINE: usize = 32;

impl<G: Game> Star1<'_, G> {
    /// Looks a decision deeper at a time, until a limit or a proof. The game must not be over.
    pub(crate) fn deepen(
        &mut self,
        history: &History<G>,
        query: &Query,
        random: Option<&mut Random>,
        report: &mut dyn FnMut(&Analysis<G>),
    ) -> Result<Analysis<G>, Error> {
        let mut moves = possible_moves(history.position())?;
        random.into_iter().for_each(|random| moves.shuffle(random));
        self.table.begin_search();
        // A pass of depth 0 meets only leaves, so nothing halts it.
        let mut analysis = self.pass(history, &mut moves, 0, query).map_err(|_| Error::BadWeights)?;
        for depth in 1..=query.depth.unwrap_or(u32::MAX).min(MAX_PLIES) {
            if depth > 1 && self.limits.are_reached(self.nodes) {
                break;
            }
            analysis = match self.pass(history, &mut moves, depth, query) {
                Ok(deeper) => deeper,
                Err(Halt::BadWeights) => return Err(Error::BadWeights),
                Err(Halt::TooDeep) if query.is_depth_only() => return Err(Error::TooDeep),
                Err(Halt::TooDeep | Halt::Limit) => break,
            };
            report(&analysis);
            if analysis.score.is_proven() && analysis.moves.iter().all(|scored| scored.score.is_proven()) {
                break;
            }
        }
        Ok(Analysis { nodes: self.nodes, elapsed: self.limits.elapsed(), ..analysis })
    }

    /// One search to `depth`. It puts the best of `moves` first, for the next.
    fn pass(
        &mut self,
        history: &History<G>,
        moves: &mut [(G::Move, f64)],
        depth: u32,
        query: &Query,
    ) -> Result<Analysis<G>, Halt> {
        let (root, error) = (history.position(), self.table.error + rounding::<G>());
        let (is_chance, horizon) = (root.is_chance(), Horizon::at(depth).after(root));
        let (mut all, mut best) = (Vec::new(), f64::NEG_INFINITY);
        for &(mv, _) in &*moves {
            // A little below the best, so that its equals get their true means too.
            let window = if is_chance || query.all_moves { WHOLE_WINDOW } else { (best - 4.0 * error, f64::INFINITY) };
            let found = self.after(root, mv, horizon, window)?;
            best = best.max(found.mean);
            all.push(found);
        }
        let is_proven = all.iter().all(|found| found.is_proven);
        let chosen = if is_chance { None } else { choice(history, moves, &all, best, 2.0 * error) };
        let found = match chosen {
            Some(place) => {
                let is_sure_win = all[place].is_proven && all[place].mean >= widest_mean::<G>() - rounding::<G>();
                Found { mean: best, is_proven: is_proven || is_sure_win }
            }
            None => Found { mean: moves.iter().zip(&all).map(|(roll, it)| roll.1 * it.mean).sum(), is_proven },
        };
        let score = |found: Found| Score::expected::<G>(found.mean, found.is_proven.then_some(error));
        let found = self.leaf(root, Horizon::at(depth)).filter(|_| depth == 0).unwrap_or(found);
        let line = chosen.map(|place| self.line(root, moves[place].0, horizon)).unwrap_or_default();
        let mut analysis = Analysis::new(score(found), line, depth);
        if query.all_moves {
            let scored = |(&(mv, _), found)| ScoredMove { mv, score: score(found), line: self.line(root, mv, horizon) };
            analysis.moves = best_first(moves.iter().zip(all).map(scored).collect(), analysis.line.first(), query);
        }
        chosen.into_iter().for_each(|place| moves[..=place].rotate_right(1));
        Ok(Analysis { nodes: self.nodes, elapsed: self.limits.elapsed(), ..analysis })
    }

    /// `mv`, and the best moves after it up to the next roll. The table has most of what that takes.
    fn line(&mut self, root: &G, mv: G::Move, mut horizon: Horizon) -> Vec<G::Move> {
        let (mut line, mut position) = (vec![mv], root.play(mv));
        while line.len() < LONGEST_LINE && horizon.decisions > 0 && !position.is_chance() {
            let best = self.decide(&position, horizon, WHOLE_WINDOW, 0).ok();
            let Some(mv) = best.and_then(|(_, place)| position.moves().nth(place)) else { break };
            line.push(mv);
            (position, horizon) = (position.play(mv), horizon.after_decision());
        }
        line
    }
}

/// The place of the move to play, given what was found for `all` of them.
///
/// Proven moves that are within `slack` of the `best` are its equals. A winner could keep its chance by going round
/// in a circle, so of those it takes one that ends the game, or else leads where the game has been least often.
fn choice<G: Game>(
    history: &History<G>,
    moves: &[(G::Move, f64)],
    all: &[Found],
    best: f64,
    slack: f64,
) -> Option<usize> {
    let equals = (0..all.len()).filter(|&place| all[place].is_proven && all[place].mean >= best - slack);
    let staleness = |&place: &usize| {
        let child = history.position().play(moves[place].0);
        let visits = history.positions().iter().filter(|&seen| *seen == child).count();
        (visits, child.outcome().is_none(), all[place].mean < best)
    };
    equals.min_by_key(staleness).or_else(|| all.iter().position(|found| found.mean == best))
}
