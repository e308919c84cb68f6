"""Plays a Python solver against every 4x6 secret. Usage: python branching.py FILE

The process forks at each input(), once for each reply that some secret gives, so games share their
start. It prints a line of JSON for each game that the solver wins and then ends by itself.
"""

import builtins
import io
import json
import os
import sys
from functools import cache
from itertools import product
from pathlib import Path

import reference

secrets = list(map("".join, product("123456", repeat=4)))
guesses = []
won = False


def fork_for_each_reply():
    global secrets, won
    line = sys.stdout.getvalue()
    sys.stdout = io.StringIO()
    guess = line.removesuffix("\n")[::2]
    assert not won
    assert line == f"{' '.join(guess)}\n"
    assert len(guess) == 4
    assert set(guess) <= set("123456")
    guesses.append(guess)
    assert len(guesses) < 10
    parts = {}
    for secret in secrets:
        parts.setdefault(reference.peg_feedback(guess, secret), []).append(secret)
    for feedback, secrets in parts.items():
        if not os.fork():
            won = secrets == [guess]
            return f"{feedback[2]} {feedback[0]}"
        if os.wait()[1]:
            os._exit(1)
    os._exit(0)


compiled = cache(lambda text: compile(text, "<eval>", "eval"))  # Most of six.py's time otherwise.
names = {"__name__": "__main__", "input": fork_for_each_reply}
names["eval"] = lambda text: builtins.eval(compiled(text), names)
sys.stdout = io.StringIO()
exec(Path(sys.argv[1]).read_text(), names)
assert won
assert not sys.stdout.getvalue()
os.write(1, f"{json.dumps(guesses)}\n".encode())
os._exit(0)
