"""Nothing that Python code does may crash the interpreter, or give a wrong answer in silence."""

import itertools
import json
import signal
import threading
import traceback
from dataclasses import dataclass

import nply
import pytest
from games import Nim, nim_with

OTHELLO = nply.game("othello")


class OwnError(BaseException):
    pass


def fail(*_):
    raise OwnError("mine")


JOBS = [
    lambda start: nply.count(start, 30),
    lambda start: nply.Tree(start, 3).export("html"),
    lambda start: nply.analyze(start, nodes=1000),
    lambda start: nply.analyze(start, nodes=100, algorithm="mcts"),
    lambda start: nply.match(start, "level:3", "mcts:playouts=10", games=1),
    lambda start: nply.review(start, [1, 1]),
    nply.solve,
    nply.check,
]


@pytest.mark.parametrize("method", ["turn", "moves", "play", "outcome", "__hash__"])
def test_an_exception_in_a_game_comes_back_as_itself(method):
    def sometimes(self, *arguments):
        return fail() if self.stones == 8 else getattr(Nim, method)(self, *arguments)

    for job in JOBS:
        with pytest.raises(OwnError) as caught:
            job(nim_with(**{method: sometimes}))
        assert [frame.name for frame in traceback.extract_tb(caught.tb)][-2:] == ["sometimes", "fail"]
    assert nply.solve(Nim()).best == 2


@pytest.mark.parametrize(
    "call",
    [
        lambda: nply.analyze(OTHELLO, evaluation=fail),
        lambda: nply.analyze(OTHELLO, time=600, progress=fail),
        lambda: nply.match(OTHELLO, "random", fail, opening_plies=0),
        lambda: nply.match(OTHELLO, "random", nply.Player("level:5", evaluation=fail), opening_plies=0),
        lambda: nply.solve(nim_with(__eq__=fail, __hash__=lambda self: 0)),
        lambda: nim_with(draw=fail)._repr_svg_(),
    ],
)
def test_so_does_one_in_any_other_function(call):
    with pytest.raises(OwnError):
        call()


def emptied_in_place(self, take):
    object.__setattr__(self, "stones", self.stones - take)
    return Nim(self.stones, self.side.other)


@pytest.mark.parametrize(
    ("members", "error", "cause"),
    [
        ({"turn": lambda self: "first"}, TypeError, "`turn` must return nply.FIRST or nply.SECOND, not 'first'"),
        ({"turn": lambda self: True}, TypeError, "`turn` must return"),
        ({"turn": nply.FIRST}, TypeError, "`turn` must be a method"),
        ({"moves": lambda self: None}, TypeError, "`moves` must return a list"),
        ({"moves": lambda self: [[1]]}, TypeError, "unhashable"),
        ({"moves": lambda self: itertools.count()}, ValueError, "`moves` has not ended"),
        ({"moves": lambda self: []}, ValueError, "no move and no outcome"),
        ({"play": lambda self, take: None}, TypeError, "`play` must return a new position, not None"),
        ({"play": lambda self, take: self}, ValueError, "a new position"),
        ({"play": emptied_in_place}, ValueError, "leave the old one as it was"),
        ({"play": lambda self, take: type(self)(self.stones, self.side.other)}, ValueError, "`repeats = True`"),
        ({"outcome": lambda self: False}, TypeError, "`outcome` must return None"),
        ({"outcome": lambda self: nply.Outcome("me")}, TypeError, "`outcome` must return None"),
        ({"outcome": lambda self: nply.by_margin(nply.FIRST, 2)}, ValueError, "`has_margin = True`"),
        ({"outcome": lambda self: nply.by_margin(nply.FIRST, 1001), "has_margin": True}, ValueError, "1 to 1000"),
        ({"has_margin": True}, ValueError, "by_margin"),
        ({"evaluate": lambda self: "good"}, TypeError, "must return a number"),
        ({"evaluate": lambda self: float("nan")}, ValueError, "gave NaN"),
        ({"is_chance": lambda self: True, "chance_weight": lambda self, roll: 0.5}, TypeError, "a whole number"),
        ({"is_chance": lambda self: True, "chance_weight": lambda self, roll: 0}, ValueError, "is zero"),
        ({"__hash__": None}, TypeError, "must be hashable"),
        ({"__eq__": object.__eq__, "__hash__": object.__hash__, "repeats": True}, TypeError, "compare by value"),
    ],
)
def test_a_wrong_answer_from_a_game_is_named(members, error, cause):
    depth = 2 if "evaluate" in members else 5000
    algorithm = "expectiminimax" if "is_chance" in members else "alphabeta"
    with pytest.raises(error, match=cause):
        nply.analyze(nim_with(**{"moves": lambda self: [1]} | members), depth=depth, algorithm=algorithm)


