//! Answering an NBoard GUI.

use std::time::Duration;

use nply::{Analysis, Error, Game, History, Query, Score};
use nply_othello::formats::parse_ggf;
use nply_othello::{Move, Othello, Square};
use nply_terminal::Session;

use super::clock::Clocks;
use super::{MAX_DEPTH, move_part, move_text, split_word};

/// The depth until the GUI sets one.
const DEFAULT_DEPTH: u32 = 10;
/// Stands in for a clock, since only a timed search may skip unlikely lines.
const NO_HURRY: Duration = Duration::from_secs(24 * 60 * 60);

/// Obeys commands until `quit` or the end of the input.
pub(super) fn serve(session: &mut Session<'_, Othello>) -> Result<(), Error> {
    session.stop_on("ping");
    let history = History::new(Othello::new());
    let mut server = Server { session, history, clocks: Clocks::default(), depth: DEFAULT_DEPTH };
    while let Some(line) = server.session.receive() {
        match split_word(&line) {
            ("quit", _) => break,
            ("set", setting) => server.set(setting),
            ("move", item) => server.play(item),
            ("go", _) => server.go()?,
            ("hint", count) => server.hint(count.parse().unwrap_or(1))?,
            ("analyze", _) => server.analyze()?,
            ("ping", number) => server.session.send(format!("pong {number}").trim_end()),
            ("learn", _) => server.session.send("learned"),
            // Version 1 sent moves bare.
            (item, "") if is_move(move_part(item)) => server.play(item),
            _ => {}
        }
    }
    Ok(())
}

struct Server<'a, 'b> {
    session: &'a mut Session<'b, Othello>,
    history: History<Othello>,
    clocks: Clocks,
    depth: u32,
}

impl Server<'_, '_> {
    fn set(&mut self, setting: &str) {
        match split_word(setting) {
            ("depth", depth) => match depth.parse::<i64>() {
                Ok(depth) => {
                    self.depth = depth.clamp(1, MAX_DEPTH.into()) as u32;
                    self.session.send(&format!("set myname nply{}", self.depth));
                }
                Err(_) => self.session.send("status error: the depth is not a whole number"),
            },
            ("game", record) => match parse_ggf(record) {
                Ok(history) => (self.history, self.clocks) = (history, Clocks::of_record(record)),
                Err(reason) => self.session.send(&format!("status error: the game was not set: {reason}")),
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
            history.play(Move::Pass).map_err(|_| reason)?;
            history.play_text(text)
        });
        match played {
            Ok(_) => {
                self.clocks.charge(!history.position().turn(), item);
                self.history = history;
            }
            Err(reason) => self.session.send(&format!("status error: the move was not played: {reason}")),
        }
    }

    /// Says which move it would play. The GUI then sends the move that is played.
    fn go(&mut self) -> Result<(), Error> {
        let position = *self.history.position();
        let time = self.clocks.left(position.turn()).map(|left| Session::time_for_move(&position, left, None));
        let analysis = self.search(&position, self.query(&position, time), 1)?;
        let (mv, seconds) = (move_text(analysis.best().unwrap_or(Move::Pass)), analysis.elapsed.as_secs_f64());
        self.session.send(&format!("=== {mv}/{}/{seconds:.3}", discs(analysis.score)));
        Ok(())
    }

    fn hint(&mut self, count: usize) -> Result<(), Error> {
        let position = *self.history.position();
        self.session.send("status Analysing");
        self.search(&position, self.query(&position, None).all_moves(count > 1), count.max(1))?;
        self.session.send("status");
        Ok(())
    }

    /// Scores every position for its side to move, from the last, whose results help with the earlier ones.
    fn analyze(&mut self) -> Result<(), Error> {
        for (plies, position) in self.history.positions().iter().enumerate().rev() {
            let analysis = self.session.search(position, self.query(position, None), |_| Vec::new())?;
            if self.session.is_stopped() {
                break;
            }
            self.session.send(&format!("analysis {plies} {}", discs(analysis.score)));
        }
        Ok(())
    }

    /// Near the end the depth is lifted, and the search goes on to a proof.
    fn query(&self, position: &Othello, time: Option<Duration>) -> Query {
        let is_endgame = position.empties() <= (2 * self.depth).min(self.depth + 10);
        self.session.query((!is_endgame).then_some(self.depth), time.or(Some(NO_HURRY)))
    }

    /// Searches, and shows the best `count` moves at each depth.
    fn search(&mut self, position: &Othello, query: Query, count: usize) -> Result<Analysis<Othello>, Error> {
        let mut shown = Vec::new();
        let analysis = self.session.search(position, query, |analysis| {
            shown = search_lines(analysis, count);
            shown.clone()
        })?;
        let last = search_lines(&analysis, count);
        if last != shown {
            last.iter().for_each(|line| self.session.send(line));
        }
        self.session.send(&format!("nodestats {} {:.3}", analysis.nodes, analysis.elapsed.as_secs_f64()));
        Ok(analysis)
    }
}

fn search_lines(analysis: &Analysis<Othello>, count: usize) -> Vec<String> {
    let line = |variation: &[Move], score: Score| {
        let variation: String = variation.iter().copied().map(move_text).collect();
        let depth = match score.verdict() {
            Some(_) if score.is_proven() => "100%".to_owned(),
            Some(_) => "100%W".to_owned(),
            None => analysis.depth.to_string(),
        };
        format!("search {variation} {} 0 {depth}", discs(score))
    };
    match analysis.moves.as_slice() {
        [] if analysis.line.is_empty() => Vec::new(),
        [] => vec![line(&analysis.line, analysis.score)],
        moves => moves.iter().take(count).map(|scored| line(&scored.line, scored.score)).collect(),
    }
}

fn discs(score: Score) -> String {
    format!("{:.2}", score.value().to_f64())
}

fn is_pass(text: &str) -> bool {
    text == "--" || (!text.is_empty() && "pass".starts_with(&text.to_ascii_lowercase()))
}

fn is_move(text: &str) -> bool {
    text.eq_ignore_ascii_case("pa") || Square::parse(text).is_ok()
}
