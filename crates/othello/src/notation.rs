//! Positions as board strings and as pictures.

use nply::record::Tags;
use nply::{Cell, Drawing, Game, Notation, Picture, Piece, Shape, Side, Spot, TextError, plain_text};

use crate::bitboard::{bit, squares};
use crate::board::Board;
use crate::openings::OPENINGS;
use crate::{Move, Othello, Square};

impl Notation for Othello {
    const NAME: &'static str = "othello";
    const MOVE_WIDTH: Option<usize> = Some(2);
    const SGF_GAME: Option<u32> = Some(2);
    const NAMED_OPENINGS: &'static [(&'static str, &'static str)] = OPENINGS;
    const VARIANTS: &'static [&'static str] = &Board::NAMES;
    const UNNAMED_VARIANT: &'static str = Board::NAMES[0];

    fn move_text(mv: Move) -> String {
        mv.to_string()
    }

    fn parse_move(&self, text: &str) -> Result<Move, TextError> {
        let mv = if text.eq_ignore_ascii_case("pass") { Move::Pass } else { Move::Place(Square::parse(text)?) };
        let mover = Othello::side_name(self.turn);
        Err(TextError::new(match mv {
            _ if self.moves().any(|legal| legal == mv) => return Ok(mv),
            _ if self.outcome().is_some() => "the game is already over".to_owned(),
            Move::Pass => format!("{mover} has a move, and so cannot pass"),
            Move::Place(square) if self.disc(square).is_some() => format!("{square} is taken"),
            Move::Place(square) if self.empty() & bit(square) == 0 => {
                format!("{square} is not on the {} board", self.variant_name())
            }
            Move::Place(square) => format!("{square} is not legal for {mover}: it flips no disc"),
        }))
    }

    /// The cells from a1 along the rows, then the side to move: `X` Black, `O` White, `-` empty.
    fn position_text(&self) -> String {
        let symbol = |side: Side| ['X', 'O'][side.index()];
        let cells = squares(self.board.regions().all).map(|square| self.disc(square).map_or('-', symbol));
        cells.chain([' ', symbol(self.turn)]).collect()
    }

    /// Also reads the symbols of other programs, and skips spaces, so that a diagram will do.
    fn parse_position(text: &str) -> Result<Othello, TextError> {
        let text = plain_text(text);
        let is_fen = text.contains('/') && text.contains(['p', 'P']);
        let text = if is_fen { crate::formats::fen::board_string(&text)? } else { text.replace('/', " ") };
        let symbols: Vec<char> = text.trim().trim_end_matches(';').chars().filter(|c| !c.is_whitespace()).collect();
        let is_small = (36..=37).contains(&symbols.len());
        let (board, mut discs) = (if is_small { Board::Small } else { Board::Large }, [0; 2]);
        for (square, &symbol) in squares(board.regions().all).zip(&symbols) {
            match side_of(symbol) {
                Some(side) => discs[side.index()] |= bit(square),
                None if matches!(symbol, '-' | '.') => {}
                None => return Err(TextError::new(format!("cell {square} is `{symbol}`, which is not X, O or `-`"))),
            }
        }
        let cells = board.squares();
        let turn = match symbols.get(cells..) {
            Some(&[turn]) => side_of(turn).ok_or_else(|| format!("the side to move is `{turn}`, not X or O")),
            Some([]) => Err(format!("the side to move, X or O, is missing after the {cells} cells")),
            _ => Err(format!(
                "a position is 64 cells, or 36, and the side to move, but this has {} characters",
                symbols.len()
            )),
        };
        let turn = turn.map_err(TextError::new)?;
        Ok(Othello { own: discs[turn.index()], other: discs[(!turn).index()], turn, board })
    }

    fn variant_name(&self) -> &str {
        Board::NAMES[self.board as usize]
    }

    fn variant_start(name: &str) -> Result<Othello, TextError> {
        let start = Board::BOTH.map(Othello::start).into_iter().find(|start| start.variant_name() == name);
        start.ok_or_else(|| TextError::new("the board is 8x8 or 6x6"))
    }

    fn translate_tags(tags: &mut Tags) -> Result<(), TextError> {
        crate::formats::dialect::translate(tags)
    }

    fn rules_text(&self) -> String {
        "Black and White take turns to put a disc on a free square, Black first. The new disc must trap a \
         straight line of the other side's discs between itself and one of your own: across, down or \
         diagonally. Every disc that it traps flips to your colour.\n\
         If you cannot trap any, you pass. When neither side can move, the side with more discs wins, and the \
         free squares count for the winner too."
            .to_owned()
    }

    fn ending_text(&self) -> String {
        let [black, white] = Side::BOTH.map(|side| self.count(side));
        let cause = if self.empties() == 0 { "The board is full" } else { "Neither side can move" };
        let bonus = if self.empties() == 0 || black == white { "" } else { "; free squares go to the winner" };
        format!("{cause}, with {black} black discs and {white} white{bonus}.")
    }

    fn side_name(side: Side) -> &'static str {
        ["Black", "White"][side.index()]
    }
}

/// The digit 0 is Black, while the letter O is White.
fn side_of(symbol: char) -> Option<Side> {
    match symbol.to_ascii_uppercase() {
        'X' | '*' | 'B' | '0' => Some(Side::First),
        'O' | 'W' | '1' => Some(Side::Second),
        _ => None,
    }
}

impl Drawing for Othello {
    fn draw(&self) -> Picture {
        let mut picture = Picture::grid(self.board.width(), self.board.width(), |column, row| {
            let disc = self.disc(Square::from_index(8 * row + column));
            disc.map_or(Cell::Empty, |side| Cell::Piece(Piece::new(side, Shape::Disc)))
        });
        picture.counts = Some(Side::BOTH.map(|side| self.count(side)));
        picture
    }

    fn spots(&self, mv: Move) -> Vec<Spot> {
        match mv {
            Move::Place(square) => vec![square.into()],
            Move::Pass => Vec::new(),
        }
    }
}
