//! The searches of the textbooks: slow, short, and the reference for every faster one.

mod alphabeta;
mod expectiminimax;
mod minimax;
mod negamax;
mod walk;

use super::chance::{Horizon, best_first, possible_moves, rounding};
use super::limits::Limits;
use crate::platform::Stack;
use crate::platform::sorting::sorted_by;
use crate::rules::chance::{ensure_supported, is_roll_due};
use crate::rules::values::seen_from;
use crate::{Analysis, Error, Evaluator, Game, History, Query, Score, ScoredMove, Value};
use walk::{Halt, Walk};

/// Searches `depth` plies with plain minimax and the game's own evaluation.
pub fn minimax<G: Game>(position: &G, depth: u32) -> Result<Analysis<G>, Error> {
    Textbook::minimax().search(position, &Query::new().depth(depth))
}

/// Searches `depth` plies with negamax: the same nodes as [`minimax()`], in less code.
pub fn negamax<G: Game>(position: &G, depth: u32) -> Result<Analysis<G>, Error> {
    Textbook::negamax().search(position, &Query::new().depth(depth))
}

/// Searches `depth` plies with alpha-beta: the same value as [`minimax()`], from fewer nodes.
pub fn alphabeta<G: Game>(position: &G, depth: u32) -> Result<Analysis<G>, Error> {
    Textbook::alphabeta().search(position, &Query::new().depth(depth))
}

/// Searches `depth` decisions of a game with [dice](Game::HAS_CHANCE), and averages over the rolls before each.
/// The three searches above refuse such a game. In any other, this is [`minimax()`].
///
/// ```
/// # mod pig { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/pig.rs")); }
/// // Any roll but a 1 reaches the goal, and after a 1 the search sees an even game.
/// let analysis = nply::expectiminimax(&pig::Pig::to(2), 2)?;
/// assert_eq!(analysis.best(), Some(pig::Move::Roll));
/// assert_eq!(analysis.score.to_string(), "91.67% to win");
/// # Ok::<(), nply::Error>(())
/// ```
#[doc(alias = "expectimax")]
pub fn expectiminimax<G: Game>(position: &G, depth: u32) -> Result<Analysis<G>, Error> {
    Textbook::expectiminimax().search(position, &Query::new().depth(depth))
}

/// A textbook search with a choice of evaluator, seed and limits. It uses none of a game's speed hooks.
///
/// ```
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/nim.rs")); }
/// # use {nim::Nim, nply::Side};
/// use nply::{Query, Textbook};
///
/// let (start, query) = (Nim { stones: 10, turn: Side::First }, Query::new().depth(10));
/// let plain = Textbook::minimax().search(&start, &query)?;
/// let pruned = Textbook::alphabeta().search(&start, &query)?;
/// assert_eq!(pruned.score, plain.score);
/// assert!(pruned.nodes < plain.nodes);
/// # Ok::<(), nply::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Textbook<G: Game> {
    algorithm: Algorithm,
    evaluator: Option<Evaluator<G>>,
    seed: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
enum Algorithm {
    Minimax,
    Negamax,
    AlphaBeta,
    Expectiminimax,
}

impl<G: Game> Textbook<G> {
    /// The search behind [`minimax()`].
    pub fn minimax() -> Textbook<G> {
        Textbook { algorithm: Algorithm::Minimax, evaluator: None, seed: None }
    }

    /// The search behind [`negamax()`].
    pub fn negamax() -> Textbook<G> {
        Textbook { algorithm: Algorithm::Negamax, ..Textbook::minimax() }
    }

    /// The search behind [`alphabeta()`].
    pub fn alphabeta() -> Textbook<G> {
        Textbook { algorithm: Algorithm::AlphaBeta, ..Textbook::minimax() }
    }

    /// The search behind [`expectiminimax()`].
    pub fn expectiminimax() -> Textbook<G> {
        Textbook { algorithm: Algorithm::Expectiminimax, ..Textbook::minimax() }
    }

    /// Evaluates with `evaluator` instead of the game's own.
    pub fn evaluator(mut self, evaluator: Evaluator<G>) -> Textbook<G> {
        self.evaluator = Some(evaluator);
        self
    }

    /// Picks evenly among equally good moves. Without a seed, the first is taken.
    pub fn seed(mut self, seed: u64) -> Textbook<G> {
        self.seed = Some(seed);
        self
    }

