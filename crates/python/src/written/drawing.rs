//! The board of a game that is written in Python.

use nply::{Cell, Picture, Piece, Shape, Side, Spot};
use pyo3::prelude::*;

use super::State;
use super::moves::Move;
use crate::errors::{refusal, wrong_type};
use crate::values::exact_side;

/// The most rows, columns or spots.
const MOST: usize = 100;

impl State {
    pub(super) fn draw(&self) -> Picture {
        self.ask(|_, object| {
            let wanted = "rows of cells";
            let rows =
                items(&object.call_method0("draw")?, "`draw`", wanted, &|row| items(row, "`draw`", wanted, &cell))?;
            let columns = rows.first().map_or(0, Vec::len);
            if columns == 0 || rows.iter().any(|row| row.len() != columns) {
                return Err(refusal("the rows from `draw` must be equally long, and not empty"));
            }
            Ok(Picture::grid(columns, rows.len(), |column, row| rows[row][column].clone()))
        })
    }

    pub(super) fn spots(&self, mv: Move) -> Vec<Spot> {
        if mv == Move::PASS {
            return Vec::new();
        }
        let (moves, place, wanted) = (self.moves(), self.place_of(mv), "a list of (row, column) pairs");
        let spot = |pair: &Bound<'_, PyAny>| match pair.extract::<[usize; 2]>() {
            Ok([row, column]) if row.max(column) < MOST => Ok(Spot::Cell { column, row }),
            _ => Err(wrong_type("`spots`", wanted, pair)),
        };
        self.ask(|py, object| {
            items(&object.call_method1("spots", (moves.object(py, place)?,))?, "`spots`", wanted, &spot)
        })
    }
}

type Reader<'a, T> = &'a dyn Fn(&Bound<'_, PyAny>) -> PyResult<T>;

fn items<T>(list: &Bound<'_, PyAny>, method: &str, wanted: &str, read: Reader<'_, T>) -> PyResult<Vec<T>> {
    let given = list.try_iter().map_err(|_| wrong_type(method, wanted, list))?;
    let items: Vec<T> = given.take(MOST + 1).map(|item| read(&item?)).collect::<PyResult<_>>()?;
    if items.len() > MOST { Err(refusal(format!("{method} has a list of more than {MOST}"))) } else { Ok(items) }
}

fn cell(value: &Bound<'_, PyAny>) -> PyResult<Cell> {
    if let Some(side) = exact_side(value)? {
        return Ok(Cell::Piece(Piece::new(side, Shape::Disc)));
    }
    Ok(match &*value.str()?.to_string_lossy() {
        text if value.is_none() || text == "." => Cell::Empty,
        "X" => Cell::Piece(Piece::new(Side::First, Shape::Mark)),
        "O" => Cell::Piece(Piece::new(Side::Second, Shape::Mark)),
        "" | " " => Cell::Gap,
        text => Cell::Text(nply::printable(text)),
    })
}
