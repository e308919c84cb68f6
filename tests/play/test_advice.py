"""`assist` and `review`, against brute force."""

import json
import random
import re
from itertools import combinations
from math import inf

import pytest
import reference

import pegwise
from pegwise import Pegs, Words

FAMILY = Words([f"{first}ill" for first in "bfhmpt"] + ["loll", "toll"], ["bump", "lilt", "gill"])


def fitting(game, rows, rule):
    return [s for s in game.secrets if all(rule(guess, s) == feedback for guess, feedback in rows)]


@pytest.mark.parametrize("seed", range(60))
def test_counts_repairs_and_conflicts(seed):
    rng = random.Random(seed)
    game, rule = (
        (Pegs(3, 4), reference.peg_feedback)
        if seed % 3
        else (Words(FAMILY.guesses), reference.word_feedback)
    )
    secret = rng.choice(game.secrets)
    guesses = rng.sample([g for g in game.guesses if g != secret], rng.randint(1, 5))
    rows = [(guess, rule(guess, secret)) for guess in guesses]
    for index in rng.sample(range(len(rows)), min(len(rows), rng.randint(0, 3))):
        rows[index] = guesses[index], str(rng.choice(game.feedbacks[:-1]))

    advice, fits = pegwise.assist(game, rows), fitting(game, rows, rule)
    assert (advice.remaining, advice.exact, advice.candidates) == (len(fits), True, fits[:12])
    expected = {
        (number, str(feedback), count)
        for number, (guess, _) in enumerate(rows, 1)
        for feedback in game.feedbacks
        if not fits and (number == len(rows) or not feedback.won)
        if (
            count := len(
                fitting(game, [*rows[: number - 1], (guess, str(feedback)), *rows[number:]], rule)
            )
        )
    }
    assert {(r.row, r.feedback, r.remaining) for r in advice.repairs} == expected
    assert bool(advice.conflict) == (not fits and not expected)
    if advice.conflict:
        assert not fitting(game, [rows[number - 1] for number in advice.conflict], rule)
        assert all(fitting(game, few, rule) for few in combinations(rows, len(advice.conflict) - 1))


def test_the_likeliest_slip_comes_first():
    repairs = pegwise.assist(Pegs(), [("1123", "1b1w"), ("1415", "3b1w")]).repairs
    assert [repair.reason for repair in repairs[:2]] == ["black and white swapped", "one peg off"]
    (first, *_) = pegwise.assist(Words(["elder", "error", "ember"]), [("error", "gybbg")]).repairs
    assert (first.feedback, first.reason) == ("gbbbg", "the repeated r misread")


def test_a_contradiction_names_the_rows_to_suspect(run):
    done = run("pegwise", "assist", "--game", "5x6", "12345=0b5w", "45132=1b0w", "--json")
    advice = json.loads(done.stdout)
    assert (done.returncode, advice["remaining"]) == (1, 0)
    assert {repair["row"] for repair in advice["repairs"]} == {1, 2}


def test_no_repair_leaves_rows_after_a_win():
    repairs = pegwise.assist(Pegs(), [("1123", "4b"), ("1234", "1b")]).repairs
    assert {repair.row for repair in repairs} == {1}


def test_two_mistakes_give_a_smallest_conflict(run):
    done = run("pegwise", "assist", "1111=1b", "3456=1w", "1111=2b", "2222=3b", "2222=1b", "--json")
    assert len(json.loads(done.stdout)["conflict"]) == 2


def test_a_secret_that_is_only_an_allowed_guess():
    advice = pegwise.assist(
        FAMILY, [("bump", "bbbb"), ("fill", "bggg"), ("hill", "bggg"), ("till", "bggg")]
    )
    assert (advice.widened, advice.candidates, advice.suggestions[0].guess) == (
        True,
        ["gill"],
        "gill",
    )


def test_a_word_in_neither_list_is_accepted_with_a_warning():
    with pytest.warns(pegwise.PegwiseWarning, match="moth"):
        assert pegwise.assist(FAMILY, [("MOTH", "gbbb")]).candidates == ["mill"]


def test_suggestions_say_what_is_proven(run):
    advice = json.loads(run("pegwise", "assist", "--json").stdout)
    first, *others = advice["suggestions"]
    assert (first["guess"], first["proven"], first["largest"]) == ("1123", True, 276)
    assert sum(first["split"].values()) == advice["remaining"] == 1296
    assert not any(other["proven"] for other in others)
    assert not pegwise.assist(Pegs(5, 7)).suggestions[0].proven


@pytest.mark.slow
def test_following_the_advice_keeps_the_rows():
    def deepest(rows):
        best = pegwise.assist(Pegs(), rows, top=1, max_guesses=5).suggestions[0]
        replies = [reply for reply in best.split if reply != "4b0w"]
        return max((deepest([*rows, (best.guess, r)]) for r in replies), default=len(rows) + 1)

    assert deepest([]) == 5


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1122=1b 1234", "row 2: cannot read '1234': write it as in 1111=0b0w"),
        ("1122=12", "row 1: .* 1b2w"),
        ("1122=1b 129=1b", "row 2: cannot read the guess"),
    ],
)
def test_an_unreadable_row_is_named(refused, rows, message):
    assert re.search(message, refused("pegwise", "assist", *rows.split()))


@pytest.mark.parametrize("seed", range(12))
def test_regret_and_luck_against_brute_force(seed):
    rng = random.Random(seed)
    game, rule = (
        (Pegs(2, 5), reference.peg_feedback) if seed % 2 else (FAMILY, reference.word_feedback)
    )
    secret = rng.choice(game.secrets)
    guesses = [*rng.choices([g for g in game.guesses if g != secret], k=3), secret]

    def total(secrets):
        return reference.least_total(game.guesses, secrets, inf, feedback=rule)

    def cost(guess, secrets):
        parts = reference.split(guess, secrets, rule).values()
        return len(secrets) + sum(total(part) for part in parts if part != [guess])

    moves, secrets = pegwise.review(game, secret, guesses), list(game.secrets)
    expected = total(secrets) / len(secrets)
    for move, guess in zip(moves, guesses, strict=True):
        left = reference.split(guess, secrets, rule)[rule(guess, secret)]
        assert (move.before, move.after, move.exact) == (len(secrets), len(left), True)
        assert cost(move.best, secrets) == total(secrets)
        assert move.regret == pytest.approx((cost(guess, secrets) - total(secrets)) / len(secrets))
        secrets = left
    assert expected + sum(move.regret - move.luck for move in moves) == pytest.approx(len(guesses))


def test_regret_on_the_classic_game(run):
    done = run("pegwise", "review", "--secret", "3632", "1122", "3632", "--json")
    first = json.loads(done.stdout)["moves"][0]
    assert (first["best"], first["exact"]) == ("1123", True)
    assert first["regret"] == pytest.approx((5702 - 5625) / 1296)


@pytest.mark.parametrize("game", [Pegs(5, 8), Pegs(6, 9)], ids=str)
@pytest.mark.sampled
def test_a_large_position_is_an_estimate(game):
    (move,) = pegwise.review(game, game.secrets[999], ["1" * game.pegs])
    assert not move.exact
    assert 0.3 < move.regret < 1


def test_a_review_of_a_secret_outside_the_answers():
    with pytest.warns(pegwise.PegwiseWarning, match="not a listed answer"):
        moves = pegwise.review(FAMILY, "gill", ["bump", "gill"])
    assert moves[0] == pegwise.review(FAMILY, "hill", ["bump"])[0]
    assert (moves[0].before, moves.won) == (len(FAMILY.secrets), True)
