"""Two-player game-tree search.

A position comes from `game`, or is an instance of your own subclass of `Game`. Every function takes either.

>>> import nply
>>> nply.solve(nply.game("tictactoe").play("b2").play("b1")).result
'win'
"""

from nply._checking import CheckReport, RuleError, check
from nply._core import VERSION as __version__
from nply._core import Position, game, games
from nply._game import DRAW, FIRST, SECOND, Game, Outcome, Side, by_margin, win
from nply._options import Options
from nply._playing import Match, Player, choose, match
from nply._program import run
from nply._records import Record, read_games
from nply._reviewing import Review, ReviewedMove, review
from nply._searching import Analysis, RatedMove, Solution, SolvedMove, analyze, solve
from nply._trees import Ply, Tree, TreeNode, count

__all__ = [
    "DRAW",
    "FIRST",
    "SECOND",
    "Analysis",
    "CheckReport",
    "Game",
    "Match",
    "Options",
    "Outcome",
    "Player",
    "Ply",
    "Position",
    "RatedMove",
    "Record",
    "Review",
    "ReviewedMove",
    "RuleError",
    "Side",
    "Solution",
    "SolvedMove",
    "Tree",
    "TreeNode",
    "__version__",
    "analyze",
    "by_margin",
    "check",
    "choose",
    "count",
    "game",
    "games",
    "match",
    "read_games",
    "review",
    "run",
    "solve",
    "win",
]
