"""Rows and logs read as their sources write them."""

import json

import pytest

import pegwise
from pegwise import Pegs, Position, Words

FIVE = Words(["score", "shore", "spore", "plant", "brick"])


@pytest.mark.parametrize(
    ("shown", "masks"),
    [
        (["🟧🟩🟧🟩🟩"], ["ygygg"]),
        (["🟧🟦⬛⬛⬛"], ["gybbb"]),
        (["🟪⬛🟩⬛⬛"], ["ybgbb"]),
        (["BPBBP"], ["bybby"]),
        (["🟧⬛⬛⬛⬛", "⬛⬛⬛⬛🟩"], ["ybbbb", "bbbbg"]),
        ([[0, 1, 2, 0, 0]], ["bygbb"]),
    ],
)
def test_squares(shown, masks):
    game, guesses = Words(["abcde", "fghij", "zzzaj"]), ["abcde", "fghij"]
    given, plain = (
        pegwise.assist(game, list(zip(guesses, each, strict=False))) for each in (shown, masks)
    )
    assert given == plain
    assert not given.solved


@pytest.mark.parametrize(
    "text",
    ["1b, 2c", "1A 2B", "1 A 2 B", "1 black peg(s), 2 white peg(s)", "1 black peg, 2 white pegs."],
)
def test_counts(text):
    assert Position(pegwise.game("bulls-and-cows"), [("5830", text)]).count == 216


@pytest.mark.parametrize(
    ("game", "given", "code"),
    [
        (Pegs(), "[1 2 3 4]", "1234"),
        (Pegs(), "[1, 2, 3, 4]", "1234"),
        (Pegs(), [1, 1, 2, 2], "1122"),
        (Pegs(), ["red", "blue", "red", "red"], "1211"),
        (Pegs(6, 12), "1 2 10 11 12 3", "12ABC3"),
        (Pegs(3, 12, feedback="black"), (11, 1, 12), "B1C"),
        (FIVE, "[shore]", "shore"),
        (FIVE, list("shore"), "shore"),
    ],
    ids=str,
)
def test_codes(game, given, code):
    assert game.score(given, code).won
    assert game.score(code, given).won


def test_a_log_of_arrays(run):
    games = [
        {"secret": "2451", "guesses": ["[1 2 3 4]", "[2 4 5 1]"]},
        {"secret": [2, 4, 5, 1], "guesses": [[1, 2, 3, 4], [2, 4, 5, 1]]},
    ]
    log = "\n".join(map(json.dumps, games))
    summary = json.loads(run("pegwise", "review", "--games=-", "--json", stdin=log).stderr)
    assert (summary["win_rate"], summary["moves"]) == (1, 4)


def test_guesses_to_rank_may_be_on_lines(run):
    ranked = json.loads(run("pegwise", "rank", "--game=2x3", "--json", "--among", "11\n12").stdout)
    assert sorted(each["guess"] for each in ranked["guesses"]) == ["11", "12"]


def test_feedback_leads_to_the_next_node():
    for game in (Pegs(2, 3), FIVE):
        root = pegwise.build(game).root
        feedback = game.score(root.guess, next(s for s in game.secrets if s != root.guess))
        assert feedback in root.next
        assert root.next[feedback] is root.next.get(feedback) is root.next[str(feedback)]


def test_an_exclusion_is_only_a_belief(run, tmp_path):
    rows, options = [("shore", "bbbbb"), ("plant", "ggggg")], {"exclude": ["plant"]}
    with pytest.warns(pegwise.PegwiseWarning, match=r"rules out still fits \(plant\)"):
        assert pegwise.assist(FIVE, rows, **options).solved
    with pytest.warns(pegwise.PegwiseWarning, match="still fits"):
        assert Position(FIVE, rows[:1], **options).best() == "plant"
    with pytest.warns(pegwise.PegwiseWarning, match="rules out the secret"):
        assert pegwise.review(FIVE, "plant", ["shore", "plant"], **options).won
    (tmp_path / "a").write_text("\n".join(FIVE.secrets))
    (tmp_path / "x").write_text("plant")
    lists = ["--answers=a", "--exclude=x", "--opener=shore"]
    run("pegwise", "tree", *lists, "-o", "t.json")
    for arguments in (lists, ["--tree=t.json"]):
        done = run("pegwise-solver", *arguments, stdin="bbbbb\nggggg\n")
        assert (done.stdout, done.returncode) == ("shore\nplant\n", 0)
