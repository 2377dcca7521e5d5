"""What the engine needs to know about a game's class and its positions."""

import gc
import inspect
import sys
from collections.abc import Container
from dataclasses import dataclass
from types import FunctionType, ModuleType

from nply._game import Game

_MOST_PARTS = 5000


@dataclass(frozen=True)
class Description:
    name: str
    about: str
    rules: str
    has_margin: bool
    repeats: bool
    has_chance: bool
    has_evaluation: bool
    is_drawn: bool
    reads_positions: bool


def describe(start: Game) -> Description:
    game = type(start)

    def defines(name: str) -> bool:
        is_own = inspect.getattr_static(game, name) is not vars(Game)[name]
        return is_own and callable(getattr(start, name))

    for name in ("turn", "moves", "play", "outcome"):
        if not defines(name):
            raise TypeError(f"`{name}` must be a method of {game.__name__}; does a field have the same name?")
    if game.__hash__ is None:
        raise TypeError(f"{game.__name__} must be hashable: make it a `@dataclass(frozen=True)`")
    if game.__eq__ is object.__eq__ and (game.repeats or defines("is_chance")):
        raise TypeError(f"{game.__name__} must compare by value, to see repetitions: make it a frozen dataclass")
    # A dataclass with no docstring is given its signature as one.
    doc = "" if (game.__doc__ or "").startswith(f"{game.__name__}(") else inspect.cleandoc(game.__doc__ or "")
    paragraphs = [" ".join(paragraph.split()) for paragraph in doc.split("\n\n")]
    return Description(
        name=game.__name__.lower(),
        about=f"{game.__name__}: {paragraphs[0]}".removesuffix(": "),
        rules="\n".join(paragraphs),
        has_margin=bool(game.has_margin),
        repeats=bool(game.repeats),
        has_chance=defines("is_chance"),
        has_evaluation=defines("evaluate"),
        is_drawn=defines("draw"),
        reads_positions=defines("parse"),
    )


def added_bytes(before: Game, after: Game) -> int:
    """About how much memory a position takes beyond what it shares with the one `before` it."""
    return sum(map(sys.getsizeof, _parts(after, _parts(before, ())).values()))


def _parts(whole: object, known: Container[int]) -> dict[int, object]:
    parts: dict[int, object] = {}
    waiting = [whole]
    # Breadth first: the list grows while it is read.
    for part in waiting:
        if id(part) not in parts and id(part) not in known and not isinstance(part, (type, ModuleType, FunctionType)):
            parts[id(part)] = part
            waiting += gc.get_referents(part)[: max(0, _MOST_PARTS - len(waiting))]
    return parts
