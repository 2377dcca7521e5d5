//! The rules: known counts, and a plain twin of the bitboards.

use std::collections::HashSet;

use nply::{Cell, Drawing, Game, Outcome, Piece, Shape, Side};
use nply_gobblers::{Gobblers, Move, Size, Square};

use crate::{after, board, random_positions};

/// The rules as the box states them, on nine stacks of pieces.
#[derive(Clone, Debug, PartialEq)]
struct Naive {
    stacks: Vec<Vec<(Side, Size)>>,
    turn: Side,
}

impl Naive {
    fn of(position: &Gobblers) -> Naive {
        Naive { stacks: Square::all().map(|square| position.stack(square).collect()).collect(), turn: position.turn() }
    }

    fn top(&self, square: Square) -> Option<(Side, Size)> {
        self.stacks[square.index()].last().copied()
    }

    fn winner(&self) -> Option<Side> {
        let lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
        let shows = |side, index: &usize| self.stacks[*index].last().is_some_and(|top| top.0 == side);
        [self.turn, !self.turn].into_iter().find(|&side| lines.iter().any(|line| line.iter().all(|i| shows(side, i))))
    }

    fn moves(&self) -> HashSet<Move> {
        let mut moves = HashSet::new();
        for (to, size) in Square::all().flat_map(|to| Size::ALL.map(|size| (to, size))) {
            if self.winner().is_some() || self.top(to).is_some_and(|top| top.1 >= size) {
                continue;
            }
            if self.stacks.iter().flatten().filter(|&&piece| piece == (self.turn, size)).count() < 2 {
                moves.insert(Move::Place(size, to));
            }
            let sources = Square::all().filter(|&from| self.top(from) == Some((self.turn, size)));
            moves.extend(sources.map(|from| Move::Carry(from, to)));
        }
        moves
    }

    fn play(&self, mv: Move) -> Naive {
        let mut stacks = self.stacks.clone();
        let (piece, to) = match mv {
            Move::Place(size, to) => ((self.turn, size), to),
            Move::Carry(from, to) => (stacks[from.index()].pop().unwrap(), to),
        };
        stacks[to.index()].push(piece);
        Naive { stacks, turn: !self.turn }
    }
}

#[test]
fn the_bitboards_agree_with_plain_stacks() {
    for position in random_positions(40) {
        let naive = Naive::of(&position);
        assert_eq!(position.outcome(), naive.winner().map(Outcome::win), "{position:?}");
        assert_eq!(position.moves().collect::<HashSet<_>>(), naive.moves(), "{position:?}");
        assert_eq!(position.moves().count(), naive.moves().len(), "{position:?}");
        for mv in position.moves() {
            assert_eq!(Naive::of(&position.play(mv)), naive.play(mv), "{mv} in {position:?}");
        }
        for (index, square) in (0..8).flat_map(|index| Square::all().map(move |square| (index, square))) {
            assert!(position.symmetric(index).stack(square.symmetric(index)).eq(position.stack(square)));
        }
    }
}

#[test]
fn the_tree_has_the_known_counts() {
    fn walk(position: &Gobblers, nodes: &mut [usize]) {
        let Some((here, deeper)) = nodes.split_first_mut() else { return };
        *here += position.moves().count();
        if !deeper.is_empty() {
            position.moves().for_each(|mv| walk(&position.play(mv), deeper));
        }
    }
    let mut nodes = [0; 5];
    walk(&Gobblers::new(), &mut nodes);
    assert_eq!(nodes, [27, 675, 20_313, 572_472, 16_635_384]);
}

#[test]
fn uncovering_a_line_loses_even_with_a_line_of_ones_own() {
    let position = board("s,m,sL/M,M,./.,.,. first");
    let outcome = |text| position.play(nply::Notation::parse_move(&position, text).unwrap()).outcome();
    assert_eq!(outcome("c1-c2"), Some(Outcome::win(Side::Second)));
    assert_eq!(outcome("c1-b1"), None, "the piece lands on the line that it uncovered");
    assert_eq!(outcome("Lc2"), Some(Outcome::win(Side::First)));
}

#[test]
fn the_third_occurrence_draws_a_game_but_not_its_position() {
    let shuffle = "a1-a2 c3-c2 a2-a1 c2-c3";
    assert_eq!(after(&format!("La1 Lc3 {shuffle}")).outcome(), None);
    let game = after(&format!("La1 Lc3 {shuffle} {shuffle}"));
    assert_eq!((game.outcome(), game.position().outcome()), (Some(Outcome::DRAW), None));
}

#[test]
fn the_picture_shows_sizes_and_both_reserves() {
    let picture = after("Sb1 Mb1 La3").position().draw();
    assert_eq!(picture.rows[0][1], Cell::Piece(Piece::new(Side::Second, Shape::Medium)));
    assert_eq!(picture.rows[2][0], Cell::Piece(Piece::new(Side::First, Shape::Large)));
    assert_eq!(picture.reserves.iter().map(|reserve| reserve.1).collect::<Vec<_>>(), [1, 2, 1, 2, 1, 2]);
}
