"""The files under records/ check, and show what docs/records.md says that they do."""

import re
from pathlib import Path

import pytest

import pegwise

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("path", sorted((ROOT / "records").iterdir()), ids=lambda path: path.name)
@pytest.mark.slow
def test_a_record(path):
    if ".jsonl" in path.suffixes:
        found = pegwise.check_proof(path, fast=True)
        assert (found.objective, found.max_guesses, found.opener) == ("total", None, None)
    else:
        found = pegwise.load(path)
    assert (found.game, found.history) == (pegwise.game(path.name.partition(".")[0]), ())
    page = (ROOT / "docs" / "records.md").read_text(encoding="utf-8")
    (row,) = re.findall(rf".*\(\.\./records/{path.name}\).*", page)
    assert f" {found.total} | {found.worst} |" in row
