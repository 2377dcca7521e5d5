//! Three games with the four methods and nothing else, and a program that times their solves.
//!
//! It uses only what the first release has, so that it can be built there as an example, to be the peer.

use std::time::Instant;

use nply::{Engine, Game, Outcome, Query, Side};

/// Two sides put stones on a square board with a spare column, to make `K` in a row or, if `K` is 0, as in Hex.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Stones<const SIZE: u32, const K: u32>([u64; 2]);

impl<const SIZE: u32, const K: u32> Stones<SIZE, K> {
    const TOP: u64 = (1 << SIZE) - 1;
    const LEFT: u64 = ((1 << (SIZE * (SIZE + 1))) - 1) / ((1 << (SIZE + 1)) - 1);
    const BOARD: u64 = Self::TOP * Self::LEFT;

    fn has_won(&self, side: Side) -> bool {
        let (stones, steps) = (self.0[side.index()], [1, SIZE, SIZE + 1, SIZE + 2]);
        if K > 0 {
            return steps.iter().any(|step| (1..K).fold(stones, |row, far| row & stones >> (far * step)) != 0);
        }
        let (edge, across) = if side == Side::First { (Self::TOP, SIZE + 1) } else { (Self::LEFT, 1) };
        let mut group = edge & stones;
        loop {
            let grown = steps[..3].iter().fold(group, |grown, step| grown | group << step | group >> step) & stones;
            if grown == group {
                return group & edge << (across * (SIZE - 1)) != 0;
            }
            group = grown;
        }
    }
}

impl<const SIZE: u32, const K: u32> Game for Stones<SIZE, K> {
    type Move = u8;

    fn turn(&self) -> Side {
        Side::BOTH[(self.0[0] | self.0[1]).count_ones() as usize % 2]
    }

    fn moves(&self) -> impl Iterator<Item = u8> {
        let free = if self.outcome().is_some() { 0 } else { Self::BOARD & !self.0[0] & !self.0[1] };
        (0..SIZE * (SIZE + 1)).filter(move |cell| free >> cell & 1 == 1).map(|cell| cell as u8)
    }

    fn play(&self, cell: u8) -> Self {
        let mut after = *self;
        after.0[self.turn().index()] |= 1 << cell;
        after
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_full = self.0[0] | self.0[1] == Self::BOARD;
        if self.has_won(!self.turn()) { Some(Outcome::win(!self.turn())) } else { is_full.then_some(Outcome::DRAW) }
    }
}

/// Connect Four: the same rows, on columns of six with a spare cell above each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Columns([u64; 2]);

impl Game for Columns {
    type Move = u8;

    fn turn(&self) -> Side {
        Stones::<6, 4>(self.0).turn()
    }

    fn moves(&self) -> impl Iterator<Item = u8> {
        let taken = if self.outcome().is_some() { u64::MAX } else { self.0[0] | self.0[1] };
        (0..7).filter(move |column| taken >> (7 * column + 5) & 1 == 0)
    }

    fn play(&self, column: u8) -> Columns {
        let height = ((self.0[0] | self.0[1]) >> (7 * column)).trailing_ones() as u8;
        Columns(Stones::<6, 4>(self.0).play(7 * column + height).0)
    }

    fn outcome(&self) -> Option<Outcome> {
        let (mover, is_full) = (self.turn(), (self.0[0] | self.0[1]).count_ones() == 42);
        if Stones::<6, 4>(self.0).has_won(!mover) {
            Some(Outcome::win(!mover))
        } else {
            is_full.then_some(Outcome::DRAW)
        }
    }
}

/// The scores of `starts`, and the seconds for them all.
pub(crate) fn solve<G: Game>(starts: &[G]) -> (String, f64) {
    let (mut engine, began) = (Engine::new(), Instant::now());
    let solve = |start| engine.solve(start, &Query::new()).map_or_else(|it| it.to_string(), |it| it.score.to_string());
    (starts.iter().map(solve).collect::<Vec<_>>().join(","), began.elapsed().as_secs_f64())
}

/// The positions of the first 50 lines of one of Pascal Pons' test sets.
pub(crate) fn problems(set: &str) -> Vec<Columns> {
    let columns =
        |line: &str| line.bytes().take_while(u8::is_ascii_digit).map(|digit| digit - b'1').collect::<Vec<u8>>();
    set.lines().take(50).map(|line| columns(line).into_iter().fold(Columns::default(), |it, mv| it.play(mv))).collect()
}

/// Each job's name, scores and seconds.
pub(crate) fn jobs(set: &str) -> [(&'static str, (String, f64)); 3] {
    [
        ("4x4x4", solve(&[Stones::<4, 4>::default()])),
        ("Hex 4", solve(&[Stones::<4, 0>::default()])),
        ("Connect Four", solve(&problems(set))),
    ]
}

/// As the peer: takes the test set on standard input.
#[allow(dead_code, clippy::print_stdout)]
fn main() -> std::io::Result<()> {
    for (_, (scores, seconds)) in jobs(&std::io::read_to_string(std::io::stdin())?) {
        println!("{seconds} {scores}");
    }
    Ok(())
}
