//! The `match` command: pairs of games between two players.

mod saved;
mod scorecard;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use nply::{Side, Stop};
use nply_session::erased::{AnyGame, AnyHistory, RandomSource, Resources};
use nply_session::matches::{Openings, Referee, Sprt, Tally, longest_game};
use nply_session::time_control::TimeControl;
use rand::{Rng, SeedableRng};

use self::saved::SavedGames;
use self::scorecard::Scorecard;
use super::command::{Command, Status};
use crate::arguments::{EngineArgs, StartArgs};
use crate::output::{self, FormatArg};
use crate::{host, interrupt};

const GAMES: u32 = 20;
/// Enough for the usual bounds nearly always.
const SPRT_GAMES: u32 = 100_000;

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
        ensure!(start.outcome().is_none(), "the game is already over, so there is nothing to play");
        let mut saved = self.save.as_deref().map(|path| SavedGames::new(path, self.overwrite)).transpose()?;
        // The ceiling is for the whole command: two players, and what is remembered of the openings and the games.
        let whole = self.engine.resources(&**game)?;
        let remembered = whole.memory / 16;
        let resources = Resources { memory: whole.memory / 2 - remembered, ..whole };
        // The result shows the seed, and a JSON reader may round a long number.
        let seed = self.engine.seed.unwrap_or_else(|| resources.seed_or_random() % 1_000_000_000);
        let mut random = RandomSource::seed_from_u64(seed);
        let mut openings =
            self.openings(&**game, start, random.next_u64(), &Resources { memory: remembered, ..resources.clone() })?;
        // From here on Ctrl-C has outside engines to end.
        let stop = interrupt::watch();
        let names = [self.player.as_str(), self.opponent.as_str()];
        let roster = host::roster(game);
        let mut seat = |name: &str| {
            let player = roster.seat(&roster.parse(name)?, &resources, random.next_u64())?;
            player.context("a match is between two programs; `play` seats a human")
        };
        let players = [seat(names[0])?, seat(names[1])?];

        let mut tally = Tally::new(remembered);
        let referee = Referee::new(players, names).time_control(self.clock).dice(random.next_u64());
        let played = self.play(&**game, referee, &mut openings, &mut tally, &mut saved, &stop);
        let written = saved.map_or(Ok(()), SavedGames::finish);
        let report = Scorecard {
            names,
            tally: &tally,
            seed,
            opening_plies: openings.plies(),
            clock: self.clock,
            sprt: self.sprt(),
            longest_game: longest_game(game.info()),
        };
        let has_result = played.is_ok() || tally.games() > 0;
        let printed = if has_result { report.print(game.start().sides(), self.format) } else { Ok(()) };
        if let (Err(_), Err(error)) = (&played, &written) {
            output::note(&format!("error: {error:#}"));
        }
        played.and(written).and(printed).map(|()| Status::Done)
    }
}

impl Match {
    fn sprt(&self) -> Option<Sprt> {
        self.sprt.then_some(self.sprt_bounds)
    }

    fn openings(&self, game: &dyn AnyGame, start: AnyHistory, seed: u64, resources: &Resources) -> Result<Openings> {
        let is_given = self.start.position.is_some() || self.start.moves.is_some();
        match self.opening_plies.or(is_given.then_some(0)) {
            Some(plies) => Openings::new(game, start, plies, seed, resources),
            None => Openings::usual(game, start, seed, resources),
        }
    }

    /// Plays until the last game, the end of the SPRT, Ctrl-C or a failure. Only finished games are counted and kept.
    fn play(
        &self,
        game: &dyn AnyGame,
        mut referee: Referee<'_>,
        openings: &mut Openings,
        tally: &mut Tally,
        saved: &mut Option<SavedGames>,
        stop: &Stop,
    ) -> Result<()> {
        let progress = output::spinner();
        let games = self.games.unwrap_or(if self.sprt { SPRT_GAMES } else { GAMES });
        for first_of_pair in (0..games).step_by(2) {
            if self.sprt().is_some_and(|sprt| sprt.is_over(tally)) {
                break;
            }
            let opening = openings.draw()?;
            for (index, side) in (first_of_pair..games).zip(Side::BOTH) {
                progress.set_message(scorecard::progress(tally, games, self.sprt()));
                let played = referee.play(&opening, side, stop).with_context(|| format!("game {}", index + 1))?;
                let Some(played) = played else { return Ok(()) };
                tally.add(&played);
                if let Some(saved) = saved {
                    saved.add(&referee.record(game, &played).to_string())?;
                }
            }
        }
        Ok(())
    }
}
