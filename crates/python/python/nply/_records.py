"""Games that have been played."""

from __future__ import annotations

import json
import warnings
from dataclasses import dataclass, field
from typing import Any, Literal

from nply import _core
from nply._options import AnyPosition, Path


@dataclass(frozen=True, kw_only=True)
class Summary:
    game: int
    """Its number in its file or its match, from 1."""
    first: str | None
    second: str | None
    result: Literal["win", "draw", "loss"] | None
    """For the first side."""
    final_margin: int | None
    termination: str | None
    """Why it has a result that its moves do not give, such as "resignation"."""
    transcript: str


@dataclass(frozen=True, kw_only=True)
class Record(Summary):
    """A game from a file or a match."""

    start: AnyPosition = field(repr=False)
    moves: list[Any] = field(repr=False)
    """Passes and rolls included."""
    position: AnyPosition = field(repr=False)
    """The last one."""
    tags: dict[str, str] = field(repr=False)
    warning: str | None
    """What is doubtful about it in its file."""
    text: str = field(repr=False)
    """As a saved game, which `read_games` and the program read."""


def record_of(parts: dict[str, Any]) -> Record:
    summary = json.loads(parts.pop("summary"))
    parts["tags"] = dict(parts["tags"])
    return Record(**{name: summary[name] for name in Summary.__annotations__}, **parts)


def read_games(path: Path, game: str | AnyPosition, *, errors: Literal["raise", "warn"] = "raise") -> list[Record]:
    """Reads a file of games, in any format that the `nply` program reads.

    `game` is the name of a built-in game, or a start. A game that cannot be read is a `ValueError` or, with
    `errors="warn"`, a warning.
    """
    if errors not in ("raise", "warn"):
        raise ValueError(f'`errors` is "raise" or "warn", not {errors!r}')
    start = _core.game(game) if isinstance(game, str) else game
    records, reasons = _core.read_games(_core.Subject(start), path, isinstance(game, str))
    for reason in reasons:
        if errors == "raise":
            raise ValueError(f'{reason}; errors="warn" reads the other games')
        warnings.warn(reason, stacklevel=2)
    return [record_of(parts) for parts in records]
