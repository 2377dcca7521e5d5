//! Numbers from Python, within their ranges.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use nply_terminal::embedding::parse_size;
use pyo3::prelude::*;

use crate::errors::refusal;

/// A whole number as Python gave it, which may be negative or too large.
pub(crate) type Whole = Option<i128>;

pub(crate) fn within<T>(name: &str, given: Whole, range: RangeInclusive<T>) -> PyResult<Option<T>>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let read = |given: i128| {
        let fitting = T::try_from(given).ok().filter(|number| range.contains(number));
        fitting.ok_or_else(|| {
            refusal(format!("`{name}` is {given}, but must be from {} to {}", range.start(), range.end()))
        })
    };
    given.map(read).transpose()
}

pub(crate) fn seconds(given: Option<f64>) -> PyResult<Option<Duration>> {
    let refused = |given| refusal(format!("`time` is {given}, but must be a finite number of seconds, from 0"));
    given.map(|given| Duration::try_from_secs_f64(given).map_err(|_| refused(given))).transpose()
}

/// Bytes, or a text such as `64M`.
pub(crate) fn memory(given: Option<Bound<'_, PyAny>>) -> PyResult<Option<usize>> {
    given.map(|size| parse_size(&size.str()?.to_cow()?).map_err(|why| refusal(format!("`memory`: {why}")))).transpose()
}

/// The one of the `choices` that has this name.
pub(crate) fn named<T: Copy>(kind: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(name)).map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
        refusal(format!("there is no {kind} `{:.40}`; choose from {}", nply::printable(name), names.join(", ")))
    })
}
