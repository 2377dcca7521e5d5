//! An opponent that follows rules of thumb.

use nply::{Error, Game, History, Player, Thinking};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use crate::bitboard::{CENTRE, CORNERS, EDGES, Squares, gaps, layer};
use crate::moves::Moves;
use crate::{Gobblers, Move, Size};

const OPPOSITE_CORNERS: [Squares; 2] = [0o401, 0o104];

/// An opponent that does no search: the player `rules` of the command line.
///
/// It has a script for its first two moves. After those it wins if it can,
/// avoids an immediate loss if it can, and otherwise moves at random.
///
/// ```
/// use nply::{History, Player, Thinking};
/// use nply_gobblers::{Gobblers, Scripted};
///
/// let mut game = History::new(Gobblers::new());
/// game.play_list("Ma1")?;
/// assert_eq!(Scripted::new().seed(7).choose(&game, &mut Thinking::default())?.to_string(), "La1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scripted {
    random: Xoshiro256PlusPlus,
}

impl Default for Scripted {
    fn default() -> Scripted {
        Scripted::new()
    }
}

impl Scripted {
    /// The opponent, with seed 0.
    pub fn new() -> Scripted {
        Scripted { random: Xoshiro256PlusPlus::seed_from_u64(0) }
    }

    /// Makes its random choices from this seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Scripted {
        Scripted { random: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    fn first_moves(&mut self, board: &Gobblers) -> Moves {
        let liked = if self.random.random_ratio(3, 7) { CENTRE } else { CORNERS };
        cover_a_medium(board)
            .or_else(|| place(board, Size::Large, liked))
            .or_else(|| place(board, Size::Large, CORNERS))
    }
}

impl Player<Gobblers> for Scripted {
    fn choose(&mut self, history: &History<Gobblers>, _: &mut Thinking<'_, Gobblers>) -> Result<Move, Error> {
        let board = history.position();
        if history.outcome().is_some() {
            return Err(Error::GameOver);
        }
        let scripted = match moves_made(history) {
            0 => self.first_moves(board),
            1 => second_moves(board),
            _ => Moves::default(),
        };
        scripted.or_else(|| board.sensible_moves()).choose(&mut self.random).ok_or(Error::GameOver)
    }
}

/// How often the side to move has moved. A piece that was on the board at the start counts as a move.
fn moves_made(history: &History<Gobblers>) -> usize {
    history.start().pieces(history.position().turn).count_ones() as usize + history.moves().len() / 2
}

fn second_moves(board: &Gobblers) -> Moves {
    let is_flanked =
        layer(board.own, Size::Large) == CENTRE && OPPOSITE_CORNERS.contains(&layer(board.other, Size::Large));
    cover_a_medium(board)
        .or_else(|| block(board, Size::Medium))
        .or_else(|| block(board, Size::Large))
        .or_else(|| place(board, Size::Large, CENTRE))
        .or_else(|| place(board, Size::Large, if is_flanked { EDGES } else { CORNERS }))
}

/// The legal ways to put a piece of `size` from the reserve on one of `squares`.
fn place(board: &Gobblers, size: Size, squares: Squares) -> Moves {
    let mut moves = Moves::default();
    if board.reserve(board.turn, size) > 0 {
        moves.add_places(size, squares & board.room_for(size));
    }
    moves
}

fn cover_a_medium(board: &Gobblers) -> Moves {
    place(board, Size::Large, layer(board.uncovered(board.other), Size::Medium))
}

/// The ways to stop a threatened row with a piece of `size`, so that the enemy cannot win at once.
fn block(board: &Gobblers, size: Size) -> Moves {
    let threatened = if board.turn_passed().can_win() { gaps(board.showing(board.other)) } else { 0 };
    place(board, size, threatened).that(|mv| !board.play(mv).can_win())
}
