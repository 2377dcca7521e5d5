import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def python(tmp_path):
    """Runs the interpreter in an empty folder."""

    def run(*arguments, input="", status=0):
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, input=input, capture_output=True, text=True, cwd=tmp_path, timeout=120)
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def examples():
    return Path(__file__).parent.parent / "examples"
