"""Testing a game's rules."""

import json
from dataclasses import dataclass

from nply import _core
from nply._options import AnyPosition


@dataclass(frozen=True, kw_only=True)
class CheckReport:
    """What `check` covered without finding a fault."""

    games: int
    positions: int
    confirmed: int
    undecided: int


class RuleError(Exception):
    """A game has broken a rule of `Game`."""

    rule: str
    detail: str
    moves: list[str]
    """The texts of a short line from the start that shows it."""
    position: str | None


def check(start: AnyPosition, *, games: int = 100, seed: int = 0) -> CheckReport:
    """Tests a game's rules, text and drawing in random games. A fault is a `RuleError`.

    A search trusts a game, so a slip in its rules gives a wrong answer far from its cause. This names the slip.
    """
    fields = json.loads(_core.check(start, games, seed))
    if "message" in fields:
        error = RuleError(fields.pop("message"))
        vars(error).update(fields)
        raise error
    return CheckReport(**fields)
