//! Setting a position up by hand, a cell at a time.

use anyhow::{Result, ensure};
use nply::{Cell, Picture, Piece, Side, Spot};
use rand::SeedableRng;

use crate::board::Board;
use crate::erased::{AnyGame, AnyHistory, RandomSource};

/// How many random games, of at most how many plies, are looked through for kinds of piece.
const SAMPLE_GAMES: usize = 8;
const SAMPLE_PLIES: usize = 150;

pub struct Setup {
    /// Gives the variant.
    from: AnyHistory,
    board: Board,
    turn: Side,
    /// What a cell can hold, in the order in which it goes round. The first is nothing.
    kinds: Vec<Cell>,
}

impl Setup {
    /// Begins with the position of `from`. `None` if the game's positions cannot be had from their cells.
    pub fn new(game: &dyn AnyGame, from: &AnyHistory) -> Option<Setup> {
        let (start, picture) = (game.start(), from.picture_at(from.plies())?);
        start
            .context()
            .with_cells(&start, &start.picture_at(0)?.rows, start.turn())
            .ok()
            .filter(|same| same.is_same(&start))?;
        let mut board = Board::bare(picture, from.sides());
        // These would go stale.
        let Picture { counts, reserves, decisive, covered, .. } = &mut board.picture;
        (*counts, *reserves, *decisive, *covered) = Default::default();
        Some(Setup { from: from.alone(), board, turn: from.turn(), kinds: kinds(&start) })
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn turn(&self) -> Side {
        self.turn
    }

    pub fn switch_turn(&mut self) {
        self.turn = !self.turn;
    }

    fn cell(&mut self, spot: Spot) -> Option<&mut Cell> {
        let Spot::Cell { column, row } = spot else { return None };
        let is_used = !self.board.is_unused(spot);
        self.board.picture.rows.get_mut(row)?.get_mut(column).filter(|cell| is_used && self.kinds.contains(cell))
    }

    /// Puts the next kind of piece at `spot`, of `side` if one is given. After the last comes nothing.
    pub fn cycle(&mut self, spot: Spot, side: Option<Side>) {
        let suits = |cell: &&Cell| side.is_none_or(|side| matches!(cell, Cell::Piece(piece) if piece.side == side));
        let kinds: Vec<Cell> = self.kinds.iter().filter(suits).cloned().collect();
        if let Some(cell) = self.cell(spot) {
            let next = kinds.iter().skip_while(|kind| **kind != *cell).nth(1).or(kinds.first());
            *cell = next.cloned().unwrap_or(Cell::Empty);
        }
    }

    pub fn erase(&mut self, spot: Spot) {
        self.cell(spot).into_iter().for_each(|cell| *cell = Cell::Empty);
    }

    pub fn clear(&mut self) {
        let spots: Vec<Spot> = self.board.cells().map(|(spot, _)| spot).collect();
        spots.into_iter().for_each(|spot| self.erase(spot));
    }

    /// A game from the position, or why the rules do not allow it.
    pub fn finish(&self) -> Result<AnyHistory> {
        let rows = &self.board.picture.rows;
        let history = self.from.context().with_cells(&self.from, rows, self.turn)?;
        let is_faithful = history.picture_at(0).is_some_and(|picture| picture.rows == *rows);
        ensure!(is_faithful, "the game has no position that looks like this; type `position` and its text");
        Ok(history)
    }
}

fn kinds(start: &AnyHistory) -> Vec<Cell> {
    let (mut shapes, mut random) = (Vec::new(), RandomSource::seed_from_u64(0));
    let mut look = |picture: Picture| {
        let on_board =
            picture.rows.iter().flatten().filter_map(|it| if let Cell::Piece(piece) = it { Some(piece) } else { None });
        for piece in picture.reserves.iter().map(|(piece, _)| piece).chain(on_board) {
            if !shapes.contains(&piece.shape) {
                shapes.push(piece.shape);
            }
        }
    };
    for _ in 0..SAMPLE_GAMES {
        let mut game = start.clone();
        while game.plies() < SAMPLE_PLIES && game.random_move(&mut random).is_some_and(|mv| game.play(&mv).is_ok()) {
            game.picture_at(game.plies()).into_iter().for_each(&mut look);
        }
    }
    let pieces = shapes.into_iter().flat_map(|shape| Side::BOTH.map(|side| Cell::Piece(Piece::new(side, shape))));
    [Cell::Empty].into_iter().chain(pieces).collect()
}
