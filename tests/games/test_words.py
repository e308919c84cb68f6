"""Word games: rules, kernels, search and proofs."""

import os
import random
import sys
import unicodedata
from collections import Counter
from functools import cache
from itertools import cycle, islice, product
from math import inf
from pathlib import Path

import numpy as np
import pytest
import reference
from reference import word_feedback
from verdicts import check_proof

import pegwise
from pegwise import Position, Words
from pegwise.api.position import situation_of
from pegwise.engine.interface import GREEDY_RULES
from pegwise.games.game import rules_of

MODES = ["normal", "hard", "strict"]
HAN = "".join(map(chr, range(0x4E00, 0x4E00 + 600)))


def random_words(rng, count, length, alphabet):
    words = set()
    while len(words) < min(count, len(set(alphabet)) ** length):
        words.add("".join(rng.choices(alphabet, k=length)))
    return sorted(words)


@pytest.fixture(scope="module")
def original():
    if not (folder := os.environ.get("PEGWISE_WORDLE_LISTS")):
        pytest.skip("PEGWISE_WORDLE_LISTS does not name a folder with the original lists")
    return Path(folder, "answers-2315.txt"), Path(folder, "guesses-12972.txt")


@pytest.mark.parametrize(
    ("guess", "secret", "mask"),
    [
        ("tiger", "gazer", "bbygg"),
        ("error", "elder", "gbbbg"),
        ("teeth", "depot", "ygbbb"),
        ("sueno", "sueño", "gggbg"),
        ("sueno", unicodedata.normalize("NFD", "SUEÑO"), "gggbg"),
        ("STRAẞE", "straße", "gggggg"),
        ("ΟΔΟΣ", "οδος", "gggg"),
        ("ọ̀rẹ́", "ọrẹ́", "bgg"),
    ],
)
def test_cases_that_other_programs_got_wrong(backend, guess, secret, mask):
    game = Words([secret], [guess])
    assert str(game.score(guess, secret)) == mask
    assert str(game.feedbacks[pegwise.score_matrix(game, guess, secret)[0, 0]]) == mask


@pytest.mark.parametrize(
    "text", ["bbygg", "BBYGG", "--ygg", "._YGG", "xx y g g", "00122", "⬛⬜️🟨🟩🟩", "⬛⬛🟦🟧🟧"]
)
def test_spellings_of_feedback(text):
    assert Position(Words(["gazer", "tiger"])).after("tiger", text).candidates() == ["gazer"]


def test_each_kind_of_mistake_has_its_own_error():
    position = Position(Words(["gazer", "tiger"]))
    for guess, feedback, error in [
        ("tigers", "bbygg", pegwise.UnreadableError),
        ("tiger", "bbyg", pegwise.UnreadableError),
        ("tiler", "bbygg", pegwise.IllegalGuessError),
        ("tiger", "ggygg", pegwise.ImpossibleFeedbackError),
        ("tiger", "bbbbb", pegwise.ContradictionError),
    ]:
        with pytest.raises(pegwise.PegwiseError) as caught:
            position.after(guess, feedback)
        assert caught.type is error


def test_an_illegal_hard_guess_is_told_what_it_lacks():
    game = Words(["cynic", "cinch"], ["cecum", "candy", "scuba", "cocoa"], mode="hard")
    position = Position(game).after("cecum", "gbybb")
    with pytest.raises(pegwise.IllegalGuessError, match="needs a second c"):
        position.after("candy", "gbgby")
    with pytest.raises(pegwise.IllegalGuessError, match="needs c as letter 1"):
        position.after("scuba", "bybbb")
    assert position.after("cocoa", "gbybb").count == 2  # A yellow need not move.


@pytest.mark.parametrize("alphabet", ["abc", "aábсßz", HAN], ids=["abc", "mixed", "han"])
@pytest.mark.parametrize("length", [2, 4, 5, 6, 10])
@pytest.mark.sampled
def test_masks_against_the_definition(backends, length, alphabet):
    rng = random.Random(length)
    words = random_words(rng, 1100, length, alphabet)
    if alphabet == HAN:  # Letters 256 apart, which one byte cannot tell apart.
        letters = sorted(set("".join(words)))
        words = random_words(rng, 60, length, letters[::256] + letters[1:2]) + words
    game = Words(words)
    index = {word: number for number, word in enumerate(game.guesses)}
    name = cache(lambda number: str(game.feedbacks[number]))
    for size in (1, 15, 17, 32, 33, 64, 65, 255, 256, 1025):
        many, few = list(islice(cycle(words), size)), rng.choices(words[:60], k=3)
        for guesses, secrets in ((many, few), (few, many)):
            masks = [[word_feedback(guess, secret) for secret in secrets] for guess in guesses]
            tallies = {
                (row, mask): count
                for row, found in enumerate(masks[:70])
                for mask, count in Counter(found).items()
            }
            rows, columns = (list(map(index.get, some)) for some in (guesses, secrets))
            for _ in backends():
                matrix = pegwise.score_matrix(game, rows, columns)
                assert matrix.dtype == (np.uint8 if length <= 5 else np.uint16)
                assert [list(map(name, row)) for row in matrix.tolist()] == masks
                counts = pegwise.partition_counts(game, rows[:70], columns)
                cells = [divmod(i, counts.shape[1]) for i in np.flatnonzero(counts != 0).tolist()]
                assert {(row, name(i)): counts[row, i] for row, i in cells} == tallies
    assert np.array_equal(pegwise.score_matrix(game, guesses, secrets), matrix)  # Text, too.


