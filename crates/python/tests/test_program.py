import json
import signal
import subprocess
import sys
from urllib.request import urlopen

FAULTY = """
import nply, runpy, sys

class Faulty(runpy.run_path(sys.argv[1])["TicTacToe"]):
    def play(self, square):
        return 1 / 0

nply.run(Faulty(), sys.argv[2:])
"""


def test_a_python_game_is_played_saved_and_reviewed(python, examples):
    program = examples / "tictactoe.py"
    played = python(program, "play", "--second", "first", "--save", "game.pgn", input="b2\nz9\na2\nc2\n")
    assert "z9" in played.stdout + played.stderr
    assert "X wins" in played.stdout
    assert json.loads(python(program, "review", "game.pgn", "--depth=1", "--format=json").stdout)["result"] == "win"


def test_bad_usage_is_the_programs(python, examples):
    assert "Usage: tictactoe" in python(examples / "tictactoe.py", "fly", status=2).stderr
    assert "no `parse`" in python(examples / "tictactoe.py", "solve", "--position=X", status=2).stderr
    assert "no tablebase" in python(examples / "tictactoe.py", "tablebase", "--output=t", status=2).stderr


def test_an_exception_ends_a_command_with_its_traceback(python, examples):
    for command in ("solve", "check", "tree"):
        assert "ZeroDivisionError" in python("-c", FAULTY, examples / "tictactoe.py", command, status=1).stderr


def test_a_python_game_is_served_until_ctrl_c(examples, tmp_path):
    command = [sys.executable, examples / "tictactoe.py", "web", "--port=0", "--no-open", f"--games={tmp_path}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            with urlopen(server.stdout.readline().strip(), timeout=60) as page:
                assert b"<html" in page.read()
        finally:
            server.send_signal(signal.SIGINT)
        assert server.wait(60) == 130
