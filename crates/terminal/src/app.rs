//! One game, with whatever it opts into.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use nply::record::Records;
use nply::training::Features;
use nply::{Drawing, Error, Evaluator, Notation, Picture, Player, Spot, TextError};

use crate::commands::train::{Train, read_weights, train};
use crate::protocols::Protocol;
use crate::seats::{ExtraPlayer, PlayerArgs};
use crate::{files, program};

/// One game and what it offers beyond its rules and [`Notation`].
///
/// Rust cannot detect an optional trait, so a program opts into each one here.
///
/// ```no_run
/// # use nply_othello::Othello as MyGame;
/// use nply::players::Random;
/// use nply_terminal::App;
///
/// fn main() -> std::process::ExitCode {
///     App::new(MyGame::new())
///         .about("My game: what it is about")
///         .drawn()
///         .trainable()
///         .player("dice", "Leaves it to chance", |args| Ok(Box::new(Random::new().seed(args.seed()))))
///         .run()
/// }
/// ```
#[must_use]
pub struct App<G: Notation> {
    pub(crate) start: G,
    pub(crate) about: &'static str,
    pub(crate) drawer: Option<Drawer<G>>,
    training: Option<Training<G>>,
    pub(crate) players: Vec<ExtraPlayer<G>>,
    pub(crate) protocols: Vec<Protocol<G>>,
    pub(crate) record_readers: Vec<RecordReader<G>>,
    pub(crate) expected_margin: fn(&str) -> Result<Option<i32>, TextError>,
}

/// The methods of [`Drawing`], for code that cannot require the trait.
pub(crate) struct Drawer<G: Notation> {
    pub(crate) draw: fn(&G) -> Picture,
    pub(crate) spots: fn(&G, G::Move) -> Vec<Spot>,
}

/// What needs [`Features`], for code that cannot require the trait.
pub(crate) struct Training<G: Notation> {
    load: fn(&Path) -> Result<Evaluator<G>>,
    pub(crate) train: fn(&Train, &App<G>) -> Result<()>,
}

type RecordReader<G> = for<'a> fn(&'a [u8], &Path) -> Option<Records<'a, G>>;

/// What the help says about a game.
pub(crate) struct Listing {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// Its own players, each as it is written and with what it does.
    pub(crate) players: Vec<(&'static str, &'static str)>,
    pub(crate) protocols: Vec<&'static str>,
}

impl<G: Notation> App<G> {
    /// A program for the game that begins at `start`.
    pub fn new(start: G) -> App<G> {
        App {
            start,
            about: "",
            drawer: None,
            training: None,
            players: Vec::new(),
            protocols: Vec::new(),
            record_readers: Vec::new(),
            expected_margin: |_| Ok(None),
        }
    }

    /// Describes the game in a line, for the help and the list of games.
    /// What stands before a colon is the title of the full screen.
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

    /// Turns on `train` and `--weights`.
    pub fn trainable(mut self) -> App<G>
    where
        G: Features,
    {
        self.training = Some(Training { load: |path| Ok(read_weights(path)?.evaluator()), train });
        self
    }

    /// Adds a player for `play` and `match`, in place of any other of its name.
    ///
    /// `usage` is its name, such as `dice`, or `dice:SIDES` if it takes options. The help shows that beside `about`.
    /// `make` is called for each seat that it takes, and may refuse the options with an [`Error::Player`].
    pub fn player(
        mut self,
        usage: &'static str,
        about: &'static str,
        make: impl Fn(&PlayerArgs<'_>) -> Result<Box<dyn Player<G>>, Error> + Send + Sync + 'static,
    ) -> App<G> {
        self.players.push(ExtraPlayer { usage, about, make: Box::new(make) });
        self
    }

    /// Reads one more format of game records, for `review` and `play --load`.
    ///
    /// `reader` gets a file's content and path, and returns `None` if the content is not in its format.
    /// Readers are tried in the order given, and then [`nply::record::read`].
    pub fn record_format(mut self, reader: for<'a> fn(&'a [u8], &Path) -> Option<Records<'a, G>>) -> App<G> {
        self.record_readers.push(reader);
        self
    }

    /// Has `solve --file` check its results. `reader` gets the note that follows a
    /// problem's `;`, and returns the margin that it gives the side to move, if any.
    pub fn expected_margin(mut self, reader: fn(&str) -> Result<Option<i32>, TextError>) -> App<G> {
        self.expected_margin = reader;
        self
    }

    /// Runs the command that the program's arguments give. Return the result from `main`.
    pub fn run(self) -> ExitCode {
        program::run_single(&self)
    }

    pub(crate) fn training(&self) -> Result<&Training<G>> {
        let lack = || format!("{} has no evaluation that can be trained: the game lists no features", G::NAME);
        self.training.as_ref().with_context(lack)
    }

    /// The evaluation in a weights file.
    pub(crate) fn load_weights(&self, path: &Path) -> Result<Evaluator<G>> {
        (self.training().with_context(|| files::name(path))?.load)(path)
    }
}
