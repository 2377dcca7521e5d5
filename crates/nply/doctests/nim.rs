// The game in the documentation's examples, which include this file.

use nply::{Game, Notation, Outcome, Side, TextError};

/// Take one to three stones; who takes the last one wins.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Nim {
    pub stones: u32,
    pub turn: Side,
}

impl Game for Nim {
    type Move = u32;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = u32> {
        1..=self.stones.min(3)
    }

    fn play(&self, take: u32) -> Nim {
        Nim { stones: self.stones - take, turn: !self.turn }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.stones == 0).then_some(Outcome::win(!self.turn))
    }
}

impl Notation for Nim {
    const NAME: &'static str = "nim";

    fn move_text(take: u32) -> String {
        take.to_string()
    }

    fn position_text(&self) -> String {
        format!("{} {}", self.stones, Nim::side_name(self.turn))
    }

    fn parse_position(text: &str) -> Result<Nim, TextError> {
        let error = || TextError::new("a position is the stones and the side to move");
        let (stones, name) = text.split_once(' ').ok_or_else(error)?;
        let turn = Side::BOTH.into_iter().find(|&side| Nim::side_name(side) == name).ok_or_else(error)?;
        Ok(Nim { stones: stones.parse().map_err(|_| error())?, turn })
    }
}
