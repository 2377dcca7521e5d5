//! Making a move by pointing at the board, with the mouse or the arrow keys.

use nply::{Cell, Piece, Spot};
use nply_session::board::{Board, Choice};
use ratatui_core::layout::Rect;

/// The cursor, and what has been picked up.
#[derive(Clone, Debug, Default)]
pub(super) struct Pointer {
    /// Hidden until the mouse or an arrow key is used.
    pub(super) cursor: Option<Spot>,
    /// The spots of a move that is not complete yet.
    pub(super) held: Vec<Spot>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Pointed {
    /// The moves that these spots make; more than one if pointing cannot tell them apart.
    Moves(Vec<String>),
    PickedUp,
    PutBack,
    Refused,
}

impl Pointer {
    /// The moves that go on from what is held, each with the spot to point at next.
    pub(super) fn options<'b>(&self, board: &'b Board) -> impl Iterator<Item = (Spot, &'b Choice)> {
        let next = |choice: &'b Choice| Some((*choice.spots.strip_prefix(self.held.as_slice())?.first()?, choice));
        board.choices.iter().filter_map(next)
    }

    pub(super) fn is_option(&self, board: &Board, spot: Spot) -> bool {
        self.options(board).any(|(option, _)| option == spot)
    }

    /// The pieces to choose from, if that is all that the move in hand lacks.
    pub(super) fn offered(&self, board: &Board) -> Vec<Piece> {
        self.options(board).filter_map(|(spot, _)| if let Spot::Choice(it) = spot { Some(it) } else { None }).collect()
    }

    /// What to do next with what is held.
    pub(super) fn advice(&self, board: &Board) -> String {
        if self.offered(board).is_empty() {
            return "Choose where it goes. Esc puts it back.".to_owned();
        }
        let moves: Vec<&str> = self.options(board).map(|(_, choice)| choice.text.as_str()).collect();
        format!("Choose a piece: {}. Esc goes back.", moves.join(", "))
    }

    /// Gives the pieces on offer the places of the cell where the move ends, and of the next ones in its column.
    pub(super) fn lay_out_choices(&self, board: &Board, places: &mut [(Spot, Rect)]) {
        let Some(end) = self.held.last().and_then(|&spot| centre(places, spot)) else { return };
        let mut cells: Vec<_> = places.iter_mut().filter(|(spot, _)| matches!(spot, Spot::Cell { .. })).collect();
        cells.sort_by_key(|(_, area)| {
            let (x, y) = offset(end, middle(*area));
            (x.abs(), y.abs())
        });
        cells.into_iter().zip(self.offered(board)).for_each(|((spot, _), piece)| *spot = Spot::Choice(piece));
    }

    /// Puts the cursor on `spot` or, where a move is a column, on the square that the piece would fall to.
    pub(super) fn hover(&mut self, board: &Board, spot: Spot) {
        let is_square = matches!(board.cell(spot), Some(Cell::Empty | Cell::Piece(_)));
        let below = |&(option, _): &(Spot, &Choice)| column(option) == column(spot);
        let landing = self.options(board).find(below).filter(|_| is_square && is_played_by_number(board));
        self.cursor = Some(landing.map_or(spot, |(option, _)| option));
    }

    /// Chooses the spot under the cursor.
    pub(super) fn choose(&mut self, board: &Board) -> Pointed {
        let Some(spot) = self.cursor else { return Pointed::Refused };
        if self.held.last() == Some(&spot) {
            self.held.pop();
            return Pointed::PutBack;
        }
        if !self.is_option(board, spot) {
            if !Pointer::default().is_option(board, spot) {
                return Pointed::Refused;
            }
            // Another piece is picked up in place of this one.
            self.held.clear();
        }
        self.held.push(spot);
        let complete = board.choices.iter().filter(|choice| choice.spots == self.held);
        let moves: Vec<String> = complete.map(|choice| choice.text.clone()).collect();
        if moves.is_empty() {
            self.cursor = self.offered(board).first().map(|&piece| Spot::Choice(piece)).or(self.cursor);
            return Pointed::PickedUp;
        }
        if matches!(spot, Spot::Choice(_)) {
            self.cursor = self.held.iter().rev().nth(1).copied();
        }
        self.held.clear();
        Pointed::Moves(moves)
    }

