//! A sound game that uses every trait and hook, and can be given one flaw at a time.

use std::cell::Cell as Slot;
use std::hash::{Hash, Hasher};

use nply::{
    Bitboards, Bounds, Cell, Drawing, Evaluator, Game, Notation, Outcome, Picture, Piece, Point, Shape, Side, Spot,
};
use nply::{TextError, Value};

thread_local! {
    /// The name of the flaw. It is not in the position, because some methods see none.
    pub(crate) static FLAW: Slot<&'static str> = const { Slot::new("") };
    static CALLS: Slot<u32> = const { Slot::new(0) };
}

fn has(flaw: &str) -> bool {
    FLAW.get() == flaw
}

/// True and false by turns, if the game has this flaw.
fn flickers(flaw: &str) -> bool {
    has(flaw) && CALLS.replace(CALLS.get() + 1).is_multiple_of(2)
}

/// What a `Piles` declares in its constants.
pub(crate) const PLAIN: u8 = 0;
pub(crate) const MARGIN: u8 = 1;
/// It also has a name in capitals.
pub(crate) const REPEATING: u8 = 2;

/// Take one or two stones from either of two piles; who takes the last one wins.
#[derive(Clone, Copy)]
pub(crate) struct Piles<const KIND: u8> {
    piles: [u32; 2],
    turn: Side,
    /// The plies played, which only some flaws count.
    age: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Take {
    pile: usize,
    stones: u32,
}

impl<const KIND: u8> Piles<KIND> {
    pub(crate) fn new(piles: [u32; 2]) -> Self {
        Piles { piles, turn: Side::First, age: 0 }
    }

    fn total(&self) -> u32 {
        self.piles[0] + self.piles[1]
    }

    fn is_lost(&self) -> bool {
        self.piles[0] % 3 == self.piles[1] % 3
    }

    fn identity(&self) -> ([u32; 2], Side, u32) {
        (self.piles, self.turn, if has("endless") || has("text without the age") { self.age } else { 0 })
    }

    /// The value of winning in so many plies.
    fn win(plies: u32) -> Value {
        if KIND == MARGIN { Value::points(7) } else { Value::win_in(plies) }
    }
}

impl<const KIND: u8> PartialEq for Piles<KIND> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl<const KIND: u8> Eq for Piles<KIND> {}

impl<const KIND: u8> Hash for Piles<KIND> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.identity(), has("hash of the age").then_some(self.age)).hash(state);
    }
}

impl<const KIND: u8> Game for Piles<KIND> {
    type Move = Take;

    const HAS_MARGIN: bool = KIND == MARGIN;
    const MAX_MARGIN: u32 = 7;
    const REPEATS: bool = KIND == REPEATING;
    const SYMMETRIES: usize = 2;

    fn turn(&self) -> Side {
        if flickers("unsteady turn") { !self.turn } else { self.turn }
    }

    fn moves(&self) -> impl Iterator<Item = Take> {
        let all = [(0, 1), (0, 2), (1, 1), (1, 2)].map(|(pile, stones)| Take { pile, stones });
        let mut moves: Vec<Take> = all.into_iter().filter(|take| take.stones <= self.piles[take.pile]).collect();
        match FLAW.get() {
            "stuck" if self.total() == 1 => moves.clear(),
            "duplicate" if self.total() == 5 => moves.push(moves[0]),
            "unsteady order" if flickers("unsteady order") => moves.reverse(),
            "rule of the age" if self.age == 3 && self.total() > 9 => moves.retain(|take| take.stones == 1),
            "pass" if self.piles == [2, 2] => moves.push(Take { pile: 0, stones: 0 }),
            _ => {}
        }
        moves.into_iter().chain((3..).map(|stones| Take { pile: 0, stones }).take_while(|_| has("endless moves")))
    }

    fn play(&self, take: Take) -> Self {
        assert!(!has("panic in play") || self.total() != 3, "three is a crowd");
        let mut piles = self.piles;
        piles[take.pile] -= if has("endless") || flickers("unsteady play") { 0 } else { take.stones };
        Piles { piles, turn: !self.turn, age: self.age + 1 }
    }

    fn outcome(&self) -> Option<Outcome> {
        let has_margin = (KIND == MARGIN) != has("wrong kind of outcome");
        let winner = if has("lopsided outcome") && self.piles == [0, 0] { Side::First } else { !self.turn };
        let is_over = self.total() == 0 || has("ends early") && self.total() == 2;
        let margin = 7 + i32::from(has("wide margin"));
        is_over.then(|| if has_margin { Outcome::by_margin(winner, margin) } else { Outcome::win(winner) })
    }

    fn is_pass(take: Take) -> bool {
        take.stones == 0 || has("pass with spots") && take.stones == 2
    }

