//! Going through a game: each move's loss, the better move and the turning point.

pub mod annotations;
mod assess;
mod assessment;
mod rows;

pub use assess::{Effort, assess, assess_last};
pub use assessment::{Assessment, Judgement, Standing};
pub use rows::{ReviewedGame, ReviewedMove};
