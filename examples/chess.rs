//! Chess, on the crate `cozy-chess`: how to wrap rules that exist already.
//!
//! ```sh
//! cargo run --release --example chess -- play
//! cargo run --release --example chess -- solve --position "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
//! ```

use std::hash::{Hash, Hasher};
use std::process::ExitCode;

use arrayvec::ArrayVec;
use cozy_chess::util::{display_san_move, display_uci_move, parse_san_move};
use cozy_chess::{
    BitBoard, Board, Color, File, Move, Piece, PieceMoves, Rank, Square, get_king_moves, get_pawn_attacks,
};
use nply::{Cell, Drawing, Evaluator, Game, Notation, Outcome, Picture, Shape, Side, Spot, TextError, Tiling, Value};

/// In hundredths of a pawn, in the order of `Piece`.
const WORTH: [i32; Piece::NUM] = [100, 320, 330, 500, 900, 0];
/// The middle 4, 16 and 36 squares.
const MIDDLES: [BitBoard; 3] =
    [BitBoard(0x0000_0018_1800_0000), BitBoard(0x0000_3c3c_3c3c_0000), BitBoard(0x007e_7e7e_7e7e_7e00)];

/// A position.
#[derive(Clone, Debug)]
pub struct Chess {
    /// Its move counters are no part of the position: the `History` counts towards the fifty-move rule.
    pub board: Board,
}

impl Chess {
    /// The mover's lead in material, in hundredths of a pawn.
    #[inline(always)]
    pub fn material(&self) -> i32 {
        let lead =
            |piece| (self.board.pieces(piece) & self.own()).len() as i32 * 2 - self.board.pieces(piece).len() as i32;
        Piece::ALL.into_iter().map(|piece| WORTH[piece as usize] * lead(piece)).sum()
    }

    /// Pieces belong in the middle, and so does the king once the other queen has gone. Pawns gain as they advance.
    #[inline(always)]
    fn placement(&self, color: Color) -> i32 {
        let own = |piece| self.board.colored_pieces(color, piece);
        let central = |pieces: BitBoard| MIDDLES.iter().map(|&middle| (pieces & middle).len() as i32).sum::<i32>();
        let king = if self.board.colored_pieces(!color, Piece::Queen).is_empty() { 8 } else { -20 };
        let pawns_on = |rank: Rank| (own(Piece::Pawn) & rank.relative_to(color).bitboard()).len() as i32;
        let pawns = 5 * central(own(Piece::Pawn)) + 25 * pawns_on(Rank::Sixth) + 60 * pawns_on(Rank::Seventh);
        pawns + 12 * central(own(Piece::Knight) | own(Piece::Bishop)) + king * central(own(Piece::King))
    }

    #[inline(always)]
    fn own(&self) -> BitBoard {
        self.board.colors(self.board.side_to_move())
    }

    /// Whether no mate is possible: besides the kings there is one knight, or only bishops on squares of one colour.
    #[inline(always)]
    fn lacks_material(&self) -> bool {
        let pieces = self.board.occupied() ^ self.board.pieces(Piece::King);
        let bishops = self.board.pieces(Piece::Bishop);
        pieces == bishops & BitBoard::DARK_SQUARES
            || pieces == bishops & BitBoard::LIGHT_SQUARES
            || (pieces == self.board.pieces(Piece::Knight) && pieces.len() == 1)
    }

    /// The square that a pawn has just passed over.
    #[inline(always)]
    fn passed_square(&self) -> Option<Square> {
        Some(Square::new(self.board.en_passant()?, Rank::Sixth.relative_to(self.board.side_to_move())))
    }

    /// The same if the pawn can be taken, since only then does it tell two positions apart.
    #[inline(always)]
    fn en_passant(&self) -> Option<Square> {
        let (to, color) = (self.passed_square()?, self.board.side_to_move());
        let takers = get_pawn_attacks(to, !color) & self.board.colored_pieces(color, Piece::Pawn);
        takers.into_iter().any(|from| self.board.is_legal(Move { from, to, promotion: None })).then_some(to)
    }

