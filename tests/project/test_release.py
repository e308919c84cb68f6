"""What a release has promised: its names, flags and routes, and the files that users stored."""

import shutil
import sys
from pathlib import Path

import pytest
from server import Server
from verdicts import check_proof

import pegwise
from pegwise import Pegs, Words
from pegwise.search import jobs

TESTS = Path(__file__).parents[1]
STORED = TESTS / "release" / "formats-1"
"""These files are never made again. A new version of a format gets a folder of its own."""
STORED_2 = STORED.with_name("formats-2")
WORDS = Words(["año", "ala", "ola", "oso", "osa", "asa"], ["sal", "sol"], mode="hard")


def test_the_public_surface(run):
    """A line may be added to surface.txt, or gain an optional argument or a field. None may go."""
    printed = run(sys.executable, TESTS / "support" / "surface.py").stdout
    assert printed.splitlines() == (TESTS / "release" / "surface.txt").read_text().splitlines()


def test_a_seed_hides_the_same_secret():
    def secret(name):
        match = pegwise.Match(pegwise.game(name), seed=2026)
        match.give_up()
        return match.secret

    assert [secret(name) for name in ("4x6", "12x16", "wordle")] == [
        "4252",
        "DDAD36A47526",
        "shone",
    ]


@pytest.mark.parametrize("name", ["words.json.gz", "words.csv", "words.tree"])
def test_a_stored_strategy_for_words(name):
    tree = pegwise.load(STORED / name, WORDS)
    assert (tree.total, tree.play("oso")) == (11, ["ala", "oso"])


def test_a_stored_strategy_for_pegs():
    tree = pegwise.load(STORED / "pegs.json")
    assert tree.game == Pegs(3, 4, symbols="RBPY", repeats="guesses", mode="strict")
    assert (tree.history[0][0], tree.total, tree.play("PYB")) == ("RRB", 18, ["RPY", "PYB"])


@pytest.mark.parametrize(
    ("name", "game", "value"), [("pegs.jsonl.gz", Pegs(3, 6), 854), ("words.jsonl", WORDS, 2)]
)
def test_a_stored_proof(name, game, value):
    claim = check_proof(STORED / name)
    assert (claim.game, claim.value) == (game, value)


@pytest.mark.parametrize(
    ("name", "total"),
    [
        ("black.json", 25),
        ("table.json", 17),
        ("alphabet.json", 9),
        ("folded.json", 7),
        ("excluded.json.gz", 66),
    ],
)
def test_a_stored_strategy_of_version_2(name, total):
    assert pegwise.load(STORED_2 / name).total == total


@pytest.mark.parametrize(
    ("name", "value"), [("table.jsonl", 17), ("alphabet.jsonl", 9), ("scanned.jsonl.gz", 854)]
)
def test_a_stored_proof_of_version_2(name, value):
    assert check_proof(STORED_2 / name).value == value


def test_stored_files_of_version_3():
    stored = STORED.with_name("formats-3")
    assert [check_proof(stored / f"{n}.jsonl").value for n in ("blacks", "items")] == [280, 5]
    assert [pegwise.load(stored / f"{n}.json").total for n in ("items", "keys")] == [5, 7]


def test_a_stored_strategy_of_version_4():
    game = pegwise.load(STORED.with_name("formats-4") / "items.json").game
    assert str(game.score("Flit", "Glub")) == "ybu"


def test_a_stored_checkpoint_is_resumed_and_not_begun_again(tmp_path, monkeypatch):
    """It was stopped while it wrote its certificate, so no search is left to do."""
    path = shutil.copy(STORED / "checkpoint.sqlite3", tmp_path)
    monkeypatch.setattr(jobs, "solve", None)
    claim = pegwise.prove(Pegs(6, 3), tmp_path / "proof", opener="112233", checkpoint=path)
    assert claim == pegwise.check_proof(tmp_path / "proof", fast=True)
    assert claim.value == 2723


def test_a_stored_database_of_games(tmp_path):
    with (
        Server(shutil.copy(STORED / "games.sqlite3", tmp_path)) as server,
        server.client() as client,
    ):
        game = client.post("/games/_gxnziRwON5xck5yVO2z5g/guesses", json={"guess": "1566"}).json()
        puzzle = client.post("/puzzles/2cDaxZRtfYlUS1J7o0_ZbQ/games").json()
        duel = client.get("/duels/eJwuFOqzZ5TbyS-UvnRFZQ").json()
    assert [move["feedback"] for move in game["moves"]] == ["2b1w", "4b0w"]
    assert (puzzle["board"]["name"], puzzle["rows"]) == ("5x8", 9)
    assert (duel["you"]["name"], duel["other"]["name"]) == ("First", "Second")
    assert (duel["game"]["secret"], len(duel["game"]["moves"])) == ("3632", 1)
