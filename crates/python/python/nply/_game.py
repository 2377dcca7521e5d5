"""What a game that is written in Python is made of."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, ClassVar, Final, Self

from nply import _core


class Side(Enum):
    """One of the two players. It indexes a pair, as 0 or 1, and `other` is its opponent."""

    FIRST = 0
    SECOND = 1

    other: Side

    # An enum's own hash runs in Python, and a search hashes every side on every board.
    __hash__ = object.__hash__

    def __index__(self) -> int:
        return int(self._value_)

    def __str__(self) -> str:
        return self.name.lower()

    def __repr__(self) -> str:
        return self.name


FIRST: Final = Side.FIRST
SECOND: Final = Side.SECOND
FIRST.other, SECOND.other = SECOND, FIRST


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended: `DRAW`, `win(side)` or `by_margin(side, lead)`."""

    winner: Side | None
    """`None` in a draw."""
    margin: int | None = None
    """How far ahead the winner ended, in a game that counts that."""


DRAW: Final = Outcome(None)
_FIRST_WINS, _SECOND_WINS = Outcome(FIRST), Outcome(SECOND)


def win(side: Side) -> Outcome:
    """A win for `side`, in a game that counts no margin."""
    return _FIRST_WINS if side is FIRST else _SECOND_WINS if side is SECOND else win(Side(side))


def by_margin(side: Side, lead: int) -> Outcome:
    """`side` ends `lead` points ahead: behind if that is negative, level if 0. The game sets `has_margin`."""
    return Outcome(Side(side) if lead > 0 else Side(side).other if lead < 0 else None, abs(lead))


class Game(ABC):
    """A position of a two-player game with nothing hidden. Only the first four methods are required.

    It must be immutable, and compare and hash by its value, as a frozen dataclass does. `nply.check` tests it.
    """

    __slots__ = ()

    has_margin: ClassVar[bool] = False
    """Whether games end `by_margin`. Best play then maximises that; otherwise it wins soonest and loses latest."""
    repeats: ClassVar[bool] = False
    """Whether a position can occur twice in one game. Its third occurrence is then a draw."""

    @abstractmethod
    def turn(self) -> Side:
        """Who is to move, or to roll. The same side may move twice in a row."""

    @abstractmethod
    def moves(self) -> Iterable[Any]:
        """The legal moves, always in the same order. It is not asked once the game is over.

        They are any hashable values. A forced pass is the move "pass".
        """

    @abstractmethod
    def play(self, move: Any, /) -> Game:
        """A new position: the one after `move`, which is one of `moves`."""

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """How the game ended, or `None` while it goes on."""

    def is_chance(self) -> bool:
        """Whether the next move is rolled and not chosen. `moves` then lists the rolls."""
        return False

    def chance_weight(self, roll: Any, /) -> int:
        """How likely `roll` is, in proportion to the other rolls."""
        return 1

    def evaluate(self) -> float:
        """A guess at what this unfinished position is worth to the side to move, from -1000 to 1000 points.

        It counts to the hundredth. With dice and no margin, it is the log-odds of winning.
        """
        return 0

    def move_text(self, move: Any, /) -> str:
        """How people write `move`. Spaces, commas and brackets become `_`."""
        return str(move)

    @classmethod
    def parse(cls, text: str, /) -> Self:
        """The position whose `str` is `text`. Any other text is a `ValueError`."""
        raise ValueError(f"{cls.__name__} reads no positions")

    def draw(self) -> Sequence[Sequence[object]]:
        """The rows of the board, from the top.

        A cell is `FIRST` or `SECOND` for a disc, "X" or "O" for a mark, `None` or "." if it is empty, and " " if
        it is no part of the board. Anything else is shown as text.
        """
        return []

    def spots(self, move: Any, /) -> Sequence[tuple[int, int]]:
        """The (row, column) of each cell that a player points at, in order, to make `move`.

        By default those are the cells that it empties, and then those that it fills.
        """
        before, after = _empty_cells(self), _empty_cells(self.play(move))
        return sorted(after - before) + sorted(before - after)

    def _repr_svg_(self) -> str | None:
        return _core.Subject(self).svg()


def _empty_cells(position: Game) -> set[tuple[int, int]]:
    rows = enumerate(position.draw())
    return {(row, column) for row, cells in rows for column, cell in enumerate(cells) if cell in (None, ".")}
