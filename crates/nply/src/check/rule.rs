//! The rules that a game must keep, and the report of a broken one.

use std::fmt;

/// A contract that a [`Check`](super::Check) tests. Displays as a short name, such as `distinct keys`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// No method panics.
    NoPanic,
    /// A position has moves exactly when its game is not over.
    Moves,
    /// No move is listed twice.
    DistinctMoves,
    /// Equal positions give equal answers, every time.
    Repeatable,
    /// Outcomes have a margin exactly when the game declares one, and none wider than it declares.
    Margin,
    /// No position occurs twice in a game, unless that is declared.
    Repetition,
    /// A game comes to an end within [`MAX_PLIES`](crate::MAX_PLIES).
    Ending,
    /// Equal positions have equal hashes and keys.
    EqualKeys,
    /// Positions that share a key are symmetric, and evaluate alike.
    DistinctKeys,
    /// A symmetry preserves the turn, the moves and the outcome.
    Symmetry,
    /// All images of a position have the same one of them as their canonical form.
    Canonical,
    /// An evaluation is in range, and depends on the position alone.
    Evaluation,
    /// The candidate moves are legal, and include a best one.
    CandidateMoves,
    /// The bounds hold the true value.
    Bounds,
    /// A direct solve agrees with the true value.
    SolveDirectly,
    /// A game lasts no longer than the plies left.
    PliesLeft,
    /// The game and its sides have usable names.
    Names,
    /// A move's text is one word, which reads back alone and in a list.
    MoveText,
    /// A position's text is one line, which reads back and is no list of moves.
    PositionText,
    /// A text that is no legal move or possible position is refused.
    BadText,
    /// A picture is a rectangle, with a label for each row and column.
    Picture,
    /// Each move but a pass has spots of its own, in the picture.
    Spots,
    /// The noisy moves are legal, and run out.
    NoisyMoves,
    /// No position comes back after a move that counts as progress.
    Progress,
    /// A variant has one name, which leads to its start, and no move changes it.
    Variants,
    /// A position's number is in range, and leads back to one that plays alike.
    TablebaseIndex,
    /// The bitboards hold the pieces of the picture, in the same order each time.
    Bitboards,
    /// Positions that share a solver key play on alike.
    SolverKey,
    /// A null move hands the turn to the other side.
    NullMove,
    /// A game with rolls says so, and each position before a roll has one that can come up.
    Chance,
    /// An ending's number is in range, and shared only by positions that share a solver key.
    EndingIndex,
    /// The move that a game gives a playout is legal.
    PlayoutMove,
}

impl Rule {
    /// The short name, and the rule in a sentence.
    fn wording(self) -> (&'static str, &'static str) {
        match self {
            Rule::NoPanic => ("no panic", "no method panics"),
            Rule::Moves => ("moves", "a position has moves exactly when its game is not over"),
            Rule::DistinctMoves => ("distinct moves", "`moves` has no duplicates"),
            Rule::Repeatable => ("repeatable play", "equal positions give equal answers, every time"),
            Rule::Margin => ("margin", "outcomes have a margin exactly when HAS_MARGIN is set, within MAX_MARGIN"),
            Rule::Repetition => ("repetition", "no position occurs twice in a game, unless REPEATS is set"),
            Rule::Ending => ("ending", "every game comes to an end"),
            Rule::EqualKeys => ("equal keys", "equal positions have equal hashes and keys"),
            Rule::DistinctKeys => ("distinct keys", "keys collide only for symmetric positions that evaluate alike"),
            Rule::SolverKey => (
                "solver key",
                "positions share a `solver_key` only if the rest of their games is alike, but for what is `banked`",
            ),
            Rule::Symmetry => ("symmetry", "`symmetric` preserves the turn, the moves and the outcome"),
            Rule::Canonical => ("canonical form", "`canonical` picks the same image for all images of a position"),
            Rule::Evaluation => ("evaluation", "an evaluation is in range, and depends on the position alone"),
            Rule::CandidateMoves => ("candidate moves", "`candidate_moves` are legal, and include a best move"),
            Rule::Bounds => ("bounds", "`bounds` hold the true value"),
            Rule::SolveDirectly => ("direct solve", "`solve_directly` agrees with the true value"),
            Rule::PliesLeft => ("plies left", "a game lasts no longer than `plies_left` says"),
            Rule::Names => ("names", "NAME is one word in lower case, and the sides have different names"),
            Rule::MoveText => ("move text", "a move's text is one word, which reads back alone and in a list"),
            Rule::PositionText => {
                ("position text", "a position's text is one line, which reads back as no other thing")
            }
            Rule::BadText => ("bad text", "a text that is no legal move or possible position is refused"),
            Rule::Picture => ("picture", "a picture is a rectangle, with a label for each row and column"),
            Rule::Spots => ("spots", "each move but a pass has spots of its own, in the picture"),
            Rule::Bitboards => ("bitboards", "`bitboards` lists the picture's pieces, with the same calls each time"),
            Rule::NoisyMoves => ("noisy moves", "`noisy_moves` are legal, and run out"),
            Rule::NullMove => ("null move", "`null_move` hands the turn to the other side"),
            Rule::Chance => {
                ("chance", "a game with rolls sets HAS_CHANCE, and some roll always has a weight above zero")
            }
            Rule::EndingIndex => {
                ("ending index", "an `ending_index` is below ENDINGS, and shared only where the `solver_key` is")
            }
            Rule::PlayoutMove => ("playout move", "`playout_move` gives a legal move, or none"),
            Rule::Progress => ("progress", "no position comes back after a move for which `is_progress` holds"),
            Rule::Variants => ("variants", "a variant is one word in lower case, which leads to its start and stays"),
            Rule::TablebaseIndex => {
                ("tablebase index", "an index is in range, and leads to a position that plays alike")
            }
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.wording().0)
    }
}

/// A broken rule, and the way to see it. `Debug` reads as `Display` does, for the sake of `unwrap`.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The rule that is broken.
    pub rule: Rule,
    /// What the game did instead.
    pub detail: String,
    /// The moves from the start to the position that shows it.
    pub moves: Vec<String>,
    /// That position's text, where [notation](super::Check::notation) is covered and could write it.
    pub position: Option<String>,
}

/// A longer list of moves, as from a game that never ends, is cut short on display.
const MOVES_SHOWN: usize = 200;

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, sentence) = self.rule.wording();
        write!(f, "broken rule: {name}\n  expected: {sentence}\n  found:    {}\n  moves:    ", self.detail)?;
        match self.moves.len() {
            0 => f.write_str("none, this is the start")?,
            1..=MOVES_SHOWN => f.write_str(&self.moves.join(" "))?,
            count => write!(f, "{} and {} more", self.moves[..20].join(" "), count - 20)?,
        }
        self.position.iter().try_for_each(|position| write!(f, "\n  position: {position}"))
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}

/// A rule that is broken at the end of the current line.
pub(super) struct Fault {
    pub(super) rule: Rule,
    pub(super) detail: String,
}

pub(super) type Checked<T = ()> = Result<T, Fault>;

/// Returns a [`Fault`] of the rule, with the formatted detail, unless the condition holds.
macro_rules! require {
    ($condition:expr, $rule:ident, $($detail:tt)+) => {
        if !$condition {
            return Err($crate::check::rule::Fault { rule: $crate::check::Rule::$rule, detail: format!($($detail)+) });
        }
    };
}
pub(super) use require;

/// What a panic said.
pub(super) fn message_of(panic: &(dyn std::any::Any + Send)) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
