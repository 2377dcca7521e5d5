//! The record formats that only Othello has.

use nply_othello::Othello;
use nply_terminal::App;

pub(crate) fn add_to(app: App<Othello>) -> App<Othello> {
    app
}
