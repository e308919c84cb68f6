"""Each feedback that counts, on pegs and on words."""

import json
import random
from math import inf

import pytest
import reference
from verdicts import check_proof

import pegwise
from pegwise import Pegs, Words
from pegwise.games.dictionary import built_in_words


def plainly(feedback):
    def score(guess, secret):
        keys = reference.peg_feedback(guess, secret)
        black, white = map(int, keys[:-1].split("b"))
        count = "win" if guess == secret else str(black + white)
        return {"keys": keys, "black": f"{black}b", "count": count}[feedback]

    return score


def games(feedback):
    rng = random.Random(0)
    for length in (2, 4, 20):
        words = sorted({"".join(rng.choices("abc", k=length)) for _ in range(12)})
        yield Words(words[1:], words, feedback=feedback)
    yield Pegs(2, 3, repeats="guesses", feedback=feedback)


@pytest.mark.parametrize("feedback", ["keys", "black", "count"])
def test_scores_optima_files_and_proofs(tmp_path, feedback):
    score = plainly(feedback)
    for game in games(feedback):
        table = pegwise.score_matrix(game)
        for g, guess in enumerate(game.guesses):
            for s, secret in enumerate(game.secrets):
                assert str(game.feedbacks[table[g, s]]) == score(guess, secret)
                assert game.score(guess, secret) == game.feedbacks[table[g, s]]
        tree = pegwise.build(game, "optimal")
        assert tree.total == reference.least_total(game.guesses, game.secrets, inf, feedback=score)
        tree.save(tmp_path / "tree.json")
        assert pegwise.load(tmp_path / "tree.json") == tree
        assert pegwise.prove(game, tmp_path / "proof") == check_proof(tmp_path / "proof")


def test_a_new_combination_is_of_version_3(tmp_path):
    for feedback, version in (("count", 2), ("keys", 3)):
        pegwise.build(Words(["ab", "ba"], feedback=feedback)).save(tmp_path / "tree.json")
        assert json.loads((tmp_path / "tree.json").read_text())["version"] == version


def test_the_lengths_of_words():
    with pytest.raises(pegwise.OptionError, match=r"21 letters.* 2 to 20"):
        Words(["a" * 21], feedback="black")
    with pytest.raises(pegwise.OptionError, match=r"11 letters.* 2 to 10"):
        Words(["a" * 11])


def test_swapped_keys_are_the_likeliest_slip():
    game = Words(["crane", "caner", "moist"], feedback="keys")
    repair = pegwise.assist(game, [("crane", "4b1w")]).repairs[0]
    assert (repair.feedback, repair.reason) == ("1b4w", "black and white swapped")


def test_the_built_in_lists_get_familiar_words_with_any_feedback():
    game = pegwise.game("wordle", feedback="keys")
    advice = pegwise.assist(game, [("stare", "1b1w"), ("blind", "0b2w")], top=20)
    assert {each.guess for each in advice.suggestions} <= set(built_in_words("familiar"))
