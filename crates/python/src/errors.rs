//! Rust's errors as Python's exceptions.

use std::fmt::Display;
use std::io;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

/// What the library and the program call things, and what Python does.
const TERMS: [(&str, &str); 5] = [
    ("`Game::REPEATS`", "`repeats = True`"),
    ("REPEATS", "`repeats`"),
    ("HAS_CHANCE", "`is_chance`"),
    ("--opening-plies", "`opening_plies`"),
    ("`play` seats a human", "a human is a function that asks for a move"),
];

pub(crate) fn in_python_terms(text: impl Display) -> String {
    TERMS.iter().fold(text.to_string(), |text, (rust, python)| text.replace(rust, python))
}

pub(crate) fn refusal(reason: impl Display) -> PyErr {
    PyValueError::new_err(in_python_terms(reason))
}

/// An `OSError` if the system refused, and otherwise a `ValueError`.
pub(crate) fn exception(error: impl Into<anyhow::Error>) -> PyErr {
    let error = error.into();
    let message = format!("{error:#}");
    match error.chain().find_map(|cause| cause.downcast_ref::<io::Error>()) {
        Some(cause) => io::Error::new(cause.kind(), message).into(),
        None => refusal(message),
    }
}

/// A short text for any value, even one whose `repr` fails.
pub(crate) fn shown(value: &Bound<'_, PyAny>) -> String {
    let text = value.repr().map_or("an object".to_owned(), |text| text.to_string_lossy().into_owned());
    format!("{:.80}", nply::printable(&text))
}

/// For a `function` of the user's that has returned the wrong kind of `value`.
pub(crate) fn wrong_type(function: &str, wanted: &str, value: &Bound<'_, PyAny>) -> PyErr {
    PyTypeError::new_err(format!("{function} must return {wanted}, not {}", shown(value)))
}
