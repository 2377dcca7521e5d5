//! Nim, the smallest game: take one to three stones, and who takes the last one wins.
//!
//! ```sh
//! cargo run --release --example nim -- play
//! cargo run --release --example nim -- solve --position "601 first"
//! ```

use std::process::ExitCode;

use nply::{Game, Notation, Outcome, Side, TextError};

/// A position: the stones left, and who takes next.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Nim {
    stones: u32,
    turn: Side,
}

const START: Nim = Nim { stones: 21, turn: Side::First };

impl Game for Nim {
    /// How many stones to take.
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
        format!("{} {}", self.stones, ["first", "second"][self.turn.index()])
    }

    fn rules_text(&self) -> String {
        "Take turns to take one, two or three stones from the pile. Who takes the last one wins.".to_owned()
    }

    fn ending_text(&self) -> String {
        "The last stone is taken.".to_owned()
    }

    fn parse_position(text: &str) -> Result<Nim, TextError> {
        let error = || TextError::new("a position is the stones and the side to move, such as `21 first`");
        let (stones, turn) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [stones, "first"] => (stones, Side::First),
            [stones, "second"] => (stones, Side::Second),
            _ => return Err(error()),
        };
        Ok(Nim { stones: stones.parse().map_err(|_| error())?, turn })
    }
}

fn main() -> ExitCode {
    nply_terminal::App::new(START).run()
}

#[cfg(test)]
mod tests {
    use nply::check::Check;
    use nply::{Engine, Query};

    use super::*;

    fn solve(stones: u32) -> nply::Analysis<Nim> {
        Engine::new().solve(&Nim { stones, ..START }, &Query::new()).unwrap()
    }

    #[test]
    fn it_keeps_the_rules() {
        Check::new(START).notation().run().unwrap();
    }

    #[test]
    fn the_winner_leaves_a_multiple_of_four() {
        for stones in 1..=40 {
            let (analysis, rounds) = (solve(stones), stones / 4);
            if stones % 4 == 0 {
                assert_eq!(analysis.score.to_string(), format!("loss in {}", 2 * rounds));
            } else {
                assert_eq!(analysis.score.to_string(), format!("win in {}", 2 * rounds + 1));
                assert_eq!(analysis.best(), Some(stones % 4));
            }
        }
    }

    #[test]
    fn a_win_301_plies_away_keeps_its_distance() {
        let analysis = solve(602);
        assert_eq!(analysis.score.to_string(), "win in 301");
        assert_eq!((analysis.best(), analysis.line.len()), (Some(2), 301));
        assert_eq!(analysis.line.iter().sum::<u32>(), 602);
    }
}
