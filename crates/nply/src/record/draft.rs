//! The text of one game, gathered line by line and then replayed.

use super::Record;
use super::annotations::play_main_line;
use super::moves::{Moves, last_word};
use super::result::{self, Stated};
use super::tags::Tags;
use crate::{History, Notation, TextError};

pub(super) struct Draft<G> {
    pub(super) tags: Option<Tags>,
    /// Where the moves begin, unless a tag says otherwise.
    pub(super) start: Result<G, TextError>,
    pub(super) moves: String,
    /// How many lines of moves there are.
    pub(super) lines: usize,
    /// Where the moves have led in a game without tags, as long as they are legal.
    pub(super) reached: Option<G>,
}

impl<G: Notation> Draft<G> {
    pub(super) fn new(start: Result<G, TextError>) -> Draft<G> {
        Draft { tags: None, reached: start.clone().ok(), start, moves: String::new(), lines: 0 }
    }

    pub(super) fn tagged(start: G, tags: Tags) -> Draft<G> {
        Draft { tags: Some(tags), reached: None, ..Draft::new(Ok(start)) }
    }

    pub(super) fn add(&mut self, moves: &Moves) {
        if !moves.text.is_empty() {
            self.reached = self.reached.take().and_then(|position| moves.played_from(&position));
            self.moves.extend([&moves.text, " "]);
            self.lines += 1;
        }
    }

    /// Whether the tags have been followed by moves and their closing result.
    pub(super) fn is_closed(&self) -> bool {
        let stated = self.tags.as_ref().and_then(|tags| tags.get("result"));
        stated.is_some_and(|stated| stated == last_word(&self.moves).1)
    }

    pub(super) fn replay(self) -> Result<Record<G>, TextError> {
        let is_closed = self.is_closed();
        let tags = self.tags.unwrap_or_default();
        tags.ensure_supported::<G>()?;
        let mut history = History::new(tags.position()?.map_or(self.start, Ok)?);
        let (before, last) = last_word(&self.moves);
        // Where moves are digits, a word that looks like a result may be moves.
        let ends_in_result = is_closed && Stated::parse(last).is_some();
        let closing = match play_main_line(&mut history, if ends_in_result { before } else { &self.moves }) {
            Ok(()) => ends_in_result.then_some(last),
            Err(_) if !ends_in_result && Stated::parse(last).is_some() => {
                play_main_line(&mut history, before).map(|()| Some(last))?
            }
            Err(error) => return Err(error),
        };
        let outcome = history.outcome();
        let mismatch = tags.get("result").or(closing).and_then(|stated| result::mismatch(stated, outcome));
        let is_cut_off = tags.is_ours() && closing.is_none() && outcome.is_none();
        let cut_off = is_cut_off.then(|| "no result closes the moves, so the file may have been cut off".to_owned());
        Ok(Record { warning: mismatch.or(cut_off), ..Record::new(history, tags.players::<G>()) })
    }
}
