"""Counting, building and exporting a tree."""

import json
from dataclasses import dataclass, field
from typing import Literal, Unpack

from nply import _core
from nply._options import AnyPosition, Options


@dataclass(frozen=True, kw_only=True)
class Ply:
    """The nodes at one ply of a tree: one for each sequence of moves."""

    ply: int
    nodes: int
    total: int
    """With those of the plies above, but not the root."""
    branching: float
    distinct: int | None
    first_wins: int | None = None
    second_wins: int | None = None
    draws: int | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class TreeNode:
    """One node of a `Tree`, with what alpha-beta does there. Its move and its position are texts."""

    id: int
    parent: int | None
    ply: int
    move: str | None
    position: str
    turn: Literal["first", "second"]
    value: float
    """For the side to move at the root."""
    score: float
    """For the side to move here."""
    proven: bool
    is_best: bool
    pruned: bool
    order: int | None
    alpha: float | None
    beta: float | None
    returned: float | None
    bound: Literal["exact", "lower", "upper"] | None
    cut_by: int | None
    merged: list[str] = field(default_factory=list)
    is_chance: bool = False
    probability: float | None = None


def count(
    position: AnyPosition,
    depth: int,
    *,
    outcomes: bool = False,
    distinct: bool = False,
    symmetry: bool = False,
    cache: bool = False,
    **options: Unpack[Options],
) -> list[Ply]:
    """Counts the nodes at each ply, down to `depth` or to the end of the game.

    `outcomes` also counts the games that end, and `distinct` the different positions, up to `symmetry` if that is
    set. `cache` gets the same counts sooner, by walking equal positions only once.
    """
    return _plies(_core.count(_core.Subject(position, **options), depth, outcomes, distinct, symmetry, cache))


class Tree:
    """The tree below a position, built in memory down to `depth`. With `symmetry`, symmetric moves are merged."""

    plies: list[Ply]
    bytes: int
    """The memory that it takes."""

    def __init__(self, position: AnyPosition, depth: int, *, symmetry: bool = False, **options: Unpack[Options]):
        self._built = _core.BuiltTree(_core.Subject(position, **options), depth, symmetry)
        self.plies = _plies(self._built.plies())
        self.bytes = self._built.bytes()

    def export(
        self, format: Literal["text", "dot", "json", "html", "svg"], *, best_first: bool = False, trace: bool = False
    ) -> str:
        """The tree with its minimax values, if it has at most 1,000,000 nodes; as SVG, 5,000.

        `best_first` lists and searches the best move first. `trace` shows alpha-beta's visits, windows and cutoffs.
        """
        return self._built.export(format, best_first, trace)

    def nodes(self, *, best_first: bool = False) -> list[TreeNode]:
        """Every node, the root first and each before its children."""
        return [TreeNode(**node) for node in json.loads(self.export("json", best_first=best_first))["nodes"]]

    def __len__(self) -> int:
        return 1 + sum(ply.nodes for ply in self.plies)

    def __repr__(self) -> str:
        return f"<nply.Tree of {len(self):,} nodes, to depth {len(self.plies)}>"

    def _repr_svg_(self) -> str | None:
        return self.export("svg") if len(self) <= _core.LEGIBLE_NODES else None


def _plies(rows: str) -> list[Ply]:
    return [Ply(**row) for row in json.loads(rows)]
