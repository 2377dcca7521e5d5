//! What can be done with a [`Subject`](crate::subject::Subject).

pub(crate) mod checking;
pub(crate) mod playing;
pub(crate) mod records;
pub(crate) mod searching;
pub(crate) mod trees;

use pyo3::PyResult;
use serde::Serialize;

use crate::errors::exception;

fn json(answer: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(answer).map_err(exception)
}
