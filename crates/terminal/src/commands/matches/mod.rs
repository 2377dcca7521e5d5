//! The `match` command: pairs of games between two players.

mod saved;
pub(crate) mod scorecard;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use nply_session::erased::{AnyGame, AnyRecord, Resources};
use nply_session::matches::{Series, Sprt, Tally, Terms, longest_game};
use nply_session::time_control::TimeControl;

use self::saved::SavedGames;
use self::scorecard::Scorecard;
use super::command::{Command, Status};
use crate::arguments::{EngineArgs, StartArgs};
use crate::output::{self, FormatArg};
use crate::{host, interrupt};

/// Play two players against each other, and say which is stronger
#[derive(clap::Args)]
pub(crate) struct Match {
    /// The player whose results are counted, such as level:5, search:depth=6 or gtp:COMMAND
    #[arg(value_name = "PLAYER")]
    player: String,
    /// Its opponent
    #[arg(value_name = "OPPONENT")]
    opponent: String,
    /// How many games. Each opening is played twice, with the seats swapped and the same dice [default: 20; with --sprt, at most 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Give each side a clock: the seconds for the game, and those that a move gains, such as 60+1
    #[arg(long, value_name = "SECONDS+INCREMENT", allow_hyphen_values = true)]
    clock: Option<TimeControl>,
    /// Stop as soon as the games show whether PLAYER is stronger
    #[arg(long)]
    sprt: bool,
    /// The two differences in Elo that --sprt decides between
    #[arg(long, value_name = "LOW,HIGH", default_value = "0,10", requires = "sprt", allow_hyphen_values = true)]
    sprt_bounds: Sprt,
    /// Start each pair with this many random, balanced plies [default: 0 to 8, by the game's length; 0 with dice, --position or --moves]
    #[arg(long, value_name = "N")]
    opening_plies: Option<u32>,
    /// Keep the games in this file, for `review` and `play --load`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace a file that exists
    #[arg(long, requires = "save")]
    overwrite: bool,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    format: FormatArg,
}

impl Command for Match {
    const NAME: &'static str = "match";
    const EXAMPLES: &'static [&'static str] = &[
        "level:3 level:2 --games 100",
        "search:depth=4 random --games 20 --seed 1 --save games.pgn",
        "search mcts --clock 1+0.01",
        "level:4 level:3 --sprt",
    ];

    fn appendix(games: &[Arc<dyn AnyGame>]) -> Option<String> {
        Some(host::players_help(games))
    }

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        let start = self.start.history(&**game)?;
        let mut saved = self.save.as_deref().map(|path| SavedGames::new(path, self.overwrite)).transpose()?;
        let (terms, roster) = (self.terms(), host::roster(game));
        let seat = &mut |place: usize, resources: &Resources, seed| {
            // From here on Ctrl-C has outside engines to end.
            interrupt::watch();
            let player = roster.seat(&roster.parse(terms.names[place])?, resources, seed)?;
            player.context("a match is between two programs; `play` seats a human")
        };
        let mut series = Series::new(&**game, start, terms, self.engine.resources(&**game)?, seat)?;
        let played = play(&mut series, saved.as_mut());
        let written = saved.map_or(Ok(()), SavedGames::finish);
        let report = Scorecard {
            names: terms.names,
            tally: &series.tally,
            seed: series.seed,
            opening_plies: series.opening_plies(),
            clock: terms.clock,
            sprt: terms.sprt,
            longest_game: longest_game(game.info()),
        };
        let has_result = played.is_ok() || series.tally.games() > 0;
        let printed = if has_result { report.print(game.start().sides(), self.format) } else { Ok(()) };
        if let (Err(_), Err(error)) = (&played, &written) {
            output::note(&format!("error: {error:#}"));
        }
        played.and(written).and(printed).map(|()| Status::Done)
    }
}

impl Match {
    fn terms(&self) -> Terms<'_> {
        let is_given = self.start.position.is_some() || self.start.moves.is_some();
        Terms {
            names: [&self.player, &self.opponent],
            games: self.games,
            opening_plies: self.opening_plies.or(is_given.then_some(0)),
            clock: self.clock,
            sprt: self.sprt.then_some(self.sprt_bounds),
        }
    }
}

fn play(series: &mut Series<'_>, saved: Option<&mut SavedGames>) -> Result<()> {
    let (spinner, terms) = (output::spinner(), series.terms);
    let progress = |tally: &Tally| spinner.set_message(scorecard::progress(tally, terms.most_games(), terms.sprt));
    let mut keeper = saved.map(|saved| |record: Box<dyn AnyRecord>| saved.add(&record.to_string()));
    series.play(&interrupt::watch(), &progress, keeper.as_mut().map(|keep| keep as _))
}
