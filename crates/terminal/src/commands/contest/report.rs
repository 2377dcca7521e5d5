//! The result of a match as a table, JSON or CSV.

use anyhow::Result;
use nply::{Notation, Side, printable};
use serde_json::{Value as Json, json};

use super::elo::{Elo, Results};
use super::referee::MAX_WANDERING_PLIES;
use super::tally::Tally;
use crate::output::{self, Csv, Format, Table, counted};

pub(super) struct Report<'a> {
    pub(super) names: [&'a str; 2],
    pub(super) tally: &'a Tally,
    pub(super) seed: u64,
    pub(super) opening_plies: u32,
}

impl Report<'_> {
    pub(super) fn print<G: Notation>(&self, format: Format) -> Result<()> {
        match format {
            Format::Json => output::json(&self.json()),
            Format::Csv => Csv::new().rows([self.json()]),
            Format::Table if self.tally.games() == 0 => output::line("No game was finished."),
            Format::Table => {
                let results = self.results(Side::BOTH.map(G::side_name));
                output::line(&[self.heading(), results, self.strength(), self.times()].join("\n\n"))
            }
        }
    }

    fn json(&self) -> Json {
        let (tally, total) = (self.tally, self.tally.total());
        let elo = |part: fn(Elo) -> f64| total.elo().map(part).filter(|elo| elo.is_finite());
        json!({
            "player": self.names[0],
            "opponent": self.names[1],
            "games": total.games(),
            "wins": total.wins,
            "draws": total.draws,
            "losses": total.losses,
            "wins_as_first": tally.by_side[Side::First.index()].wins,
            "wins_as_second": tally.by_side[Side::Second.index()].wins,
            "mean_margin": tally.mean_margin(),
            "median_margin": tally.median_margin(),
            "median_winning_margin": tally.median_winning_margin(),
            "elo": elo(|elo| elo.estimate),
            "elo_low": elo(|elo| elo.low),
            "elo_high": elo(|elo| elo.high),
            "seconds": tally.time.map(|time| time.as_secs_f64()),
            "distinct_games": tally.distinct_games(),
            "resignations": tally.resignations,
            "opening_plies": self.opening_plies,
            "seed": self.seed,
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
        let mut table = Table::new(["<", "wins", "draws", "losses", "score"]);
        let labels = sides.map(|side| format!("as {side}")).into_iter().chain(["total".to_owned()]);
        for (label, results) in labels.zip(self.tally.by_side.into_iter().chain([self.tally.total()])) {
            let [wins, draws, losses] = [results.wins, results.draws, results.losses].map(output::count);
            let score = results.score().map_or("-".to_owned(), |score| format!("{:.1}%", 100.0 * score));
            table.row([label, wins, draws, losses, score]);
        }
        table.render()
    }

    fn strength(&self) -> String {
        let tally = self.tally;
        let mut lines: Vec<String> = tally.total().elo().map(elo_text).into_iter().collect();
        if let (Some(mean), Some(median)) = (tally.mean_margin(), tally.median_margin()) {
            lines.push(format!("Mean margin {mean:+.2}, median {median:+}"));
        }
        if tally.resignations > 0 {
            lines.push(format!("Ended by resignation: {}", output::count(tally.resignations)));
        }
        if tally.too_long > 0 {
            lines.push(format!(
                "Drawn for lasting {} plies: {}",
                output::count(MAX_WANDERING_PLIES as u64),
                tally.too_long
            ));
        }
        if tally.distinct_games() < tally.games() - tally.games() / 10 {
            let distinct = output::count(tally.distinct_games());
            lines.push(format!("Distinct games: only {distinct}. More --opening-plies would vary them."));
        }
        lines.join("\n")
    }

    fn times(&self) -> String {
        let mut table = Table::new(["<player", "thinking", "a move"]);
        for ((name, time), moves) in self.names.iter().zip(self.tally.time).zip(self.tally.moves) {
            let milliseconds = 1000.0 * time.as_secs_f64() / moves.max(1) as f64;
            table.row([(*name).to_owned(), output::time(time), format!("{milliseconds:.3} ms")]);
        }
        table.render()
    }
}

/// The line that shows while the next game is played.
pub(super) fn progress(tally: &Tally, games: u32) -> String {
    let total @ Results { wins, draws, losses } = tally.total();
    let elo = total.elo().map(|elo| format!("  {}", elo_text(elo))).unwrap_or_default();
    format!("game {} of {games}  {wins} won, {draws} drawn, {losses} lost{elo}", total.games() + 1)
}

fn elo_text(Elo { estimate, low, high }: Elo) -> String {
    match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("Elo {estimate:+.0}, 95% interval {low:+.0} to {high:+.0}"),
        (true, false) => format!("Elo unbounded, 95% interval {low:+.0} and above"),
        (false, _) => format!("Elo unbounded, 95% interval {high:+.0} and below"),
    }
}
