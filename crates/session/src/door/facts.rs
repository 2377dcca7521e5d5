//! What never changes about a game.

use nply::{Drawing, Notation, Picture, Side, Spot};

/// The constants of a game's traits, as values.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub name: &'static str,
    /// The game in a line. What stands before a colon is its title.
    pub about: &'static str,
    /// By [`Side::index`].
    pub sides: [&'static str; 2],
    pub has_margin: bool,
    pub repeats: bool,
    pub is_drawn: bool,
    /// What stands between the moves of a transcript.
    pub separator: &'static str,
}

impl Facts {
    pub fn side(&self, side: Side) -> &'static str {
        self.sides[side.index()]
    }
}

/// The methods of [`Drawing`], for code that cannot require the trait.
pub(super) struct Drawer<G: Notation> {
    pub(super) draw: fn(&G) -> Picture,
    pub(super) spots: fn(&G, G::Move) -> Vec<Spot>,
}

impl<G: Drawing> Drawer<G> {
    pub(super) fn new() -> Drawer<G> {
        Drawer { draw: G::draw, spots: G::spots }
    }
}

/// What every erased value of one game shares.
pub(super) struct Kit<G: Notation> {
    pub(super) facts: Facts,
    pub(super) start: G,
    pub(super) drawer: Option<Drawer<G>>,
}

impl<G: Notation> Kit<G> {
    pub(super) fn new(start: G, about: &'static str, drawer: Option<Drawer<G>>) -> Kit<G> {
        let facts = Facts {
            name: G::NAME,
            about,
            sides: [G::side_name(Side::First), G::side_name(Side::Second)],
            has_margin: G::HAS_MARGIN,
            repeats: G::REPEATS,
            is_drawn: drawer.is_some(),
            separator: if G::MOVE_WIDTH.is_some() { "" } else { " " },
        };
        Kit { facts, start, drawer }
    }
}
