//! Seeing how a board differs from the last one, by its bitboards or else by its picture.

use std::sync::Arc;

use crate::board::slots::{Changes, GAP, HIGH_DIGIT, LOW_DIGIT, PIECES, Slots, kind_of};
use crate::{Bitboards, Cell, Drawing, Picture};

/// What a place holds: nothing, one more than a piece's kind or [`GAP`], or a number above [`NUMBER`].
type Content = u16;

const NOTHING: Content = 0;
const NUMBER: Content = 256;

#[derive(Clone, Debug)]
pub(in crate::training) struct BoardDiff {
    boards: Bitboards,
    /// Which cells were gaps at the start, if the picture must be drawn.
    gaps: Option<Arc<[bool]>>,
    /// What each place held in the last picture.
    contents: Vec<Content>,
}

impl BoardDiff {
    pub(super) fn new(slots: Slots, gaps: Option<Arc<[bool]>>) -> BoardDiff {
        BoardDiff { boards: Bitboards::new(slots), gaps, contents: Vec::new() }
    }

    #[inline(always)]
    pub(in crate::training) fn slots(&self) -> Slots {
        self.boards.slots
    }

    /// Takes the last board to have been empty.
    #[inline]
    pub(super) fn forget(&mut self) {
        self.boards.forget();
        self.contents.clear();
    }

    /// How `position` differs from the last one.
    #[inline(always)]
    pub(in crate::training) fn look<G: Drawing>(&mut self, position: &G) -> &Changes {
        self.boards.begin();
        if let Some(gaps) = &self.gaps {
            let picture = position.draw();
            compare(&picture, gaps, self.boards.slots, &mut self.contents, &mut self.boards.changes);
            picture.recycle();
        } else {
            position.bitboards(&mut self.boards);
        }
        &self.boards.changes
    }
}

/// Brings `contents` up to date with `picture`. Cells that the start's picture lacks are left out.
#[inline]
fn compare(picture: &Picture, gaps: &[bool], slots: Slots, contents: &mut Vec<Content>, changes: &mut Changes) {
    contents.resize(slots.places(), NOTHING);
    let mut put = |place: usize, held: &mut Content, content: Content| {
        if *held != content {
            list(std::mem::replace(held, content), place, slots, &mut changes.removed);
            list(content, place, slots, &mut changes.added);
        }
    };
    let (on_board, beside) = contents.split_at_mut(slots.cells());
    for row in 0..slots.rows {
        let (first, cells) = (row * slots.columns, picture.rows.get(row).map_or(&[][..], Vec::as_slice));
        let places = on_board[first..][..slots.columns].iter_mut().zip(&gaps[first..]);
        for (column, (held, &was_gap)) in places.enumerate() {
            put(first + column, held, content(cells.get(column).unwrap_or(&Cell::Gap), was_gap));
        }
    }
    let mut numbers = [NOTHING; PIECES + 2];
    picture.reserves.iter().for_each(|&(piece, left)| numbers[kind_of(piece)] = number(left.into()));
    if let Some(counts) = picture.counts {
        numbers[PIECES..].copy_from_slice(&counts.map(|count| number(count.into())));
    }
    if *beside != numbers {
        (slots.cells()..).zip(beside).zip(numbers).for_each(|((place, held), number)| put(place, held, number));
    }
}

#[inline(always)]
fn content(cell: &Cell, was_gap: bool) -> Content {
    match cell {
        Cell::Piece(piece) => 1 + kind_of(*piece) as Content,
        Cell::Text(text) => of_text(text),
        Cell::Empty | Cell::Gap if matches!(cell, Cell::Gap) == was_gap => NOTHING,
        Cell::Empty | Cell::Gap => 1 + GAP as Content,
    }
}

#[inline]
fn of_text(text: &str) -> Content {
    let hash = || text.chars().fold(0u8, |hash, letter| hash.wrapping_mul(31).wrapping_add(letter as u8));
    number(text.trim().parse().unwrap_or_else(|_| hash().into()))
}

#[inline(always)]
fn number(number: i64) -> Content {
    NUMBER + Content::from(number as u8)
}

/// Appends the slots that stand for `content` at `place`.
#[inline]
fn list(content: Content, place: usize, slots: Slots, list: &mut Vec<u32>) {
    let code = usize::from(content);
    match content {
        NOTHING => {}
        1..NUMBER => list.push(slots.slot(code - 1, place)),
        NUMBER.. => {
            list.extend([LOW_DIGIT + code % 16, HIGH_DIGIT + code / 16 % 16].map(|kind| slots.slot(kind, place)))
        }
    }
}
