"""The shortest solvers."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GOLF = ROOT / "golf"
entries = pytest.mark.parametrize(("name", "worst"), [("six", 6), ("five", 5)])


def every_game(run, program, hash_seed):
    script = ROOT / "tests" / "support" / "branching.py"
    done = run(sys.executable, script, program, env={"PYTHONHASHSEED": hash_seed})
    assert (done.returncode, done.stderr) == (0, "")
    return sorted(map(json.loads, done.stdout.splitlines()))


@entries
@pytest.mark.skipif(not hasattr(os, "fork"), reason="games share their start by forking")
@pytest.mark.slow
def test_an_entry_and_its_twin_play_alike_against_every_secret(run, name, worst):
    games = every_game(run, GOLF / f"{name}.py", "1")
    assert len({game[-1] for game in games}) == len(games) == 1296
    assert max(map(len, games)) == worst
    assert games == every_game(run, GOLF / f"{name}_explained.py", "2")

    row = re.search(rf"\[{name}.py\].*", (ROOT / "docs" / "golf.md").read_text())[0]
    size = (GOLF / f"{name}.py").stat().st_size
    assert f"| {size} | {worst} | {sum(map(len, games))} |" in row


@entries
@pytest.mark.slow
def test_an_entry_passes_the_judge_on_real_pipes(run, name, worst):
    options = ["--sample", 4, "--max-guesses", worst]
    done = run("pegwise", "judge", *options, "--", sys.executable, "-IS", GOLF / f"{name}.py")
    assert done.returncode == 0, done.stdout


def test_the_search_accepts_the_constants_and_rejects_their_neighbors():
    script = """
from search import *
five = lambda n: always_wins(
    EVERY, GAME.guesses.index("6151"), 5, partial(most_parts, slice(-n, None), slice(None))
)
print(keeps_six(b"AbO;"), keeps_six(b"AbO="), five(16), five(17))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=GOLF, text=True)
    assert printed == "True False True False\n"
