import weakref
from collections import Counter
from dataclasses import dataclass, field

import nply
import pytest
from games import Nim, maze, nim_with, plain_counts, plain_value
from tictactoe import TicTacToe

SEEDS = range(12)
# With the second, positions are forgotten all the time.
MEMORIES = [None, "8K"]


@pytest.mark.parametrize("memory", MEMORIES)
@pytest.mark.parametrize("has_margin", [False, True])
def test_counts_values_and_proofs_are_the_plain_ones(has_margin, memory):
    for seed in SEEDS:
        start = maze(seed, has_margin=has_margin)
        assert [ply.nodes for ply in nply.count(start, 5, memory=memory)] == [it[0] for it in plain_counts(start, 5)]
        assert nply.analyze(start, depth=4, memory=memory).score == plain_value(start, 4)
        solution, value = nply.solve(start, memory=memory), plain_value(start, None)
        assert solution.result == ("win" if value > 0 else "loss" if value < 0 else "draw")
        assert solution.margin == (value if has_margin else None)
        assert solution.plies == (10000 - abs(value) if value and not has_margin else None)
        for move in solution.line:
            start = start.play(move)
        assert start.outcome() is not None


def test_distinct_positions_are_the_plain_ones():
    for start in map(maze, SEEDS):
        assert [(ply.nodes, ply.distinct) for ply in nply.count(start, 6, distinct=True)] == plain_counts(start, 6)


@pytest.mark.parametrize("has_margin", [False, True])
def test_where_positions_repeat_endless_play_is_a_draw(has_margin):
    for seed in SEEDS:
        start = maze(seed, has_margin=has_margin, repeats=True, size=24)
        value = plain_value(start, 60, lambda _: 0)
        solution = nply.solve(start)
        assert solution.result == ("win" if value > 0 else "loss" if value < 0 else "draw")
        assert solution.margin == (value if has_margin else None)


@pytest.mark.parametrize("has_margin", [False, True])
def test_with_dice_a_solution_is_the_plain_mean(has_margin):
    for seed in SEEDS:
        start = maze(seed, has_margin=has_margin, has_dice=True)
        solution, mean = nply.solve(start), plain_value(start, None)
        assert (solution.expected_margin if has_margin else 2 * solution.win_chance - 1) == pytest.approx(
            mean, abs=1e-6
        )


def test_equal_moves_that_play_differently_are_both_played():
    def play(self, move):
        return Nim(self.stones - (2 if move[0] is True else 1), self.side.other)

    start = nim_with(6, moves=lambda self: [(1,), (True,)], play=play)
    assert nply.solve(start).best[0] is True


def test_more_moves_than_are_numbered_still_play():
    def play(self, move):
        return Nim(0, nply.SECOND if move == -17_000 else nply.FIRST)

    start = nim_with(moves=lambda self: range(-1, -17_010, -1), play=play)
    assert nply.count(start, 1, outcomes=True)[0].first_wins == 1


def test_python_is_seldom_asked_twice():
    asked = Counter()

    class Counted(TicTacToe):
        def play(self, square):
            return Counted(super().play(square).cells)

        def moves(self):
            asked[self] += 1
            return super().moves()

    assert nply.count(Counted("X...O...."), 7)[-1].total == 7331
    assert asked.total() < 1.2 * len(asked)


def test_the_positions_that_are_kept_fit_in_the_memory():
    alive, most = weakref.WeakValueDictionary(), 0

    @dataclass(frozen=True)
    class Heavy(Nim):
        line: tuple = ()
        ballast: bytes = field(default=b"", compare=False)

        def play(self, take):
            nonlocal most
            after = Heavy(self.stones - take, self.side.other, (*self.line, take), bytes(20_000))
            alive[id(after)], most = after, max(most, len(alive))
            return after

    assert nply.analyze(Heavy(99), depth=7, algorithm="minimax", memory="2M").nodes > 3000
    assert 20 < most < 100
    assert not alive


def test_a_check_passes_a_sound_game_and_names_each_fault():
    assert nply.check(Nim(), games=3).games == 3
    assert nply.check(nply.game("tictactoe", moves="a1 b2 c3 a2"), games=1).positions > 50
    assert nply.check(TicTacToe("XO..X..O."), games=1).positions > 50
    calls = iter(range(10**6))
    faults = {
        "distinct moves": nim_with(moves=lambda self: [1, 1]),
        "moves": nim_with(outcome=lambda self: None),
        "repeatable play": nim_with(moves=lambda self: [1, 2][:: (-1) ** next(calls)]),
        "repetition": nim_with(play=lambda self, take: type(self)(self.stones, self.side.other)),
        "equal keys": nim_with(__hash__=lambda self: id(self)),
        "position text": nim_with(parse=classmethod(lambda cls, text: cls())),
        "spots": nim_with(draw=lambda self: ["."], spots=lambda self, take: [(0, 0)]),
    }
    for rule, start in faults.items():
        with pytest.raises(nply.RuleError, match=f"broken rule: {rule}\n") as caught:
            nply.check(start, games=3)
        assert caught.value.rule == rule


def test_a_forced_pass_and_odd_moves_are_saved_and_read(tmp_path):
    def moves(self):
        return ["pass"] if self.stones == 6 and self.side is nply.SECOND else [(1, 0), "a {b}\n"]

    start = nim_with(7, moves=moves, play=lambda self, move: Nim.play(self, int(move != "pass")))
    record = nply.match(start, "random", "random", games=1, opening_plies=0, seed=2).records[0]
    assert set(record.moves) == {"pass", (1, 0), "a {b}\n"}
    (tmp_path / "game.pgn").write_text(record.text)
    assert nply.read_games(tmp_path / "game.pgn", start)[0].moves == record.moves
    with pytest.raises(ValueError, match="a game of changed, not of nim"):
        nply.read_games(tmp_path / "game.pgn", Nim(7))