def test_the_order_of_feedbacks():
    assert list(map(str, Words(["ab"]).feedbacks)) == list(map("".join, product("byg", repeat=2)))


@pytest.mark.parametrize("alphabet", ["abcd", HAN[:5]], ids=["latin", "han"])
@pytest.mark.parametrize("mode", MODES[1:])
@pytest.mark.sampled
def test_legal_guesses_against_the_definition(backends, mode, alphabet):
    rng, allows = random.Random(0), reference.word_rule(mode)
    words = random_words(rng, 200, 5, alphabet)
    if alphabet != "abcd":  # Over 64 letters, so that sets of letters are not exact.
        words = sorted({*words, *random_words(rng, 200, 5, HAN[:140])})
    game = Words(words, mode=mode)
    for _ in range(40):
        guess, secret = rng.sample(words, 2)
        reply = word_feedback(guess, secret)
        expected = [word for word in words if allows(guess, reply, word)]
        for _ in backends():
            legal = situation_of(Position(game).after(guess, reply)).state.guesses
            assert list(map(rules_of(game).decode, legal)) == expected


@pytest.mark.parametrize("rule", GREEDY_RULES)
@pytest.mark.parametrize(("mode", "length"), [("normal", 5), ("hard", 4), ("strict", 7)])
@pytest.mark.sampled
def test_greedy_trees_equal_the_mirrors(like_the_mirror, rule, mode, length):
    words = random_words(random.Random(1), 200, length, "abcdef")
    game = Words(words[::2], words, mode=mode)
    tree = like_the_mirror(lambda: pegwise.build(game, rule))
    assert tree.opener == reference.greedy_guess(rule, words, words[::2], word_feedback)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(16))
def test_search_and_proofs_against_brute_force(backends, tmp_path, mode, seed):
    """The answers are families that differ in one letter, which is what makes caps bind."""
    rng = random.Random(seed)
    length, alphabet = rng.choice([3, 4, 6]), "abcdefgh"
    stems = random_words(rng, 3, length - 1, alphabet)
    answers = sorted({first + stem for stem in stems for first in rng.sample(alphabet, 5)})
    guesses = sorted({*answers, *random_words(rng, rng.choice([0, 8, 25]), length, alphabet)})
    game, cap = Words(answers, guesses, mode=mode), rng.choice([None, 2, 3, 4, 5])
    rules = {"feedback": word_feedback, "allows": reference.word_rule(mode)}
    least = cache(lambda left: reference.least_total(guesses, answers, left, **rules))
    for _ in backends():
        for objective in ("total", "worst"):
            claim = pegwise.prove(game, tmp_path / "proof", max_guesses=cap, objective=objective)
            assert check_proof(tmp_path / "proof") == claim
            if objective == "total":
                assert (claim.value or inf) == least(cap or inf)
            elif claim.value:
                assert least(claim.value - 1) == inf


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("length", "size"), [(3, 90), (4, 130), (6, 110)])
@pytest.mark.slow
def test_pruning_on_larger_lists_against_the_checker(kernels, tmp_path, mode, length, size):
    """These reach dominated words, ranked tables and scans cut short, which the checker lacks."""
    rng = random.Random(size)
    stems = random_words(rng, 12, length - 2, "abcdefg")
    pool = [a + stem + b for stem in stems for a, b in product("abcdefghi", repeat=2)]
    game = Words(rng.sample(pool, size), random_words(rng, 300, length, "abcdefghijkl"), mode=mode)
    for _ in kernels():
        claim = pegwise.prove(game, tmp_path / "proof")
        assert check_proof(tmp_path / "proof") == claim


def test_a_hard_proof_does_not_pass_in_normal_mode(tmp_path):
    answers, path = [f"{letter}ight" for letter in "flmnrst"], tmp_path / "proof"
    words = [*answers, "forms", "light", "aaaat"]
    hard = pegwise.prove(Words(answers, words, mode="hard"), path, opener="aaaat").value
    assert hard > pegwise.build(Words(answers, words), "optimal", opener="aaaat").total
    path.write_text(path.read_text().replace('"hard"', '"normal"'))
    with pytest.raises(pegwise.CheckFailedError):
        check_proof(path)


