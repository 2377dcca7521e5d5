"""Going through a game, move by move."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, Unpack

from nply import _core
from nply._options import AnyPosition, Options
from nply._records import Record, Summary


@dataclass(frozen=True, kw_only=True)
class ReviewedMove:
    """One move of a `Review`."""

    ply: int
    turn: Literal["first", "second"]
    move: Any
    best: Any
    loss: float | None
    """Against the best move, for the side that played it."""
    score: float | None
    """After it, for the first side."""
    proven: bool
    is_roll: bool = False
    luck: float | None = None


@dataclass(frozen=True, kw_only=True)
class Review(Summary):
    """The answer of `review`. Its pairs are for the first side and the second."""

    start: str
    moves: list[ReviewedMove]
    turning_point: int | None
    """Its ply."""
    total_loss: list[float] | None
    next: Any
    """The best move now, if the game goes on."""
    position: str
    by_playouts: bool
    total_luck: list[float] | None = None


def review(
    game: Record | AnyPosition,
    moves: Iterable[Any] = (),
    *,
    depth: int | None = None,
    time: float | None = None,
    from_ply: int | None = None,
    **options: Unpack[Options],
) -> Review:
    """Finds each move's loss, the better move and the turning point.

    The game is a `Record`, or the moves that led to a built-in position; and then the `moves`. Each is searched to
    `depth` or for `time` seconds, by default a tenth. The totals count from `from_ply`.
    """
    start, played, tags = (game.start, game.moves, game.tags) if isinstance(game, Record) else (game, [], {})
    subject = _core.Subject(start, [*played, *moves], **options)
    fields = json.loads(_core.review(subject, list(tags.items()), depth, time, from_ply))

    def move(text: str | None, ply: int) -> Any:
        return text and subject.line([text], ply)[0]

    fields["next"] = move(fields["next"], len(fields["moves"]))
    fields["moves"] = [
        ReviewedMove(**row | {"move": move(row["move"], ply), "best": move(row["best"], ply)})
        for ply, row in enumerate(fields["moves"])
    ]
    if isinstance(game, Record) and len(played) == len(fields["moves"]):
        fields |= {name: getattr(game, name) for name in Summary.__annotations__}
    return Review(**fields)
