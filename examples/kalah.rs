//! Kalah, with six pits and four stones: a game with extra turns and a margin.
//!
//! ```sh
//! cargo run --release --example kalah -- play
//! cargo run --release --example kalah -- solve --position "1,0,3,2,0,4,14/2,2,0,5,1,0,14 south"
//! ```

use std::hash::{Hash, Hasher};
use std::process::ExitCode;

use nply::{Bounds, Cell, Drawing, Evaluator, Game, Notation, Outcome, Picture, Side, Spot, TextError, Value};

const PITS: usize = 6;
/// A side's store comes after its pits.
const STORE: usize = PITS;

/// The way round is the mover's pits, its store and the opponent's pits, but not the opponent's store.
const ROUND: usize = 2 * PITS + 1;

/// A side's pits in sowing order and then its store, a byte each. So sowing is one addition.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Row(u64);

/// A position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kalah {
    rows: [Row; 2],
    turn: Side,
}

/// One of the mover's pits, from 0 in sowing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pit(usize);

const START: Kalah = Kalah { rows: [Row::new([4, 4, 4, 4, 4, 4, 0]); 2], turn: Side::First };

/// With so many stones, a pit gives an extra turn.
const EXTRA_TURNS: Row = Row::new([6, 5, 4, 3, 2, 1, 0]);

/// What so many stones add to the mover's row and to the other, if the first of them goes into the first pit.
static SOWN: [[u64; 2]; 256 + PITS] = {
    let (mut sown, mut stones) = ([[0; 2]; 256 + PITS], 0);
    while stones + 1 < sown.len() {
        let place = stones % ROUND;
        sown[stones + 1] = sown[stones];
        sown[stones + 1][place / (STORE + 1)] += in_pit(place % (STORE + 1), 1);
        stones += 1;
    }
    sown
};

/// The most stones in the pits of an ending that has a number.
const ENDING_STONES: usize = 22;

/// In how many ways fewer than so many stones can lie in so many pits.
static WAYS: [[u32; ENDING_STONES + 2]; 2 * PITS + 1] = {
    let (mut ways, mut index) = ([[0; ENDING_STONES + 2]; 2 * PITS + 1], 0);
    while index < (2 * PITS + 1) * (ENDING_STONES + 1) {
        let (pits, stones) = (index / (ENDING_STONES + 1), index % (ENDING_STONES + 1) + 1);
        ways[pits][stones] = if pits == 0 { 1 } else { ways[pits][stones - 1] + ways[pits - 1][stones] };
        index += 1;
    }
    ways
};

/// What so many `stones` in this `pit` add to a row.
const fn in_pit(pit: usize, stones: usize) -> u64 {
    (stones as u64) << (8 * pit)
}

impl Row {
    const fn new([a, b, c, d, e, f, store]: [u8; PITS + 1]) -> Row {
        Row(u64::from_le_bytes([a, b, c, d, e, f, store, 0]))
    }

    fn stones(self, pit: usize) -> usize {
        usize::from((self.0 >> (8 * pit)) as u8)
    }

    fn places(self) -> [u8; PITS + 1] {
        std::array::from_fn(|pit| self.stones(pit) as u8)
    }

    fn without_store(self) -> u64 {
        self.0 % in_pit(STORE, 1)
    }

    /// How many pits differ from those of `other`. The sum carries any difference into its byte's highest bit.
    fn pits_unlike(self, other: Row) -> i32 {
        let (difference, low_bits) = (self.0 ^ other.0, 0x7f7f_7f7f_7f7f);
        ((((difference & low_bits) + low_bits) | difference) & 0x8080_8080_8080).count_ones() as i32
    }

    /// The most stones that a move could capture from `other`.
    #[inline(always)]
    fn best_capture(self, other: Row) -> i32 {
        let capture = |pit: usize| {
            let (stones, last) = (self.stones(pit), (pit + self.stones(pit)) % ROUND);
            let ends_alone =
                last < PITS && (stones == ROUND || ((1..ROUND).contains(&stones) && self.stones(last) == 0));
            let opposite = if ends_alone { other.stones(PITS - 1 - last) + (pit + stones) / ROUND } else { 0 };
            if opposite > 0 { opposite + 1 } else { 0 }
        };
        (0..PITS).map(capture).fold(0, usize::max) as i32
    }
}

/// A tablebase finds a position by its hash, so that must stay as it is when the layout changes.
impl Hash for Row {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.places().hash(state);
    }
}

impl Kalah {
    fn row(&self, side: Side) -> Row {
        self.rows[side.index()]
    }

    fn store(&self, side: Side) -> i32 {
        self.row(side).stones(STORE) as i32
    }

