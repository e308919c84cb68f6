"""Hide a code, and let `pegwise-solver` break it over pipes.

Usage: python examples/referee.py SECRET
"""

import subprocess
import sys

import pegwise


def main(secret: str) -> int:
    """Play one game, show it, and return the solver's exit code."""
    game = pegwise.Pegs(4, 6)
    with subprocess.Popen(
        ["pegwise-solver"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as solver:
        for guess in solver.stdout or ():
            feedback = game.score(guess, secret)
            print(feedback.white, feedback.black, file=solver.stdin, flush=True)
            print(f"    {guess.strip()}  ->  {feedback.white} {feedback.black}")
    return solver.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