def test_the_built_in_game(run):
    game = pegwise.game("wordle")
    assert {"house", "crane", "glass"} <= set(game.secrets)
    assert "books" in game.guesses
    assert not {"books", "boxes", "tries"} & set(game.secrets)
    assert pegwise.build(game, "entropy").worst <= 6
    solver = ["pegwise-solver", "--game", "wordle", "--mode", "hard", "--strategy", "knuth"]
    done = run("pegwise", "judge", *solver[1:5], "--sample", 6, "--max-guesses", 9, "--", *solver)
    assert "PASSED" in done.stdout


@pytest.mark.skipif(
    not all(
        Path("/usr/share", name).exists() for name in ("dict/scowl", "wordnet", "pocketsphinx")
    ),
    reason="needs Debian's scowl, wordnet-base and pocketsphinx-en-us",
)
@pytest.mark.slow
def test_the_built_in_lists_are_what_the_script_makes(run, tmp_path):
    run(sys.executable, Path(__file__).parents[2] / "scripts" / "make_word_lists.py", tmp_path)
    assert Words(tmp_path / "answers.txt", tmp_path / "guesses.txt") == pegwise.game("wordle")
    shipped = Path(pegwise.__file__).parent / "games" / "english"
    for name in ("weights.txt", "familiar.txt"):
        assert (tmp_path / name).read_text().split() == (shipped / name).read_text().split()


@pytest.mark.parametrize(
    ("rule", "opener", "total", "worst", "figure", "wide"),
    [
        ("knuth", ("arise", 168), 8272, 6, "largest", ("serai", 697)),
        ("most-parts", ("trace", 150), 7949, 6, "parts", ("tares", 212)),
        ("entropy", ("soare", 5.88596), 8020, 6, "entropy", ("tares", 6.19405)),
        ("expected-size", ("roate", 60.425), 8059, 5, "expected_size", ("lares", 288.738)),
    ],
)
@pytest.mark.sampled
def test_greedy_play_on_the_original_lists(original, rule, opener, total, worst, figure, wide):
    tree = pegwise.build(Words(*original), rule)
    assert (tree.total, tree.worst) == (total, worst)
    for game, (word, value) in ((Words(*original), opener), (Words(original[1]), wide)):
        (best,) = Position(game).rank(1, rule)
        assert (best.guess, getattr(best, figure)) == (word, pytest.approx(value, rel=1e-5))


@pytest.mark.parametrize(
    ("mode", "opener", "cap", "total"),
    [
        ("normal", "salet", 6, 7920),
        ("normal", "trace", 6, 7926),
        ("hard", "salet", 6, 8122),
        ("hard", "salet", None, 8116),
        ("hard", "palet", 5, 8206),
        ("strict", "salet", 6, 8125),
    ],
)
@pytest.mark.sampled
def test_optima_on_the_original_lists(original, tmp_path, mode, opener, cap, total):
    game = Words(*original, mode=mode)
    pegwise.build(game, "optimal", opener=opener, max_guesses=cap).save(tmp_path / "best.tree")
    assert pegwise.load(tmp_path / "best.tree", game).total == total


@pytest.mark.slow
def test_other_searches_on_the_original_lists(original):
    with pytest.raises(pegwise.NoStrategyError):
        pegwise.build(Words(*original, mode="hard"), "optimal", opener="salet", max_guesses=5)
    assert pegwise.build(Words(*original), "lookahead").total == 7920


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.sampled
def test_caps_on_clusters_against_brute_force(kernels, mode):
    """Each game has words that differ in one place, and few guesses that test several letters."""
    refuted = 0
    for seed in range(30):
        rng = random.Random(seed)
        answers = {f"{letter}xy" for letter in rng.sample("abcdefgh", rng.randint(4, 8))}
        answers |= {f"a{letter}y" for letter in rng.sample("bcdef", rng.randint(0, 3))}
        others = {"".join(rng.choices("abcdefghxy", k=3)) for _ in range(4)}
        game = Words(answers | others if seed % 2 else answers, others, mode=mode)
        cap = rng.randint(3, 5)
        rules = {"feedback": reference.word_feedback, "allows": reference.word_rule(mode)}
        totals = {
            n: reference.least_total(game.guesses, game.secrets, n, **rules) for n in (cap, cap + 1)
        }
        refuted += totals[cap] == inf
        for _ in kernels():
            try:
                assert pegwise.build(game, "optimal", max_guesses=cap).total == totals[cap]
            except pegwise.NoStrategyError:
                assert totals[cap] == inf
            worst = pegwise.build(game, "optimal", objective="worst").worst
            assert [worst <= n for n in totals] == [total < inf for total in totals.values()]
    assert 3 < refuted < 27