    /// The product has the sum of all the bytes in its highest.
    fn in_pits(&self, side: Side) -> i32 {
        (self.row(side).without_store().wrapping_mul(0x0101_0101_0101_0101) >> 56) as i32
    }

    /// How far the store of `side` is ahead.
    fn lead(&self, side: Side) -> i32 {
        self.store(side) - self.store(!side)
    }

    fn is_over(&self) -> bool {
        self.rows.iter().any(|row| row.without_store() == 0)
    }

    /// The stones that `side` has won. At the end, each side keeps its own row.
    fn won(&self, side: Side) -> i32 {
        self.store(side) + if self.is_over() { self.in_pits(side) } else { 0 }
    }
}

impl Game for Kalah {
    type Move = Pit;

    const HAS_MARGIN: bool = true;

    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = Pit> {
        let pits = if self.is_over() { 0 } else { PITS };
        (0..pits).filter(|&pit| self.row(self.turn).stones(pit) > 0).map(Pit)
    }

    #[inline(always)]
    fn play(&self, Pit(pit): Pit) -> Kalah {
        let stones = self.row(self.turn).stones(pit);
        let ([near, far], last) = (SOWN[pit + 1 + stones], (pit + stones) % ROUND);
        let mut own = Row(self.row(self.turn).0 - in_pit(pit, stones) + (near - SOWN[pit + 1][0]));
        let mut other = Row(self.row(!self.turn).0 + far);
        if last < PITS && own.stones(last) == 1 && other.stones(PITS - 1 - last) > 0 {
            let captured = other.stones(PITS - 1 - last);
            own.0 += in_pit(STORE, captured + 1) - in_pit(last, 1);
            other.0 -= in_pit(PITS - 1 - last, captured);
        }
        let rows = if self.turn == Side::First { [own, other] } else { [other, own] };
        // An extra turn needs nothing more than this: the engine asks whose turn it is.
        Kalah { rows, turn: if last == STORE { self.turn } else { !self.turn } }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| Outcome::by_margin(Side::First, self.won(Side::First) - self.won(Side::Second)))
    }

    /// The stores do not change the rest of the game, and neither does which side is to move.
    #[inline(always)]
    fn solver_key(&self) -> Option<u64> {
        let [own, other] = [self.turn, !self.turn].map(|side| self.row(side).without_store());
        let product = u128::from(own ^ 0x243f_6a88_85a3_08d3) * u128::from(other ^ 0x1319_8a2e_0370_7344);
        Some(product as u64 ^ (product >> 64) as u64)
    }

    #[inline(always)]
    fn banked(&self) -> i32 {
        self.lead(self.turn)
    }

    const ENDINGS: usize = WAYS[2 * PITS][ENDING_STONES + 1] as usize;

    /// The endings with fewer stones come first; then those with fewer in all but the last pit, and so on.
    #[inline(always)]
    fn ending_index(&self) -> Option<usize> {
        if self.in_pits(Side::First) + self.in_pits(Side::Second) > ENDING_STONES as i32 {
            return None;
        }
        let (mut stones, mut index) = (0, 0);
        for (row, side) in [self.turn, !self.turn].into_iter().enumerate() {
            for pit in 0..PITS {
                stones += self.row(side).stones(pit);
                index += WAYS[PITS * row + pit + 1][stones] as usize;
            }
        }
        Some(index)
    }

    fn evaluator() -> Evaluator<Kalah> {
        Evaluator::from_fn(|board: &Kalah| Value::points(board.lead(board.turn)))
    }

    /// Extra turns come early, and above all from the pit nearest the store, which spoils no other. For the rest,
    /// a proof is shortest where the stones go to the store and leave the opponent few moves.
    #[inline(always)]
    fn priority(&self, Pit(pit): Pit, after: &Kalah) -> i32 {
        let (own, other) = (after.row(self.turn), after.row(!self.turn));
        let prospects = if after.turn == self.turn {
            700 + 35 * pit as i32
        } else {
            let more_extra_turns = other.pits_unlike(EXTRA_TURNS) - own.pits_unlike(EXTRA_TURNS);
            30 * more_extra_turns + 10 * own.best_capture(other) + 5 * pit as i32
        };
        100 * (after.store(self.turn) - other.pits_unlike(Row(0))) + 10 * own.pits_unlike(Row(0)) + prospects
    }

    /// A stone never leaves a store, so only those in the pits are still at stake.
    #[inline(always)]
    fn bounds(&self, _threshold: Value) -> Bounds {
        let (lead, at_stake) = (self.lead(self.turn), self.in_pits(Side::First) + self.in_pits(Side::Second));
        Bounds { lower: Value::points(lead - at_stake), upper: Value::points(lead + at_stake) }
    }
}

