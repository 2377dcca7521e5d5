//! One game, with whatever it opts into.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use nply::record::{Record, Records};
use nply::training::Features;
use nply::{Drawing, Error, History, Notation, Player, TextError, Value};
use nply_session::erased::{AnyGame, AnyPlayer, Ggf, OwnPlayer, Plugin};

use crate::player_args::PlayerArgs;
use crate::program;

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
    plugin: Plugin<G>,
}

impl<G: Notation> App<G> {
    /// A program for the game that begins at `start`.
    pub fn new(start: G) -> App<G> {
        App { plugin: Plugin::new(start) }
    }

    /// Describes the game in a line, for the help and the list of games.
    /// What stands before a colon is the title of the full screen.
    pub fn about(mut self, description: &'static str) -> App<G> {
        self.plugin.about = description;
        self
    }

    /// Gives the game other names, by which a [`Suite`](crate::Suite) knows it too.
    pub fn aliases(mut self, names: &'static [&'static str]) -> App<G> {
        self.plugin.aliases = names;
        self
    }

    /// Shows the game as a board, and lets `train` learn from that. Without this it is played line by line,
    /// from its position's text.
    pub fn drawn(self) -> App<G>
    where
        G: Drawing,
    {
        App { plugin: self.plugin.drawn() }
    }

    /// Lets `train` learn from the game's features.
    pub fn trainable(self) -> App<G>
    where
        G: Features,
    {
        App { plugin: self.plugin.trainable() }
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
        let make = Box::new(move |options: &str, seed| {
            Ok(Box::new(make(&PlayerArgs { options, seed })?) as Box<dyn AnyPlayer>)
        });
        self.plugin.players.push(OwnPlayer { usage, about, make });
        self
    }

    /// Reads one more format of game records, for every command that reads games.
    ///
    /// `reader` gets a file's content and path, and returns `None` if the content is not in its format.
    /// Readers are tried in the order given, and then [`nply::record::read`].
    pub fn record_format(mut self, reader: for<'a> fn(&'a [u8], &Path) -> Option<Records<'a, G>>) -> App<G> {
        self.plugin.record_readers.push(reader);
        self
    }

    /// Has `solve --file` check its results. `reader` gets the note that follows a
    /// problem's `;`, and returns the margin that it gives the side to move, if any.
    pub fn expected_margin(mut self, reader: fn(&str) -> Result<Option<i32>, TextError>) -> App<G> {
        self.plugin.expected = reader;
        self
    }

    /// Has `solve --file` check its results against a number after each problem, in a game without a margin.
    ///
    /// `score` gives the number that stands for the proven value of a position, with the sign of that value.
    pub fn problem_score(mut self, score: fn(&G, Value) -> i32) -> App<G> {
        self.plugin.problem_score = Some(score);
        self
    }

    /// Adds the NBoard protocol, and GGF and `.obf` to the formats that `convert` writes.
    #[doc(hidden)]
    pub fn ggf(mut self, read: fn(&str) -> Result<History<G>, TextError>, write: fn(&Record<G>) -> String) -> App<G> {
        self.plugin.ggf = Some(Ggf { read, write });
        self
    }

    /// Runs the command that the program's arguments give. Return the result from `main`.
    pub fn run(self) -> ExitCode {
        program::run_single(self.erase())
    }

    pub(crate) fn erase(self) -> Arc<dyn AnyGame> {
        self.plugin.erase()
    }
}
