//! The list of commands: their grammars, and the way from a name to one.

use std::sync::Arc;

use anyhow::{Result, bail};
use clap::{Arg, ArgMatches};
use nply_session::erased::AnyGame;

use super::command::{Command, Status};
use super::{
    analyze, book, check, convert, engine, explore, matches, play, review, rules, solve, tablebase, train, tree, tune,
    web,
};
use crate::arguments::variant;

macro_rules! commands {
    ($($command:ty),* $(,)?) => {
        /// Every command's grammar, with `game` as its first argument. `invocation` starts its examples.
        pub(crate) fn grammars(
            games: &[Arc<dyn AnyGame>],
            game: Option<&Arg>,
            invocation: &dyn Fn(&str) -> String,
        ) -> Vec<clap::Command> {
            let mut grammars = vec![$(grammar::<$command>(games, game, &invocation(<$command>::NAME))),*];
            let web = clap::Command::new(web::NAME).args(game.map(|game| game.clone().required(false)));
            let web = <web::Web as clap::Args>::augment_args(web).arg(variant::argument(games));
            grammars.insert(1, web.after_help(examples(web::EXAMPLES, &invocation(web::NAME))));
            grammars
        }

        pub(crate) fn dispatch(game: &Arc<dyn AnyGame>, name: &str, matches: &ArgMatches) -> Result<Status> {
            match name {
                $(<$command>::NAME => run::<$command>(game, matches),)*
                _ => bail!("there is no command `{name}`"),
            }
        }
    };
}

commands![
    play::Play,
    rules::Rules,
    tree::Tree,
    analyze::Analyze,
    solve::Solve,
    tablebase::Tablebase,
    matches::Match,
    review::Review,
    explore::Explore,
    convert::Convert,
    book::Book,
    train::Train,
    tune::Tune,
    check::Check,
    engine::Engine,
];

fn run<C: Command>(game: &Arc<dyn AnyGame>, matches: &ArgMatches) -> Result<Status> {
    let command = C::from_arg_matches(matches)?;
    match variant::chosen(&**game, matches)? {
        Some(game) => command.run(&game),
        None if command.follows_file() => command.run(game),
        None => command.run(&variant::usual(&**game)?),
    }
}

fn grammar<C: Command>(games: &[Arc<dyn AnyGame>], game: Option<&Arg>, invocation: &str) -> clap::Command {
    let examples = examples(C::EXAMPLES, invocation);
    let grammar =
        C::augment_args(clap::Command::new(C::NAME).args(game)).arg(variant::argument(games)).after_help(&examples);
    match C::appendix(games) {
        Some(appendix) => grammar.after_long_help(format!("{appendix}\n{examples}")),
        None => grammar,
    }
}

fn examples(arguments: &[&str], invocation: &str) -> String {
    let lines = arguments.iter().map(|arguments| format!("\n  {invocation} {arguments}").trim_end().to_owned());
    format!("Examples:{}", lines.collect::<String>())
}
