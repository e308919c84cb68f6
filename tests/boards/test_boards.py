"""`--boards` in the commands and in Python."""

import copy
import json

import pytest
from terminal import Terminal

import pegwise
from pegwise import Match, Pegs, Words
from pegwise.games.dictionary import built_in_words

WORDS = Words(["crane", "crate", "slate", "grate", "plate", "shore"], ["fuzzy", "trace"])


def test_a_won_board_leaves_the_later_rows(run):
    rows = ["11=2b/1b/0b", "12=1b/0b1w"]
    done = run("pegwise", "assist", "--game", "2x3", "--boards", 3, "--json", *rows)
    boards = json.loads(done.stdout)["boards"]
    assert [(board["solved"], board["candidates"]) for board in boards] == [
        (True, ["11"]),
        (False, ["13"]),
        (False, ["23"]),
    ]
    (best, *_) = json.loads(done.stdout)["suggestions"]
    assert (best["expected"], best["proven"], len(best["fits"])) == (4, True, 1)


def test_a_slip_is_traced_to_its_board_and_row(run):
    rows = ["1123=1b1w/0b0w", "1415=0b2w/3b1w"]
    done = run("pegwise", "assist", "--boards", 2, *rows)
    assert done.returncode == 1
    assert "Board 2: No secret fits" in done.stdout
    assert "row 2  1415=3b1w" in done.stdout
    assert "Play" not in done.stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (
            "assist --boards 3 1122=0b/1b",
            "row 1: write 3 feedbacks with / between them",
        ),
        ("assist --boards 2 1122=4b/1b 1234=1b/1b", "row 2: write one feedback, for board 2"),
        ("assist --boards 2 1122=0b/x", "row 1: board 2: cannot read"),
        ("assist --boards 2 1122=4b/4b 1234=1b", "row 2: every board is won"),
        ("assist --boards 33", "from 1 to 32"),
        ("assist --boards 2 --mode strict", "--mode strict"),
        ("assist --boards 2 --strategy knuth", "--strategy knuth is for one board"),
        ("solve --boards 2 --tree x.json", "--tree is for one board"),
        ("simulate --boards 2 --width 2", "a width is for --strategy lookahead"),
        *((f"{name} --boards 2", f"{name} is for one board") for name in ("tree", "rank")),
        ("prove -o p --boards 2", "prove is for one board"),
        ("score --boards 2 1122 1234", "score is for one board"),
    ],
)
def test_a_refusal(refused, words, message):
    assert message in refused("pegwise", *words.split())


def test_the_built_in_game_reasons_over_the_dictionary_and_suggests_familiar_words():
    game = pegwise.game("wordle")
    rows = [("mulch", "bbbbb/bbbbb"), ("tears", "bbbbb/bbbbb"), ("windy", "bggbg/bbbbg")]
    advice = pegwise.assist(game, rows, boards=2)
    assert "pinky" not in game.secrets
    assert "pinky" in [each.secret for each in advice.boards[0].chances]
    assert {each.guess for each in advice.suggestions} <= set(built_in_words("familiar"))
    assert not advice.suggestions[0].proven


def test_one_board_may_have_an_answer_outside_the_list():
    advice = pegwise.assist(WORDS, [("crane", "yggbg/bbgbg")], boards=2)
    assert [board.widened for board in advice.boards] == [True, False]
    assert advice.suggestions[0].guess == "trace"


def test_a_game_that_cannot_be_won_in_time_goes_on():
    advice = pegwise.assist(WORDS, [("crane", "gggbg/bbgbg")], boards=2, max_guesses=2)
    assert (advice.suggestions[0].guess, advice.suggestions[0].win_chance) == ("crate", 0)


def test_a_match():
    match = Match(WORDS, boards=3, secret=["crate", "shore", "crate"])
    assert (type(match), match.rows, match.secrets) == (Match, 8, None)
    assert [str(each) for each in match.guess("crate")] == ["ggggg", "bybbg", "ggggg"]
    assert match.hint().suggestions[0].guess == "shore"
    assert [each.won for each in match.guess("shore")] == [True]
    assert (match.status, match.secrets) == ("won", ["crate", "shore", "crate"])
    assert Match(WORDS, boards=1, seed=3).rows == copy.deepcopy(Match(WORDS)).rows == 6
    assert [move.feedback for move in match.review()] == ["ggggg/bybbg/ggggg", "ggggg"]


