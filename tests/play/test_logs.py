"""Grading logs of many games."""

import gzip
import json
import pickle
import random
import subprocess
from itertools import count, islice
from unittest.mock import ANY

import pytest

import pegwise
from pegwise import Pegs, Reviewer, Words
from pegwise.jobs.threads import READ_AHEAD

GAME = Pegs(3, 4)
FAMILY = ["bill", "dill", "fill", "hill", "kill", "mill"], ["bump", "hoof", "gill"]
COMMAND = ["pegwise", "review", "--game=3x4", "--games"]
WON = '{"secret": "123", "guesses": ["112", "123"]}'


def random_games(game, number):
    rng = random.Random(0)
    for _ in range(number):
        secret = rng.choice(game.secrets)
        others = [guess for guess in rng.choices(game.guesses, k=5) if guess != secret]
        yield {"secret": secret, "guesses": [*others[: rng.randrange(6)], secret]}


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("options", [{}, {"max_guesses": 3}, {"weights": {"111": 9, "123": 1}}])
@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.filterwarnings("ignore:.*have no weight")
def test_what_is_kept_between_games_changes_no_grade(threads, options):
    games = list(random_games(GAME, 30))
    together = Reviewer(GAME, threads=threads, **options).review_all(games)
    assert list(together) == [pegwise.review(GAME, **game, **options) for game in games]


def test_a_move_has_the_total_that_rank_gives():
    for game in random_games(GAME, 8):
        position = pegwise.Position(GAME)
        for move in pegwise.review(GAME, **game):
            assert move.total == pegwise.rank(position, among=[move.guess])[0].total
            position = position.after(move.guess, move.feedback)


def test_bad_moves_are_marked_and_the_rest_is_graded():
    guesses = ["112", "I think 12", None, "999", "112", 123, "111"]
    review = Reviewer(GAME).review("123", guesses)
    assert review == pegwise.review(GAME, "123", ["112", "112", "123"])
    assert [bad.number for bad in review.bad_moves] == [2, 3, 4, 7]
    assert "already won" in review.bad_moves[-1].error
    assert [(move.repeated, move.consistent) for move in review] == [
        (False, True),
        (True, False),
        (False, True),
    ]
    assert review[1].regret == 1


def test_a_guess_that_the_mode_forbids_is_a_bad_move():
    review = Reviewer(Words(*FAMILY, mode="hard")).review("mill", ["bill", "bump", "zzzz", "mill"])
    assert ([bad.guess for bad in review.bad_moves], review.won) == (["bump", "zzzz"], True)


def test_a_secret_outside_the_answers_is_graded_by_the_rows_alone():
    review = Reviewer(Words(*FAMILY)).review("gill", ["bump", "gill"])
    assert (review[0].before, review.won) == (len(FAMILY[0]), True)


def test_the_summary():
    reviewer = Reviewer(Pegs(1, 3), max_guesses=3)
    assert reviewer.summary.win_rate is None
    played = [["1", "2"], ["1", "1", "x"], ["1", "3", "3", "2"]]
    results = list(reviewer.review_all([*({"secret": "2", "guesses": g} for g in played), 5]))
    assert isinstance(results.pop(), pegwise.UnreadableError)
    regret = sum(review.regret for review in results)
    assert regret > 0
    assert reviewer.summary == pegwise.Summary(
        excess_per_game=ANY,
        games=3,
        bad_games=1,
        moves=8,
        bad_moves=1,
        win_rate=1 / 3,  # The last game is won a row too late.
        regret_per_move=regret / 8,
        regret_per_game=regret / 3,
        best_share=6 / 8,
        contradiction_share=2 / 8,
        exact_share=1.0,
    )


def test_an_endless_log_is_read_only_a_little_ahead():
    numbers = count()
    games = ({"secret": "123", "guesses": ["123"]} for _ in numbers)
    assert len(list(islice(Reviewer(GAME, threads=2).review_all(games), 5))) == 5
    assert next(numbers) <= 5 + READ_AHEAD


def test_a_review_is_still_a_list_that_can_be_pickled():
    review = pegwise.review(GAME, "123", ["112", "123"])
    copy = pickle.loads(pickle.dumps(review))
    assert (copy, copy.won, isinstance(review, list)) == (list(review), True, True)


def test_the_command_answers_every_line_in_order(run):
    bad = ["{", "[]", '{"secret": "9", "guesses": []}', '{"secret": "123", "guesses": "112"}']
    log = [WON, *bad, "[" * 100_000, "", '{"secret": "123", "guesses": ["?", "111"], "id": 7}']
    done = run(*COMMAND, "-", "--json", stdin="\n".join(log))
    first, *errors, last = lines(done)
    alone = run("pegwise", "review", "--game=3x4", "--secret=123", "112", "123", "--json")
    for_players = {"lessons": ANY, "best_game": ANY}
    assert first | for_players == {"line": 1, **json.loads(alone.stdout)}
    assert [(each["line"], each["moves"]) for each in errors] == [(n, []) for n in range(2, 7)]
    assert "cannot read the secret '9'" in errors[2]["error"]
    assert last["line"] == 8
    assert [each["error"].partition(":")[0] for each in errors] == [
        f"line {n}" for n in range(2, 7)
    ]
    assert (["error" in move for move in last["moves"]], last["won"]) == ([True, False], False)
    summary = json.loads(done.stderr)
    assert (done.returncode, summary["games"], summary["bad_games"]) == (0, 2, 5)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("packed", [bytes, gzip.compress])
def test_a_log_as_windows_saves_it(run, tmp_path, encoding, packed):
    (tmp_path / "log").write_bytes(packed(f"{WON}\r{WON}\r\n".encode(encoding)))
    done = run(*COMMAND, "log")
    assert [each["won"] for each in lines(done)] == [True, True]
    assert "100.0%" in done.stderr


def test_a_line_is_answered_before_the_next_is_written():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "-"], text=True, **pipes) as process:
        for _ in range(2):
            print(WON, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["won"]
        process.communicate()


def test_what_the_command_refuses(refused):
    assert "missing" in refused(*COMMAND, "missing")
    assert "--games" in refused(*COMMAND, "-", "--secret=123")
    assert "the guesses" in refused("pegwise", "review")
