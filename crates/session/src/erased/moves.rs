//! A move of any game.

use nply::{Error, Notation};

/// A move, which means something only in the position that it came from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub text: String,
    pub is_pass: bool,
    /// Its place among the legal moves, which holds even where two moves are written alike.
    place: Option<usize>,
}

/// The first legal move of `position` that `is_wanted`, and its place. The one copy of the game's move generator here.
#[inline(never)]
fn find<G: Notation>(position: &G, is_wanted: &mut dyn FnMut(usize, G::Move) -> bool) -> Option<(usize, G::Move)> {
    position.moves().enumerate().find(|&(place, mv)| is_wanted(place, mv))
}

impl Move {
    #[inline(never)]
    pub(super) fn new<G: Notation>(position: &G, mv: G::Move) -> Move {
        Move::at(position, find(position, &mut |_, legal| legal == mv).map(|(place, _)| place), mv)
    }

    fn at<G: Notation>(position: &G, place: Option<usize>, mv: G::Move) -> Move {
        let text = if place.is_some() { position.move_text_here(mv) } else { G::move_text(mv) };
        Move { text, is_pass: G::is_pass(mv), place }
    }

    /// Every legal move of `position`.
    pub(super) fn legal<G: Notation>(position: &G) -> Vec<Move> {
        let mut moves = Vec::new();
        find(position, &mut |place, mv| {
            moves.push(Move::at(position, Some(place), mv));
            false
        });
        moves
    }

    /// The moves of a line from `position`, as far as they are legal.
    #[inline(never)]
    pub(super) fn line<G: Notation>(position: &G, line: &[G::Move]) -> Vec<Move> {
        let (mut position, mut moves) = (position.clone(), Vec::new());
        for &mv in line {
            let erased = Move::new(&position, mv);
            if erased.place.is_none() {
                break;
            }
            moves.push(erased);
            position = position.play(mv);
        }
        moves
    }

    /// The game's own move, if this one is legal in `position`.
    #[inline(never)]
    pub(super) fn typed<G: Notation>(&self, position: &G) -> Result<G::Move, Error> {
        match find(position, &mut |place, _| Some(place) == self.place) {
            Some((_, mv)) if position.move_text_here(mv) == self.text => Ok(mv),
            _ => Err(Error::IllegalMove(self.text.clone())),
        }
    }
}
