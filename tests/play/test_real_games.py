"""Advice that knows the rows left, and that a real game has more words than our answers."""

import gc
import json
import os
import random
import warnings
from itertools import product
from pathlib import Path

import pytest
from reference import word_feedback

import pegwise
from pegwise import Pegs, Words
from pegwise.engine.budget import SECOND, Allowance
from pegwise.games.dictionary import built_in_words
from pegwise.games.masks import can_agree
from pegwise.play import one_game

WORDLE = pegwise.game("wordle")
LISTS = os.environ.get("PEGWISE_WORDLE_LISTS")


def test_the_last_row_gets_a_guess_that_can_win():
    match = pegwise.Match(Pegs(), rows=6, secret="3334")
    for guess in ("1111", "2222", "3333", "4444", "5555"):
        match.guess(guess)
    ranked = match.position.rank()
    assert [(each.guess, each.win_chance) for each in ranked] == [
        (code, 0.25) for code in ("3334", "3343", "3433", "4333")
    ]


def test_words_have_six_rows_unless_told_otherwise():
    game = Words([f"{letter}ight" for letter in "eflmnrstw"])
    chances = [
        pegwise.assist(game, **options).suggestions[0].win_chance
        for options in ({}, {"max_guesses": 3}, {"max_guesses": "none"}, {"max_guesses": None})
    ]
    assert chances[2:] == [None, None]
    assert chances[1] < chances[0] < 1
    rows = [(f"{letter}ight", "bgggg") for letter in "eflmnr"]
    assert pegwise.assist(game, rows).suggestions[0].win_chance == 0


@pytest.mark.skipif(not LISTS, reason="it needs Wordle's own lists")
def test_a_sure_win_comes_before_a_quick_one():
    game = Words(Path(LISTS, "answers-3158.txt"), Path(LISTS, "guesses-14855.txt"), mode="hard")
    sure, quick = (
        pegwise.assist(game, [("tarse", "ygbby")], max_guesses=rows).suggestions[0]
        for rows in (6, None)
    )
    assert (sure.win_chance, sure.proven, quick.guess) == (1, True, "mated")
    position = pegwise.Position(game).after("tarse", "ygbby")
    assert pegwise.build(position, "optimal", opener=sure.guess, max_guesses=6).worst == 6


@pytest.mark.parametrize(("secret", "rows"), [("6421", 15), ("6421", 4), ("2563", 5), ("5546", 3)])
@pytest.mark.sampled
def test_a_review_never_marks_down_a_hint(secret, rows):
    match = pegwise.Match(Pegs(), secret=secret, rows=rows)
    while match.status == "playing":
        match.guess(match.position.best())
    assert {
        (move.regret, move.chance_lost, move.best == move.guess) for move in match.review()
    } == {(0, 0, True)}


def test_a_review_shows_the_chance_that_was_given_away():
    *_, last = pegwise.review(Pegs(1, 4), "4", ["1", "1"], max_guesses=2)
    assert (last.best, last.chance_lost) == ("2", pytest.approx(1 / 3))


@pytest.mark.parametrize("secret", ["pinky", "admin", "fjord"])
@pytest.mark.slow
def test_the_built_in_game_is_won_with_familiar_words(secret):
    familiar, rows = built_in_words("familiar"), []
    while not (advice := pegwise.assist(WORDLE, rows, candidates=None)).solved:
        assert secret in [each.secret for each in advice.chances]
        assert sum(each.chance for each in advice.chances) == pytest.approx(1)
        for each in advice.suggestions:
            assert not each.proven
            assert each.guess in familiar or each.guess == advice.chances[0].secret
        rows.append((guess := advice.suggestions[0].guess, word_feedback(guess, secret)))
    assert len(rows) <= 6
    with warnings.catch_warnings(action="ignore"):
        moves = pegwise.review(WORDLE, secret, [guess for guess, _ in rows])
    assert not any(move.regret for move in moves)


def test_one_listed_answer_is_not_called_the_only_word(run):
    rows = [("mulch", "bbbbb"), ("tears", "bbbbb"), ("windy", "bggbg")]
    advice = pegwise.assist(WORDLE, rows)
    assert (advice.remaining, advice.candidates) == (1, ["ninny"])
    shown = run("pegwise", "assist", "--game=wordle", *map("=".join, rows)).stdout
    assert "pinky" in shown
    assert "not proven" in shown


def test_an_unknown_answer_is_not_blamed_on_a_row(run):
    rows = [(guess, word_feedback(guess, "qzxjv")) for guess in ("quiet", "jazzy", "vixen")]
    assert pegwise.assist(WORDLE, rows).outside
    done = run("pegwise", "assist", "--game=wordle", *map("=".join, rows))
    assert (done.returncode, "outside our list" in done.stdout) == (1, True)
    assert not pegwise.assist(WORDLE, [("crane", "gbbbb"), ("clout", "bbbbb")]).outside


