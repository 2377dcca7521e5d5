"""The commands and screens of the `nply` program."""

import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from nply import _core
from nply._game import Game


def run(start: Game | None = None, arguments: Sequence[str] | None = None) -> NoReturn:
    """Makes a script a program for the game that begins at `start`, with `play`, `web`, `solve` and the rest.

    The `arguments` are by default the script's. It takes over the terminal and Ctrl-C, and ends with `sys.exit`.
    """
    # Until a command has a result to keep, it expects Ctrl-C to end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.stdout.flush()
    sys.exit(_core.run(start, sys.argv[1:] if arguments is None else arguments))
