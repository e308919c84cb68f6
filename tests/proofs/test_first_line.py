"""Both checkers say what is wrong with line 1, in the same words."""

import json
from pathlib import Path

import pytest
from verdicts import outcome

import pegwise
from pegwise import Custom, Pegs, Words

GAMES = {
    "pegs": Pegs(2, 2),
    "words": Words(["crane", "trace"], ["crane", "react", "trace"]),
    "table": Custom(["1", "X"], lambda *_: "no"),
    "source": Pegs(2, 2, feedback="black"),
}
UNEVEN = "the words must all have the same length, from 2 to 10"
UNORDERED = "the secrets are repeated, or not in the order of the guesses"
OTHER_KEYS = "the game lacks a key, or has an unknown one"


@pytest.mark.parametrize(
    ("game", "key", "value", "cause"),
    [
        ("pegs", "value", "8", f"value: expected a whole number from 1 to {2**40}"),
        ("pegs", "max_guesses", 0, "max_guesses: expected a whole number from 1 to 200"),
        ("pegs", "version", None, f"version: expected a whole number from 1 to {2**30}"),
        ("pegs", "objective", "mean", "unknown objective"),
        ("pegs", "leaves", "foo", "unknown leaves for this format version"),
        ("pegs", "game.kind", "dice", "unknown kind"),
        ("pegs", "game.mode", "hard", "unknown mode"),
        ("pegs", "game.repeats", True, "unknown repeats"),
        ("pegs", "game.pegs", 13, "pegs: expected a whole number from 1 to 12"),
        ("pegs", "game.colors", 2.5, "colors: expected a whole number from 2 to 16"),
        ("pegs", "game.symbols", "11", "each color needs a letter or digit of its own"),
        ("pegs", "game.symbols", "1", "each color needs a letter or digit of its own"),
        ("pegs", "game.only", 1, OTHER_KEYS),
        ("words", "game.only", 1, OTHER_KEYS),
        ("words", "game.mode", "easy", "unknown mode"),
        ("words", "game.answers", [], "a list is empty"),
        ("words", "game.answers", ["crane", "slate"], "a secret is not a guess"),
        ("words", "game.answers", ["trace", "crane"], UNORDERED),
        ("words", "game.answers", ["crane", "crane"], UNORDERED),
        ("words", "game.guesses", ["trace", "crane"], "the guesses are repeated, or not in order"),
        ("words", "game.guesses", ["crane", "cranes", "trace"], UNEVEN),
        ("words", "game.guesses", ["a", "crane", "trace"], UNEVEN),
        ("table", "game.only", 1, OTHER_KEYS),
        ("table", "game.source", "a rule", "the source is not an object"),
        ("table", "game.guesses", ["1", "X", "1"], "a list repeats a name"),
        ("table", "game.guesses", ["1", "X", ""], "a name must be text of 1 to 60 characters"),
        ("table", "game.feedbacks", [], "a list is empty"),
        ("source", "game.source", {"kind": "pegs"}, '"source" lacks "repeats"'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_cause_is_named(tmp_path, monkeypatch, game, key, value, cause):
    monkeypatch.chdir(tmp_path)
    path = Path("proof.jsonl")
    pegwise.prove(GAMES[game], path)
    first, rest = path.read_text("utf-8").split("\n", 1)
    head = json.loads(first)
    (head["game"] if key.startswith("game.") else head)[key.removeprefix("game.")] = value
    path.write_text(f"{json.dumps(head)}\n{rest}", "utf-8")
    for fast in (False, True):
        error = outcome(path, fast=fast)
        assert isinstance(error, pegwise.UnreadableError)
        assert str(error) == f"proof.jsonl, line 1: {cause}"
