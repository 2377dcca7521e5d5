//! The moves and positions of a game that is written in Python, as text.

use std::collections::HashSet;

use nply::TextError;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::State;
use super::node::{Node, remembered};
use crate::errors::{refusal, shown, wrong_type};
use crate::values::package;

impl State {
    pub(super) fn move_texts(&self) -> &[String] {
        let read = |text: Bound<'_, PyAny>| Ok(text.str()?.to_string_lossy().into_owned());
        remembered::<Box<_>>(&self.moves().texts, || words(self.for_each_move("move_text", read)))
    }

    pub(crate) fn move_with_text(&self, py: Python<'_>, text: &str) -> PyResult<Py<PyAny>> {
        let place = self.move_texts().iter().position(|own| own == text);
        self.moves()
            .object(py, place.ok_or_else(|| refusal("`move_text` differs from call to call"))?)
            .map(Bound::unbind)
    }

    /// That of the legal move that is `mv`, or else equals it.
    pub(crate) fn text_of_move(&self, mv: &Bound<'_, PyAny>) -> PyResult<&str> {
        let (moves, texts, mut equal) = (self.moves(), self.move_texts(), None);
        for (place, text) in texts.iter().enumerate() {
            let legal = moves.object(mv.py(), place)?;
            if legal.is(mv) {
                return Ok(text);
            } else if equal.is_none() && legal.eq(mv)? {
                equal = Some(text.as_str());
            }
        }
        equal.ok_or_else(|| refusal(format!("move {}: not legal in {}", shown(mv), shown(self.object(mv.py())))))
    }

    pub(super) fn text(&self) -> String {
        let text = self.ask(|_, object| Ok(object.str()?.to_string_lossy().into_owned()));
        nply::printable(&Vec::from_iter(text.lines()).join("/"))
    }

    /// The position with this text. A game with no `parse` knows only that of this one.
    pub(super) fn parse(self, text: &str) -> Result<State, TextError> {
        if !self.rules.description.reads_positions {
            let reason = format!("{} reads no position but its start, since it has no `parse`", self.rules.name);
            return if text.trim() == self.text().trim() { Ok(self) } else { Err(TextError::new(reason)) };
        }
        self.ask(|py, object| match object.call_method1("parse", (text,)) {
            Ok(read) if read.is_instance(package(py)?.game.bind(py))? => Ok(Ok(self.at(Node::new(read).into()))),
            Ok(read) => Err(wrong_type("`parse`", "a position", &read)),
            Err(error) if error.is_instance_of::<PyValueError>(py) => {
                Ok(Err(TextError::new(error.value(py).to_string())))
            }
            Err(error) => Err(error),
        })
    }
}

/// Each of these `texts` as one word that a saved game can hold, and no two alike.
fn words(texts: Vec<String>) -> Box<[String]> {
    let is_gap = |it: char| it.is_whitespace() || nply::is_unprintable(it) || "()[]{},;'\"`#%".contains(it);
    let mut taken = HashSet::new();
    let word = |(place, text): (usize, &String)| {
        let plain = nply::plain_text(text);
        let mut word = Vec::from_iter(plain.split(is_gap).filter(|part| !part.is_empty())).join("_");
        while word.is_empty() || !taken.insert(word.clone()) {
            word += &format!("_{}", place + 1);
        }
        word
    };
    texts.iter().enumerate().map(word).collect()
}
