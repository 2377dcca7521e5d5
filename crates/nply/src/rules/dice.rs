//! The dice of a game in play.

use super::chance::{is_roll_due, roll_for};
use crate::platform::fingerprint::spread;
use crate::{Error, Game, History};

/// Fair dice for one game with [chance](Game::HAS_CHANCE).
///
/// A roll depends on the seed, on who rolls, and on how often that side has rolled before. So taking a move back
/// buys no new roll, and each side gets the same dice again in a game with other players. No search sees them.
///
/// ```
/// # mod pig { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/pig.rs")); }
/// use nply::players::Level;
/// use nply::{Dice, History, Player, Thinking};
///
/// let (mut game, dice) = (History::new(pig::Pig::to(20)), Dice::new(7));
/// let mut player = Level::new(3).expect("there are ten levels");
/// while game.outcome().is_none() {
///     let mv = match dice.roll(&game)? {
///         Some(roll) => roll,
///         None => player.choose(&game, &mut Thinking::default())?,
///     };
///     game.play(mv)?;
/// }
/// # Ok::<(), nply::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    seed: u64,
}

impl Dice {
    /// The dice of this seed, which are the same on every machine and in every release.
    pub fn new(seed: u64) -> Dice {
        Dice { seed }
    }

    /// The roll that `history` goes on with, or `None` if no roll is due.
    pub fn roll<G: Game>(self, history: &History<G>) -> Result<Option<G::Move>, Error> {
        let (position, past) = (history.position(), &history.positions()[..history.moves().len()]);
        if !is_roll_due(position) {
            return Ok(None);
        }
        let earlier = past.iter().filter(|it| it.is_chance() && it.turn() == position.turn()).count();
        // Spreading twice keeps these numbers apart from those that a player draws from the same seed.
        let stream = spread(spread(self.seed) ^ position.turn().index() as u64);
        Ok(Some(roll_for(position, spread(stream ^ spread(earlier as u64)))?))
    }
}
