//! The chess example with material as its only evaluation, and with fewer hooks; and an opponent on the same rules.

#[path = "../../../examples/chess.rs"]
#[allow(dead_code, unreachable_pub, unused_imports, reason = "it is a program of its own")]
mod example;
mod plain;

use std::process::ExitCode;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use cozy_chess::{Board, Move};
use nply::{Error, Evaluator, Game, Notation, Outcome, Side, TextError, Value};
use nply_terminal::App;

use example::Chess;

/// Each has one hook more than the one before.
pub(crate) const HOOKS: [&str; 3] = ["chess", "chess with is_forced", "chess with is_forced and null_move"];

/// The place in that list. It is no part of the type, so that the engine is compiled once.
static CHOSEN: AtomicUsize = AtomicUsize::new(0);

/// Runs the program for one of [`HOOKS`], if `name` is one.
pub(crate) fn run(name: &str) -> Option<ExitCode> {
    CHOSEN.store(HOOKS.iter().position(|&hooks| hooks == name)?, Relaxed);
    let app = App::new(Material(Chess { board: Board::default() })).player("plain:MS", "A short search", |args| {
        let millis = args.options().parse().map_err(|_| Error::Player("give the milliseconds".to_owned()))?;
        Ok(Box::new(plain::Plain::new(Duration::from_millis(millis))))
    });
    Some(app.run())
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Material(Chess);

impl Game for Material {
    type Move = Move;

    const REPEATS: bool = true;
    const NO_PROGRESS_PLIES: Option<u32> = Chess::NO_PROGRESS_PLIES;
    const OUTCOME_NEEDS_MOVES: bool = true;

    #[inline(always)]
    fn turn(&self) -> Side {
        self.0.turn()
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = Move> {
        self.0.moves()
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Material {
        Material(self.0.play(mv))
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    #[inline(always)]
    fn is_progress(&self, mv: Move) -> bool {
        self.0.is_progress(mv)
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.0.key()
    }

    fn evaluator() -> Evaluator<Material> {
        Evaluator::from_fn(|position: &Material| Value::hundredths(position.0.material()))
    }

    #[inline(always)]
    fn noisy_moves(&self) -> impl Iterator<Item = Move> {
        self.0.noisy_moves()
    }

    #[inline(always)]
    fn priority(&self, mv: Move, after: &Material) -> i32 {
        self.0.priority(mv, &after.0)
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.0.is_forced() && CHOSEN.load(Relaxed) >= 1
    }

    #[inline(always)]
    fn null_move(&self) -> Option<Material> {
        if CHOSEN.load(Relaxed) >= 2 { self.0.null_move().map(Material) } else { None }
    }
}

impl Notation for Material {
    const NAME: &'static str = Chess::NAME;

    fn move_text(mv: Move) -> String {
        Chess::move_text(mv)
    }

    fn position_text(&self) -> String {
        self.0.position_text()
    }

    fn parse_position(text: &str) -> Result<Material, TextError> {
        Chess::parse_position(text).map(Material)
    }
}