    /// The legal moves that end on the `targets` of their kind of piece.
    #[inline(always)]
    fn moves_onto(&self, targets: impl Fn(Piece) -> BitBoard) -> impl Iterator<Item = Move> {
        // One for each piece, and two more for captures en passant.
        let mut sets = ArrayVec::<PieceMoves, 18>::new();
        if !self.lacks_material() {
            self.board.generate_moves(|set| {
                sets.extend(Some(PieceMoves { to: set.to & targets(set.piece), ..set }).filter(|set| !set.is_empty()));
                false
            });
        }
        // The crate lists promotions from the knight up, and a person wants the queen first.
        let reversed = |piece: Piece| Piece::index(Piece::King as usize - piece as usize);
        sets.into_iter().flatten().map(move |mv| Move { promotion: mv.promotion.map(reversed), ..mv })
    }

    /// The crate writes castling as a king that takes its own rook, which is no capture.
    #[inline(always)]
    fn victim(&self, mv: Move) -> Option<Piece> {
        if self.board.colors(!self.board.side_to_move()).has(mv.to) {
            return self.board.piece_on(mv.to);
        }
        (self.board.pieces(Piece::Pawn).has(mv.from) && mv.from.file() != mv.to.file()).then_some(Piece::Pawn)
    }
}

/// As the repetition rule has it. The crate's own equality includes the move counters.
impl PartialEq for Chess {
    fn eq(&self, other: &Chess) -> bool {
        let parts = |chess: &Chess| {
            let rights = Color::ALL.map(|color| *chess.board.castle_rights(color));
            (Piece::ALL.map(|piece| chess.board.pieces(piece)), chess.own(), chess.turn(), rights, chess.en_passant())
        };
        self.key() == other.key() && parts(self) == parts(other)
    }
}

impl Eq for Chess {}

impl Hash for Chess {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.key());
    }
}

impl Game for Chess {
    type Move = Move;

    const REPEATS: bool = true;
    /// Fifty moves by each side.
    const NO_PROGRESS_PLIES: Option<u32> = Some(100);
    const OUTCOME_NEEDS_MOVES: bool = true;

