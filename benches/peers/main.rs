//! nply beside its peers, in one run. `docs/performance.md` has the commands and the results.
//!
//! Every job checks nply's answers before it reports a time.
#![allow(clippy::print_stdout)]

mod archives;
mod chess;
mod connect_four;
mod counting;
mod dice;
mod endgames;
mod go;
mod learning;
mod midgames;
mod othello_play;
mod plain_uct;
mod plain_ur;
mod playout_rates;
mod playout_threads;
mod playouts;
mod programs;
mod retrograde;
mod stand_ins;
mod timed_play;
mod ultimate;
mod web;
mod whole_games;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    job: Job,
    /// Passed by `cargo bench`
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(clap::Subcommand)]
enum Job {
    /// Count Othello's tree in every way, beside Edax
    Count {
        /// The command that starts Edax
        edax: String,
    },
    /// Solve an .obf file, beside Edax and Zebra
    Endgames(endgames::Job),
    /// Search Othello positions to depth 11, beside the `minimax` crate
    Midgames,
    /// Play `mcts` against `uct` in six games, and checkers with quiescence against without
    Matches {
        /// How many games each match has
        #[arg(long, value_name = "N", default_value_t = 200)]
        games: u32,
    },
    Learning(learning::Job),
    /// Play Othello against NTest, with as much time as it takes
    OthelloPlay {
        /// The command that starts NTest, or another engine that speaks NBoard
        engine: String,
        /// How deep that engine searches
        #[arg(long, value_name = "N", default_value_t = 12)]
        depth: u32,
        /// How many games the match has
        #[arg(long, value_name = "N", default_value_t = 300)]
        games: u32,
    },
    /// Play chess by material alone against a short hand-written search, with more and more hooks
    Chess {
        /// The milliseconds for a move
        #[arg(long, value_name = "N", default_value_t = 5)]
        millis: u32,
        /// How many games each match has
        #[arg(long, value_name = "N", default_value_t = 300)]
        games: u32,
    },
    /// Play against an engine that speaks GTP, such as Cake or an earlier nply
    GtpPlay {
        /// One of the program's games, or `kalah`
        game: String,
        /// The command that starts the engine, with as much time for a move
        engine: String,
        /// nply's milliseconds for a move
        #[arg(long, value_name = "N")]
        millis: u32,
        /// How many games the match has
        #[arg(long, value_name = "N", default_value_t = 400)]
        games: u32,
    },
    /// Solve Connect Four, beside Steininger's or Pons' solver
    ConnectFour(connect_four::Job),
    /// Solve random openings of Connect Four with its book
    Book {
        /// How many positions of each ply
        #[arg(long, value_name = "N", default_value_t = 50)]
        positions: usize,
    },
    /// Solve Kalah, beside Irving's solver
    Kalah {
        /// The command that builds its database and solves the start
        solver: String,
    },
    /// Solve Othello on 6x6, beside mame's solver
    SmallOthello {
        /// The command that solves one first move, since all four are alike
        solver: String,
    },
    /// Count the playouts of `uct` and `mcts` in Ultimate tic-tac-toe and Go, beside a plain UCT
    Playouts,
    /// Play `mcts` and `puct` on two threads against one thread with 1.7 times as long
    Threads {
        /// How many games each match has
        #[arg(long, value_name = "N", default_value_t = 200)]
        games: u32,
    },
    /// Explore files of Othello games, beside replaying them
    Archives {
        /// In a text format
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Time a move's round trip to `nply web`, and the solver of a static site under Node
    Web {
        /// The folder that `nply-site` wrote
        site: PathBuf,
    },
    /// Build the tablebase of three kings against two, beside a plain retrograde analysis
    Kings,
    /// That plain analysis alone
    #[command(hide = true)]
    PlainKings,
    /// Prove drawn Gobblers positions, and build the whole game's tablebase on one thread and on two
    Gobblers,
    /// Solve Pig and small games of Ur, beside a value iteration written for Ur; and sample Pig, beside OpenSpiel
    Dice {
        /// The command that starts a Python which has `open-spiel`
        python: Option<String>,
    },
    /// That value iteration alone
    #[command(hide = true)]
    PlainUr,
    /// Solve all of Ur, and judge level 10 by the table
    WholeUr {
        /// How many games it plays against itself
        #[arg(long, value_name = "N", default_value_t = 4)]
        games: u64,
    },
}

fn main() -> Result<ExitCode> {
    match stand_ins::run()? {
        Some(status) => Ok(status),
        None => run(Arguments::parse().job).map(|()| ExitCode::SUCCESS),
    }
}

fn run(job: Job) -> Result<()> {
    match job {
        Job::Learning(job) => learning::run(&job),
        Job::OthelloPlay { engine, depth, games } => othello_play::run(&engine, depth, games),
        Job::Chess { millis, games } => timed_play::chess(millis, games),
        Job::GtpPlay { game, engine, millis, games } => timed_play::against(&game, &engine, millis, games),
        Job::Count { edax } => counting::run(&edax),
        Job::Endgames(job) => endgames::run(&job),
        Job::Midgames => midgames::run(),
        Job::Matches { games } => playouts::run(games),
        Job::ConnectFour(job) => connect_four::run(&job),
        Job::Book { positions } => connect_four::with_book(positions),
        Job::Kalah { solver } => whole_games::kalah(&solver),
        Job::SmallOthello { solver } => whole_games::small_othello(&solver),
        Job::Playouts => playout_rates::run(),
        Job::Threads { games } => playout_threads::run(games),
        Job::Archives { files } => archives::run(&files),
        Job::Web { site } => web::run(&site),
        Job::Kings => retrograde::kings(),
        Job::PlainKings => retrograde::plain_kings(),
        Job::Gobblers => retrograde::gobblers(),
        Job::Dice { python } => dice::run(python.as_deref()),
        Job::PlainUr => dice::plain(),
        Job::WholeUr { games } => dice::whole_ur(games),
    }
}

/// Prints two times in seconds, and how they compare.
fn compare(job: &str, (name, seconds): (&str, f64), (other, other_seconds): (&str, f64)) {
    let (share, speed) = (seconds / other_seconds, other_seconds / seconds);
    println!(
        "{job}: {name} {seconds:.3} s, {other} {other_seconds:.3} s; {share:.3} of the time, {speed:.2} times as fast"
    );
}
