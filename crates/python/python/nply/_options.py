"""What the functions have in common."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, TypeAlias, TypedDict

from nply._core import Position
from nply._game import Game

AnyPosition: TypeAlias = Position | Game
Path: TypeAlias = str | PathLike[str]
Evaluation: TypeAlias = Callable[[Any], float]


class Options(TypedDict, total=False):
    """The keywords that every long call takes. Their defaults are those of the `nply` program."""

    threads: int | None
    """All cores by default, and always one where a game or an evaluation is written in Python."""
    memory: int | str | None
    """The most to use: bytes, or a text such as "2G"."""
    seed: int | None
    """Makes random choices repeatable."""
    weights: Path | None
    """Evaluates with a file that `nply train` has made."""
    tablebases: Sequence[Path]
    """Takes values from files that `nply tablebase` has made."""
    no_book: bool
    """Works everything out afresh, without the book of proofs that a game may come with."""
    evaluation: Evaluation | None
    """A function from an unfinished position to what it is worth to the side to move, in the game's points."""
    progress: bool | Callable[[str], object]
    """`True` shows a line of progress on standard error. A function is given the line."""