    /// Searches `position`. Given only a depth, it makes one pass and counts
    /// that pass's nodes, the root among them. Otherwise it goes a ply deeper
    /// at a time, until a limit or a proof.
    ///
    /// A search that is stopped answers with its last whole pass. It ignores any
    /// [no-progress rule](Game::NO_PROGRESS_PLIES), and gives what the rule might undo as an estimate.
    pub fn search(&self, position: &G, query: &Query) -> Result<Analysis<G>, Error> {
        let deepest = query.depth.unwrap_or(u32::MAX);
        if const { G::HAS_CHANCE } {
            self.ensure_averages()?;
        }
        Stack::of::<G>().run(if G::HAS_CHANCE { u32::MAX } else { deepest }, || {
            let mut walk = Walk {
                evaluator: self.evaluator.clone().unwrap_or_else(G::evaluator),
                query,
                seed: self.seed,
                limits: Limits::start(&query.at_soft_limit()),
                depth: 0,
                nodes: 0,
                guessed: false,
            };
            // No limit halts a pass of depth 0.
            let mut analysis = self.pass(&mut walk, position).map_err(|_| Error::BadWeights)?;
            while walk.depth < deepest && !analysis.score.is_proven() {
                if query.is_depth_only() {
                    (walk.depth, walk.nodes) = (deepest, 0);
                } else {
                    walk.depth += 1;
                }
                match self.pass(&mut walk, position) {
                    Ok(deeper) => analysis = deeper,
                    Err(Halt::Limit) => break,
                    Err(Halt::TooDeep) => return Err(Error::TooDeep),
                    Err(Halt::BadWeights) => return Err(Error::BadWeights),
                }
            }
            let analysis = analysis.after(&History::new(position.clone()));
            Ok(Analysis { nodes: walk.nodes, elapsed: walk.limits.elapsed(), ..analysis })
        })?
    }

    /// Fails unless it can search a game with dice.
    fn ensure_averages(&self) -> Result<(), Error> {
        Err(Error::NotForDice(match self.algorithm {
            Algorithm::Minimax => "minimax, unlike expectiminimax,",
            Algorithm::Negamax => "negamax, unlike expectiminimax,",
            Algorithm::AlphaBeta => "alphabeta, unlike expectiminimax,",
            Algorithm::Expectiminimax => return ensure_supported::<G>(),
        }))
    }

    /// One search to the walk's depth.
    fn pass(&self, walk: &mut Walk<'_, G>, position: &G) -> Result<Analysis<G>, Halt> {
        if const { G::HAS_CHANCE } {
            return pass_with_dice(walk, position);
        }
        let (score, mut line) = self.score(walk, position, 0)?;
        if line.is_empty() {
            line.extend(walk.moves(position, 0).first());
        }
        let mut analysis = Analysis::new(score, line, walk.depth);
        if walk.query.all_moves {
            for mv in walk.moves(position, 0) {
                let child = position.play(mv);
                let (score, line) = self.score(walk, &child, 1)?;
                let score = score.with_value(seen_from(position, &child, score.value()));
                analysis.moves.push(ScoredMove { mv, score, line: [mv].into_iter().chain(line).collect() });
            }
            analysis.moves = sorted_by(analysis.moves, |scored| [-scored.score.value().0, 0, 0, 0]);
            analysis.moves.truncate(walk.query.most_lines());
        }
        Ok(analysis)
    }

    fn score(&self, walk: &mut Walk<'_, G>, position: &G, ply: u32) -> Result<(Score, Vec<G::Move>), Halt> {
        walk.guessed = false;
        let (value, line) = match self.algorithm {
            Algorithm::Minimax | Algorithm::Expectiminimax => minimax::search(walk, position, position.turn(), ply),
            Algorithm::Negamax => negamax::search(walk, position, ply),
            Algorithm::AlphaBeta => alphabeta::search(walk, position, Value::MIN, Value::MAX, ply),
        }?;
        // No estimate can make a win or a loss, nor hide a shorter one.
        let proven = !walk.guessed || value.plies().is_some();
        Ok((if proven { Score::exact::<G>(value) } else { Score::estimate(value) }, line))
    }
}

fn pass_with_dice<G: Game>(walk: &mut Walk<'_, G>, position: &G) -> Result<Analysis<G>, Halt> {
    if let Some(outcome) = position.outcome() {
        return Ok(Analysis::new(Score::ended::<G>(outcome, position.turn()), Vec::new(), 0));
    }
    let (us, horizon, moves) = (position.turn(), Horizon::at(walk.depth), possible_moves(position)?);
    let scored = |walk: &mut Walk<'_, G>, position: &G, horizon| {
        walk.guessed = false;
        let (mean, line) = expectiminimax::search(walk, position, us, horizon)?;
        Ok::<_, Halt>((Score::expected::<G>(mean, (!walk.guessed).then(rounding::<G>)), line))
    };
    let (score, mut line) = scored(walk, position, horizon)?;
    if line.is_empty() && !is_roll_due(position) {
        line.extend(walk.moves(position, 0).first());
    }
    let mut analysis = Analysis::new(score, line, walk.depth);
    if walk.query.all_moves {
        for (mv, _) in moves {
            let (score, line) = scored(walk, &position.play(mv), horizon.after(position))?;
            analysis.moves.push(ScoredMove { mv, score, line: [mv].into_iter().chain(line).collect() });
        }
        analysis.moves = best_first(analysis.moves, analysis.line.first(), walk.query);
    }
    Ok(analysis)
}
