//! The result of a match as a table, JSON or CSV.

use anyhow::Result;
use nply::printable;
use nply_session::matches::{Hypothesis, Results, Sprt, Standings, Tally};
use nply_session::time_control::TimeControl;
use nply_session::words::{self, counted};

use crate::output::{FormatArg, TextTable};

pub(super) struct Scorecard<'a> {
    pub(super) names: [&'a str; 2],
    pub(super) tally: &'a Tally,
    pub(super) seed: u64,
    pub(super) opening_plies: u32,
    pub(super) clock: Option<TimeControl>,
    pub(super) sprt: Option<Sprt>,
    pub(super) longest_game: usize,
}

impl Scorecard<'_> {
    pub(super) fn print(&self, sides: [&str; 2], format: FormatArg) -> Result<()> {
        format.print(
            &Standings::new(self.names, self.tally, self.opening_plies, self.seed, self.clock, self.sprt),
            || match self.tally.games() {
                0 => "No game was finished.".to_owned(),
                _ => [self.heading(), self.results(sides), self.strength(), self.times()].join("\n\n"),
            },
        )
    }

    fn heading(&self) -> String {
        let [player, opponent] = self.names.map(printable);
        let games = counted(self.tally.games(), "game");
        let openings = match self.opening_plies {
            0 => String::new(),
            plies => format!(" from openings of {}", counted(plies, "ply")),
        };
        let clock = self.clock.map(|clock| format!(", clock {clock}")).unwrap_or_default();
        format!("{player} against {opponent}: {games}{openings}{clock}, seed {}", self.seed)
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
        let mut lines: Vec<String> = tally.elo().map(|elo| elo.to_string()).into_iter().collect();
        lines.extend(self.sprt.map(|sprt| sprt_text(sprt, tally)));
        if let (Some(mean), Some(median)) = (tally.mean_margin(), tally.median_margin()) {
            lines.push(format!("Mean margin {mean:+.2}, median {median:+}"));
        }
        if tally.resignations > 0 {
            lines.push(format!("Ended by resignation: {}", words::count(tally.resignations)));
        }
        for (what, counts) in [("Lost on time", tally.losses_on_time.map(u64::from)), ("Late moves", tally.late_moves)]
        {
            let players = self.names.iter().zip(counts).filter(|&(_, count)| count > 0);
            lines
                .extend(players.map(|(name, count)| format!("{what} by {}: {}", printable(name), words::count(count))));
        }
        if tally.too_long > 0 {
            lines.push(format!(
                "Drawn for lasting {} plies: {}",
                words::count(self.longest_game as u64),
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
pub fn progress(tally: &Tally, games: u32, sprt: Option<Sprt>) -> String {
    let total @ Results { wins, draws, losses } = tally.total();
    let elo = tally.elo().map(|elo| format!("  {elo}")).unwrap_or_default();
    let end = sprt.map_or(format!(" of {games}"), |sprt| format!("  LLR {:+.2}", sprt.llr(tally)));
    format!("game {}{end}  {wins} won, {draws} drawn, {losses} lost{elo}", total.games() + 1)
}

fn sprt_text(sprt: Sprt, tally: &Tally) -> String {
    let ([low, high], [_, needed]) = (sprt.bounds(), Sprt::llr_bounds());
    let finding = match sprt.accepted(tally) {
        Some(Hypothesis::H1) => format!("H1 accepted: the difference is above {low:+} Elo"),
        Some(Hypothesis::H0) => format!("H0 accepted: the difference is below {high:+} Elo"),
        None => "undecided".to_owned(),
    };
    format!("SPRT [{low}, {high}] {finding} (LLR {:+.2}, bounds -{needed:.2} and +{needed:.2})", sprt.llr(tally))
}
