"""Secrets that are not equally likely, or are ruled out; and several openers."""

import json
import random
from collections import Counter
from itertools import product
from math import inf, log2

import pytest
import reference

import pegwise
from pegwise import Pegs, Position, Words
from pegwise.api.position import situation_of
from pegwise.engine.interface import GREEDY_RULES, NEVER, SearchSettings, keep_going

IGHT = Words([f"{letter}ight" for letter in "flmns"])
IGHT_WEIGHTS = {"fight": 1, "light": 1, "might": 1, "night": 90, "sight": 1}


def weighted_total(tree, weights):
    secrets = Position(tree.game, tree.history, exclude=tree.excluded).candidates()
    return sum(weights[secret] * len(tree.play(secret)) for secret in secrets)


def random_case(rng):
    """Returns a small game, with the arguments that the brute force needs for it."""
    mode = rng.choice(["normal", "normal", "strict"])
    if rng.random() < 0.5:
        game = Pegs(*rng.choice([(2, 3), (2, 4), (3, 2), (1, 6), (4, 2)]), mode=mode)
        feedback = reference.peg_feedback
        allows = {"strict": lambda played, reply, guess: feedback(played, guess) == reply}.get(mode)
    else:
        words = sorted({"".join(rng.choices("abcdef", k=2)) + "z" for _ in range(24)})
        mode = rng.choice([mode, "hard"])
        game = Words(rng.sample(words, 12), words, mode=mode)
        feedback, allows = reference.word_feedback, reference.word_rule(mode)
    sizes = rng.choice([[1, 2, 3], [1, 1, 50], range(1, 10**9)])
    weights = {secret: rng.choice(sizes) for secret in game.secrets}
    return game, {"feedback": feedback, "allows": allows, "weights": weights}


def test_known_optima(backend):
    weights = {code: number for number, code in enumerate(Pegs(3, 3).secrets, 1)}
    tree = pegwise.build(Pegs(3, 3), "optimal", weights=weights)
    assert (weighted_total(tree, weights), tree.weighted_average) == (958, 958 / 378)
    tree = pegwise.build(IGHT, weights=IGHT_WEIGHTS)
    assert (tree.opener, tree.weighted_average) == ("night", 104 / 94)


@pytest.mark.parametrize("seed", range(30))
def test_optimal_against_brute_force(backend, seed):
    rng = random.Random(seed)
    (game, rules), cap = random_case(rng), rng.choice([None, None, 3, 4])
    expected = reference.least_total(game.guesses, game.secrets, cap or inf, **rules)
    try:
        tree = pegwise.build(game, "optimal", weights=rules["weights"], max_guesses=cap)
    except pegwise.NoStrategyError:
        assert expected == inf
    else:
        assert weighted_total(tree, rules["weights"]) == expected


