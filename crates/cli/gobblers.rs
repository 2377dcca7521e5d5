//! Gobblet Gobblers, with its scripted opponent.

use nply_gobblers::{Gobblers, Scripted};
use nply_terminal::{App, Suite};

pub(crate) fn add_to(suite: Suite) -> Suite {
    let app = App::new(Gobblers::new()).about("Gobblet Gobblers: three in a row, with pieces that cover and move");
    suite.game(app.drawn().player("rules", |options, seed| match options {
        "" => Ok(Box::new(Scripted::new().seed(seed))),
        _ => Err("it takes no options".into()),
    }))
}