    #[inline(always)]
    fn turn(&self) -> Side {
        Side::BOTH[self.board.side_to_move() as usize]
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves_onto(|_| BitBoard::FULL)
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Chess {
        let mut board = self.board.clone();
        board.play_unchecked(mv);
        Chess { board }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        if self.lacks_material() {
            return Some(Outcome::DRAW);
        }
        let can_move = self.board.generate_moves(|_| true);
        (!can_move).then(|| if self.is_forced() { Outcome::win(!self.turn()) } else { Outcome::DRAW })
    }

    #[inline(always)]
    fn is_progress(&self, mv: Move) -> bool {
        self.board.pieces(Piece::Pawn).has(mv.from) || self.victim(mv).is_some()
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        if self.en_passant().is_some() { self.board.hash() } else { self.board.hash_without_ep() }
    }

    fn evaluator() -> Evaluator<Chess> {
        Evaluator::from_fn(|chess: &Chess| {
            let mover = chess.board.side_to_move();
            Value::hundredths(chess.material() + chess.placement(mover) - chess.placement(!mover))
        })
    }

    /// Captures and promotions.
    #[inline(always)]
    fn noisy_moves(&self) -> impl Iterator<Item = Move> {
        let (mover, passed) = (self.board.side_to_move(), self.passed_square());
        let for_pawns = Rank::Eighth.relative_to(mover).bitboard() | passed.map_or(BitBoard::EMPTY, Square::bitboard);
        let victims = self.board.colors(!mover);
        self.moves_onto(move |piece| if piece == Piece::Pawn { victims | for_pawns } else { victims })
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    /// With only a king and pawns, having to move often loses.
    #[inline(always)]
    fn null_move(&self) -> Option<Chess> {
        let pieces = self.own() - self.board.pieces(Piece::King) - self.board.pieces(Piece::Pawn);
        if pieces.is_empty() { None } else { self.board.null_move().map(|board| Chess { board }) }
    }

    /// The most valuable victim first, and then the least valuable attacker.
    #[inline(always)]
    fn priority(&self, mv: Move, _after: &Chess) -> i32 {
        let worth = |piece: Option<Piece>| piece.map_or(0, |piece| WORTH[piece as usize]);
        match worth(self.victim(mv)) + worth(mv.promotion) {
            0 => 0,
            gain => gain - self.board.piece_on(mv.from).map_or(0, |attacker| attacker as i32),
        }
    }
}

impl Notation for Chess {
    const NAME: &'static str = "chess";
    const STANDARD_MOVE_NUMBERS: bool = true;
    const STANDARD_PGN: bool = true;

    fn move_text(mv: Move) -> String {
        mv.to_string()
    }

    fn move_text_here(&self, mv: Move) -> String {
        display_san_move(&self.board, mv).to_string()
    }

    /// SAN or UCI. Letter case counts only where it must, as in `Bxc3` and `bxc3`.
    fn parse_move(&self, text: &str) -> Result<Move, TextError> {
        let text = text.trim_end_matches(['+', '#']).replace('0', "O");
        let is_meant = |&mv: &Move| {
            let texts = [display_uci_move(&self.board, mv).to_string(), Chess::move_text(mv), self.move_text_here(mv)];
            texts.iter().any(|written| written.trim_end_matches(['+', '#']).eq_ignore_ascii_case(&text))
        };
        // The crate would take `Kh1` for castling.
        let exact =
            parse_san_move(&self.board, &text).ok().filter(|mv| !self.own().has(mv.to) && !self.lacks_material());
        exact.or_else(|| self.moves().find(is_meant)).ok_or_else(|| {
            let legal: Vec<String> = self.moves().map(|mv| self.move_text_here(mv)).collect();
            TextError::new(format!("not a legal move here; the legal moves are {}", legal.join(" ")))
        })
    }

    fn position_text(&self) -> String {
        self.text_with_counter(0)
    }

    fn parse_position(text: &str) -> Result<Chess, TextError> {
        Chess::parse_with_counter(text).map(|(chess, _)| chess)
    }

    fn text_with_counter(&self, plies: u32) -> String {
        let head = self.board.to_string().split(' ').take(3).collect::<Vec<_>>().join(" ");
        let passed = self.en_passant().map_or("-".to_owned(), |square| square.to_string());
        format!("{head} {passed} {plies} {}", self.board.fullmove_number())
    }

    /// A FEN, whose two counters may be left out.
    fn parse_with_counter(text: &str) -> Result<(Chess, u32), TextError> {
        let refused = |reason: &str| TextError::new(format!("not a FEN of chess: {reason}"));
        let fields: Vec<&str> = text.split_whitespace().collect();
        if !(4..=6).contains(&fields.len()) || fields[0].split('/').count() != Rank::NUM {
            return Err(refused(&format!("it has eight ranks and five more fields, as in `{}`", Board::default())));
        }
        let plies = fields.get(4).map_or(Ok(0), |plies| plies.parse());
        let plies = plies.map_err(|_| refused("the halfmove clock is no number"))?;
        let fen = format!("{} 0 {}", fields[..4].join(" "), fields.get(5).unwrap_or(&"1"));
        let board = Board::from_fen(&fen, false);
        let board = board.map_err(|error| refused(error.to_string().to_lowercase().trim_end_matches('.')))?;
        // The crate lets both of these pass.
        if get_king_moves(board.king(Color::White)).has(board.king(Color::Black)) {
            return Err(refused("the kings stand side by side"));
        }
        let may_castle = |color| board.castle_rights(color).short.or(board.castle_rights(color).long).is_some();
        if Color::ALL.into_iter().any(|color| may_castle(color) && board.king(color).file() != File::E) {
            return Err(refused("a king that may castle has left its square"));
        }
        Ok((Chess { board }, plies))
    }

    fn rules_text(&self) -> String {
        "White moves first. A rook goes straight, a bishop diagonally and a queen both ways, as far as the way is \
         free. A king takes one step, and a knight jumps two squares one way and one across. A piece captures by \
         landing on another.\n\
         A pawn steps forward, at first by one square or two, and captures diagonally forward; on the next move it \
         may also take a pawn that has passed it by a double step. On the far rank it becomes a piece of your choice. \
         To castle, a king goes two squares towards a rook, which hops over it. Neither may have moved, the squares \
         between are free, and the king is not attacked on its way.\n\
         You may never leave your king attacked. With no move left you lose if it is, and draw if not. It is also a \
         draw when too few pieces are left for a mate, when a position comes up for the third time, or after 50 \
         moves each with no capture and no move of a pawn."
            .to_owned()
    }

    fn ending_text(&self) -> String {
        match Chess::side_name(self.turn()) {
            _ if self.lacks_material() => "Too few pieces are left for a mate.".to_owned(),
            mover if self.is_forced() => format!("{mover} is checkmated."),
            mover => format!("{mover} is stalemated."),
        }
    }

    fn side_name(side: Side) -> &'static str {
        ["White", "Black"][side.index()]
    }
}

fn glyph(color: Color, piece: Piece) -> nply::Piece {
    let symbol = ['♟', '♞', '♝', '♜', '♛', '♚'][piece as usize];
    nply::Piece::new(Side::BOTH[color as usize], Shape::Glyph { symbol, letter: piece.into() })
}

/// White sits at the bottom.
fn spot(square: Square) -> Spot {
    Spot::Cell { column: square.file() as usize, row: square.rank().flip() as usize }
}

impl Drawing for Chess {
    fn draw(&self) -> Picture {
        let mut picture = Picture::grid(8, 8, |column, row| {
            let square = Square::new(File::index(column), Rank::index(row).flip());
            let piece = self.board.color_on(square).zip(self.board.piece_on(square));
            piece.map_or(Cell::Empty, |(color, piece)| Cell::Piece(glyph(color, piece)))
        });
        picture.row_labels.reverse();
        picture.tiling = Tiling::Chequered;
        let loser = self.outcome().and_then(Outcome::winner).map(|_| self.board.side_to_move());
        picture.decisive.extend(loser.map(|color| spot(self.board.king(color))));
        picture
    }

