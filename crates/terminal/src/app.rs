//! One game, with whatever it opts into.

use std::process::ExitCode;

use nply::{Drawing, Notation, Picture, Spot};

use crate::commands::engine::Protocols;
use crate::commands::review::RecordFormats;
use crate::commands::train::Training;
use crate::seats::ExtraPlayers;

/// One game and what it offers beyond its rules and [`Notation`].
///
/// Rust cannot detect an optional trait, so a program opts into each one here.
#[must_use]
pub struct App<G: Notation> {
    pub(crate) start: G,
    pub(crate) about: &'static str,
    pub(crate) drawer: Option<Drawer<G>>,
    pub(crate) training: Option<Training<G>>,
    pub(crate) players: ExtraPlayers<G>,
    pub(crate) protocols: Protocols<G>,
    pub(crate) formats: RecordFormats<G>,
}

/// The methods of [`Drawing`], for code that cannot require the trait.
pub(crate) struct Drawer<G: Notation> {
    pub(crate) draw: fn(&G) -> Picture,
    pub(crate) spots: fn(&G, G::Move) -> Vec<Spot>,
}

impl<G: Notation> App<G> {
    /// A program for the game that begins at `start`.
    pub fn new(start: G) -> App<G> {
        App {
            start,
            about: "",
            drawer: None,
            training: None,
            players: ExtraPlayers::default(),
            protocols: Protocols::default(),
            formats: RecordFormats::default(),
        }
    }

    /// Describes the game in a line, for the help and the list of games.
    pub fn about(mut self, description: &'static str) -> App<G> {
        self.about = description;
        self
    }

    /// Shows the game as a board. Without this it is played line by line, from its position's text.
    pub fn drawn(mut self) -> App<G>
    where
        G: Drawing,
    {
        self.drawer = Some(Drawer { draw: G::draw, spots: G::spots });
        self
    }

    /// Runs the command that the program's arguments give. Return the result from `main`.
    pub fn run(self) -> ExitCode {
        crate::program::run_single(&self)
    }
}
