//! Moves and positions as text.

pub(crate) mod tags;
pub(crate) mod text;
pub(crate) mod typed_moves;

use crate::{Game, Side, printable};
use tags::Tags;

/// A game whose moves and positions can be written and read.
///
/// ```
/// # #[derive(Clone, PartialEq, Eq, Hash)]
/// # struct Nim { stones: u32, turn: Side }
/// # impl nply::Game for Nim {
/// #     type Move = u32;
/// #     fn turn(&self) -> Side { self.turn }
/// #     fn moves(&self) -> impl Iterator<Item = u32> { 1..=self.stones.min(3) }
/// #     fn play(&self, take: u32) -> Nim { Nim { stones: self.stones - take, turn: !self.turn } }
/// #     fn outcome(&self) -> Option<nply::Outcome> { (self.stones == 0).then_some(nply::Outcome::win(!self.turn)) }
/// # }
/// use nply::{History, Notation, Side, TextError};
///
/// impl Notation for Nim {
///     const NAME: &'static str = "nim";
///
///     fn move_text(take: u32) -> String { take.to_string() }
///     fn position_text(&self) -> String { format!("{} {}", self.stones, Nim::side_name(self.turn)) }
///
///     fn parse_position(text: &str) -> Result<Nim, TextError> {
///         let error = || TextError::new("a position is the stones and the side to move");
///         let (stones, name) = text.split_once(' ').ok_or_else(error)?;
///         let turn = Side::BOTH.into_iter().find(|&side| Nim::side_name(side) == name).ok_or_else(error)?;
///         Ok(Nim { stones: stones.parse().map_err(|_| error())?, turn })
///     }
/// }
///
/// let mut history = History::new(Nim::parse_position("10 First")?);
/// history.play_list("2 1 3")?;
/// assert_eq!(history.position().position_text(), "4 Second");
/// # Ok::<(), TextError>(())
/// ```
pub trait Notation: Game {
    /// The game's name in commands and files: one word in lower case.
    const NAME: &'static str;

    /// How many characters every move but a pass takes, if all take the same.
    /// Lists of such moves need no separators.
    const MOVE_WIDTH: Option<usize> = None;

    /// Whether a move number stands for a move of each side, as in chess and draughts: `1. e4 e5 2. Nf3`.
    /// Otherwise every move but a pass has a number of its own, as in Othello and Go.
    const STANDARD_MOVE_NUMBERS: bool = false;

    /// The tags by which other programs' PGN names this game, such as `GameType` in PDN. A file in which one
    /// differs is refused. Saved games have them, and then also the tags that those programs read
    /// for the start and the players.
    const PGN_TAGS: &'static [(&'static str, &'static str)] = &[];

    /// Whether saved games keep to the PGN standard of chess, whose positions are FENs: they begin with its seven
    /// tags, give their start as `SetUp` and `FEN`, and number their moves on from that.
    const STANDARD_PGN: bool = false;

    /// The number by which SGF's `GM` names this game, such as 11 for Hex. A file with another is refused.
    const SGF_GAME: Option<u32> = None;

