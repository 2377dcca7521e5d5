import copy
import multiprocessing
import pickle
import random
from xml.etree import ElementTree

import nply
import numpy
import pytest
from games import nim_with

KINGS = "B:WK32:BK1"


@pytest.mark.parametrize(("name", "variant"), [*((name, None) for name in nply.games()), ("ur", 2)])
def test_every_position_of_a_game_survives_pickling_and_its_own_text(name, variant):
    position, choices = nply.game(name, variant), random.Random(1)
    for _ in range(30):
        for twin in (pickle.loads(pickle.dumps(position)), eval(repr(position)), copy.copy(position)):
            assert (twin, hash(twin), twin.variant) == (position, hash(position), position.variant)
        assert ElementTree.fromstring(position._repr_svg_()).tag.endswith("svg")
        if position.outcome():
            assert position.moves() == []
            break
        position = position.play(choices.choice(position.moves()))


def test_a_move_leaves_the_position_as_it_was():
    start = nply.game("Reversi")
    assert (start.play("F5").turn(), start.play("f5").played()) == (nply.SECOND, ["f5"])
    assert (start.turn(), sorted(start.moves()), start.outcome()) == (nply.FIRST, ["c4", "d3", "e6", "f5"], None)
    with pytest.raises(AttributeError):
        start.name = "go"


def test_positions_are_equal_however_they_were_reached():
    one, other = nply.game("connect_four", moves=[1, 2, numpy.int64(3)]), nply.game("connect_four", moves="321")
    assert len({one, other}) == 1
    assert one not in (nply.game("connect_four"), nply.game("tictactoe"), one.text())


def test_a_position_keeps_its_past():
    there_and_back = ["1-5", "32-28", "5-1", "28-32"]
    once = pickle.loads(pickle.dumps(nply.game("checkers", position=KINGS, moves=there_and_back)))
    assert once.outcome() is None
    for move in there_and_back:
        once = once.play(move)
    assert (once.outcome(), once.moves()) == (nply.DRAW, [])


def test_outcomes_are_those_that_a_python_game_returns():
    assert nply.game("tictactoe", moves="a1 a2 b1 b2 c1").outcome() == nply.win(nply.FIRST)
    assert nply.game("othello", moves="e6f4e3f6g5d6e7f5c5").outcome() == nply.by_margin(nply.SECOND, -64)


def test_rolls_have_their_weights():
    start = nply.game("ur")
    assert start.is_chance()
    assert [start.chance_weight(roll) for roll in start.moves()] == [1, 4, 6, 4, 1]


def test_a_board_is_an_array():
    assert numpy.array(nply.game("tictactoe", moves="b1 a3")).tolist() == [[0, 1, 0], [0, 0, 0], [-1, 0, 0]]
    kings = numpy.array(nply.game("checkers", position=KINGS), dtype=numpy.float32)
    assert (kings.shape, kings.dtype, sorted(kings[kings != 0])) == ((8, 8), numpy.float32, [-2, 2])


def test_other_processes_take_positions_and_give_answers():
    start = nply.game("tictactoe", moves="b2")
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        answers = pool.map(nply.solve, [start.play("a1"), start.play("b1")])
    assert [answer.result for answer in answers] == ["draw", "win"]


def test_text_on_a_board_stays_text():
    board = ElementTree.fromstring(nim_with(draw=lambda self: [["<script>&", nply.FIRST, None]])._repr_svg_())
    assert "<script>&" in [element.text for element in board.iter()]
    assert nim_with()._repr_svg_() is None


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: nply.game("go"), "no game `go`; choose from othello"),
        (lambda: nply.game("ur", variant="99"), "`variant`: "),
        (lambda: nply.game("othello", position="xo"), "`position`: "),
        (lambda: nply.game("othello", moves="f5f5"), "`moves`: move 2"),
        (lambda: nply.game("othello").play("a1"), "move 'a1': "),
        (lambda: nply.game("othello").play("\x1b\ud800"), r"move '\\x1b"),
        (lambda: nply.game("tictactoe", moves="a1 a2 b1 b2 c1").play("c3"), "already over"),
        (lambda: nply.game("othello").chance_weight("f5"), "no roll is due"),
    ],
)
def test_bad_text_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
