//! Pig, the smallest game with dice: roll for as long as you dare, since a 1 loses all that the turn has won.
//!
//! ```sh
//! cargo run --release --example pig -- play
//! cargo run --release --example pig -- solve --variant 20
//! ```

use std::process::ExitCode;

use Move::{Die, Hold, Roll};
use nply::{Game, Notation, Outcome, Side, TextError, Variant};

/// A position. The variant is the goal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pig {
    goal: Variant<u32>,
    /// The banked points of the side to move and of the other, and those of this turn.
    own: u32,
    other: u32,
    total: u32,
    turn: Side,
    is_rolling: bool,
}

/// A choice, or what the die shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Throws the die.
    Roll,
    /// Banks the turn's points.
    Hold,
    /// Nobody chooses this one.
    Die(u8),
}

impl Game for Pig {
    type Move = Move;
    const HAS_CHANCE: bool = true;

    fn turn(&self) -> Side {
        self.turn
    }

    fn is_chance(&self) -> bool {
        self.is_rolling
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        let moves: &[Move] = match self.outcome() {
            Some(_) => &[],
            None if self.is_rolling => &[Die(1), Die(2), Die(3), Die(4), Die(5), Die(6)],
            None if self.total == 0 => &[Roll],
            None => &[Roll, Hold],
        };
        moves.iter().copied()
    }

    fn play(&self, mv: Move) -> Pig {
        let end_turn = |other| Pig { own: self.other, other, total: 0, turn: !self.turn, is_rolling: false, ..*self };
        match mv {
            Roll => Pig { is_rolling: true, ..*self },
            Hold => end_turn(self.own + self.total),
            Die(1) => end_turn(self.own),
            Die(pips) => Pig { total: self.total + u32::from(pips), is_rolling: false, ..*self },
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.own + self.total >= *self.goal).then_some(Outcome::win(self.turn))
    }
}

impl Notation for Pig {
    const NAME: &'static str = "pig";
    const VARIANTS: &'static [&'static str] = &["20", "50", "100"];

    fn move_text(mv: Move) -> String {
        if let Die(pips) = mv { pips.to_string() } else { format!("{mv:?}").to_lowercase() }
    }

    fn position_text(&self) -> String {
        let (side, state) = (["first", "second"][self.turn.index()], ["has", "rolls"][usize::from(self.is_rolling)]);
        format!("{side} {state} {}+{} against {} to {}", self.own, self.total, self.other, *self.goal)
    }

    fn parse_position(text: &str) -> Result<Pig, TextError> {
        let error = || TextError::new("a position is written as `first has 20+7 against 31 to 100`");
        let words: Vec<&str> = text.split([' ', '+']).collect();
        let [side, state, own, total, "against", other, "to", goal] = words[..] else { return Err(error()) };
        let number = |text: &str| text.parse::<u16>().map(u32::from).map_err(|_| error());
        let (turn, is_rolling) = (if side == "first" { Side::First } else { Side::Second }, state == "rolls");
        let (own, other, total) = (number(own)?, number(other)?, number(total)?);
        let position = Pig { own, other, total, turn, is_rolling, ..Pig::variant_start(goal)? };
        Some(position).filter(|it| it.position_text() == text && own.max(other) < *it.goal).ok_or_else(error)
    }

    fn rules_text(&self) -> String {
        let turn = "Roll the die as often as you dare, and then hold to bank the sum. A 1 loses it and ends your turn.";
        format!("{turn} Who reaches {} wins at once.", *self.goal)
    }

    fn variant_name(&self) -> &str {
        self.goal.name()
    }

    fn variant_start(name: &str) -> Result<Pig, TextError> {
        let goal = name.parse().ok().filter(|goal| (1..=1000).contains(goal));
        goal.map(start).ok_or_else(|| TextError::new("a variant of pig is the goal, from 1 to 1000"))
    }
}

fn start(goal: u32) -> Pig {
    let goal = Variant::new(&goal.to_string(), || goal);
    Pig { goal, own: 0, other: 0, total: 0, turn: Side::First, is_rolling: false }
}

fn main() -> ExitCode {
    nply_terminal::App::new(start(100)).run()
}

#[cfg(test)]
mod tests {
    use nply::check::Check;
    use nply::{Engine, Query};

    use super::*;

    #[test]
    fn it_keeps_the_rules() {
        Check::new(start(30)).notation().games(10).run().unwrap();
    }

    #[test]
    fn the_first_player_has_the_known_chances() {
        for (goal, known) in [(2, 6.0 / 7.0), (10, 0.709_424_323), (20, 0.615_558_550)] {
            let score = Engine::new().solve(&start(goal), &Query::new()).unwrap().score;
            let (chance, error) = score.win_chance().zip(score.error()).unwrap();
            assert!(error < 2e-8 && (chance - known).abs() < error + 1e-9, "{goal}: {chance} within {error}");
        }
    }
}
