//! The commands that every game gets.

mod analyze;
mod book;
mod check;
mod contest;
mod engine;
pub(crate) mod play;
mod review;
mod solve;
pub(crate) mod train;
mod tree;

use anyhow::{Result, bail};
use clap::{Arg, ArgMatches, Args, FromArgMatches};
use nply::Notation;

use crate::App;
use crate::app::Listing;

/// How a command ended, from best to worst. An `Err` counts as bad input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Done,
    /// A check failed, or an expected score was not found.
    Failed,
    /// Some input was bad, and has been reported.
    BadInput,
}

/// The arguments of a command. The type's doc comment is the command's help.
pub(crate) trait Command: Args + FromArgMatches {
    const NAME: &'static str;
    /// Arguments, to follow the command's name and the game, that work in any game.
    const EXAMPLES: &'static [&'static str];

    /// What the long help says above the examples, given the program's games.
    fn appendix(_games: &[Listing]) -> Option<String> {
        None
    }

    fn run<G: Notation>(self, app: &App<G>) -> Result<Status>;
}

macro_rules! commands {
    ($($command:ty),* $(,)?) => {
        /// Every command's grammar, with `game` as its first argument. `invocation` starts its examples.
        pub(crate) fn grammars(
            games: &[Listing],
            game: Option<&Arg>,
            invocation: impl Fn(&str) -> String,
        ) -> Vec<clap::Command> {
            vec![$(grammar::<$command>(games, game, &invocation(<$command>::NAME))),*]
        }

        pub(crate) fn dispatch<G: Notation>(app: &App<G>, name: &str, matches: &ArgMatches) -> Result<Status> {
            match name {
                $(<$command>::NAME => <$command>::from_arg_matches(matches)?.run(app),)*
                _ => bail!("there is no command `{name}`"),
            }
        }
    };
}

commands![
    play::Play,
    tree::Tree,
    analyze::Analyze,
    solve::Solve,
    contest::Match,
    review::Review,
    book::Book,
    train::Train,
    check::Check,
    engine::Engine,
];

fn grammar<C: Command>(games: &[Listing], game: Option<&Arg>, invocation: &str) -> clap::Command {
    let examples = C::EXAMPLES.iter().map(|arguments| format!("\n  {invocation} {arguments}").trim_end().to_owned());
    let examples = format!("Examples:{}", examples.collect::<String>());
    let grammar = C::augment_args(clap::Command::new(C::NAME).args(game)).after_help(&examples);
    match C::appendix(games) {
        Some(appendix) => grammar.after_long_help(format!("{appendix}\n{examples}")),
        None => grammar,
    }
}
