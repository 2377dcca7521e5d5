"""nply from Python beside its peers, by CPU time on one thread. It needs easyAI and OpenSpiel."""

import argparse
import gc
import json
import random
import resource
import subprocess
import time
from collections.abc import Callable
from functools import partial, reduce
from statistics import median
from typing import Any, TypeVar

import connect_four
import easyAI
import nply
import pyspiel

T = TypeVar("T")

DEPTH = 9
ENDGAME = "c4e3f5e6f6c5c3c6d3d2e2b3e1f4f3f2f1c2b1g3g4d6g5h4h5h3h2h6h7g6b4a3b5g2f7f8"


def timed(job: Callable[[], T]) -> tuple[T, float]:
    gc.collect()
    began = time.process_time()
    return job(), time.process_time() - began


def compare(job: str, rounds: int, costs: Callable[[], tuple[float, float]]) -> None:
    """Prints the round with the median ratio. `costs` gives nply's seconds and the peer's."""
    pairs = sorted((costs() for _ in range(rounds)), key=lambda pair: pair[1] / pair[0])
    ratios = [theirs / ours for ours, theirs in pairs]
    ours, theirs = pairs[rounds // 2]
    spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}"
    print(f"{job}: {ours:.3g} s against {theirs:.3g} s, {median(ratios):.2f} times as fast ({spread})", flush=True)


def against_program(program: str, arguments: str, call: Callable[[], int]) -> tuple[float, float]:
    """`call` gives the nodes, which must be the program's."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    answer = json.loads(subprocess.check_output([program, *arguments.split(), "--threads", "1", "--format", "json"]))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    nodes, seconds = timed(call)
    assert nodes == (answer["nodes"] if "nodes" in answer else answer["plies"][-1]["nodes"])
    return seconds, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def against_mcts_bot(start: nply.Position | nply.Game, game: Any, simulations: int) -> tuple[float, float]:
    """The seconds for so many simulations from the empty board."""
    ours, our_seconds = timed(lambda: nply.analyze(start, algorithm="mcts", nodes=simulations, threads=1))
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 0), 2.0, simulations, 1000, False, 0, False)
    root, their_seconds = timed(partial(bot.mcts_search, game.new_initial_state()))
    assert ours.playouts == root.explore_count == simulations
    return our_seconds, their_seconds


def against_easy_ai(starts: list[connect_four.ForNply], peer: type[connect_four.ForEasyAI]) -> tuple[float, float]:
    our_total = their_total = 0.0
    for start in starts:
        ours, our_seconds = timed(partial(nply.analyze, start, depth=DEPTH))
        negamax = easyAI.Negamax(DEPTH, tt=easyAI.TranspositionTable())
        their_total += timed(partial(negamax, peer(start)))[1]
        our_total += our_seconds
        if ours.plies is None:
            assert ours.score == negamax.alpha
        else:
            assert ours.score * negamax.alpha > 0
            assert round(abs(negamax.alpha)) == -connect_four.LOST + DEPTH - ours.plies
    return our_total, their_total


def openings(start: connect_four.ForNply, seed: int) -> list[connect_four.ForNply]:
    """The empty board, and ten lines of two to six random moves."""
    columns = random.Random(seed)
    lines = [[], *(columns.choices(range(7), k=2 + index % 5) for index in range(10))]
    return [reduce(connect_four.ForNply.play, line, start) for line in lines]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="+", choices=["program", "mcts", "depth", "python-mcts"])
    parser.add_argument("--program", default="nply", help="a release build of the same source")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0, help="chooses the openings")
    given = parser.parse_args()
    if "program" in given.jobs:
        othello, endgame = nply.game("othello"), nply.game("othello", moves=ENDGAME)
        calls = {
            "tree othello --depth 12": lambda: nply.count(othello, 12, threads=1)[-1].nodes,
            f"solve othello --moves {ENDGAME}": lambda: nply.solve(endgame, threads=1).nodes,
        }
        for arguments, call in calls.items():
            compare(arguments[:23], given.rounds, partial(against_program, given.program, arguments, call))
    if "mcts" in given.jobs:
        costs = partial(against_mcts_bot, nply.game("connect_four"), pyspiel.load_game("connect_four"), 100_000)
        compare("100,000 simulations, built in", given.rounds, costs)
    if "depth" in given.jobs:
        plain, evaluated = (
            openings(game(), given.seed) for game in (connect_four.ForNply, connect_four.EvaluatedForNply)
        )
        for label, starts, peer in [
            ("no evaluation", plain, connect_four.ForEasyAI),
            ("an evaluation", evaluated, connect_four.EvaluatedForEasyAI),
        ]:
            compare(f"depth {DEPTH}, {label}, empty board", given.rounds, partial(against_easy_ai, starts[:1], peer))
            compare(f"depth {DEPTH}, {label}, openings", given.rounds, partial(against_easy_ai, starts[1:], peer))
    if "python-mcts" in given.jobs:
        for label, start in [("frozen", connect_four.ForNply()), ("not frozen", connect_four.UnfrozenForNply())]:
            costs = partial(against_mcts_bot, start, connect_four.ForOpenSpiel(), 10_000)
            compare(f"10,000 simulations, in Python, {label}", given.rounds, costs)


if __name__ == "__main__":
    main()
