//! The commands that every game gets.

mod analyze;
mod book;
mod check;
mod contest;
pub(crate) mod engine;
pub(crate) mod play;
pub(crate) mod review;
mod solve;
pub(crate) mod train;
mod tree;

use anyhow::{Result, bail};
use clap::{Arg, ArgMatches, Args, FromArgMatches};
use nply::Notation;

use crate::App;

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

    fn run<G: Notation>(self, app: &App<G>) -> Result<Status>;
}

macro_rules! commands {
    ($($command:ty),* $(,)?) => {
        /// Every command's grammar, with `game` as its first argument. `invocation` starts its examples.
        pub(crate) fn describe(game: Option<&Arg>, invocation: impl Fn(&str) -> String) -> Vec<clap::Command> {
            vec![$(grammar::<$command>(game, &invocation(<$command>::NAME))),*]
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

fn grammar<C: Command>(game: Option<&Arg>, invocation: &str) -> clap::Command {
    let examples = C::EXAMPLES.iter().map(|arguments| format!("\n  {invocation} {arguments}").trim_end().to_owned());
    C::augment_args(clap::Command::new(C::NAME).args(game))
        .after_help(format!("Examples:{}", examples.collect::<String>()))
}