impl Notation for Kalah {
    const NAME: &'static str = "kalah";
    const MOVE_WIDTH: Option<usize> = Some(1);

    fn move_text(Pit(pit): Pit) -> String {
        (pit + 1).to_string()
    }

    /// South's pits and store, North's, and the side to move: `4,4,4,4,4,4,0/4,4,4,4,4,4,0 south`.
    fn position_text(&self) -> String {
        let [south, north] = self.rows.map(|row| row.places().map(|stones| stones.to_string()).join(","));
        format!("{south}/{north} {}", Kalah::side_name(self.turn).to_lowercase())
    }

    fn parse_position(text: &str) -> Result<Kalah, TextError> {
        let read_row = |row: &str| {
            let stones: Option<Vec<u8>> = row.split(',').map(|stones| stones.trim().parse().ok()).collect();
            stones?.try_into().ok().map(Row::new)
        };
        let read = || {
            let (rows, turn) = text.trim().rsplit_once(' ')?;
            let (south, north) = rows.split_once('/')?;
            let turn = Side::BOTH.into_iter().find(|&side| Kalah::side_name(side).eq_ignore_ascii_case(turn))?;
            Some(Kalah { rows: [read_row(south)?, read_row(north)?], turn })
        };
        let form = "a position is each side's six pits and store, and the side to move";
        let board = read().ok_or_else(|| TextError::new(format!("{form}, such as `{}`", START.position_text())))?;
        match board.rows.into_iter().flat_map(Row::places).map(u32::from).sum() {
            ..=255 => Ok(board),
            stones => Err(TextError::new(format!("there are {stones} stones, and a store holds only 255"))),
        }
    }

    fn rules_text(&self) -> String {
        "South and North each own a row of six pits, and the store at its end. South starts. Take all the \
         stones from one of your pits, and sow them anticlockwise, one into each pit and into your own store.\n\
         If the last stone lands in your store, you go again. If it lands in an empty pit of yours, opposite \
         a pit with stones, you store it and them.\n\
         When either row is empty, each side keeps the stones in its own. The side with more stones wins."
            .to_owned()
    }

    fn ending_text(&self) -> String {
        let [south, north] = Side::BOTH.map(|side| self.won(side));
        format!("A row is empty, and South has {south} stones to North's {north}.")
    }

    fn side_name(side: Side) -> &'static str {
        ["South", "North"][side.index()]
    }
}

/// The column of a side's pit or store. Sowing goes anticlockwise: South's to the right, North's to the left.
fn column(side: Side, pit: usize) -> usize {
    if side == Side::First { pit + 1 } else { PITS - pit }
}

/// South sits at the bottom.
fn row(side: Side) -> usize {
    1 - side.index()
}

impl Drawing for Kalah {
    fn draw(&self) -> Picture {
        let mut picture = Picture::grid(PITS + 2, 2, |_, _| Cell::Gap);
        for side in Side::BOTH {
            picture.row_labels[row(side)] = Kalah::side_name(side)[..1].to_owned();
            for pit in 0..=STORE {
                // At the end, the last stones are swept into their side's store.
                let stones = match pit {
                    STORE => self.won(side),
                    _ if self.is_over() => 0,
                    _ => self.row(side).stones(pit) as i32,
                };
                picture.rows[row(side)][column(side, pit)] = Cell::Text(stones.to_string());
            }
            let spot = |pit| Spot::Cell { column: column(side, pit), row: row(side) };
            picture.names.extend((0..PITS).map(|pit| (spot(pit), Kalah::move_text(Pit(pit)))));
        }
        // A terminal has no room for a name in each pit, and shows the mover's above them.
        picture.column_labels.fill(String::new());
        (0..PITS).for_each(|pit| picture.column_labels[column(self.turn, pit)] = Kalah::move_text(Pit(pit)));
        picture.counts = Some(Side::BOTH.map(|side| self.won(side).unsigned_abs()));
        let winner = self.outcome().and_then(Outcome::winner);
        picture.decisive.extend(winner.map(|side| Spot::Cell { column: column(side, PITS), row: row(side) }));
        picture
    }

    fn spots(&self, Pit(pit): Pit) -> Vec<Spot> {
        vec![Spot::Cell { column: column(self.turn, pit), row: row(self.turn) }]
    }
}

