"""The start and the end of the process of `pegwise-solver`, kept short."""

import gc
from os import _exit
from typing import NoReturn


def main() -> NoReturn:
    """Run the solver. Its modules hold no garbage, and the system frees them faster than Python."""
    gc.disable()
    from . import solver

    gc.freeze()
    gc.enable()
    try:
        solver.main()
    except SystemExit as end:  # The output is flushed, and it writes no file.
        _exit(int(end.code or 0))
