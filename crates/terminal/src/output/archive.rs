//! What an archive knows about a position, as text for people.

use nply_session::archive::{Exploration, Listed, Tally};
use nply_session::erased::AnyHistory;
use nply_session::words::{count, counted};

use super::columns::TextTable;

/// How many games have the position, and a row for each move that was played.
pub(crate) fn moves(history: &AnyHistory, exploration: &Exploration) -> String {
    let opening = exploration.opening.map(|name| format!("Opening: {name}\n")).unwrap_or_default();
    let verb = if exploration.games == 1 { "has" } else { "have" };
    let headline = format!("{opening}{} {verb} this position.", counted(exploration.games, "game"));
    if exploration.moves.is_empty() {
        return headline;
    }
    let [first, second] = history.sides().map(|side| format!("{side} wins"));
    let mut table =
        TextTable::new(["<move", "games", &first, "draws", &second, &format!("score for {}", history.mover())]);
    for played in &exploration.moves {
        let Tally { games, first_wins, draws, second_wins, .. } = played.tally;
        let counts = [games, first_wins, draws, second_wins].map(|number| count(number as u64));
        table.row([played.mv.clone()].into_iter().chain(counts).chain([played.tally.score(history.turn())]));
    }
    format!("{headline}\n\n{}", table.render())
}

/// A row for each game, under a heading. `place` gives the first columns, which have the `headings`.
pub(crate) fn games(
    history: &AnyHistory,
    games: &[(&Listed, usize)],
    headings: &[&str],
    place: &dyn Fn(usize, &Listed) -> Vec<String>,
) -> String {
    let [first, second] = history.sides().map(|side| format!("<{side}"));
    let mut table = TextTable::new(headings.iter().copied().chain([&first, &second, "<result", "<date", "<event"]));
    for (index, (game, _)) in games.iter().enumerate() {
        let [first, second, date, event] =
            [&game.first, &game.second, &game.date, &game.event].map(|name| name.clone().unwrap_or_default());
        table.row(place(index, game).into_iter().chain([first, second, game.result_text(), date, event]));
    }
    table.render()
}
