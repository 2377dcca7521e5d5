//! A search to a fixed depth, beside the `minimax` crate. Both get the same rules and evaluation, and no hooks.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use minimax::{IterativeOptions, IterativeSearch, Strategy, Winner};
use nply::{Engine, Evaluator, Game, Notation, Outcome, Query, Side, Value, Verdict};
use nply_othello::{Move, Othello};

use crate::compare;

const DEPTH: u8 = 11;
const MEMORY: usize = 64 << 20;

/// Othello's rules and nothing else.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Rules(Othello);

impl Game for Rules {
    type Move = Move;

    const HAS_MARGIN: bool = true;

    #[inline(always)]
    fn turn(&self) -> Side {
        self.0.turn()
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = Move> {
        self.0.moves()
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Rules {
        Rules(self.0.play(mv))
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }
}

/// Moves, and ten for each corner, less the same for the opponent.
#[inline(always)]
fn evaluate(Rules(board): &Rules) -> i32 {
    let corners = |side| (board.discs(side) & 0x8100_0000_0000_0081).count_ones();
    (board.mobility(board.turn()) + 10 * corners(board.turn())) as i32
        - (board.mobility(!board.turn()) + 10 * corners(!board.turn())) as i32
}

/// The same game and evaluation, for the `minimax` crate.
struct Peer;

impl minimax::Game for Peer {
    type S = Rules;
    type M = Move;

    fn generate_moves(position: &Rules, moves: &mut Vec<Move>) -> Option<Winner> {
        moves.extend(position.moves());
        if moves.is_empty() { Peer::get_winner(position) } else { None }
    }

    fn apply(position: &mut Rules, mv: Move) -> Option<Rules> {
        Some(position.play(mv))
    }

    fn get_winner(position: &Rules) -> Option<Winner> {
        position.outcome().map(|outcome| match outcome.verdict(position.turn()) {
            Verdict::Win => Winner::PlayerToMove,
            Verdict::Draw => Winner::Draw,
            Verdict::Loss => Winner::PlayerJustMoved,
        })
    }

    fn zobrist_hash(position: &Rules) -> u64 {
        position.key()
    }

    fn table_index(mv: Move) -> u16 {
        if let Move::Place(square) = mv { square.index() as u16 } else { 64 }
    }

    fn max_table_index() -> u16 {
        64
    }
}

impl minimax::Evaluator for Peer {
    type G = Peer;

    fn evaluate(&self, position: &Rules) -> i16 {
        evaluate(position) as i16
    }
}

pub(crate) fn run() -> Result<()> {
    let (mut ours, mut theirs) = (0.0, 0.0);
    for line in include_str!("midgames.txt").lines().filter(|line| !line.starts_with('%')) {
        let (position, values) = line.split_once(';').context("a line has no values")?;
        let position = Rules(Othello::parse_position(position)?);
        let expected: i16 = values.split_whitespace().last().context("a line has no values")?.parse()?;

        let evaluator = Evaluator::from_fn(
            #[inline(always)]
            |position: &Rules| Value::points(evaluate(position)),
        );
        let found =
            Engine::new().evaluator(evaluator).memory(MEMORY).search(&position, &Query::new().depth(DEPTH.into()))?;
        ensure!(found.score.value() == Value::points(expected.into()), "nply found {} for {line}", found.score);
        ours += found.elapsed.as_secs_f64();

        let options =
            IterativeOptions::new().with_table_byte_size(MEMORY).with_countermoves().with_countermove_history();
        let mut peer = IterativeSearch::new(Peer, options.with_aspiration_window(5).with_double_step_increment());
        peer.set_max_depth(DEPTH);
        let began = Instant::now();
        peer.choose_move(&position);
        theirs += began.elapsed().as_secs_f64();
        ensure!(peer.root_value() == expected, "minimax found {} for {line}", peer.root_value());
    }
    compare("depth 11", ("nply", ours), ("minimax", theirs));
    Ok(())
}
