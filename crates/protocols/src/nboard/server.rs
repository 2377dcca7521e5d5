//! Answering an NBoard GUI.

use nply::{Clock, Error, Query, Score, Selectivity, Side, Square, Value};
use nply_session::erased::{AnyAnalysis, AnyGame, AnyHistory, Move};

use super::record_times::{charge, clocks_of};
use super::vocabulary::{MAX_DEPTH, move_part, move_text, split_word};
use crate::service::Service;

/// The depth until the GUI sets one.
const DEFAULT_DEPTH: u32 = 10;

/// Obeys commands until `quit` or the end of the input.
pub(crate) fn serve(game: &dyn AnyGame, service: &mut Service<'_>) -> Result<(), Error> {
    service.stop_on("ping");
    let mut server =
        Server { game, service, history: game.start(), clocks: [None; 2], depth: DEFAULT_DEPTH, side: None };
    while let Some(line) = server.service.receive(&server.history, server.side) {
        match split_word(&line) {
            ("quit", _) => break,
            ("set", setting) => server.set(setting),
            ("move", item) => server.play(item),
            ("go", _) => server.go()?,
            ("hint", count) => server.hint(count.parse().unwrap_or(1))?,
            ("analyze", _) => server.analyze()?,
            ("ping", number) => server.service.send(format!("pong {number}").trim_end()),
            ("learn", _) => server.service.send("learned"),
            // Version 1 sent moves bare.
            (item, "") if is_move(move_part(item)) => server.play(item),
            _ => {}
        }
    }
    Ok(())
}

struct Server<'a, 'b> {
    game: &'a dyn AnyGame,
    service: &'a mut Service<'b>,
    history: AnyHistory,
    clocks: [Option<Clock>; 2],
    depth: u32,
    /// The side that it last moved for.
    side: Option<Side>,
}

impl Server<'_, '_> {
    fn set(&mut self, setting: &str) {
        match split_word(setting) {
            ("depth", depth) => match depth.parse::<i64>() {
                Ok(depth) => {
                    self.depth = depth.clamp(1, MAX_DEPTH.into()) as u32;
                    self.service.send(&format!("set myname nply{}", self.depth));
                }
                Err(_) => self.service.send("status error: the depth is not a whole number"),
            },
            ("game", record) => match self.game.ggf().map(|ggf| ggf.read(record)) {
                None => {}
                Some(Ok(history)) => (self.history, self.clocks) = (history, clocks_of(record)),
                Some(Err(reason)) => self.service.send(&format!("status error: the game was not set: {reason}")),
            },
            _ => {}
        }
    }

    fn play(&mut self, item: &str) {
        let text = move_part(item);
        let text = if is_pass(text) { "pass" } else { text };
        let mut history = self.history.clone();
        // A forced pass may have been left out.
        let played = history.play_text(text).or_else(|reason| {
            let pass = history.forced_pass().ok_or_else(|| reason.clone())?;
            history.play(&pass).map_err(|_| reason)?;
            history.play_text(text)
        });
        match played {
            Ok(()) => {
                charge(&mut self.clocks[(!history.turn()).index()], item);
                self.history = history;
            }
            Err(reason) => self.service.send(&format!("status error: the move was not played: {reason}")),
        }
    }

    /// Says which move it would play. The GUI then sends the move that is played.
    fn go(&mut self) -> Result<(), Error> {
        let position = self.history.clone();
        self.side = Some(position.turn());
        let query = self.query(&position, self.clocks[position.turn().index()]).move_only(true);
        let analysis = self.search(&position, query, 1)?;
        let (mv, seconds) = (analysis.best().map_or("PA".to_owned(), move_text), analysis.elapsed.as_secs_f64());
        self.service.send(&format!("=== {mv}/{}/{seconds:.3}", discs(analysis.score.value())));
        Ok(())
    }

    fn hint(&mut self, count: usize) -> Result<(), Error> {
        let position = self.history.clone();
        self.service.send("status Analysing");
        let query = self.query(&position, None);
        self.search(&position, if count > 1 { query.lines(count) } else { query }, count.max(1))?;
        self.service.send("status");
        Ok(())
    }

    /// Scores every position for Black, as the GUI plots it, from the last, whose results help with the earlier ones.
    fn analyze(&mut self) -> Result<(), Error> {
        for plies in (0..=self.history.plies()).rev() {
            let position = &self.history.until(plies);
            let analysis = self.service.search(position, self.query(position, None), |_| Vec::new())?;
            if self.service.is_stopped() {
                break;
            }
            let value = if position.turn() == Side::First { analysis.score.value() } else { -analysis.score.value() };
            self.service.send(&format!("analysis {plies} {}", discs(value)));
        }
        Ok(())
    }

    /// Near the end the depth is lifted, and the search goes on to a proof.
    fn query(&self, position: &AnyHistory, clock: Option<Clock>) -> Query {
        let is_endgame = position.plies_left().is_some_and(|left| left <= (2 * self.depth).min(self.depth + 10));
        self.service
            .query(position, Some(if is_endgame { u32::MAX } else { self.depth }), clock)
            .selectivity(Selectivity::Selective)
    }

    /// Searches, and shows the best `count` moves at each depth.
    fn search(&mut self, position: &AnyHistory, query: Query, count: usize) -> Result<AnyAnalysis, Error> {
        let mut shown = Vec::new();
        let analysis = self.service.search(position, query, |analysis| {
            shown = search_lines(analysis, count);
            shown.clone()
        })?;
        let last = search_lines(&analysis, count);
        if last != shown {
            last.iter().for_each(|line| self.service.send(line));
        }
        self.service.send(&format!("nodestats {} {:.3}", analysis.nodes, analysis.elapsed.as_secs_f64()));
        Ok(analysis)
    }
}

fn search_lines(analysis: &AnyAnalysis, count: usize) -> Vec<String> {
    let line = |variation: &[Move], score: Score| {
        let variation: String = variation.iter().map(move_text).collect();
        let depth = match score.verdict() {
            Some(_) if score.is_proven() => "100%".to_owned(),
            Some(_) => "100%W".to_owned(),
            None => analysis.depth.to_string(),
        };
        format!("search {variation} {} 0 {depth}", discs(score.value()))
    };
    match analysis.moves.as_slice() {
        [] if analysis.line.is_empty() => Vec::new(),
        [] => vec![line(&analysis.line, analysis.score)],
        moves => moves.iter().take(count).map(|scored| line(&scored.line, scored.score)).collect(),
    }
}

fn discs(value: Value) -> String {
    format!("{:.2}", value.to_f64())
}

fn is_pass(text: &str) -> bool {
    text == "--" || (!text.is_empty() && "pass".starts_with(&text.to_ascii_lowercase()))
}

fn is_move(text: &str) -> bool {
    text.eq_ignore_ascii_case("pa") || Square::<8>::parse(text).is_ok()
}