    fn spots(&self, mv: Move) -> Vec<Spot> {
        let mover = self.board.side_to_move();
        let to = if self.own().has(mv.to) { self.play(mv).board.king(mover) } else { mv.to };
        let choice = mv.promotion.map(|piece| Spot::Choice(glyph(mover, piece)));
        [spot(mv.from), spot(to)].into_iter().chain(choice).collect()
    }
}

fn main() -> ExitCode {
    nply_terminal::App::new(Chess { board: Board::default() }).about("Chess: checkmate the king").drawn().run()
}

#[cfg(test)]
mod tests {
    use nply::check::Check;
    use nply::{Engine, History, Query};

    use super::*;

    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
    /// White can castle both ways, take en passant and promote.
    const SPECIAL: &str = "1n2k3/P7/8/3pP3/8/8/8/R3K2R w KQ d6 0 30";

    fn at(fen: &str) -> Chess {
        Chess::parse_position(fen).unwrap()
    }

    fn game(fen: &str, moves: &str) -> History<Chess> {
        let mut history = History::parse_start(fen).unwrap();
        history.play_list(moves).unwrap();
        history
    }

    #[test]
    fn it_keeps_the_rules() {
        for fen in [START, SPECIAL] {
            Check::new(at(fen)).notation().drawn().games(2).run().unwrap();
        }
    }

    #[test]
    fn the_tree_has_the_known_counts() {
        for (fen, counts) in [
            (START, &[20, 400, 8902, 197_281][..]),
            (KIWIPETE, &[48, 2039, 97_862]),
            ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", &[14, 191, 2812, 43_238]),
            ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", &[6, 264, 9467]),
            ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", &[44, 1486, 62_379]),
        ] {
            let plies = nply::tree::count(&at(fen), counts.len() as u32).unwrap();
            assert_eq!(plies.iter().map(|ply| ply.nodes).collect::<Vec<_>>(), counts, "{fen}");
        }
    }

    #[test]
    fn a_mate_in_two_is_found() {
        let problem = at("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1");
        let solved = Engine::new().solve(&problem, &Query::new()).unwrap();
        assert_eq!(solved.score.to_string(), "win in 3");
        assert_eq!(problem.move_text_here(solved.line[0]), "Ra6");
    }

    #[test]
    fn a_timed_search_sees_a_perpetual_check_and_does_not_stand_pat_in_check() {
        let search = |fen, query: Query| Engine::new().search(&at(fen), &query).unwrap();
        let perpetual = search("6k1/6p1/8/7Q/8/8/qr6/7K w - - 0 1", Query::new().nodes(20_000));
        assert_eq!((perpetual.score.value(), perpetual.score.is_proven()), (Value::ZERO, false));
        let (fork, one_ply) = ("q3k3/8/8/1N6/8/8/4P3/4K3 w - - 0 1", Query::new().depth(1).quiescence(true));
        assert!(search(fork, one_ply).score.value() > Value::points(3));
    }