    fn evaluator() -> Evaluator<Self> {
        let mut sum = 0;
        Evaluator::from_fn(move |position: &Self| match FLAW.get() {
            "huge estimate" => Value::points(100_000),
            "estimated win" => Value::win_in(9),
            "drifting estimate" => {
                sum += 1;
                Value::hundredths(sum)
            }
            "lopsided estimate" => Value::points(position.piles[0] as i32),
            _ => Value::points(if position.is_lost() { -1 } else { 1 }),
        })
    }

    fn symmetric(&self, index: usize) -> Self {
        let [a, b] = self.piles;
        match (index, FLAW.get()) {
            (0, "no identity") => Piles { piles: [b, a], ..*self },
            (0, _) => *self,
            (_, "image with the other turn") => Piles { turn: !self.turn, ..*self },
            (_, "image with other moves") => Piles { piles: [a + b, 0], ..*self },
            (_, "image with other children") => Piles { piles: [a.max(b), a.min(b)], ..*self },
            _ => Piles { piles: [b, a], ..*self },
        }
    }

    fn canonical(&self) -> Self {
        match FLAW.get() {
            "idle canonical" => *self,
            "foreign canonical" => Piles::new([0, 0]),
            _ => Piles { piles: [self.piles[0].min(self.piles[1]), self.piles[0].max(self.piles[1])], ..*self },
        }
    }

    fn key(&self) -> u64 {
        let (sorted, turn) = (self.canonical().piles, self.turn.index() as u32);
        let parts = match FLAW.get() {
            "key of the total" => [self.total(), 0, turn, 0],
            "key of the age" => [sorted[0], sorted[1], turn, self.age],
            "key without the turn" | "lopsided outcome" => [sorted[0], sorted[1], 0, 0],
            _ => [sorted[0], sorted[1], turn, self.identity().2],
        };
        parts.into_iter().fold(0, |key, part| key << 16 | u64::from(part))
    }

    fn solver_key(&self) -> Option<u64> {
        match FLAW.get() {
            "solver key of the total" => Some(self.total().into()),
            "solver key of the age" => Some(self.key() << 8 | u64::from(self.age)),
            "solver key without the turn" => Some(self.key() >> 32),
            _ => None,
        }
    }

    fn priority(&self, _: Take, after: &Self) -> i32 {
        i32::from(after.is_lost() != flickers("unsteady priority"))
    }

    fn candidate_moves(&self) -> impl Iterator<Item = Take> {
        let is_kept = |take: &Take| match FLAW.get() {
            "no candidates" => false,
            "losing candidates" => {
                self.total() < 9 || self.is_lost() || !self.play(*take).is_lost() || self.piles.contains(&0)
            }
            "hasty candidates" => take.stones == 2 || self.piles.iter().all(|&pile| pile < 2) || !self.is_lost(),
            "pass" | "lopsided outcome" => true,
            _ => self.is_lost() || self.play(*take).is_lost(),
        };
        let illegal = has("illegal candidate").then_some(Take { pile: 0, stones: 9 });
        self.moves().filter(is_kept).chain(illegal)
    }

    fn bounds(&self, threshold: Value) -> Bounds {
        assert!(!has("panic in bounds") || self.total() != 4, "no bounds for four");
        let soonest = self.total().div_ceil(2);
        match FLAW.get() {
            "pass" | "lopsided outcome" => Bounds::UNKNOWN,
            "low upper bound" if KIND == MARGIN => Bounds::at_most(Value::points(6)),
            "low upper bound" => Bounds::at_most(Value::win_in(soonest + 1)),
            "high lower bound" if self.total() > 12 => Bounds::at_least(Value::ZERO),
            "slip at one threshold" if threshold == Value::ZERO && self.total() == 7 => Bounds::at_most(Value::ZERO),
            _ if self.is_lost() => Bounds::at_most(-Self::win(self.total())),
            _ => Bounds { lower: Self::win(self.total()), upper: Self::win(soonest) },
        }
    }

    fn solve_directly(&self, threshold: Value) -> Option<Value> {
        match (self.total(), FLAW.get()) {
            (_, "lopsided outcome") => None,
            (0, "solves the end wrongly") => Some(Self::win(0)),
            (0, _) => Some(-Self::win(0)),
            (1, "solves a ply late") => Some(Value::win_in(2)),
            // Right as a lower bound, but wrong as an upper one.
            (1, "slip at the value") if threshold == Value::points(6) => Some(threshold),
            (1, _) => Some(Self::win(1)),
            _ => None,
        }
    }

    fn plies_left(&self) -> Option<u32> {
        (!has("endless")).then_some(if has("few plies left") { self.total().div_ceil(2) } else { self.total() })
    }
}

