// The game with dice of the examples in the documentation, and of the tests.

use nply::{Game, Outcome, Side};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pig {
    /// The points that each side still needs.
    needs: [u16; 2],
    total: u16,
    turn: Side,
    is_rolling: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Move {
    Roll,
    Hold,
    Die(u16),
}

impl Pig {
    pub(crate) fn to(goal: u16) -> Pig {
        Pig { needs: [goal; 2], total: 0, turn: Side::First, is_rolling: false }
    }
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
        use Move::{Die, Hold, Roll};
        let moves: &[Move] = match self.outcome() {
            Some(_) => &[],
            None if self.is_rolling => &[Die(1), Die(2), Die(3), Die(4), Die(5), Die(6)],
            None => &[Roll, Hold],
        };
        moves.iter().copied()
    }

    fn play(&self, mv: Move) -> Pig {
        let mut next = Pig { is_rolling: mv == Move::Roll, ..*self };
        match mv {
            Move::Roll => {}
            Move::Die(1) => (next.total, next.turn) = (0, !self.turn),
            Move::Die(pips) => next.total += pips,
            Move::Hold => {
                next.needs[self.turn.index()] -= self.total;
                (next.total, next.turn) = (0, !self.turn);
            }
        }
        next
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.total >= self.needs[self.turn.index()]).then_some(Outcome::win(self.turn))
    }
}