fn main() -> ExitCode {
    nply_terminal::App::new(START).about("Kalah: sow stones into your store").drawn().run()
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use nply::check::Check;
    use nply::{Engine, History, Query};

    use super::*;

    fn after(position: &str, moves: &str) -> Kalah {
        let mut history = History::new(Kalah::parse_position(position).unwrap());
        history.play_list(moves).unwrap();
        *history.position()
    }

    #[test]
    fn it_keeps_the_rules() {
        Check::new(START).notation().drawn().games(20).run().unwrap();
    }

    #[test]
    fn the_tree_has_the_known_counts() {
        let nodes: Vec<u64> = nply::tree::count(&START, 8).unwrap().iter().map(|ply| ply.nodes).collect();
        assert_eq!(nodes, [6, 35, 185, 942, 4690, 23233, 114430, 563055]);
    }

    /// A change that is meant to alter no search leaves these as they are.
    #[test]
    fn a_search_and_a_solve_visit_the_pinned_nodes() {
        assert_eq!(Engine::new().search(&START, &Query::new().depth(13).nodes(1 << 40)).unwrap().nodes, 35_122);
        let ending = after("1,0,3,2,0,4,14/2,2,0,5,1,0,14 south", "");
        assert_eq!(Engine::new().solve(&ending, &Query::new()).unwrap().nodes, 7921);
    }

    #[test]
    fn sowing_follows_the_rules() {
        for (rule, before, pit, expected) in [
            ("an extra turn", "4,4,4,4,4,4,0/4,4,4,4,4,4,0 south", "3", "4,4,0,5,5,5,1/4,4,4,4,4,4,0 south"),
            ("a capture", "1,0,2,0,0,0,0/1,0,0,0,7,0,0 south", "1", "0,0,2,0,0,0,8/1,0,0,0,0,0,0 north"),
            ("nothing opposite", "1,0,2,0,0,0,0/1,0,0,0,0,7,0 south", "1", "0,1,2,0,0,0,0/1,0,0,0,0,7,0 north"),
            ("past South's store", "1,1,1,1,1,1,0/1,0,0,0,0,8,0 north", "6", "2,2,2,2,2,2,0/2,0,0,0,0,0,1 south"),
            ("all the way round", "13,0,0,0,0,0,0/0,0,0,0,0,2,0 south", "1", "0,1,1,1,1,1,5/1,1,1,1,1,0,0 north"),
        ] {
            assert_eq!(after(before, pit).position_text(), expected, "{rule}");
        }
    }

    #[test]
    fn at_the_end_each_side_keeps_its_row() {
        let end = after("0,0,0,0,0,1,20/5,0,0,4,0,0,18 south", "6");
        assert_eq!(end.outcome(), Some(Outcome::by_margin(Side::Second, 6)));
    }

    #[test]
    fn the_solver_agrees_with_the_textbook_through_extra_turns() {
        for text in ["0,0,0,3,2,1,20/1,0,0,0,0,1,20 south", "1,0,2,0,2,0,19/0,1,0,3,0,1,19 north"] {
            let board = after(text, "");
            let solved = Engine::new().solve(&board, &Query::new()).unwrap();
            assert_eq!(solved.score, nply::alphabeta(&board, 200).unwrap().score, "{text}");
            let end = solved.line.iter().fold(board, |board, &pit| board.play(pit));
            assert_eq!(end.outcome().and_then(|outcome| outcome.margin(board.turn)), solved.score.margin());
        }
    }

    /// Plain negamax, which knows a position by its stores too.
    fn margin(board: Kalah, known: &mut HashMap<Kalah, i32>) -> i32 {
        if let Some(margin) = board.outcome().and_then(|it| it.margin(board.turn)).or(known.get(&board).copied()) {
            return margin;
        }
        let children = board.moves().map(|pit| board.play(pit));
        let best = children.map(|child| margin(child, known) * if child.turn == board.turn { 1 } else { -1 }).max();
        *known.entry(board).or_insert(best.unwrap())
    }

    /// The least memory ends the table of endings among those of one number of stones.
    #[test]
    fn shared_entries_and_endings_give_the_margins_of_plain_negamax() {
        let mut engines = [Engine::new(), Engine::new().memory(20_000), Engine::new().threads(2)];
        let (mut known, mut seed) = (HashMap::new(), 1u64);
        let mut below = |limit: usize| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) as usize % limit
        };
        for _ in 0..60 {
            let mut board =
                Kalah { rows: [0; 2].map(|_| Row(in_pit(STORE, 20 + below(2)))), turn: Side::BOTH[below(2)] };
            (0..10).for_each(|stone| board.rows[stone % 2].0 += in_pit(below(PITS), 1));
            for engine in &mut engines {
                let solved = engine.solve(&board, &Query::new()).unwrap();
                assert_eq!(solved.score.margin(), Some(margin(board, &mut known)), "{}", board.position_text());
            }
        }
    }
}