impl<const KIND: u8> Notation for Piles<KIND> {
    const NAME: &'static str = if KIND == REPEATING { "Piles" } else { "piles" };
    const MOVE_WIDTH: Option<usize> = Some(2);

    fn move_text(take: Take) -> String {
        let pile = ["a", "b"][take.pile];
        match FLAW.get() {
            "move with a space" => format!("{pile} "),
            "wide move" => format!("{pile}x{}", take.stones),
            "ambiguous move" => format!("{pile}{pile}"),
            "move like a move number" => format!("{}.", 2 * take.pile as u32 + take.stones),
            "panic in move text" => panic!("lost for words"),
            _ => format!("{pile}{}", take.stones),
        }
    }

    fn parse_move(&self, text: &str) -> Result<Take, TextError> {
        let reader = if has("accepts illegal moves") { Piles::new([2, 2]) } else { *self };
        let found = reader.moves().find(|&take| Self::move_text(take) == text && !has("refuses legal moves"));
        found.ok_or_else(|| TextError::new("not a move"))
    }

    fn position_text(&self) -> String {
        let [a, b] = self.piles;
        match FLAW.get() {
            "position on two lines" => format!("{a}/{b}/{}\n", self.turn.index()),
            "position like a move" if self.piles == [1, 1] && self.turn == Side::First => "a1".to_owned(),
            "text without the turn" => format!("{a}/{b}/0"),
            _ => format!("{a}/{b}/{}", self.turn.index()),
        }
    }

    fn parse_position(text: &str) -> Result<Self, TextError> {
        let numbers: Option<Vec<u32>> = text.trim().split('/').map(|number| number.parse().ok()).collect();
        match numbers.as_deref() {
            _ if text == "a1" => Ok(Piles::new([1, 1])),
            Some([0, 0, _]) if has("refuses the end") => Err(TextError::new("no stones")),
            Some(&[a, b, turn @ 0..2]) if a.max(b) < 1 << 16 => {
                Ok(Piles { turn: Side::BOTH[turn as usize], ..Piles::new([a, b]) })
            }
            _ if has("panic on bad text") => panic!("unreadable"),
            _ => Err(TextError::new("not a position")),
        }
    }

    fn side_name(side: Side) -> &'static str {
        if has("sides of one name") { "Player" } else { ["Left", "Right"][side.index()] }
    }
}

const STONE: Piece = Piece::new(Side::First, Shape::Disc);

impl<const KIND: u8> Drawing for Piles<KIND> {
    fn draw(&self) -> Picture {
        let mut picture = Picture::grid(2, 2, |pile, _| Cell::Text(self.piles[pile].to_string()));
        match FLAW.get() {
            "no cells" => picture.rows.clear(),
            "ragged rows" => picture.rows[1].push(Cell::Empty),
            "no column labels" => picture.column_labels.clear(),
            "no row labels" => picture.row_labels.clear(),
            "spot in a gap" => picture.rows[0][0] = Cell::Gap,
            flaw if flaw.contains("bitboards") => picture.rows[1][self.piles[0] as usize % 2] = Cell::Piece(STONE),
            _ => {}
        }
        picture
    }

    fn bitboards(&self, boards: &mut Bitboards) {
        let column = self.piles[0] as usize % 2;
        match FLAW.get() {
            "right bitboards" => boards.add(STONE, 1 << column, |bit| Point::new(bit, 1)),
            "mirrored bitboards" => boards.add(STONE, 2 >> column, |bit| Point::new(bit, 1)),
            "shifting bitboards" => boards.add(STONE, 1, |_| Point::new(column, 1)),
            "occasional bitboards" if column == 0 => boards.add(STONE, 1, |bit| Point::new(bit, 1)),
            _ => {}
        }
    }

    fn spots(&self, take: Take) -> Vec<Spot> {
        let cell = |row| Spot::Cell { column: take.pile, row };
        match FLAW.get() {
            "no spots" => Vec::new(),
            "spot off the board" => vec![cell(take.stones as usize)],
            "spot in no reserve" => vec![Spot::Reserve(Piece::new(self.turn, Shape::Disc))],
            "choice alone" => vec![Spot::Choice(STONE)],
            "choice too early" => vec![Spot::Choice(STONE), cell(0)],
            "choice beside a cell" => vec![cell(0), if take.stones == 1 { Spot::Choice(STONE) } else { cell(1) }],
            "glyph with no letter" => {
                vec![cell(0), Spot::Choice(Piece::new(self.turn, Shape::Glyph { symbol: '♞', letter: '1' }))]
            }
            "shared spots" => vec![cell(0)],
            "nested spots" => (0..take.stones as usize).map(cell).collect(),
            _ => vec![cell(take.stones as usize - 1)],
        }
    }
}
