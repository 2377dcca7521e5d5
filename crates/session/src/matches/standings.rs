//! The result of a match as data for programs. The keys are a promise.

use nply::Side;
use serde::Serialize;

use super::elo::Elo;
use super::sprt::{Hypothesis, Sprt};
use super::tally::Tally;
use crate::time_control::TimeControl;

#[derive(Clone, Debug, Serialize)]
pub struct Standings<'a> {
    player: &'a str,
    opponent: &'a str,
    games: u32,
    wins: u32,
    draws: u32,
    losses: u32,
    wins_as_first: u32,
    wins_as_second: u32,
    mean_margin: Option<f64>,
    median_margin: Option<f64>,
    median_winning_margin: Option<f64>,
    elo: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
    seconds: [f64; 2],
    distinct_games: u32,
    resignations: u32,
    opening_plies: u32,
    seed: u64,
    pairs: [u32; 5],
    clock: Option<String>,
    losses_on_time: [u32; 2],
    late_moves: [u64; 2],
    sprt: Option<&'static str>,
    sprt_bounds: Option<[f64; 2]>,
    llr: Option<f64>,
    llr_bounds: Option<[f64; 2]>,
}

impl<'a> Standings<'a> {
    pub fn new(
        [player, opponent]: [&'a str; 2],
        tally: &Tally,
        opening_plies: u32,
        seed: u64,
        clock: Option<TimeControl>,
        sprt: Option<Sprt>,
    ) -> Standings<'a> {
        let (total, elo) = (tally.total(), tally.elo());
        let elo = |part: fn(Elo) -> f64| elo.map(part).filter(|elo| elo.is_finite());
        Standings {
            player,
            opponent,
            games: total.games(),
            wins: total.wins,
            draws: total.draws,
            losses: total.losses,
            wins_as_first: tally.by_side[Side::First.index()].wins,
            wins_as_second: tally.by_side[Side::Second.index()].wins,
            mean_margin: tally.mean_margin(),
            median_margin: tally.median_margin(),
            median_winning_margin: tally.median_winning_margin(),
            elo: elo(|elo| elo.estimate),
            elo_low: elo(|elo| elo.low),
            elo_high: elo(|elo| elo.high),
            seconds: tally.time.map(|time| time.as_secs_f64()),
            distinct_games: tally.distinct_games(),
            resignations: tally.resignations,
            opening_plies,
            seed,
            pairs: tally.pairs(),
            clock: clock.map(|clock| clock.to_string()),
            losses_on_time: tally.losses_on_time,
            late_moves: tally.late_moves,
            sprt: sprt.map(|sprt| sprt.accepted(tally).map_or("undecided", Hypothesis::name)),
            sprt_bounds: sprt.map(Sprt::bounds),
            llr: sprt.map(|sprt| sprt.llr(tally)),
            llr_bounds: sprt.map(|_| Sprt::llr_bounds()),
        }
    }
}