def test_a_board_that_is_changed_in_place_is_noticed():
    @dataclass
    class Shared(nply.Game):
        cells: list

        def __hash__(self):
            return hash(tuple(self.cells))

        def turn(self):
            return nply.Side(len(self.cells) % 2)

        def moves(self):
            return [0, 1]

        def outcome(self):
            return nply.DRAW if len(self.cells) > 5 else None

        def play(self, move):
            self.cells.append(move)
            return Shared(self.cells)

    for job in JOBS:
        with pytest.raises(ValueError, match="leave the old one as it was"):
            job(Shared([]))


def test_recursion_at_the_bottom_of_the_deepest_search_is_an_exception():
    def through_c(depth):
        return sum(map(through_c, [depth + 1]))

    def outcome(self):
        if self.stones == 0:
            with pytest.raises(RecursionError):
                through_c(0)
            with pytest.raises(RecursionError):
                json.loads("[" * 10**6)
        return Nim.outcome(self)

    start = nim_with(3990, moves=lambda self: [1], outcome=outcome)
    assert nply.analyze(start, depth=4000, algorithm="alphabeta").plies == 3990


def test_a_search_may_start_another_but_not_for_ever():
    inner = nim_with(evaluate=lambda self: 1 if nply.solve(Nim(self.stones)).result == "win" else -1)
    assert nply.analyze(inner, depth=1).best == 2
    with pytest.raises(RecursionError, match="nested"):
        nply.analyze(nim_with(evaluate=lambda self: nply.analyze(self, nodes=9).score), nodes=9)


ENDLESS = [
    lambda: nply.count(OTHELLO, 30),
    lambda: nply.solve(OTHELLO, threads=2),
    lambda: nply.analyze(OTHELLO, time=600, algorithm="mcts"),
    lambda: nply.match(OTHELLO, "search:time=600s", lambda position: position.moves()[0], opening_plies=0),
    # These positions are soon all remembered, so no Python code runs.
    lambda: nply.count(Nim(60), 60),
]


@pytest.mark.parametrize("call", ENDLESS)
def test_another_thread_runs_meanwhile_and_its_ctrl_c_ends_the_call(call):
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_threads_search_different_games_at_once():
    answers = {}

    def search(stones):
        start = nim_with(stones, evaluate=lambda self: stones)
        answers[stones] = {nply.analyze(start, depth=6).score for _ in range(20)}

    threads = [threading.Thread(target=search, args=[stones]) for stones in (30, 40, 50)]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))
    assert answers == {30: {30}, 40: {40}, 50: {50}}


LEFT_RUNNING = """
import nply, threading

has_begun = threading.Semaphore(0)

def slow(position):
    has_begun.release()
    sum(number for number in range(10_000))
    return 0

start = nply.game("othello")
for job in (
    lambda: nply.analyze(start, time=600, evaluation=slow),
    lambda: nply.match(start, *[lambda it: it.moves()[slow(it)]] * 2, games=10**6, opening_plies=0),
    lambda: nply.solve(start, progress=slow),
):
    threading.Thread(target=job, daemon=True).start()
for _ in range(100):
    has_begun.acquire()
"""


def test_a_program_may_end_while_its_daemon_threads_search(python):
    assert python("-c", LEFT_RUNNING).stderr == ""
