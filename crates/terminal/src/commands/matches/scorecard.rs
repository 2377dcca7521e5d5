//! The result of a match as a table, JSON or CSV.

use anyhow::Result;
use nply::printable;
use nply_session::matches::{Elo, MAX_WANDERING_PLIES, Results, Standings, Tally};
use nply_session::words::{self, counted};

use crate::output::{FormatArg, TextTable};

pub(super) struct Scorecard<'a> {
    pub(super) names: [&'a str; 2],
    pub(super) tally: &'a Tally,
    pub(super) seed: u64,
    pub(super) opening_plies: u32,
}

impl Scorecard<'_> {
    pub(super) fn print(&self, sides: [&str; 2], format: FormatArg) -> Result<()> {
        format.print(&Standings::new(self.names, self.tally, self.opening_plies, self.seed), || {
            match self.tally.games() {
                0 => "No game was finished.".to_owned(),
                _ => [self.heading(), self.results(sides), self.strength(), self.times()].join("\n\n"),
            }
        })
    }

    fn heading(&self) -> String {
        let [player, opponent] = self.names.map(printable);
        let games = counted(self.tally.games(), "game");
        let openings = match self.opening_plies {
            0 => String::new(),
            plies => format!(" from openings of {}", counted(plies, "ply")),
        };
        format!("{player} against {opponent}: {games}{openings}, seed {}", self.seed)
    }

    fn results(&self, sides: [&str; 2]) -> String {
        let mut table = TextTable::new(["<", "wins", "draws", "losses", "score"]);
        let labels = sides.map(|side| format!("as {side}")).into_iter().chain(["total".to_owned()]);
        for (label, results) in labels.zip(self.tally.by_side.into_iter().chain([self.tally.total()])) {
            let [wins, draws, losses] = [results.wins, results.draws, results.losses].map(words::count);
            let score = results.score().map_or("-".to_owned(), |score| format!("{:.1}%", 100.0 * score));
            table.row([label, wins, draws, losses, score]);
        }
        table.render()
    }

    fn strength(&self) -> String {
        let tally = self.tally;
        let mut lines: Vec<String> = tally.elo().map(elo_text).into_iter().collect();
        if let (Some(mean), Some(median)) = (tally.mean_margin(), tally.median_margin()) {
            lines.push(format!("Mean margin {mean:+.2}, median {median:+}"));
        }
        if tally.resignations > 0 {
            lines.push(format!("Ended by resignation: {}", words::count(tally.resignations)));
        }
        if tally.too_long > 0 {
            lines.push(format!(
                "Drawn for lasting {} plies: {}",
                words::count(MAX_WANDERING_PLIES as u64),
                tally.too_long
            ));
        }
        if tally.distinct_games() < tally.games() - tally.games() / 10 {
            let distinct = words::count(tally.distinct_games());
            lines.push(format!("Distinct games: only {distinct}. More --opening-plies would vary them."));
        }
        lines.join("\n")
    }

    fn times(&self) -> String {
        let mut table = TextTable::new(["<player", "thinking", "a move"]);
        for ((name, time), moves) in self.names.iter().zip(self.tally.time).zip(self.tally.moves) {
            let milliseconds = 1000.0 * time.as_secs_f64() / moves.max(1) as f64;
            table.row([(*name).to_owned(), words::time(time), format!("{milliseconds:.3} ms")]);
        }
        table.render()
    }
}

/// The line that shows while the next game is played.
pub(super) fn progress(tally: &Tally, games: u32) -> String {
    let total @ Results { wins, draws, losses } = tally.total();
    let elo = tally.elo().map(|elo| format!("  {}", elo_text(elo))).unwrap_or_default();
    format!("game {} of {games}  {wins} won, {draws} drawn, {losses} lost{elo}", total.games() + 1)
}

fn elo_text(Elo { estimate, low, high }: Elo) -> String {
    match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("Elo {estimate:+.0}, 95% interval {low:+.0} to {high:+.0}"),
        (true, false) => format!("Elo unbounded, 95% interval {low:+.0} and above"),
        (false, _) => format!("Elo unbounded, 95% interval {high:+.0} and below"),
    }
}
