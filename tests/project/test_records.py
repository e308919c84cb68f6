"""The files under records/ check, and show what docs/records.md says that they do."""

import gzip
import json
import re
import sys
from pathlib import Path

import pytest

import pegwise

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "records.md").read_text(encoding="utf-8")
MOST_CODES = 3125
"""A proof of a larger game takes long, and is left to `make check-records`."""


def records(pattern):
    paths = sorted(ROOT.glob(f"records/{pattern}"))  # The sdist has none.
    return pytest.mark.parametrize("path", paths, ids=[path.name for path in paths])


def game_and_row(path):
    (row,) = re.findall(rf".*\(\.\./records/{path.name}\).*", PAGE)
    return pegwise.game(path.name.partition(".")[0].removesuffix("-worst")), row


@records("*.json.gz")
@pytest.mark.slow
def test_a_tree(path):
    tree, (game, row) = pegwise.load(path), game_and_row(path)
    assert (tree.game, tree.history) == (game, ())
    assert f" {tree.total} | {tree.worst} |" in row


@records("*.jsonl.gz")
@pytest.mark.slow
def test_a_proof(path):
    game, row = game_and_row(path)
    with gzip.open(path) as file:
        claim = json.loads(file.readline())
    assert claim["objective"] == ("worst" if "-worst" in path.name else "total")
    assert (claim["max_guesses"], claim["opener"], claim["history"]) == (None, None, [])
    assert (claim["game"]["pegs"], len(claim["game"]["symbols"])) == (game.pegs, game.colors)
    assert f") | {claim['value']} |" in row
    if len(game.secrets) <= MOST_CODES:
        assert pegwise.check_proof(path, fast=True).game == game


@pytest.mark.slow
def test_the_script_prints_the_table_of_worst_cases(run):
    printed = run(sys.executable, ROOT / "scripts" / "worst_cases.py", "--most-codes", 300).stdout
    rows = [line.rstrip("| ") for line in printed.splitlines() if line.startswith("| **")]
    assert len(rows) == 6
    assert all(row in PAGE for row in rows)
    assert printed.splitlines()[-1] in PAGE
