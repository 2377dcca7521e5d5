//! No hook costs a game the solver's own gains.

use nply::{Engine, Evaluator, Game, Outcome, Query, Side, Square, Value, Verdict};

const LINES: [u16; 10] = [0xf, 0xf0, 0xf00, 0xf000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248];
const CENTRE: u16 = 0x0660;

/// Four in a row on a board of four by four, with symmetries, and perhaps a crude priority or evaluation.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Fours<const PRIORITY: bool, const EVALUATION: bool>([u16; 2]);

impl<const PRIORITY: bool, const EVALUATION: bool> Game for Fours<PRIORITY, EVALUATION> {
    type Move = u8;

    const SYMMETRIES: usize = 8;

    fn turn(&self) -> Side {
        Side::BOTH[(self.0[0] | self.0[1]).count_ones() as usize % 2]
    }

    fn moves(&self) -> impl Iterator<Item = u8> {
        let free = if self.outcome().is_none() { !(self.0[0] | self.0[1]) } else { 0 };
        (0..16).filter(move |cell| free >> cell & 1 == 1)
    }

    fn play(&self, cell: u8) -> Self {
        let mut stones = self.0;
        stones[self.turn().index()] |= 1 << cell;
        Fours(stones)
    }

    fn outcome(&self) -> Option<Outcome> {
        let last = self.0[(!self.turn()).index()];
        let is_won = LINES.iter().any(|&line| line & !last == 0);
        if is_won { Some(Outcome::win(!self.turn())) } else { (self.0[0] | self.0[1] == !0).then_some(Outcome::DRAW) }
    }

    fn symmetric(&self, index: usize) -> Self {
        let image = |cell: u8| 1 << Square::<4>::from_index(cell.into()).symmetric(index).index();
        Fours(self.0.map(|stones| (0..16).filter(|cell| stones >> cell & 1 == 1).map(image).sum()))
    }

    fn priority(&self, cell: u8, _: &Self) -> i32 {
        i32::from(PRIORITY && CENTRE >> cell & 1 == 1)
    }

    fn evaluator() -> Evaluator<Self> {
        let central = |it: &Self| Value::points((it.0[it.turn().index()] & CENTRE).count_ones() as i32);
        if EVALUATION { Evaluator::from_fn(central) } else { Evaluator::none() }
    }
}

/// Over the start and each kind of first move, since luck in the order changes one solve by half.
fn nodes<const PRIORITY: bool, const EVALUATION: bool>() -> u64 {
    let solve = |first| {
        let solved = Engine::new().solve(&Fours::<PRIORITY, EVALUATION>([first, 0]), &Query::new()).unwrap();
        assert_eq!(solved.score.verdict(), Some(Verdict::Draw));
        solved.nodes
    };
    [0, 1, 1 << 1, 1 << 5].map(solve).iter().sum()
}

#[test]
fn a_crude_priority_or_evaluation_leaves_the_solver_as_quick() {
    let (bare, hooked) = (nodes::<false, false>(), [nodes::<true, false>(), nodes::<false, true>()]);
    assert!(hooked.iter().all(|&nodes| nodes < bare * 5 / 4), "{bare} {hooked:?}");
}
