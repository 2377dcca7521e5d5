"""Analysing and solving."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, Unpack

from nply import _core
from nply._options import AnyPosition, Options

Algorithm = Literal["pvs", "minimax", "negamax", "alphabeta", "expectiminimax", "mcts", "uct", "puct"]


@dataclass(frozen=True, kw_only=True)
class _Proof:
    result: Literal["win", "draw", "loss", "chance", "unknown"] | None
    """For the side to move, once it is proven. With dice it may be a matter of "chance"."""
    margin: int | None
    plies: int | None
    """To the end of a won or lost game that has no margin."""
    win_chance: float | None = None
    expected_margin: float | None = None
    error: float | None = None
    """With dice, the most by which a proven `win_chance` or `expected_margin` can be off."""


@dataclass(frozen=True, kw_only=True)
class _Rating:
    score: float
    """For the side to move, in the game's points. A win in N plies is 10000 - N."""
    proven: bool


@dataclass(frozen=True, kw_only=True)
class _Searched:
    best: Any
    """The best move. `None` if the game is over, or a roll is due."""
    line: list[Any]
    depth: int
    nodes: int
    seconds: float


@dataclass(frozen=True, kw_only=True)
class _Move:
    move: Any


@dataclass(frozen=True, kw_only=True)
class RatedMove(_Proof, _Rating, _Move):
    """What `analyze` found for one move."""


@dataclass(frozen=True, kw_only=True)
class SolvedMove(_Proof, _Move):
    """What `solve` found for one move."""


@dataclass(frozen=True, kw_only=True)
class Analysis(_Proof, _Rating, _Searched):
    """The answer of `analyze`."""

    playouts: int
    moves: list[RatedMove] | None
    """Best first, with `all` or `lines`."""


@dataclass(frozen=True, kw_only=True)
class Solution(_Searched, _Proof):
    """The answer of `solve`."""

    moves: list[SolvedMove] | None
    """Best first, with `all`."""


def analyze(
    position: AnyPosition,
    *,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    all: bool = False,
    lines: int | None = None,
    algorithm: Algorithm | None = None,
    **options: Unpack[Options],
) -> Analysis:
    """Finds the best move, its score and the expected line.

    It ends at the first of its limits, or with none after a second. A `depth` alone gives exactly the minimax value.
    `time` is in seconds. `all` scores every move, and `lines` only so many of the best.
    """
    subject = _core.Subject(position, **options)
    answer = _core.analyze(subject, (depth, nodes, time), all, lines, algorithm)
    return Analysis(**_fields(subject, answer, RatedMove))


def solve(
    position: AnyPosition,
    *,
    time: float | None = None,
    all: bool = False,
    outcome_only: bool = False,
    **options: Unpack[Options],
) -> Solution:
    """Proves who wins with best play, and by how much or how soon; with dice, how likely.

    After `time` seconds the result is "unknown". By default there is no limit, or 30 if positions can repeat.
    `all` solves every move. `outcome_only` proves just win, draw or loss, which is quicker.
    """
    subject = _core.Subject(position, **options)
    return Solution(**_fields(subject, _core.solve(subject, time, all, outcome_only), SolvedMove))


def _fields(subject: _core.Subject, answer: str, row_type: Callable[..., object]) -> dict[str, Any]:
    """The keys of a JSON `answer`, with the game's own moves in place of their texts."""
    fields: dict[str, Any] = json.loads(answer)
    line = subject.line(fields["line"])
    rows = fields["moves"] and [row_type(**row | {"move": subject.line([row["move"]])[0]}) for row in fields["moves"]]
    return fields | {"best": line[0] if line else None, "line": line, "moves": rows}
