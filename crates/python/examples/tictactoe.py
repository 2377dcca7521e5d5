"""Tic-tac-toe from nothing. Try `python tictactoe.py play`, `web`, `solve` or `tree`."""

from dataclasses import dataclass

import nply

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@dataclass(frozen=True)
class TicTacToe(nply.Game):
    """Take turns to mark a square. Three in a row win."""

    cells: str = "........."

    def turn(self) -> nply.Side:
        return nply.FIRST if self.cells.count(".") % 2 else nply.SECOND

    def moves(self) -> list[int]:
        return [square for square in range(9) if self.cells[square] == "."]

    def play(self, square: int) -> "TicTacToe":
        return TicTacToe(self.cells[:square] + "XO"[self.turn()] + self.cells[square + 1 :])

    def outcome(self) -> nply.Outcome | None:
        if any(self.cells[a] == self.cells[b] == self.cells[c] != "." for a, b, c in LINES):
            return nply.win(self.turn().other)
        return None if "." in self.cells else nply.DRAW

    # That is the whole game. The rest is for people.

    def draw(self) -> list[str]:
        return [self.cells[0:3], self.cells[3:6], self.cells[6:9]]

    def move_text(self, square: int) -> str:
        return "abc"[square % 3] + "123"[square // 3]

    def __str__(self) -> str:
        return "/".join(self.draw())


if __name__ == "__main__":
    nply.run(TicTacToe())