    #[test]
    fn the_draws_follow_the_laws() {
        for (fen, moves, is_drawn) in [
            // Nothing can take the pawn, so its double step makes no other position.
            (START, "e4 Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8 Ng1", true),
            (SPECIAL, "Ra2 Nc6 Ra1 Nb8 Ra2 Nc6 Ra1 Nb8", false),
            ("4k3/8/8/8/8/8/P7/R3K3 w - - 99 80", "Rb1", true),
            ("4k3/8/8/8/8/8/P7/R3K3 w - - 99 80", "a3", false),
            ("4k3/8/8/8/8/8/8/R3K3 w Q - 99 80", "O-O-O", true),
            ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "Qf7", true),
            ("4k3/8/8/8/8/8/3r4/1N2K3 w - - 0 1", "Nxd2", true),
            ("4kb2/8/8/8/8/8/8/2B1K3 w - - 0 1", "", true),
            ("2b1k3/8/8/8/8/8/8/2B1K3 w - - 0 1", "", false),
            ("4k3/8/8/8/8/8/8/1N2K1N1 w - - 0 1", "", false),
        ] {
            assert_eq!(game(fen, moves).outcome(), is_drawn.then_some(Outcome::DRAW), "{fen} {moves}");
        }
    }

    #[test]
    fn moves_are_read_as_san_or_uci_and_positions_have_their_counters() {
        let chess = at(SPECIAL);
        let read = |text| chess.move_text_here(chess.parse_move(text).unwrap());
        let texts = ["0-0", "e1c1", "o-o", "e5d6", "a7b8q", "axb8Q", "a8=n", "rh8"].map(read);
        assert_eq!(texts, ["O-O", "O-O-O", "O-O", "exd6", "axb8=Q+", "axb8=Q+", "a8=N", "Rh8+"]);
        assert!(chess.parse_move("Kh1").is_err());
        assert!(chess.parse_move("a8").unwrap_err().to_string().contains("a8=Q a8=R a8=B a8=N"));
        assert_eq!(game(SPECIAL, "O-O Kd7").position_text_at(2), "1n6/P2k4/8/3pP3/8/8/8/R4RK1 w - - 2 31");
    }

    #[test]
    fn a_bad_fen_is_refused_with_its_cause() {
        for (fen, cause) in [
            ("", "eight ranks"),
            ("k7/8/K7 w - - 0 1", "eight ranks"),
            ("8/8/8/8/8/8/8/K7 w - - 0 1", "the board is invalid"),
            ("8/8/8/8/8/8/k7/K6R w - - 0 1", "side by side"),
            ("k7/8/8/8/8/8/8/1K5R w K - 0 1", "has left its square"),
            ("k7/8/8/8/8/8/8/K6R w - e6 0 1", "en passant"),
            ("k7/8/8/8/8/8/8/K6R w - - x 1", "halfmove clock"),
        ] {
            let message = Chess::parse_position(fen).unwrap_err().to_string();
            assert!(message.contains(cause), "{fen}: {message}");
        }
    }

    #[test]
    fn the_hooks_see_captures_checks_and_pawn_endings() {
        let chess = at(SPECIAL);
        let mut noisy: Vec<Move> = chess.noisy_moves().collect();
        noisy.sort_by_key(|&mv| -chess.priority(mv, &chess.play(mv)));
        let texts: Vec<String> = noisy.into_iter().map(|mv| chess.move_text_here(mv)).collect();
        assert_eq!(texts.join(" "), "axb8=Q+ a8=Q axb8=R+ axb8=B axb8=N a8=R a8=B a8=N exd6");
        assert_eq!(chess.material(), 780);
        assert!(!chess.is_forced() && game(SPECIAL, "Rh8+").position().is_forced());
        assert_eq!(chess.null_move().map(|passed| passed.material()), Some(-780));
        assert_eq!(game(SPECIAL, "axb8=N").position().null_move(), None);
    }
}