def test_a_secret_may_hold_a_slash():
    match = Match(pegwise.game("mini-nerdle"), boards=3, secret="48/8=6/4+7=11/56/7=8")
    match.give_up()
    assert match.secrets == ["48/8=6", "4+7=11", "56/7=8"]


def test_an_estimate_charges_a_wasted_guess_and_one_that_leaves_a_known_secret():
    game, secrets = pegwise.game("wordle"), "amaze/blare/brink/chafe/clout/cross/dirty/eater"
    guesses = ["fuzzy", "mamma", "xylyl", "queue", "queue", "vivid"]
    *_, wasted, late = pegwise.review(game, secrets, guesses, boards=8, max_guesses=None)
    assert (wasted.regret, late.best, late.exact) == (pytest.approx(1), "amaze", False)
    assert 0.3 < late.regret < 1


def test_play(run):
    match = Match(Pegs(2, 3), boards=2, seed=5)
    match.give_up()
    words = ["pegwise", "play", "--game", "2x3", "--boards", 2, "--seed", 5, "--json"]
    done = run(*words, stdin="\n".join(["?", "x", *match.secrets, ""]))
    result = json.loads(done.stdout)
    assert (result["status"], result["won"], len(result["moves"])) == ("won", True, 2)
    assert result["secrets"] == result["guesses"] == match.secrets
    assert "board 2" in done.stderr
    assert "Hint: " in done.stderr


def test_the_judge_passes_the_solver_on_every_pair_of_secrets(run):
    game = ["--game", "1x3", "--boards", "2"]
    verdict = json.loads(
        run("pegwise", "judge", "--json", *game, "--", "pegwise-solver", *game).stdout
    )
    # The colors are tried in turn, and one that no board can have is left out.
    assert (verdict["passed"], verdict["games"], verdict["total"]) == (True, 9, 22)


def test_the_judge_fails_a_solver_of_one_board(run):
    done = run("pegwise", "judge", "--boards", 2, "--sample", 1, "--", "pegwise-solver")
    assert (done.returncode, "/" in done.stdout.splitlines()[0]) == (1, True)


def test_the_solver_names_the_board_that_contradicts(refused):
    message = refused(
        "pegwise-solver", "--game", "1x2", "--boards", 2, stdin="0 1/0 0\n0 0", code=1
    )
    assert "line 2: board 2: no secret fits" in message


@pytest.mark.parametrize(
    "options",
    [
        {"name": "3x4"},
        {"name": "mini-nerdle"},
        {"name": "2x4", "feedback": "black"},
        pytest.param({"name": "6x6"}, marks=pytest.mark.slow),
        pytest.param({"name": "7x8"}, marks=pytest.mark.slow),
    ],
    ids=str,
)
@pytest.mark.sampled
def test_any_game_is_played_to_its_end_alike_on_any_threads(options):
    game = pegwise.game(**options)
    one, two = (pegwise.simulate(game, 2, boards=3, threads=threads) for threads in (1, 2))
    assert one.distribution == two.distribution
    assert 3 <= one.average <= 14


def test_a_game_that_may_be_lost_still_has_its_whole_length():
    plain, short = (
        pegwise.assist(Pegs(2, 3), boards=3, top=1, max_guesses=rows).suggestions[0]
        for rows in (None, 1)
    )
    assert short.expected == pytest.approx(plain.expected, abs=0.5)


@pytest.mark.parametrize(
    ("boards", "lines"),
    [
        (
            1,
            [
                ("Miss Fortune", "without its feedback"),
                ("Miss Fortune hh", "the feedback 'hh'"),
                ("miss fortune h", "2 secrets"),
            ],
        ),
        (
            2,
            [
                ("Miss Fortune", "without its feedback"),
                ("Miss Fortune win/h", "Board 2: 2 secrets"),
                ("Ahri=h", "Play Yasuo"),
                ("list", "Board 2: Yasuo"),
                ("fix 1 h/h", "first undo the later rows"),
            ],
        ),
    ],
)
def test_the_dialogue_with_names_of_two_words(tmp_path, boards, lines):
    (tmp_path / "items.csv").write_text("Name,Year\nMiss Fortune,2010\nAhri,2011\nYasuo,2013\n")
    options = ["--items", str(tmp_path / "items.csv"), "--boards", str(boards)]
    with Terminal("pegwise", "assist", *options) as terminal:
        for typed, answer in [*lines, ("quit", "")]:
            terminal.expect("> ")
            terminal.type(f"{typed}\n")
            terminal.expect(answer)
        assert terminal.finish() == 0
