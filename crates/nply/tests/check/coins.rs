//! A game that banks points, numbers its endings and gives its playouts their moves, with one flaw at a time.

use nply::check::{Check, Rule};
use nply::players::Mcts;
use nply::{Engine, Game, Outcome, Query, Side};

use crate::piles::FLAW;

const COINS: [i32; 9] = [3, 90, 1, 70, 2, 8, 120, 5, 1];

/// The sides take turns to pocket the coin at either end of a row.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Coins {
    left: std::ops::Range<usize>,
    /// That of the side to move.
    lead: i32,
}

const START: Coins = Coins { left: 0..COINS.len(), lead: 0 };

impl Game for Coins {
    type Move = usize;

    const HAS_MARGIN: bool = true;
    const ENDINGS: usize = 10 * COINS.len();

    fn turn(&self) -> Side {
        Side::BOTH[(COINS.len() - self.left.len()) % 2]
    }

    fn moves(&self) -> impl Iterator<Item = usize> {
        self.left.clone().filter(|&place| place == self.left.start || place + 1 == self.left.end)
    }

    fn play(&self, place: usize) -> Coins {
        let left = if place == self.left.start { place + 1..self.left.end } else { self.left.start..place };
        Coins { left, lead: -self.lead - COINS[place] }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.left.is_empty().then(|| Outcome::by_margin(self.turn(), self.lead))
    }

    fn solver_key(&self) -> Option<u64> {
        Some((10 * self.left.len() + self.left.start) as u64)
    }

    fn banked(&self) -> i32 {
        if FLAW.get() == "banks for the other side" { -self.lead } else { self.lead }
    }

    fn ending_index(&self) -> Option<usize> {
        match FLAW.get() {
            "one number for a length" => Some(self.left.len()),
            "number too high" => Some(10 * self.left.len() + self.left.start),
            // One ending has no number, so those that lead to it do not fit the table.
            _ => (self.left != (4..6)).then(|| 10 * (self.left.len() - 1) + self.left.start),
        }
    }

    fn playout_move(&self, random: &mut impl FnMut(usize) -> usize) -> Option<usize> {
        match FLAW.get() {
            "plays any coin" => (!self.left.is_empty()).then(|| self.left.start + random(self.left.len())),
            "plays on" => Some(self.left.start),
            "plays the first" => self.moves().next(),
            _ => self.moves().nth(random(2)),
        }
    }
}

#[test]
fn each_claim_is_tested() {
    Check::new(START).games(10).run().unwrap();
    for (flaw, rule) in [
        ("banks for the other side", Rule::SolverKey),
        ("one number for a length", Rule::EndingIndex),
        ("number too high", Rule::EndingIndex),
        ("plays any coin", Rule::PlayoutMove),
        ("plays on", Rule::PlayoutMove),
    ] {
        FLAW.set(flaw);
        assert_eq!(Check::new(START).games(10).run().expect_err(flaw).rule, rule, "{flaw}");
    }
}

#[test]
fn one_table_serves_every_lead() {
    let mut engine = Engine::new();
    for (lead, start) in (-40..40).zip((0..COINS.len()).cycle()) {
        let position = Coins { left: start..COINS.len(), lead: 7 * lead };
        assert_eq!(engine.solve(&position, &Query::new()).unwrap().score, nply::minimax(&position, 9).unwrap().score);
    }
}

#[test]
fn playouts_take_the_moves_that_the_game_gives() {
    FLAW.set("plays the first");
    let end = |mut position: Coins| loop {
        let Some(mv) = position.playout_move(&mut |_| 0) else { break position.outcome().unwrap() };
        position = position.play(mv);
    };
    for mcts in [Mcts::new(), Mcts::uct()] {
        let found = mcts.search(&START, &Query::new().depth(1).nodes(50).all_moves(true)).unwrap();
        let mut means: Vec<_> = found.moves.iter().map(|scored| scored.score.value()).collect();
        let mut ends: Vec<_> = START.moves().map(|mv| end(START.play(mv)).value(Side::First, 0)).collect();
        means.sort();
        ends.sort();
        assert_eq!(means, ends);
    }
}
