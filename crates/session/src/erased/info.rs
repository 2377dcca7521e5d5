//! What never changes about a game.

use std::sync::OnceLock;

use nply::board::sides_as_seen;
use nply::{Bitboards, Cell, Drawing, Error, Notation, Picture, Side, Spot, TextError, Value};

/// The constants of a game's traits, as values.
#[derive(Clone, Copy, Debug)]
pub struct GameInfo {
    pub name: &'static str,
    /// The game in a line. What stands before a colon is its title.
    pub about: &'static str,
    /// Other names for it on the command line and in links.
    pub aliases: &'static [&'static str],
    /// As files and protocols name them, by [`Side::index`]. People see `DynHistory::sides`.
    pub stored_sides: [&'static str; 2],
    /// Those to offer. There may be more.
    pub variants: &'static [&'static str],
    pub has_margin: bool,
    /// The most that an estimate can be.
    pub max_points: u32,
    pub has_chance: bool,
    /// Whether a repetition can draw it.
    pub repeats: bool,
    pub tuning: nply::Tuning,
    pub is_drawn: bool,
    /// What stands between the moves of a transcript.
    pub separator: &'static str,
    pub has_standard_move_numbers: bool,
    pub pgn_tags: &'static [(&'static str, &'static str)],
    /// Each a name and its moves.
    pub openings: &'static [(&'static str, &'static str)],
}

impl GameInfo {
    /// Whether its scores are winning chances. Their values are then percentages less 50.
    pub fn counts_chances(&self) -> bool {
        self.has_chance && !self.has_margin
    }

    /// Fails for a game with dice, in the name of `what`.
    pub fn ensure_no_dice(&self, what: &'static str) -> Result<(), Error> {
        if self.has_chance { Err(Error::NotForDice(what)) } else { Ok(()) }
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.aliases.iter().chain([&self.name]).any(|own| own.eq_ignore_ascii_case(name))
    }
}

type FromCells<G> = fn(&G, &[Vec<Cell>], Side) -> Result<G, TextError>;

/// The methods of [`Drawing`], for code that cannot require the trait.
#[derive(Clone)]
pub(super) struct Drawer<G: Notation> {
    pub(super) draw: fn(&G) -> Picture,
    pub(super) spots: fn(&G, G::Move) -> Vec<Spot>,
    pub(super) bitboards: fn(&G, &mut Bitboards),
    pub(super) from_cells: FromCells<G>,
}

impl<G: Drawing> Drawer<G> {
    pub(super) fn new() -> Drawer<G> {
        Drawer { draw: G::draw, spots: G::spots, bitboards: G::bitboards, from_cells: G::position_from_cells }
    }
}

/// What every erased value of one game shares.
pub(super) struct GameContext<G: Notation> {
    pub(super) info: GameInfo,
    pub(super) start: G,
    pub(super) drawer: Option<Drawer<G>>,
    /// Whether only the variant of `start` is accepted.
    is_settled: bool,
    /// Found when first needed, so that a game whose drawing is faulty can still be checked.
    sides: OnceLock<[&'static str; 2]>,
}

impl<G: Notation> GameContext<G> {
    pub(super) fn new(
        start: G,
        about: &'static str,
        aliases: &'static [&'static str],
        drawer: Option<Drawer<G>>,
    ) -> GameContext<G> {
        let info = GameInfo {
            name: G::game_name(),
            about,
            aliases,
            stored_sides: [G::side_name(Side::First), G::side_name(Side::Second)],
            variants: G::VARIANTS,
            has_margin: G::HAS_MARGIN,
            max_points: if G::HAS_MARGIN { G::MAX_MARGIN } else { Value::MAX_POINTS as u32 },
            has_chance: G::HAS_CHANCE,
            repeats: G::REPEATS && !G::HAS_CHANCE,
            tuning: G::TUNING,
            is_drawn: drawer.is_some(),
            separator: if G::MOVE_WIDTH.is_some() { "" } else { " " },
            has_standard_move_numbers: G::STANDARD_MOVE_NUMBERS,
            pgn_tags: G::PGN_TAGS,
            openings: G::NAMED_OPENINGS,
        };
        GameContext { info, start, drawer, is_settled: false, sides: OnceLock::new() }
    }

    /// The context for the variant `name` and no other.
    pub(super) fn settled(&self, name: &str) -> Result<GameContext<G>, TextError> {
        let start = if name == self.start.variant_name() { self.start.clone() } else { G::variant_start(name)? };
        let context = GameContext::new(start, self.info.about, self.info.aliases, self.drawer.clone());
        Ok(GameContext { is_settled: true, ..context })
    }

    pub(super) fn sides(&self) -> [&'static str; 2] {
        let Some(drawer) = &self.drawer else { return self.info.stored_sides };
        *self.sides.get_or_init(|| sides_as_seen(&self.start, drawer.draw))
    }

    /// Fails if `position` is of a variant that is not accepted.
    pub(super) fn admit(&self, position: &G) -> Result<(), TextError> {
        let (found, settled) = (position.variant_name(), self.start.variant_name());
        let error = || TextError::new(format!("it is of the variant {found}, not of {settled}"));
        if self.is_settled && found != settled { Err(error()) } else { Ok(()) }
    }
}
