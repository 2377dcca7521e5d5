//! This program again, standing in for others: examples without their bitboards, and games with one more player.

#[path = "../../examples/hex.rs"]
#[allow(dead_code, unreachable_pub, unused_imports, reason = "it is a program of its own")]
mod hex;
#[path = "../../examples/mnk.rs"]
#[allow(dead_code, unreachable_pub, unused_imports, reason = "it is a program of its own")]
mod mnk;

use std::process::{Command, ExitCode};
use std::time::Duration;

use anyhow::Result;
use nply::players::Search;
use nply::{Drawing, Engine, Game, Notation, Outcome, Picture, Query, Side, Spot, TextError};
use nply_checkers::Checkers;
use nply_terminal::App;

const GAME: &str = "NPLY_STAND_IN";

pub(crate) fn command(game: &str) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.env(GAME, game);
    Ok(command)
}

/// Runs the program that [`command`] has asked for, if it has.
pub(crate) fn run() -> Result<Option<ExitCode>> {
    Ok(Some(match std::env::var(GAME).as_deref() {
        Ok("hex") => App::new(DrawnOnly::<hex::Hex>::variant_start("7")?).drawn().run(),
        Ok("mnk") => App::new(DrawnOnly::<mnk::Mnk>::variant_start("9x9x5")?).drawn().run(),
        Ok("checkers") => {
            let app = App::new(Checkers::new()).drawn().player("hand-written", "At 10 ms a move", |args| {
                let engine = Engine::new().evaluator(nply_checkers::hand_written()).seed(args.seed());
                Ok(Box::new(Search::new(engine, Query::new().time(Duration::from_millis(10)))))
            });
            app.run()
        }
        Ok(name) => return Ok(crate::chess::run(name)),
        Err(_) => return Ok(None),
    }))
}

/// A game with its rules, symmetries and drawing, and nothing else.
#[derive(Clone, PartialEq, Eq, Hash)]
struct DrawnOnly<G>(G);

impl<G: Game> Game for DrawnOnly<G> {
    type Move = G::Move;

    #[inline(always)]
    fn turn(&self) -> Side {
        self.0.turn()
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = G::Move> {
        self.0.moves()
    }

    #[inline(always)]
    fn play(&self, mv: G::Move) -> Self {
        DrawnOnly(self.0.play(mv))
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn symmetry_count(&self) -> usize {
        self.0.symmetry_count()
    }

    fn symmetric(&self, index: usize) -> Self {
        DrawnOnly(self.0.symmetric(index))
    }
}

impl<G: Notation> Notation for DrawnOnly<G> {
    const NAME: &'static str = G::NAME;

    fn position_text(&self) -> String {
        self.0.position_text()
    }

    fn parse_position(text: &str) -> Result<Self, TextError> {
        G::parse_position(text).map(DrawnOnly)
    }

    fn variant_name(&self) -> &str {
        self.0.variant_name()
    }

    fn variant_start(name: &str) -> Result<Self, TextError> {
        G::variant_start(name).map(DrawnOnly)
    }
}

impl<G: Drawing> Drawing for DrawnOnly<G> {
    fn draw(&self) -> Picture {
        self.0.draw()
    }

    fn spots(&self, mv: G::Move) -> Vec<Spot> {
        self.0.spots(mv)
    }
}