    /// The variants to offer in lists and menus, if the game has any.
    /// [`variant_start`](Notation::variant_start) may know more, such as every size of board.
    const VARIANTS: &'static [&'static str] = &[];

    /// The variant that files and links do not name, which is the first of [`VARIANTS`](Notation::VARIANTS).
    /// A game that gains variants gives the one that it had, and so keeps its files.
    const UNNAMED_VARIANT: &'static str = "";

    /// The well-known openings: each a name, and a list of moves from the usual start. A position has the name
    /// however it is reached, and in every [symmetric](Game::symmetric) image.
    const NAMED_OPENINGS: &'static [(&'static str, &'static str)] = &[];

    /// [`NAME`](Notation::NAME), unless one type stands for many games, as it does for those written in Python.
    #[doc(hidden)]
    fn game_name() -> &'static str {
        Self::NAME
    }

    /// The text of a move: one word, with no comma, semicolon, brace, double quote or backtick in it,
    /// and no `#` or `%` at its start. Files use those for their own ends.
    /// By default it is the move's `Debug` text.
    fn move_text(mv: Self::Move) -> String {
        format!("{mv:?}")
    }

    /// The text of a legal move of this position, which may leave out what the position makes plain.
    /// It is what screens and files show, and keeps to the rules of [`move_text`](Notation::move_text).
    #[doc(alias = "SAN")]
    fn move_text_here(&self, mv: Self::Move) -> String {
        Self::move_text(mv)
    }

    /// The text of the position, on one line. It must not read as a list of moves.
    fn position_text(&self) -> String;

    /// Reads what [`position_text`](Notation::position_text) writes, and refuses an impossible position.
    fn parse_position(text: &str) -> Result<Self, TextError>;

    /// The text of the position after so many `plies` with [no progress](Game::NO_PROGRESS_PLIES), as a FEN counts
    /// them. By default ` @12` follows the [position's own](Notation::position_text).
    #[doc(alias = "halfmove clock")]
    fn text_with_counter(&self, plies: u32) -> String {
        format!("{} @{plies}", self.position_text())
    }

    /// Reads what [`text_with_counter`](Notation::text_with_counter) writes. A position alone has a counter of 0.
    fn parse_with_counter(text: &str) -> Result<(Self, u32), TextError> {
        let parts = text.trim_end().rsplit_once(" @").filter(|_| Self::NO_PROGRESS_PLIES.is_some());
        let counted = parts.and_then(|(position, plies)| Some((position, plies.parse().ok()?)));
        let (position, plies) = counted.unwrap_or((text, 0));
        Ok((Self::parse_position(position)?, plies))
    }

    /// Reads a move that is legal here, or says why the text is not one.
    ///
    /// By default it looks for the legal move with either of its texts, in any letter
    /// case. For what people type use [`History::play_text`](crate::History::play_text),
    /// which tidies the text first.
    fn parse_move(&self, text: &str) -> Result<Self::Move, TextError> {
        let lower = || text.to_lowercase();
        let loose = || written(self, &|written| written.to_lowercase() == lower());
        written(self, &|written| written == text).or_else(loose).ok_or_else(|| {
            let legal: Vec<String> = self.moves().map(|mv| self.move_text_here(mv)).collect();
            not_legal(text, &legal)
        })
    }

    /// The legal moves that `text` may be short for, where [`parse_move`](Notation::parse_move) finds several.
    #[doc(hidden)]
    fn moves_written_as(&self, text: &str) -> Vec<Self::Move> {
        let _ = text;
        Vec::new()
    }

    /// Turns the tags that this game's programs write into those of a saved game, or says why it is not supported.
    #[doc(hidden)]
    fn translate_tags(tags: &mut Tags) -> Result<(), TextError> {
        let _ = tags;
        Ok(())
    }

    /// What players call a side.
    fn side_name(side: Side) -> &'static str {
        match side {
            Side::First => "First",
            Side::Second => "Second",
        }
    }

    /// How the game is played, in a few plain sentences for someone who has never seen it. A line break
    /// starts a paragraph. The position tells the variant.
    fn rules_text(&self) -> String {
        String::new()
    }

    /// Why the game is over in this position, in one sentence. It is asked only of a position with an outcome.
    fn ending_text(&self) -> String {
        String::new()
    }

    /// The variant that this position belongs to: one word in lower case, or nothing in a game that has none.
    /// Saved games, books and weights name it. A [`Variant`](crate::Variant) in the position can hold it.
    fn variant_name(&self) -> &str {
        ""
    }

    /// Where a game of the variant with this name begins, or why there is no such variant.
    fn variant_start(name: &str) -> Result<Self, TextError> {
        let _ = name;
        Err(TextError::new(format!("{} has no variants", Self::game_name())))
    }
}

/// What a file calls the variant `name`.
pub fn stored_variant<G: Notation>(name: &str) -> &str {
    if name == G::UNNAMED_VARIANT { "" } else { name }
}

fn not_legal(text: &str, legal: &[String]) -> TextError {
    // A longer number is another move, not the rest of this one.
    let goes_on = |rest: &str| !text.is_empty() && !rest.starts_with(|c: char| c.is_ascii_digit());
    let longer: Vec<&str> =
        legal.iter().map(String::as_str).filter(|mv| mv.strip_prefix(text).is_some_and(goes_on)).collect();
    TextError::new(match longer[..] {
        [] => format!("not a legal move here; the legal moves are {}", legal.join(" ")),
        _ => format!("not a legal move here, but the start of {}", longer.join(" ")),
    })
}

/// The legal move of `position` whose text `is_wanted`: as it is written there, or else anywhere.
#[inline(never)]
pub(crate) fn written<G: Notation>(position: &G, is_wanted: &dyn Fn(&str) -> bool) -> Option<G::Move> {
    let texts: [fn(&G, G::Move) -> String; 2] = [G::move_text_here, |_, mv| G::move_text(mv)];
    texts.into_iter().find_map(|text| position.moves().find(|&mv| is_wanted(&text(position, mv))))
}

/// Why a text is not a move or a position. The message never holds a control character.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TextError(String);

impl TextError {
    /// An error that gives `reason`, in lower case and with no full stop.
    pub fn new(reason: impl AsRef<str>) -> TextError {
        TextError(printable(reason.as_ref()))
    }
}
