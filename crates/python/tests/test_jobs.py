import json
from dataclasses import asdict

import nply
import pandas
import pytest
from games import Nim, plain_value

OTHELLO, TICTACTOE = nply.game("othello"), nply.game("tictactoe")


def is_within(printed, answer):
    """Whether `answer` has every key that the program has printed, with the same value unless it is a time."""
    if isinstance(printed, dict):
        return all(is_within(value, answer[key]) for key, value in printed.items() if key != "seconds")
    if isinstance(printed, list):
        return all(is_within(*pair) for pair in zip(printed, answer, strict=True))
    return printed == answer


@pytest.mark.parametrize(
    ("command", "call"),
    [
        ("analyze othello --depth 3 --all", lambda **it: nply.analyze(OTHELLO, depth=3, all=True, **it)),
        ("analyze ur --depth 2 --lines 2", lambda **it: nply.analyze(nply.game("ur"), depth=2, lines=2, **it)),
        (
            "analyze othello --nodes 20 --algorithm mcts",
            lambda **it: nply.analyze(OTHELLO, nodes=20, algorithm="mcts", **it),
        ),
        ("solve tictactoe --moves b2 --all", lambda **it: nply.solve(TICTACTOE.play("b2"), all=True, **it)),
        ("solve ur --variant 1", lambda **it: nply.solve(nply.game("ur", variant="1"), **it)),
        (
            "match tictactoe level:2 random --games 4",
            lambda **it: nply.match(TICTACTOE, "level:2", "random", games=4, **it),
        ),
        (
            "review tictactoe --moves b2,b1,a1 --depth 2",
            lambda **it: nply.review(TICTACTOE, ["b2", "b1", "a1"], depth=2, **it),
        ),
    ],
)
def test_an_answer_is_the_programs(python, command, call):
    printed = python("-m", "nply", *command.split(), "--seed=1", "--threads=1", "--format=json").stdout
    answer = call(seed=1, threads=1)
    assert is_within(json.loads(printed), asdict(answer))
    assert set(json.loads(printed)) <= set(pandas.DataFrame([answer]).columns)


def test_counts_go_into_pandas():
    table = pandas.DataFrame(nply.count(TICTACTOE, 9, outcomes=True, distinct=True, symmetry=True))
    assert (table.first_wins.sum(), table.second_wins.sum(), table.draws.sum()) == (131_184, 77_904, 46_080)
    assert 1 + table.distinct.sum() == 765
    assert [ply.nodes for ply in nply.count(OTHELLO, depth=5)] == [4, 12, 56, 244, 1396]


def test_a_tree_is_built_once_and_exported_in_every_format():
    tree = nply.Tree(TICTACTOE, 2, symmetry=True)
    nodes = pandas.DataFrame(tree.nodes())
    assert len(tree) == len(nodes) == 1 + 3 + 12
    assert list(nodes[nodes.parent == 0].move) == ["a1", "b1", "b2"]
    for format, beginning in {"text": "tictactoe", "dot": "digraph", "html": "<!DOCTYPE", "svg": "<svg"}.items():
        assert tree.export(format).startswith(beginning)
    assert tree._repr_svg_() == tree.export("svg") != tree.export("svg", trace=True)


def test_an_evaluation_gives_the_minimax_value():
    def mobility(position):
        return len(position.moves()) / 4

    assert nply.analyze(OTHELLO, depth=3, evaluation=mobility, threads=4).score == plain_value(OTHELLO, 3, mobility)


def test_each_seat_has_its_own_evaluation():
    seen = {"one": set(), "other": set()}

    def player(name):
        return nply.Player("search:depth=1", evaluation=lambda it: seen[name].add(it.turn()) or 0, name=name)

    result = nply.match(TICTACTOE, player("one"), player("other"), games=1, opening_plies=0)
    assert (result.player, result.opponent) == ("one", "other")
    assert nply.SECOND in seen["one"]
    assert nply.FIRST in seen["other"]


def test_a_function_plays_as_the_player_that_it_imitates():
    def first_move(position):
        return position.moves()[0]

    def transcripts(player):
        return [
            game.transcript for game in nply.match(OTHELLO, player, "random", games=2, opening_plies=0, seed=3).records
        ]

    assert transcripts(first_move) == transcripts("first")
    assert nply.choose(Nim(6), "perfect") == 2


