//! The `match` command: pairs of games between two players.

mod elo;
mod openings;
mod referee;
mod report;
mod saved;
mod tally;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use nply::record::Record;
use nply::{History, Notation, Player, Side, Stop};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{Rng, SeedableRng};

use self::openings::Openings;
use self::referee::Referee;
use self::report::Report;
use self::saved::SavedGames;
use self::tally::Tally;
use super::{Command, Status};
use crate::app::Listing;
use crate::options::{EngineArgs, StartArgs};
use crate::output::{self, FormatArg};
use crate::seats::{self, Seat};
use crate::{App, interrupt, records};

/// Play two players against each other, and say which is stronger
#[derive(clap::Args)]
pub(crate) struct Match {
    /// The player whose results are counted, such as level:5, search:depth=6 or gtp:COMMAND
    #[arg(value_name = "PLAYER")]
    player: String,
    /// Its opponent
    #[arg(value_name = "OPPONENT")]
    opponent: String,
    /// How many games. Each opening is played twice, with the seats swapped
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Start each pair with this many random, balanced plies [default: 0 to 8, by the game's length; 0 with --position or --moves]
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
    const EXAMPLES: &'static [&'static str] =
        &["level:3 level:2 --games 100", "search:depth=4 random --games 20 --seed 1 --save games.pgn"];

    fn appendix(games: &[Listing]) -> Option<String> {
        Some(seats::help(games))
    }

    fn run<G: Notation>(self, app: &App<G>) -> Result<Status> {
        let start = self.start.history(app)?;
        ensure!(start.outcome().is_none(), "the game is already over, so there is nothing to play");
        let mut saved = self.save.as_deref().map(|path| SavedGames::new(path, self.overwrite)).transpose()?;
        // The result shows the seed, and a JSON reader may round a long number.
        let seed = self.engine.seed.unwrap_or_else(|| self.engine.seed_or_random() % 1_000_000_000);
        let mut random = Random::seed_from_u64(seed);
        let mut openings = self.openings(start, random.next_u64())?;
        // From here on Ctrl-C has outside engines to end.
        let stop = interrupt::watch();
        let names = [self.player.as_str(), self.opponent.as_str()];
        let players = [self.seat(app, names[0], random.next_u64())?, self.seat(app, names[1], random.next_u64())?];

        let mut tally = Tally::default();
        let played = self.play(Referee::new(players, names), &mut openings, &mut tally, &mut saved, &stop);
        let written = saved.map_or(Ok(()), |mut saved| saved.write());
        let report = Report { names, tally: &tally, seed, opening_plies: openings.plies() };
        let has_result = played.is_ok() || tally.games() > 0;
        let printed = if has_result { report.print::<G>(self.format.format) } else { Ok(()) };
        if let (Err(_), Err(error)) = (&played, &written) {
            output::note(&format!("error: {error:#}"));
        }
        played.and(written).and(printed).map(|()| Status::Done)
    }
}

impl Match {
    fn openings<G: Notation>(&self, start: History<G>, seed: u64) -> Result<Openings<G>> {
        let is_given = self.start.position.is_some() || self.start.moves.is_some();
        match self.opening_plies.or(is_given.then_some(0)) {
            Some(plies) => Openings::new(start, plies, seed),
            None => Openings::usual(start, seed),
        }
    }

    fn seat<G: Notation>(&self, app: &App<G>, name: &str, seed: u64) -> Result<Box<dyn Player<G>>> {
        // Both tables live at once, and the ceiling is for the whole command.
        let engine = EngineArgs { memory: Some(self.engine.memory() / 2), ..self.engine.clone() };
        match seats::seat(app, name, &engine, seed)? {
            Seat::Computer(player) => Ok(player),
            Seat::Human => bail!("a match is between two programs; `play` seats a human"),
        }
    }

    /// Plays until the last game, Ctrl-C or a failure. Only finished games are counted and kept.
    fn play<G: Notation>(
        &self,
        mut referee: Referee<'_, G>,
        openings: &mut Openings<G>,
        tally: &mut Tally,
        saved: &mut Option<SavedGames>,
        stop: &Stop,
    ) -> Result<()> {
        let progress = output::spinner();
        for first_of_pair in (0..self.games).step_by(2) {
            let opening = openings.draw()?;
            for (index, side) in (first_of_pair..self.games).zip(Side::BOTH) {
                progress.set_message(report::progress(tally, self.games));
                let game = referee.play(&opening, side, stop).with_context(|| format!("game {}", index + 1))?;
                let Some(game) = game else { return Ok(()) };
                tally.add(&game);
                if let Some(saved) = saved {
                    saved.add(&records::text(&Record::new(game.history, referee.names_by_side(side)), game.resigned));
                }
            }
        }
        Ok(())
    }
}