@pytest.mark.parametrize("seed", range(40))
def test_the_best_chance_against_brute_force(backend, seed):
    rng = random.Random(seed)
    (game, rules), cap = random_case(rng), rng.randint(1, 4)
    weights = rules["weights"] = rng.choice([None, {s: rng.randint(1, 30) for s in game.secrets}])
    penalty, whole = 10**6, sum(weights.values()) if weights else len(game.secrets)
    expected = reference.least_total(game.guesses, game.secrets, cap, **rules, penalty=penalty)
    start = situation_of(Position(game, weights=weights))
    search = start.engine.new_search(SearchSettings(cap, None, False, 1 << 20, 1 << 20, penalty))
    for limit in (0, expected - 1, expected, expected + 1, NEVER):
        found = search.solve(start.state, limit, keep_going)
        assert found == expected if expected < limit else limit <= found <= expected
    (best,) = pegwise.assist(game, top=1, max_guesses=cap, weights=weights).suggestions
    assert best.proven
    assert best.win_chance == pytest.approx(1 - expected // penalty / whole)


@pytest.mark.parametrize(
    "game",
    [Pegs(3, 4), Pegs(6, 2), Words(map("".join, product("abcdef", "aei", "st", "sz", ["ed"])))],
    ids=str,
)
def test_larger_searches_against_the_mirror(monkeypatch, game):
    """These are big enough for both scans, ranked tables and dominated words."""
    rng = random.Random(0)
    weights = {secret: rng.choice([1, 3, 20]) for secret in game.secrets}
    compiled = pegwise.build(game, "optimal", weights=weights, threads=2).weighted_average
    monkeypatch.setenv("PEGWISE_BACKEND", "python")
    assert pegwise.build(game, "optimal", weights=weights).weighted_average == compiled


@pytest.mark.parametrize("rule", GREEDY_RULES)
def test_the_greedy_rules(backend, rule):
    for seed in range(10):
        game, rules = random_case(random.Random(seed))
        weights = rules["weights"]

        def cost(guess, game=game, rules=rules, weights=weights):
            split = reference.split(guess, game.secrets, rules["feedback"]).values()
            parts = [[weights[secret] / sum(weights.values()) for secret in p] for p in split]
            figure = {
                "first": 0,
                "knuth": max(map(sum, parts)),
                "expected-size": sum(sum(part) * len(part) for part in parts),
                "entropy": sum(sum(part) * log2(sum(part)) for part in parts),
                "most-parts": -sum(map(max, parts)),
            }[rule]
            return round(figure, 11), -weights.get(guess, 0)

        assert Position(game, weights=weights).best(rule) == min(game.guesses, key=cost)


def test_a_weighted_search_resumes_only_with_its_own_weights(tmp_path):
    game, path = Pegs(3, 4), tmp_path / "c.db"
    weights = {code: 1 << 20 | number for number, code in enumerate(game.secrets)}
    first, again = (pegwise.build(game, "optimal", weights=weights, checkpoint=path) for _ in "12")
    assert first.weighted_average == again.weighted_average
    with pytest.raises(pegwise.OptionError, match="another game"):
        pegwise.build(game, "optimal", checkpoint=path)


def test_weights_that_name_other_words_get_a_note():
    with pytest.warns(pegwise.PegwiseWarning, match="no code for 1 of the weights, such as 'a'"):
        assert Position(IGHT, weights={"a": 1, **IGHT_WEIGHTS}).best() == "night"


def test_fine_weights_do_not_outweigh_a_sure_win():
    game = Words(["bills", "hills", "mills", "pills"], ["bumph"])
    weights = {"bills": 10**10, "hills": 1, "mills": 2, "pills": 3}
    (best,) = pegwise.assist(game, top=1, weights=weights, max_guesses=2).suggestions
    assert (best.guess, best.win_chance) == ("bumph", 1)
    capped, free = (
        pegwise.review(game, "hills", ["hills"], weights=weights, max_guesses=rows)[0].regret
        for rows in (9, None)
    )
    assert capped == pytest.approx(free, abs=1e-6)
    assert free == pytest.approx(1)


def test_secrets_are_drawn_by_their_weights():
    played = pegwise.simulate(IGHT, 500, weights=IGHT_WEIGHTS)
    assert played.average == pytest.approx(104 / 94, abs=4 * played.standard_error)


def test_an_excluded_secret_stays_a_guess(tmp_path):
    out = ["1123", *Pegs().secrets[700:]]
    position = Position(Pegs(), exclude=out)
    assert (position.count, position.after("1123", "3b").count) == (699, 18)
    tree = pegwise.build(position, "knuth")
    tree.save(tmp_path / "t.json")
    assert (pegwise.load(tmp_path / "t.json"), tree.secrets) == (tree, 699)
    hidden = Counter(
        pegwise.Match(IGHT, seed=n, rows=1, exclude=["night"]).guess("night").won for n in range(30)
    )
    assert hidden == {False: 30}


@pytest.mark.parametrize("strategy", ["auto", "knuth", "optimal", "lookahead"])
def test_several_openers_are_all_played(strategy):
    game = Pegs(3, 4)
    tree = pegwise.build(game, strategy, opener=["112", "334"])
    assert all(
        tree.play(secret)[:2] == ["112", "334"] for secret in game.secrets if secret != "112"
    )
    if strategy == "optimal":
        firsts = reference.split(
            "112", [s for s in game.secrets if s not in ("112", "334")]
        ).values()
        rest = (part for first in firsts for part in reference.split("334", first).values())
        best = sum(reference.least_total(game.guesses, part, inf) for part in rest)
        assert tree.total == 2 * 64 - 1 + best


def test_a_second_opener_must_be_legal():
    with pytest.raises(pegwise.IllegalGuessError, match="334 is not allowed in strict mode"):
        pegwise.build(Pegs(3, 4, mode="strict"), opener=["112", "334"])


def test_the_commands(run, refused, tmp_path):
    (tmp_path / "a").write_text("\n".join(IGHT.secrets))
    (tmp_path / "w").write_text(json.dumps(IGHT_WEIGHTS))
    (tmp_path / "x").write_text("# Past answers\nNIGHT, light\n")

    def result(*arguments):
        return json.loads(run("pegwise", *arguments, "--answers=a", "--json").stdout)

    assert result("tree", "--weights=w")["weighted_average"] == 104 / 94
    assert result("assist", "--weights=w")["chances"][0] == {"secret": "night", "chance": 90 / 94}
    assert result("assist", "--exclude=x")["candidates"] == ["fight", "might", "sight"]
    assert result("review", "--weights=w", "--secret=night", "fight")["moves"][0]["best"] == "night"
    solver = ["pegwise-solver", "--answers=a", "--exclude=x", "--opener=night", "--opener=sight"]
    assert run(*solver, stdin="bgggg\nggggg\n").stdout == "night\nsight\n"
    assert (
        json.loads(run("pegwise", "judge", "--json", *solver[1:3], "--", *solver).stdout)["total"]
        == 9
    )
    for option in ("--weights=w", "--exclude=x"):
        assert option[:-2] in refused("pegwise", "prove", "--answers=a", option, "-o", "p")
