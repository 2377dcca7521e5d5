//! Going through a game: each move's loss, the better move and the turning point.

pub mod annotations;
mod assess;
mod assessment;
mod graph;
mod luck;
mod rows;

pub use assess::{Effort, assess, assess_last};
pub use assessment::{Assessment, Judgement, Standing};
pub use graph::{graph_heights, graph_scale};
pub use rows::{ReviewedGame, ReviewedMove};
