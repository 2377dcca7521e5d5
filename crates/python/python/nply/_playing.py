"""Players, and matches between them."""

import json
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, TypeAlias, Unpack

from nply import _core
from nply._options import AnyPosition, Evaluation, Options
from nply._records import Record, record_of

Plays: TypeAlias = str | Callable[[Any], Any]


@dataclass(frozen=True)
class Player:
    """A player with a name or an evaluation of its own. Without those, what `plays` can stand alone."""

    plays: Plays
    """A text such as "level:5" or "search:depth=4", or a function from a position to a move."""
    _: KW_ONLY
    evaluation: Evaluation | None = None
    name: str | None = None


@dataclass(frozen=True, kw_only=True)
class Match:
    """The answer of `match`. Its figures are for the player named first, and its pairs for both in that order."""

    player: str
    opponent: str
    games: int
    wins: int
    draws: int
    losses: int
    wins_as_first: int
    wins_as_second: int
    mean_margin: float | None
    median_margin: float | None
    median_winning_margin: float | None
    elo: float | None
    elo_low: float | None
    elo_high: float | None
    seconds: list[float]
    distinct_games: int
    resignations: int
    opening_plies: int
    seed: int
    pairs: list[int]
    """How many pairs of games scored 0, a half, 1, one and a half, and 2."""
    clock: str | None
    losses_on_time: list[int]
    late_moves: list[int]
    sprt: Literal["H0", "H1", "undecided"] | None
    sprt_bounds: list[float] | None
    llr: float | None
    llr_bounds: list[float] | None
    records: list[Record] = field(repr=False)


def choose(position: AnyPosition, player: Player | Plays, **options: Unpack[Options]) -> Any:
    """The move that a player, such as "level:5", makes in this position."""
    subject = _core.Subject(position, **options)
    return subject.line([_core.choose(subject, _seat(player))])[0]


def match(
    start: AnyPosition,
    player: Player | Plays,
    opponent: Player | Plays,
    *,
    games: int | None = None,
    opening_plies: int | None = None,
    clock: str | None = None,
    sprt: tuple[float, float] | None = None,
    **options: Unpack[Options],
) -> Match:
    """Plays two players against each other: 20 `games` by default, in pairs with the seats swapped.

    Each pair begins with some random, balanced `opening_plies`. A `clock` is the seconds for the game and for each
    move, such as "60+1". With `sprt`, two differences in Elo such as (0, 10), it ends once it can tell them apart.
    """
    subject, seats = _core.Subject(start, **options), (_seat(player), _seat(opponent))
    bounds = None if sprt is None else ",".join(map(str, sprt))
    standings, records = _core.play_match(subject, seats, games, opening_plies, clock, bounds)
    return Match(**json.loads(standings), records=[record_of(parts) for parts in records])


def _seat(given: Player | Plays) -> tuple[str, Plays, Evaluation | None]:
    player = given if isinstance(given, Player) else Player(given)
    if isinstance(player.plays, str):
        return player.name or player.plays, player.plays, player.evaluation
    if not callable(player.plays):
        raise TypeError(f'a player is a text such as "level:5", or a function; {player.plays!r} is neither')
    if player.evaluation is not None:
        raise ValueError("an `evaluation` is for a player that is named by a text, not for a function")
    return player.name or str(getattr(player.plays, "__name__", type(player.plays).__name__)), player.plays, None
