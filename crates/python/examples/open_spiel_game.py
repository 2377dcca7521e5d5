"""Any OpenSpiel game for two, with turns, nothing hidden and a zero sum, as an nply game.

Try `python open_spiel_game.py breakthrough analyze`, or `'pig(winscore=10)' play`.
"""

import sys
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import Any

import nply
import pyspiel


@dataclass(frozen=True)
class OpenSpiel(nply.Game):
    """A game of OpenSpiel's."""

    state: Any = field(compare=False)
    # A state's text may leave out what its rules remember, such as a ko. Only its moves are sure to tell it apart.
    played: tuple[int, ...] = ()
    last_mover: nply.Side = nply.FIRST

    def turn(self) -> nply.Side:
        # OpenSpiel does not say who rolls, and no value depends on it.
        player = self.state.current_player()
        return nply.Side(player) if player >= 0 else self.last_mover

    def moves(self) -> list[int]:
        return list(self.state.legal_actions())

    def play(self, action: int) -> "OpenSpiel":
        return type(self)(self.state.child(action), (*self.played, action), self.turn())

    def outcome(self) -> nply.Outcome | None:
        if not self.state.is_terminal():
            return None
        lead = self.state.player_return(0)
        return nply.DRAW if lead == 0 else nply.win(nply.FIRST if lead > 0 else nply.SECOND)

    def move_text(self, action: int) -> str:
        return str(self.state.action_to_string(action))

    def __str__(self) -> str:
        return str(self.state)


class OpenSpielWithDice(OpenSpiel):
    """A game of OpenSpiel's, with dice."""

    def is_chance(self) -> bool:
        return bool(self.state.is_chance_node())

    def chance_weight(self, roll: int) -> int:
        odds = {action: Fraction(chance).limit_denominator() for action, chance in self.state.chance_outcomes()}
        return int(odds[roll] * lcm(*(chance.denominator for chance in odds.values())))


def load(name: str) -> OpenSpiel:
    """The start of the game that `pyspiel.load_game` gives for `name`."""
    game = pyspiel.load_game(name)
    kind, kinds = game.get_type(), pyspiel.GameType
    needs = {
        "two players": game.num_players() == 2,
        "turns": kind.dynamics == kinds.Dynamics.SEQUENTIAL,
        "nothing hidden": kind.information == kinds.Information.PERFECT_INFORMATION,
        "a zero sum": kind.utility == kinds.Utility.ZERO_SUM,
        "its rolls listed": kind.chance_mode != kinds.ChanceMode.SAMPLED_STOCHASTIC,
    }
    if missing := [need for need, is_met in needs.items() if not is_met]:
        raise ValueError(f"{name} does not suit nply, which needs {' and '.join(missing)}")
    has_dice = kind.chance_mode != kinds.ChanceMode.DETERMINISTIC
    return (OpenSpielWithDice if has_dice else OpenSpiel)(game.new_initial_state())


if __name__ == "__main__":
    nply.run(load(sys.argv[1]), sys.argv[2:])
