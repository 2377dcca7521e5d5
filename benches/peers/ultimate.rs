//! Ultimate tic-tac-toe with only its rules, symmetries, drawing and bitboards. The variant `regions` marks its small boards.

use nply::{Bitboards, Cell, Drawing, Game, Notation, Outcome, Picture, Piece, Point, Shape, Side, Spot, TextError};

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const ALL: u16 = 0o777;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Ultimate {
    /// Each side's marks on each small board, and the small boards that it has won.
    marks: [[u16; 9]; 2],
    won: [u16; 2],
    /// The small boards that are won or full, and those in which the next move may be.
    closed: u16,
    allowed: u16,
    plies: u8,
    has_regions: bool,
}

#[inline(always)]
fn has_line(set: u16) -> bool {
    LINES.iter().any(|line| line & !set == 0)
}

#[inline(always)]
fn each(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

#[inline(always)]
fn point(board: usize, cell: usize) -> Point {
    Point::new(board % 3 * 3 + cell % 3, board / 3 * 3 + cell / 3)
}

/// The small board that a point is in, and its cell there.
#[inline(always)]
fn split(point: Point) -> (usize, usize) {
    (point.row() / 3 * 3 + point.column() / 3, point.row() % 3 * 3 + point.column() % 3)
}

impl Game for Ultimate {
    type Move = Point;

    const SYMMETRIES: usize = 8;

    #[inline(always)]
    fn turn(&self) -> Side {
        Side::BOTH[usize::from(self.plies % 2)]
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = Point> {
        each(self.allowed).flat_map(|board| {
            let free = each(ALL & !(self.marks[0][board] | self.marks[1][board]));
            free.map(move |cell| point(board, cell))
        })
    }

    #[inline(always)]
    fn play(&self, point: Point) -> Ultimate {
        let (mut next, side, (board, cell)) = (*self, self.turn().index(), split(point));
        next.marks[side][board] |= 1 << cell;
        let is_won = has_line(next.marks[side][board]);
        next.won[side] |= u16::from(is_won) << board;
        next.closed |= u16::from(is_won || next.marks[0][board] | next.marks[1][board] == ALL) << board;
        let open = if is_won && has_line(next.won[side]) { 0 } else { ALL & !next.closed };
        Ultimate { allowed: if open & 1 << cell == 0 { open } else { 1 << cell }, plies: self.plies + 1, ..next }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let last = !self.turn();
        (self.allowed == 0).then(|| if has_line(self.won[last.index()]) { Outcome::win(last) } else { Outcome::DRAW })
    }

    fn symmetric(&self, index: usize) -> Ultimate {
        let image = |cell: usize| {
            let [column, row] =
                [(cell % 3, 1), (cell / 3, 2)].map(|(at, bit)| if index & bit == 0 { at } else { 2 - at });
            if index & 4 == 0 { 3 * row + column } else { 3 * column + row }
        };
        let turned = |set: u16| each(set).map(|cell| 1 << image(cell)).sum::<u16>();
        let mut marks = [[0; 9]; 2];
        for (side, board) in (0..18).map(|it| (it / 9, it % 9)) {
            marks[side][image(board)] = turned(self.marks[side][board]);
        }
        Ultimate {
            marks,
            won: self.won.map(turned),
            closed: turned(self.closed),
            allowed: turned(self.allowed),
            ..*self
        }
    }
}

impl Notation for Ultimate {
    const NAME: &'static str = "ultimate";
    const VARIANTS: &'static [&'static str] = &["plain", "regions"];

    fn variant_name(&self) -> &str {
        Self::VARIANTS[usize::from(self.has_regions)]
    }

    fn variant_start(name: &str) -> Result<Ultimate, TextError> {
        Ok(Ultimate { allowed: ALL, has_regions: name == "regions", ..Ultimate::default() })
    }

    /// Each side's marks by small board, and the boards that are allowed, as octal numbers; and the variant.
    fn position_text(&self) -> String {
        let sets = self.marks.as_flattened().iter().chain([&self.allowed]);
        sets.map(|set| format!("{set:o} ")).collect::<String>() + self.variant_name()
    }

    fn parse_position(text: &str) -> Result<Ultimate, TextError> {
        let (sets, variant) = text.rsplit_once(' ').unwrap_or_default();
        let sets: Vec<u16> =
            sets.split(' ').filter_map(|set| u16::from_str_radix(set, 8).ok()).filter(|&set| set <= ALL).collect();
        let (&[first, second], &[allowed]) = sets.as_chunks::<9>() else {
            return Err(TextError::new("it needs 19 sets"));
        };
        let boards = |holds: &dyn Fn(usize) -> bool| (0..9).map(|board| u16::from(holds(board)) << board).sum::<u16>();
        let (marks, plies) = ([first, second], sets[..18].iter().map(|set| set.count_ones() as u8).sum());
        let won = marks.map(|marks| boards(&|board| has_line(marks[board])));
        let closed = won[0] | won[1] | boards(&|board| first[board] | second[board] == ALL);
        Ok(Ultimate { marks, won, closed, allowed, plies, ..Ultimate::variant_start(variant)? })
    }
}

impl Drawing for Ultimate {
    fn draw(&self) -> Picture {
        let mut picture = Picture::grid(9, 9, |column, row| {
            let (board, cell) = split(Point::new(column, row));
            let owner = Side::BOTH.into_iter().find(|side| self.marks[side.index()][board] >> cell & 1 == 1);
            owner.map_or(Cell::Empty, |side| Cell::Piece(Piece::new(side, Shape::Mark)))
        });
        if self.has_regions {
            picture.regions = (0..81).map(|place| split(Point::new(place % 9, place / 9)).0).collect();
        }
        picture
    }

    fn spots(&self, point: Point) -> Vec<Spot> {
        vec![point.into()]
    }

    #[inline(always)]
    fn bitboards(&self, boards: &mut Bitboards) {
        for side in Side::BOTH {
            let marks = self.marks[side.index()].iter().rev().fold(0, |all, &marks| all << 9 | u128::from(marks));
            boards.add(Piece::new(side, Shape::Mark), marks, |bit| point(bit / 9, bit % 9));
        }
    }
}
