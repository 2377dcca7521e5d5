//! The trait that a game implements.

use std::fmt::Debug;
use std::hash::Hash;

use crate::book::Book;
use crate::platform::hash::hash_of;
use crate::{Bounds, Evaluator, Outcome, Side, Tuning, Value};

/// A position of a two-player game with nothing hidden.
///
/// Only the first group below is required. [`check`](crate::check) tests them all for you.
///
/// | Group | Items |
/// |---|---|
/// | The four methods | [`turn`](Game::turn), [`moves`](Game::moves), [`play`](Game::play), [`outcome`](Game::outcome) |
/// | Further rules | points: [`HAS_MARGIN`](Game::HAS_MARGIN); passes: [`is_pass`](Game::is_pass); draws by the past: [`REPEATS`](Game::REPEATS), [`NO_PROGRESS_PLIES`](Game::NO_PROGRESS_PLIES) |
/// | Dice | [`HAS_CHANCE`](Game::HAS_CHANCE), [`is_chance`](Game::is_chance), [`chance_weight`](Game::chance_weight) |
/// | Identity | mirror images: [`symmetric`](Game::symmetric); keys: [`key`](Game::key), [`solver_key`](Game::solver_key), [`banked`](Game::banked); numbers: [`ending_index`](Game::ending_index), [`tablebase_index`](Game::tablebase_index) |
/// | Speed, which changes no proof | judging: [`evaluator`](Game::evaluator), [`noisy_moves`](Game::noisy_moves), [`is_forced`](Game::is_forced), [`null_move`](Game::null_move), [`priority`](Game::priority), [`playout_move`](Game::playout_move); knowing: [`candidate_moves`](Game::candidate_moves), [`bounds`](Game::bounds), [`solve_directly`](Game::solve_directly), [`book`](Game::book); effort: [`plies_left`](Game::plies_left), [`TUNING`](Game::TUNING) |
///
/// Mark hot methods `#[inline(always)]`. The engine is compiled once for any
/// CPU and once for a recent one, and inlined rules gain from the second.
///
/// ```
/// use nply::{Game, Outcome, Side};
///
/// /// Take one to three stones; who takes the last one wins.
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Nim { stones: u32, turn: Side }
///
/// impl Game for Nim {
///     type Move = u32;
///
///     fn turn(&self) -> Side { self.turn }
///     fn moves(&self) -> impl Iterator<Item = u32> { 1..=self.stones.min(3) }
///     fn play(&self, take: u32) -> Nim { Nim { stones: self.stones - take, turn: !self.turn } }
///     fn outcome(&self) -> Option<Outcome> { (self.stones == 0).then_some(Outcome::win(!self.turn)) }
/// }
///
/// let analysis = nply::Engine::new().solve(&Nim { stones: 10, turn: Side::First }, &nply::Query::new())?;
/// assert_eq!(analysis.best(), Some(2));
/// assert_eq!(analysis.score.to_string(), "win in 5");
/// # Ok::<(), nply::Error>(())
/// ```
pub trait Game: Clone + Eq + Hash + Send + Sync + 'static {
    // The rules: all that a game must have.

    /// A move. A forced pass is a move too, and takes a ply.
    type Move: Copy + Eq + Hash + Debug + Send + Sync + 'static;

    /// Whose turn it is. The same side may move twice in a row.
    fn turn(&self) -> Side;

    /// The legal moves, each once and always in the same order. There are none exactly when the game is over.
    #[doc(alias("movegen", "legal_moves"))]
    fn moves(&self) -> impl Iterator<Item = Self::Move>;

    /// The position after `mv`, which is one of [`moves`](Game::moves).
    #[must_use]
    #[doc(alias = "make_move")]
    fn play(&self, mv: Self::Move) -> Self;

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    // Further rules, for the games that have them.

    /// Whether every outcome has a [margin](Outcome::by_margin). Best play then
    /// maximises it; otherwise it wins soonest and loses latest.
    const HAS_MARGIN: bool = false;

    /// The widest margin that the rules allow, in a game that has one. No estimate goes beyond it.
    const MAX_MARGIN: u32 = Value::MAX_POINTS as u32;

    /// Whether `mv` is a pass, which move lists may leave out and screens announce.
    #[inline]
    fn is_pass(mv: Self::Move) -> bool {
        let _ = mv;
        false
    }

    /// Whether a position can occur twice in one game.
    const REPEATS: bool = false;

    /// After this many plies in a row with no [progress](Game::is_progress), a game in play is drawn:
    /// 80 for a 40-move rule. The [`History`](crate::History) counts them, so keep no counter in the position.
    #[doc(alias("fifty-move rule", "50-move rule", "40-move rule"))]
    const NO_PROGRESS_PLIES: Option<u32> = None;

    /// Whether `mv` starts the count towards [`NO_PROGRESS_PLIES`](Game::NO_PROGRESS_PLIES) again, as a capture
    /// does. It changes something for good, so no position from before it can come back.
    #[inline]
    #[doc(alias("irreversible", "zeroing"))]
    fn is_progress(&self, mv: Self::Move) -> bool {
        let _ = mv;
        true
    }

    // Dice. A roll is a move that nobody chooses.

    /// Whether the game has dice, or any other chance. Best play then maximises the winning chance, a draw counting
    /// half, or the expected margin. Positions may repeat, and no rule about the past draws the game.
    #[doc(alias("dice", "stochastic"))]
    const HAS_CHANCE: bool = false;

    /// Whether the next move is rolled and not chosen. [`moves`](Game::moves) then lists the rolls, and
    /// [`turn`](Game::turn) is who rolls. It means nothing once the game is over.
    #[inline]
    #[doc(alias = "chance node")]
    fn is_chance(&self) -> bool {
        false
    }

    /// How likely `roll` is, in proportion to the other rolls. They must not all be 0.
    #[inline]
    #[doc(alias = "probability")]
    fn chance_weight(&self, roll: Self::Move) -> u32 {
        let _ = roll;
        1
    }

    // Identity: which positions are the same.

    /// How many images [`symmetric`](Game::symmetric) gives, counting the position itself.
    const SYMMETRIES: usize = 1;

    /// [`SYMMETRIES`](Game::SYMMETRIES), for a game in which that depends on the variant.
    #[inline]
    fn symmetry_count(&self) -> usize {
        Self::SYMMETRIES
    }

    /// The position turned or mirrored, for an `index` below
    /// [their count](Game::symmetry_count). Index 0 is the position itself.
    #[inline]
    #[must_use]
    fn symmetric(&self, index: usize) -> Self {
        let _ = index;
        self.clone()
    }

    /// One of the position's [symmetric](Game::symmetric) images, the same for all of them.
    #[inline]
    #[must_use]
    fn canonical(&self) -> Self {
        (1..self.symmetry_count())
            .map(|index| self.symmetric(index))
            .chain([self.clone()])
            .min_by_key(hash_of)
            .unwrap_or_else(|| self.clone())
    }

    /// What the engine's table knows the position by.
    ///
    /// It may be badly distributed, since the engine mixes it, but it must tell
    /// positions apart, up to 64-bit chance. The exception: positions that are
    /// symmetric, or look the same to the side to move, may share a key if they
    /// evaluate alike, and are then searched only once.
    #[inline]
    #[doc(alias("Zobrist", "hash"))]
    fn key(&self) -> u64 {
        hash_of(self)
    }

    /// What the solver knows the position by, if that is less than its [`key`](Game::key) tells.
    ///
    /// Positions may share it if the rest of the game is the same from them, however they evaluate: mirror images,
    /// say, or positions that differ only in pieces that can no longer matter. Their moves must then lead to the
    /// same outcomes and solver keys. It must tell all others apart, up to 64-bit chance.
    #[inline]
    #[doc(alias("dead stones", "equivalence"))]
    fn solver_key(&self) -> Option<u64> {
        None
    }

    /// How far the side to move is ahead in points that are won for good, as the stones in a store are.
    /// Positions that differ only in those may then share a [`solver_key`](Game::solver_key): it is enough that
    /// their moves gain the same. What is still at stake must be within [`Value::MAX_POINTS`].
    #[inline]
    #[doc(alias("score so far", "captured"))]
    fn banked(&self) -> i32 {
        0
    }

    /// How many numbers [`ending_index`](Game::ending_index) can give. Up to half of an engine's memory is for them.
    const ENDINGS: usize = 0;

    /// A dense number for an unfinished position with little left to play for, lower the less that is. Positions may
    /// share one if they share a [`solver_key`](Game::solver_key). The solver keeps a byte for each with its exact
    /// value, for more of them the longer it runs. That needs a [margin](Game::HAS_MARGIN), and no repetition.
    #[inline]
    #[doc(alias = "endgame database")]
    fn ending_index(&self) -> Option<usize> {
        None
    }

    /// How many numbers [`tablebase_index`](Game::tablebase_index) can give, or 0 if the game has no such index.
    /// With one, a large [tablebase](crate::tablebase) takes a byte for each number, and is far quicker to build.
    #[inline]
    fn tablebase_size(&self) -> u64 {
        0
    }

    /// A dense index: the position's number, below [`tablebase_size`](Game::tablebase_size). Only positions that are
    /// symmetric, or look the same to the side to move, may share one. Files depend on it, so it must never change.
    ///
    /// With [dice](Game::HAS_CHANCE), a finished game may go without a number, and so may a decision whose moves all
    /// lead to positions that have one or are finished. Their index is `u64::MAX`.
    #[inline]
    #[doc(alias("rank", "perfect hash"))]
    fn tablebase_index(&self) -> u64 {
        0
    }

    /// A position of this one's variant that has the [`tablebase_index`](Game::tablebase_index) `index`.
    /// It is asked only for numbers that some position has.
    #[inline]
    #[must_use]
    #[doc(alias = "unrank")]
    fn tablebase_position(&self, index: u64) -> Self {
        let _ = index;
        self.clone()
    }

    // Speed and strength. None of these changes a proof.

    /// The game's own evaluation. By default every unfinished position is even.
    ///
    /// With [dice](Game::HAS_CHANCE) and no margin, its points are the log-odds of winning: +1 is 73%.
    fn evaluator() -> Evaluator<Self> {
        Evaluator::none()
    }

    /// The legal moves that would upset the evaluation, such as captures. A search follows them past its
    /// horizon until the position is quiet, so they must run out. Where they are all the moves there are,
    /// one must be played; elsewhere the side to move may settle for the evaluation.
    #[inline]
    #[doc(alias("quiescence", "captures"))]
    fn noisy_moves(&self) -> impl Iterator<Item = Self::Move> {
        std::iter::empty()
    }

    /// Whether the side to move is in check, or must capture. A search neither stands pat nor prunes there.
    /// It is asked of every position, finished ones too, so it should not list the moves.
    #[inline]
    #[doc(alias = "in_check")]
    fn is_forced(&self) -> bool {
        false
    }

    /// The position with the other side to move, for null-move pruning: if passing would do, no move is searched.
    /// Give `None` where having to move may be a burden, as in zugzwang. It is not asked where a move
    /// [is forced](Game::is_forced).
    #[inline]
    #[doc(alias = "null-move pruning")]
    fn null_move(&self) -> Option<Self> {
        None
    }

    /// How promising `mv` looks, given the position `after` it. Higher is tried sooner.
    ///
    /// Where the solver also consults a trained evaluation it adds the two, so
    /// count in hundredths of a point.
    #[inline]
    #[doc(alias = "move ordering")]
    fn priority(&self, mv: Self::Move, after: &Self) -> i32 {
        let _ = (mv, after);
        0
    }

    /// A legal move for a playout of MCTS, where one is quicker to pick than all are to list. It may leave out silly
    /// ones, such as filling one's own eye. `random(n)` is a number below `n`. With `None`, which a finished game
    /// must give, the moves are listed. It is not asked for a [roll](Game::is_chance).
    #[inline]
    #[doc(alias("rollout", "random move"))]
    fn playout_move(&self, random: &mut impl FnMut(usize) -> usize) -> Option<Self::Move> {
        let _ = random;
        None
    }

    /// The moves worth searching: at least one best move, and none if the game
    /// is over. Leave out, say, those that lose at once when another does not.
    #[inline]
    fn candidate_moves(&self) -> impl Iterator<Item = Self::Move> {
        self.moves()
    }

    /// What is certain about the value of this unfinished position, without a search.
    ///
    /// The engine wants to know whether the value is above `threshold`. A game
    /// may use that to skip work that could not settle the question.
    #[inline]
    #[doc(alias = "stability cutoff")]
    fn bounds(&self, threshold: Value) -> Bounds {
        let _ = threshold;
        Bounds::UNKNOWN
    }

    /// Settles the last few moves of the game, or returns `None` to leave them to the engine.
    ///
    /// An answer above `threshold` says that the true value is at least the
    /// answer; any other, that it is at most the answer. The true value itself
    /// is always a right answer. The position may be a finished one.
    #[inline]
    fn solve_directly(&self, threshold: Value) -> Option<Value> {
        let _ = threshold;
        None
    }

    /// A [solved book](crate::book::Builder::solve) that leaves every other position quick to prove. The solver probes
    /// it, and a search that only time limits spends most of that on a proof, if it has a fifth of a second or more.
    #[doc(alias = "opening book")]
    fn book() -> Option<Book<Self>> {
        None
    }

    /// How many more plies the game can last, passes aside, if that is known.
    /// It guides where the engine spends effort, and no result depends on it.
    #[inline]
    fn plies_left(&self) -> Option<u32> {
        None
    }

    /// With this many [plies left](Game::plies_left) or fewer, the solver skips
    /// its table and its sorting, which would cost more than they save, and
    /// tries [`candidate_moves`](Game::candidate_moves) in the order given.
    const SHALLOW_PLIES: u32 = 0;

    /// Whether [`outcome`](Game::outcome) generates the moves to see if there are any. Wherever
    /// the engine needs the moves anyway, it then asks for the outcome only if it finds none.
    /// A timed search puts off both, so it may evaluate a finished position that is not [forced](Game::is_forced).
    const OUTCOME_NEEDS_MOVES: bool = false;

    /// Where the engine spends its effort. By default a game for points is taken to be played out.
    const TUNING: Tuning = if Self::HAS_MARGIN { Tuning::PLAYED_OUT } else { Tuning::SUDDEN_DEATH };
}