    /// Lets go of what is held. A cursor that was among the pieces on offer goes back to the board.
    pub(super) fn put_back(&mut self) {
        if matches!(self.cursor, Some(Spot::Choice(_))) {
            self.cursor = self.held.first().copied();
        }
        self.held.clear();
    }

    /// Moves the cursor to the nearest of `places` in a direction. A hidden one appears on a legal move.
    pub(super) fn step(&mut self, board: &Board, places: &[(Spot, Rect)], (right, down): (i32, i32)) {
        let Some(from) = self.cursor.and_then(|cursor| centre(places, cursor)) else { return self.aim(board, places) };
        let only_options = is_played_by_number(board);
        let distance = |&(spot, area): &(Spot, Rect)| {
            let (x, y) = offset(from, middle(area));
            let (ahead, aside) = (x * right + y * down, (x * down + y * right).abs());
            (ahead > 0 && (!only_options || self.is_option(board, spot) && down == 0))
                .then_some((if only_options { ahead } else { ahead + 4 * aside }, spot))
        };
        let nearest = places.iter().filter_map(distance).min_by_key(|&(distance, _)| distance);
        self.cursor = nearest.map(|(_, spot)| spot).or(self.cursor);
    }

    /// Puts the cursor on the option nearest the middle of the board.
    pub(super) fn aim(&mut self, board: &Board, places: &[(Spot, Rect)]) {
        let whole = places.iter().map(|&(_, area)| area).reduce(Rect::union).unwrap_or_default();
        let distance = |spot: &Spot| {
            let (x, y) = offset(middle(whole), centre(places, *spot).unwrap_or_default());
            x * x + y * y
        };
        self.cursor = self.options(board).map(|(spot, _)| spot).min_by_key(distance).or(self.cursor);
    }

    /// Moves the cursor to the next option, or the previous one.
    pub(super) fn cycle(&mut self, board: &Board, places: &[(Spot, Rect)], backward: bool) {
        let mut spots: Vec<Spot> = places.iter().map(|&(spot, _)| spot).collect();
        if backward {
            spots.reverse();
        }
        let next = spots.iter().position(|&spot| Some(spot) == self.cursor).map_or(0, |here| here + 1);
        spots.rotate_left(next);
        self.cursor = spots.into_iter().find(|&spot| self.is_option(board, spot)).or(self.cursor);
    }

    /// Keeps the cursor on a move after the position has changed, where only moves can be pointed at.
    pub(super) fn settle(&mut self, board: &Board) {
        self.put_back();
        if let Some(cursor) = self.cursor.filter(|_| is_played_by_number(board)) {
            let distance = |spot: &Spot| column(*spot).abs_diff(column(cursor));
            self.cursor = self.options(board).map(|(spot, _)| spot).min_by_key(distance);
        }
    }
}

/// Whether a move is a number that names a column or a pit, so that rows mean nothing to the player.
fn is_played_by_number(board: &Board) -> bool {
    let is_numbered = |choice: &Choice| choice.spots.len() == 1 && choice.text.parse::<u32>().is_ok();
    let mut columns: Vec<usize> = board.choices.iter().flat_map(|choice| &choice.spots).map(|&s| column(s)).collect();
    columns.sort_unstable();
    !columns.is_empty() && board.choices.iter().all(is_numbered) && columns.windows(2).all(|pair| pair[0] != pair[1])
}

fn column(spot: Spot) -> usize {
    if let Spot::Cell { column, .. } = spot { column } else { usize::MAX }
}

/// In units that are the same across and down: a character is twice as high as it is wide.
fn middle(area: Rect) -> (i32, i32) {
    (i32::from(area.left()) + i32::from(area.right()), 2 * (i32::from(area.top()) + i32::from(area.bottom())))
}

fn centre(places: &[(Spot, Rect)], spot: Spot) -> Option<(i32, i32)> {
    places.iter().find(|&&(place, _)| place == spot).map(|&(_, area)| middle(area))
}

fn offset(from: (i32, i32), to: (i32, i32)) -> (i32, i32) {
    (to.0 - from.0, to.1 - from.1)
}
