"""Connect Four in Python: one set of rules, and a class on them for nply and for each peer."""

from dataclasses import dataclass
from typing import Any

import easyAI
import nply
import pyspiel

# A column takes seven bits, of which six are cells. `own` is the mover's discs, and `both` all of them.
BOTTOM = [1 << 7 * column for column in range(7)]
TOP = [bottom << 5 for bottom in BOTTOM]
FULL = sum(63 * bottom for bottom in BOTTOM)
CENTRE, MIDDLE = 63 * BOTTOM[3], 30 * sum(BOTTOM[2:5])
LOST = -1000


def open_columns(both: int) -> list[int]:
    return [column for column in range(7) if not both & TOP[column]]


def dropped(both: int, column: int) -> int:
    return both | (both + BOTTOM[column])


def has_four(discs: int) -> bool:
    for step in (1, 6, 7, 8):
        pairs = discs & (discs >> step)
        if pairs & (pairs >> 2 * step):
            return True
    return False


def worth(discs: int) -> int:
    """Discs near the centre, and pairs of neighbours."""
    pairs = sum((discs & (discs >> step)).bit_count() for step in (1, 6, 7, 8))
    return pairs + 2 * (discs & CENTRE).bit_count() + (discs & MIDDLE).bit_count()


@dataclass(frozen=True, slots=True)
class ForNply(nply.Game):
    own: int = 0
    both: int = 0

    def turn(self) -> nply.Side:
        return nply.SECOND if self.both.bit_count() & 1 else nply.FIRST

    def moves(self) -> list[int]:
        return open_columns(self.both)

    def play(self, column: int) -> "ForNply":
        return type(self)(self.own ^ self.both, dropped(self.both, column))

    def outcome(self) -> nply.Outcome | None:
        if has_four(self.own ^ self.both):
            return nply.win(self.turn().other)
        return nply.DRAW if self.both == FULL else None


@dataclass(unsafe_hash=True, slots=True)
class UnfrozenForNply(nply.Game):
    """The same, without the guard against assignment, which makes a frozen dataclass slow to build."""

    own: int = 0
    both: int = 0

    turn, moves, play, outcome = ForNply.turn, ForNply.moves, ForNply.play, ForNply.outcome


class EvaluatedForNply(ForNply):
    __slots__ = ()

    def evaluate(self) -> float:
        return worth(self.own) - worth(self.own ^ self.both)


class ForEasyAI(easyAI.TwoPlayerGame):  # type: ignore[misc]
    def __init__(self, start: ForNply):
        self.own, self.both, self.current_player = start.own, start.both, 1
        self.earlier: list[int] = []

    def possible_moves(self) -> list[int]:
        return open_columns(self.both)

    def make_move(self, column: int) -> None:
        self.earlier.append(self.both)
        self.own, self.both = self.own ^ self.both, dropped(self.both, column)

    def unmake_move(self, column: int) -> None:
        self.both = self.earlier.pop()
        self.own ^= self.both

    def is_over(self) -> bool:
        return has_four(self.own ^ self.both) or self.both == FULL

    def ttentry(self) -> tuple[int, int]:
        return self.own, self.both

    def scoring(self) -> int:
        return LOST if has_four(self.own ^ self.both) else 0


class EvaluatedForEasyAI(ForEasyAI):
    def scoring(self) -> int:
        return LOST if has_four(self.own ^ self.both) else worth(self.own) - worth(self.own ^ self.both)


class ForOpenSpiel(pyspiel.Game):  # type: ignore[misc]
    def __init__(self) -> None:
        built_in = pyspiel.load_game("connect_four")
        limits = pyspiel.GameInfo(7, 0, 2, min_utility=-1.0, max_utility=1.0, utility_sum=0.0, max_game_length=42)
        super().__init__(built_in.get_type(), limits, {})

    def new_initial_state(self) -> "StateForOpenSpiel":
        return StateForOpenSpiel(self)


class StateForOpenSpiel(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: ForOpenSpiel):
        super().__init__(game)
        self.own = self.both = self.player = 0
        self.is_won = self.is_over = False

    def current_player(self) -> Any:
        return pyspiel.PlayerId.TERMINAL if self.is_over else self.player

    def _legal_actions(self, player: int) -> list[int]:
        return open_columns(self.both)

    def _apply_action(self, column: int) -> None:
        self.own, self.both, self.player = self.own ^ self.both, dropped(self.both, column), 1 - self.player
        self.is_won = has_four(self.own ^ self.both)
        self.is_over = self.is_won or self.both == FULL

    def is_terminal(self) -> bool:
        return self.is_over

    def returns(self) -> list[float]:
        return [0.0, 0.0] if not self.is_won else [1.0, -1.0] if self.player else [-1.0, 1.0]