def test_a_row_that_only_an_unlisted_word_fits_is_no_conflict():
    advice = pegwise.assist(WORDLE, [("pinky", "bgggg"), ("kebab", "gbbbb"), ("mulch", "bbbbg")])
    assert (advice.conflict, advice.repairs[0].row) == ([], 3)


@pytest.mark.parametrize("seed", range(30))
def test_the_row_with_the_one_slip_is_always_named(run, seed):
    rng, boards = random.Random(seed), 1 + seed % 2
    secret = rng.choice(built_in_words(rng.choice(["familiar", "guesses"])))
    near = [word for word in built_in_words("familiar") if word[1:4] == secret[1:4] != word]
    guesses = [word for word in ["crane", "moist", "pudgy", *near[:1]] if word != secret]
    truth = [word_feedback(guess, secret) for guess in guesses]
    for row, place, color in rng.sample(list(product(range(len(guesses)), range(5), "byg")), 9):
        masks = [
            *truth[:row],
            truth[row][:place] + color + truth[row][place + 1 :],
            *truth[row + 1 :],
        ]
        if "ggggg" in masks:
            continue
        rows = [
            (g, "/".join([*[t] * (boards - 1), m]))
            for g, t, m in zip(guesses, truth, masks, strict=True)
        ]
        advice = pegwise.assist(WORDLE, rows, top=0, boards=boards)
        if not advice.remaining:
            repairs = (advice.boards or [advice])[-1].repairs
            assert (row + 1, truth[row]) in [(each.row, each.feedback) for each in repairs]
            words = ["--game=wordle", f"--boards={boards}", *map("=".join, rows)]
            assert f"row {row + 1} " in run("pegwise", "assist", *words).stdout


def test_a_slip_is_found_beside_a_rarer_answer():
    rows = [("crane", "bbbgb"), ("moist", "bbybb"), ("dinky", "bgggg")]
    best = pegwise.assist(WORDLE, rows).repairs[0]
    mended = pegwise.assist(WORDLE, [("crane", "bbbyb"), *rows[1:]], top=0)
    assert (best.row, best.feedback, best.remaining) == (1, "bbbyb", mended.remaining)
    assert {each.secret for each in mended.chances[:2]} == {"kinky", "pinky"}


def test_a_reordered_sum_wins_in_a_review():
    graded = pegwise.review(pegwise.game("mini-nerdle"), "3*5=15", ["9+8=17", "5*3=15"])
    assert (graded.won, len(graded)) == (True, 2)


@pytest.mark.filterwarnings("ignore:the secret is not a listed answer")
@pytest.mark.slow
def test_the_counts_of_a_review_do_not_depend_on_the_secret():
    guesses = ["mulch", "tears", "windy"]
    rare, usual = (pegwise.review(WORDLE, each, guesses, quick=True) for each in ("pinky", "ninny"))
    assert rare == usual
    assert (rare[0].before, rare[-1].after) == (len(WORDLE.secrets), 1)


def test_a_review_of_one_game_keeps_to_its_allowance(monkeypatch):
    spent = []
    monkeypatch.setattr(Allowance, "__del__", lambda self: spent.append(self.spent), raising=False)
    monkeypatch.setattr(one_game, "REVIEW_WORK", SECOND / 4)
    graded = pegwise.review(Pegs(5, 7), "12345", ["11111", "22334", "56677", "12345"])
    gc.collect()
    assert (graded.won, graded.exact) == (True, False)
    assert SECOND / 4 < max(spent) < SECOND


def test_whether_masks_can_agree_against_brute_force():
    rng, strings, agreed = random.Random(0), list(map("".join, product("abcz", repeat=4))), 0
    for _ in range(600):
        secret, rows = rng.choice(strings), []
        for _ in range(rng.randint(1, 3)):
            guess = "".join(rng.choices("abc", k=4))
            mask = list(word_feedback(guess, secret))
            mask[rng.randrange(4)] = rng.choice("byg")
            rows.append((guess, "".join(mask)))
        expected = any(all(word_feedback(g, s) == mask for g, mask in rows) for s in strings)
        assert can_agree(4, rows) == expected, rows
        agreed += expected
    assert 100 < agreed < 500


def test_the_solver_plays_on_to_an_answer_that_is_only_a_guess(run, tmp_path):
    (tmp_path / "a").write_text("light night")
    (tmp_path / "g").write_text("fight sight")
    solver = ["pegwise-solver", "--answers=a", "--guesses=g"]
    done = run(*solver, stdin="bgggg\nbgggg\nbgggg\nggggg\n")
    assert (done.returncode, done.stdout.split()) == (0, ["light", "night", "fight", "sight"])
    assert "no listed answer fits" in done.stderr
    assert run(*solver, stdin="bbbbb\n").returncode == 1


@pytest.mark.parametrize("word", ["soare", "salet"])
def test_a_match_reviews_a_word_that_advice_would_not_suggest(run, word):
    done = run("pegwise", "play", "--game=wordle", "--seed=1", "--json", stdin=f"{word}\n!\n")
    (move,) = json.loads(done.stdout)["moves"]
    assert move["guess"] == word
    assert 0 <= move["regret"] < 0.1
