//! The scale on which searches compare positions.

use std::fmt;
use std::ops::Neg;

/// The longest line that a search follows: 4,000 plies, or 300 in WebAssembly, whose stack cannot grow.
/// A longer one is an [`Error::TooDeep`](crate::Error::TooDeep).
pub const MAX_PLIES: u32 = if cfg!(target_family = "wasm") { 300 } else { 4000 };

/// What a position is worth to the side to move. More is better.
///
/// Estimates and final margins are counted in the game's own points (discs,
/// stones), to a hundredth. In a game without a margin, every win lies above
/// all points and every loss below them; a sooner win and a later loss are
/// worth more. A [`Score`](crate::Score) adds whether the value is proven.
///
/// ```
/// use nply::Value;
///
/// assert!(Value::win_in(3) > Value::win_in(5));
/// assert!(Value::win_in(301) > Value::points(1000));
/// assert_eq!(-Value::points(2), Value::hundredths(-200));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
pub struct Value(pub(crate) i32);

const POINTS_END: i32 = Value::MAX_POINTS * 100;
/// A win on the board. All values fit the table's 18 bits.
const WON: i32 = 130_000;
/// The longest distance that a value can hold.
const FARTHEST: u32 = 20_000;

impl Value {
    /// An even position, or a draw.
    pub const ZERO: Value = Value(0);
    /// The largest margin or estimate, in points.
    pub const MAX_POINTS: i32 = 1000;
    /// Above the value of any position.
    pub const MAX: Value = Value(WON + MAX_PLIES as i32 / 4);
    /// Below the value of any position.
    pub const MIN: Value = Value(-Value::MAX.0);

    /// A margin or an estimate in whole points, held within [`Value::MAX_POINTS`].
    #[inline]
    pub const fn points(points: i32) -> Value {
        Value::hundredths(points.saturating_mul(100))
    }

    /// An estimate in hundredths of a point, held within [`Value::MAX_POINTS`].
    #[inline]
    pub const fn hundredths(hundredths: i32) -> Value {
        Value(if hundredths > POINTS_END {
            POINTS_END
        } else if hundredths < -POINTS_END {
            -POINTS_END
        } else {
            hundredths
        })
    }

    /// A win that ends the game `plies` plies from now, in a game without a margin.
    #[inline]
    #[doc(alias = "mate_in")]
    pub const fn win_in(plies: u32) -> Value {
        Value(WON - if plies < FARTHEST { plies } else { FARTHEST } as i32)
    }

    /// A loss that ends the game `plies` plies from now, in a game without a margin.
    #[inline]
    #[doc(alias = "mated_in")]
    pub const fn loss_in(plies: u32) -> Value {
        Value(-Value::win_in(plies).0)
    }

    /// The plies to the end, if this is a [win](Value::win_in) or a [loss](Value::loss_in).
    #[inline]
    pub const fn plies(self) -> Option<u32> {
        let distance = WON - self.0.abs();
        if self.0.abs() <= POINTS_END {
            None
        } else if distance < 0 {
            Some(0)
        } else {
            Some(distance as u32)
        }
    }

    /// The value in whole points, rounded down.
    #[inline]
    pub const fn whole_points(self) -> i32 {
        self.0.div_euclid(100)
    }

    /// The value in points. A win in N plies counts 10,000 - N, and a loss the negative of that.
    pub fn to_f64(self) -> f64 {
        match self.plies() {
            Some(plies) => f64::from(self.0.signum()) * (10_000.0 - f64::from(plies)),
            None => f64::from(self.0) / 100.0,
        }
    }

    /// The value `steps` hundredths up, for the edge of a window.
    #[inline]
    pub(crate) const fn offset(self, steps: i32) -> Value {
        Value(self.0 + steps)
    }

    /// The same win or loss, seen from `plies` plies earlier; a negative number looks from later.
    #[inline]
    pub(crate) const fn delayed(self, plies: i32) -> Value {
        if self.0 > POINTS_END {
            Value(self.0 - plies)
        } else if self.0 < -POINTS_END {
            Value(self.0 + plies)
        } else {
            self
        }
    }
}

impl Neg for Value {
    type Output = Value;

    #[inline]
    fn neg(self) -> Value {
        Value(-self.0)
    }
}

/// `win in 5`, `loss in 2`, `+3` or `-0.25`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.plies() {
            Some(plies) if self.0 > 0 => format!("win in {plies}"),
            Some(plies) => format!("loss in {plies}"),
            None if self.0 == 0 => "0".to_owned(),
            None if self.0 % 100 == 0 => format!("{:+}", self.0 / 100),
            None => format!("{:+.2}", self.to_f64()),
        })
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