def test_a_match_has_a_clock_and_a_test():
    result = nply.match(Nim(9), "perfect", "random", clock="60+1", sprt=(0, 400), opening_plies=2, seed=1, games=6)
    assert (result.clock, result.sprt_bounds, result.games) == ("60+1", [0, 400], len(result.records))


@pytest.mark.parametrize(("start", "game"), [(nply.game("ur", variant="1"), "ur"), (Nim(), Nim())])
def test_games_are_saved_read_and_reviewed(tmp_path, start, game):
    played = nply.match(start, nply.Player("random", name="Ada"), "first", games=2, opening_plies=0, seed=1).records
    (tmp_path / "games.pgn").write_text("".join(record.text for record in played))
    read = nply.read_games(tmp_path / "games.pgn", game)
    assert [(it.moves, it.position, it.result) for it in read] == [(it.moves, it.position, it.result) for it in played]
    assert list(pandas.DataFrame(read)["first"]) == ["Ada", "first"]
    review = nply.review(read[1], depth=1)
    assert (review.game, review.second, [row.move for row in review.moves]) == (2, "Ada", played[1].moves)


def test_a_bad_game_in_a_file_is_never_passed_over_in_silence(tmp_path):
    (path := tmp_path / "games.txt").write_text("f5d6c3\nf5d6d6\nf5f6e6\n")
    with pytest.raises(ValueError, match=r"games\.txt, game 2: .*move 3"):
        nply.read_games(path, "othello")
    with pytest.warns(UserWarning, match="game 2"):
        assert [record.game for record in nply.read_games(path, "othello", errors="warn")] == [1, 3]
    with pytest.raises(FileNotFoundError, match="missing"):
        nply.read_games(tmp_path / "missing", "othello")


def test_a_tablebase_of_the_programs_answers(python, tmp_path):
    python("-m", "nply", "tablebase", "tictactoe", "--output", "all.table")
    assert not nply.analyze(TICTACTOE, nodes=1).proven
    assert nply.analyze(TICTACTOE, nodes=1, tablebases=[tmp_path / "all.table"]).result == "draw"


def test_progress_is_shown_only_if_asked_for(capsys):
    lines = []
    nply.analyze(OTHELLO, depth=2, progress=lines.append)
    assert lines[-1].startswith("depth 2, ")
    assert capsys.readouterr().err == ""
    nply.count(OTHELLO, 3, progress=True)
    assert "ply 3" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: nply.analyze(OTHELLO, depth=-1), ValueError, "`depth` is -1"),
        (lambda: nply.analyze(OTHELLO, time=float("nan")), ValueError, "`time`"),
        (lambda: nply.analyze(OTHELLO, threads=0), ValueError, "`threads` is 0"),
        (lambda: nply.analyze(OTHELLO, memory="lots"), ValueError, "`memory`"),
        (lambda: nply.analyze(OTHELLO, algorithm="magic"), ValueError, "no algorithm `magic`"),
        (lambda: nply.analyze(OTHELLO, dept=3), TypeError, "dept"),
        (lambda: nply.analyze(OTHELLO, weights="missing"), FileNotFoundError, "missing"),
        (lambda: nply.analyze(OTHELLO, evaluation=lambda _: 65), ValueError, "from -64 to 64"),
        (lambda: nply.analyze("othello"), TypeError, "nply.game"),
        (lambda: nply.analyze(Nim), TypeError, "instance"),
        (lambda: nply.solve(nply.game("ur"), memory="1M"), ValueError, "do not fit in `memory`"),
        (lambda: nply.choose(OTHELLO, "levl:3"), ValueError, "did you mean `level`"),
        (lambda: nply.choose(OTHELLO, lambda _: "a1"), ValueError, "move 'a1'"),
        (lambda: nply.choose(Nim(), lambda _: 4), ValueError, "move 4: not legal"),
        (lambda: nply.choose(Nim(0), "random"), ValueError, "over"),
        (lambda: nply.choose(OTHELLO, 5), TypeError, "level:5"),
        (lambda: nply.match(OTHELLO, "first", "first", clock="soon"), ValueError, "`clock`"),
        (lambda: nply.match(TICTACTOE, "first", "first", opening_plies=9), ValueError, "`opening_plies` 9"),
        (lambda: nply.Tree(OTHELLO, 6).export("svg"), ValueError, "depth 5 would fit"),
        (lambda: nply.Tree(OTHELLO, 6, memory="20K"), ValueError, "would fit"),
    ],
)
def test_a_bad_argument_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
