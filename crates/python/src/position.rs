//! The built-in games and their positions.

use std::hash::BuildHasher;
use std::sync::{Arc, LazyLock};

use foldhash::quality::FixedState;
use nply::{Cell, Outcome, Piece, Shape, Side};
use nply_session::board::{board_svg, board_text};
use nply_session::describe::move_texts;
use nply_session::erased::{AnyGame, AnyHistory};
use nply_terminal::embedding::games_of;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyString};

use crate::arguments::named;
use crate::errors::{refusal, shown};
use crate::values::{outcome_object, side_object};

pub(crate) static GAMES: LazyLock<Vec<Arc<dyn AnyGame>>> = LazyLock::new(|| games_of(crate::cli::suite()));

/// The names of the built-in games.
#[pyfunction]
pub(crate) fn games() -> Vec<&'static str> {
    GAMES.iter().map(|game| game.info().name).collect()
}

/// The start of a built-in game, or the `position` with this text; and then the `moves`, as one text or a list.
#[pyfunction]
#[pyo3(signature = (name, variant=None, position=None, moves=None))]
pub(crate) fn game(
    name: &str,
    variant: Option<Bound<'_, PyAny>>,
    position: Option<&str>,
    moves: Option<Bound<'_, PyAny>>,
) -> PyResult<Position> {
    let by_alias = GAMES.iter().find(|game| game.info().is_named(name));
    let by_name = || named("game", name, &Vec::from_iter(GAMES.iter().map(|game| (game.info().name, game))));
    let game = by_alias.map_or_else(by_name, Ok)?;
    let settled = match variant.map(|variant| word(&variant, "variant")).transpose()? {
        Some(variant) => game.settled(&variant.to_lowercase()).map_err(|why| refusal(format!("`variant`: {why}")))?,
        None => Arc::clone(game),
    };
    let given = position.map(|text| settled.start_at(text).map_err(|why| refusal(format!("`position`: {why}"))));
    let mut history = given.unwrap_or_else(|| Ok(settled.start()))?;
    match moves {
        Some(list) if list.is_instance_of::<PyString>() => {
            history.play_list(&word(&list, "list")?).map_err(|why| refusal(format!("`moves`: {why}")))?;
        }
        Some(list) => list.try_iter()?.try_for_each(|mv| play(&mut history, &mv?))?,
        None => {}
    }
    Ok(Position { game: Arc::clone(game), history })
}

/// A text, or a whole number that stands for one, as a column of Connect Four does.
fn word(value: &Bound<'_, PyAny>, kind: &str) -> PyResult<String> {
    if value.is_instance_of::<PyString>() || value.is_instance_of::<PyInt>() || value.hasattr("__index__")? {
        return Ok(value.str()?.to_string_lossy().into_owned());
    }
    Err(PyTypeError::new_err(format!("a {kind} of a built-in game is a text, not {}", shown(value))))
}

pub(crate) fn play(history: &mut AnyHistory, mv: &Bound<'_, PyAny>) -> PyResult<()> {
    history.play_text(&word(mv, "move")?).map_err(|why| refusal(format!("move {}: {why}", shown(mv))))
}

/// A position of a built-in game, from `nply.game`. It is immutable and hashable, and can be pickled.
///
/// It knows the moves that led to it, for the rules about repetition and for `review`. Positions that were reached
/// by different moves are equal, unless such a rule has ended only one of them.
#[pyclass(frozen, module = "nply")]
pub(crate) struct Position {
    /// In any variant.
    pub(crate) game: Arc<dyn AnyGame>,
    pub(crate) history: AnyHistory,
}

impl Position {
    fn identity(&self) -> (&str, String, Option<Outcome>) {
        (self.name(), self.text(), self.history.outcome())
    }
}

#[pymethods]
impl Position {
    /// The name of its game.
    #[getter]
    fn name(&self) -> &'static str {
        self.history.info().name
    }

    /// The name of its variant, or `None` in a game that has none.
    #[getter]
    fn variant(&self) -> Option<&str> {
        Some(self.history.variant()).filter(|name| !name.is_empty())
    }

    /// The side to move, or to roll.
    fn turn(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        side_object(py, self.history.turn())
    }

    /// The legal moves, or the possible rolls. A forced pass is the move "pass". A finished game has none.
    fn moves(&self) -> Vec<String> {
        if self.history.outcome().is_some() { Vec::new() } else { move_texts(&self.history.legal_moves()) }
    }

    /// The position after a move. An illegal one is a `ValueError`.
    #[pyo3(signature = (mv, /))]
    fn play(&self, mv: &Bound<'_, PyAny>) -> PyResult<Position> {
        let mut history = self.history.clone();
        play(&mut history, mv).map(|()| Position { game: Arc::clone(&self.game), history })
    }

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        self.history.outcome().map(|outcome| outcome_object(py, outcome)).transpose()
    }

    /// Whether the next move is rolled and not chosen.
    fn is_chance(&self) -> bool {
        self.history.is_roll_due()
    }

    /// How likely a roll is, in proportion to the other rolls.
    #[pyo3(signature = (roll, /))]
    fn chance_weight(&self, roll: &Bound<'_, PyAny>) -> PyResult<u32> {
        if !self.is_chance() {
            return Err(refusal("no roll is due"));
        }
        self.history.chance_weight(&self.play(roll)?.history.move_at(self.history.plies())).map_err(refusal)
    }

    /// The moves that led here.
    fn played(&self) -> Vec<String> {
        self.history.move_texts_after(0)
    }

    /// The position on one line, as `nply.game` and the program's `--position` read it.
    fn text(&self) -> String {
        self.history.position_text()
    }

    /// The rows of the board from the top: 0 for no piece, 1 for the first side's and -1 for the second's.
    /// A king or a medium piece counts 2, and a large one 3. `numpy.array(position)` has the same.
    fn board(&self) -> Vec<Vec<i8>> {
        let number = |cell: &Cell| {
            let Cell::Piece(Piece { side, shape, .. }) = *cell else { return 0 };
            let size = match shape {
                Shape::King | Shape::Medium => 2,
                Shape::Large => 3,
                _ => 1,
            };
            if side == Side::First { size } else { -size }
        };
        let rows = self.history.picture_at(self.history.plies()).map(|picture| picture.rows).unwrap_or_default();
        rows.iter().map(|row| row.iter().map(number).collect()).collect()
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(refusal("a position's array is always a copy"));
        }
        py.import("numpy")?.call_method1("array", (self.board(), dtype))
    }

    fn _repr_svg_(&self) -> Option<String> {
        board_svg(&self.history)
    }

    fn __str__(&self) -> String {
        board_text(&self.history)
    }

    fn __repr__(&self) -> String {
        format!("nply.game({:?}, position={:?})", self.name(), self.text())
    }

    fn __eq__(&self, other: &Position) -> bool {
        self.identity() == other.identity()
    }

    fn __hash__(&self) -> u64 {
        FixedState::default().hash_one(self.text())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let arguments = (self.name(), py.None(), self.history.position_text_at(0), self.played());
        Ok((py.import("nply")?.getattr("game")?, arguments))
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(this: Py<Position>, _memo: &Bound<'_, PyDict>) -> Py<Position> {
        this
    }
}
