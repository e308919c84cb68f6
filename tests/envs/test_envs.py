"""The environments for learning agents."""

import copy
import pickle
import random
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import pegwise
from pegwise import Pegs, Words
from pegwise.envs import Codebreaker, CodebreakerText, make_vec

HARD = Words(["batch", "catch", "hatch", "latch", "match"], ["climb", "crane"], mode="hard")
ITEMS = pegwise.Items([{"name": "Æon", "size": 1}, {"name": "Miss Fortune", "size": 2}])


@pytest.mark.parametrize("name", ["Codebreaker", "CodebreakerText"])
@pytest.mark.parametrize(
    ("game", "reward"), [("3x3", "win"), (HARD, "regret"), (ITEMS, "guesses")], ids=str
)
def test_gymnasiums_own_check(name, game, reward):
    check_env(gymnasium.make(f"pegwise/{name}-v0", game=game, reward=reward).unwrapped)


def returns(env, secret, replies):
    env.reset(options={"secret": secret})
    total = 0
    for reply in replies:
        _, reward, is_over, _, _ = env.step(reply)
        total += reward
        if is_over:
            break
    return total


def test_a_strategys_rewards_add_up_to_the_optimum_less_its_total():
    games = list(pegwise.build(Pegs(), "knuth").games())
    env = CodebreakerText(reward="regret")
    assert sum(returns(env, g["secret"], g["guesses"]) for g in games) == pytest.approx(-176)


@pytest.mark.parametrize("seed", range(9))
@pytest.mark.parametrize("game", [Pegs(2, 4), HARD], ids=str)
def test_no_stalling_gains(game, seed):
    """With any rows wasted, the regrets of a strategy add up to its length less the best one's."""
    rng, rows = random.Random(seed), 6
    wasted = {row for row in range(rows) if rng.random() < seed / 8}
    tree = pegwise.build(game, "random", seed=seed)
    sums = dict.fromkeys(("regret", "guesses"), 0)
    for reward in sums:
        env = CodebreakerText(game=game, rows=rows, reward=reward)
        for secret in game.secrets:
            honest = iter(tree.play(secret) + ["?"] * rows)
            replies = ["?" if row in wasted else next(honest) for row in range(rows)]
            sums[reward] += returns(env, secret, replies)
    assert sums["regret"] == pytest.approx(pegwise.build(game, "optimal").total + sums["guesses"])
    assert sums["regret"] <= -min(wasted == {0}, 1)


def test_an_illegal_guess_uses_a_row_and_tells_nothing():
    seen = []
    for secret in ("hatch", "match"):
        env = Codebreaker(game=HARD, reward="regret", rows=3)
        env.reset(options={"secret": secret})
        *_, before = env.step(HARD.guesses.index("batch"))
        shown, reward, is_over, _, info = env.step(HARD.guesses.index("climb"))
        assert (shown[1].tolist(), info["legal"], is_over) == ([2, -1], False, False)
        assert (info["action_mask"] == before["action_mask"]).all()
        seen.append((shown.tolist(), reward, info["best"]))
    assert seen[0] == seen[1]
    legal = pegwise.Position(HARD, [("batch", "bgggg")]).legal_guesses()
    assert np.flatnonzero(info["action_mask"]).tolist() == legal.tolist() == [0, 1, 4, 5, 6]


def test_the_best_guess_has_no_regret_and_any_other_that_of_review():
    env, game = Codebreaker(reward="regret", rows=8), Pegs()
    _, info = env.reset(options={"secret": "3632"})
    while "best" in info:
        _, reward, _, _, info = env.step(info["best"])
        assert (reward, info["exact"]) == (0, True)
    guesses = ["1111", "1344", "3526", "3632"]
    env.reset(options={"secret": game.secrets.index("3632")})
    rewards = [env.step(game.guesses.index(guess))[1] for guess in guesses]
    assert rewards == [
        -move.regret for move in pegwise.review(game, "3632", guesses, max_guesses=8)
    ]


@pytest.mark.parametrize(
    "reply",
    [
        "1234",
        "I ruled out [1111], so: [1 2 3 4]. Not [this].",
        "<think>[6666]?</think><guess>1234</guess>",
        r"\boxed{1234}",
        "My guess is **1234**.",
        "x" * 10**6 + " 1 2 3 4",
    ],
    ids=lambda reply: reply[:20],
)
def test_the_guess_is_found_in_a_reply(reply):
    env = CodebreakerText()
    env.reset(options={"secret": "1243"})
    assert env.step(reply)[0] == "1234 gets 2b2w. You have 14 guesses left."


def test_a_copy_goes_its_own_way_and_a_seed_repeats():
    env = Codebreaker(game="3x4", reward="regret")
    env.reset(seed=7)
    env.step(6)
    copies = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    steps = [(each.step(27)[:2], each.reset()[0], each.step(6)[0]) for each in copies]
    assert len({repr(each) for each in steps}) == 1
    assert copy.deepcopy(env).game is env.game


@pytest.mark.parametrize(
    "options",
    [
        {"game": "2x4", "reward": "win"},
        {"game": "2x4", "reward": "guesses"},
        {"game": "3x4", "reward": "regret"},
        {
            "game": "2x3",
            "reward": "regret",
            "weights": dict.fromkeys(Pegs(2, 3).secrets, 1) | {"12": 7},
        },
        {"game": HARD, "reward": "regret"},
        {"game": Pegs(2, 4, mode="strict"), "reward": "guesses"},
    ],
    ids=lambda options: f"{options['game']} {options['reward']}",
)
def test_a_batch_steps_as_single_games_do(options):
    count, rng = 30, np.random.default_rng(0)
    batch = gymnasium.make_vec("pegwise/Codebreaker-v0", count, rows=4, **options)
    secrets = rng.integers(len(batch.game.secrets), size=count)
    batch.reset(options={"secret": secrets})
    singles = {n: Codebreaker(rows=4, **options) for n in range(count)}
    for n, env in singles.items():
        env.reset(options={"secret": secrets[n]})
    was_over = np.zeros(count, bool)
    while singles:
        actions = rng.integers(len(batch.game.guesses), size=count)
        shown, rewards, is_over, _, info = batch.step(actions)
        assert shown in batch.observation_space
        assert (shown[was_over] == -1).all()
        assert not rewards[was_over].any()
        for n in list(singles):
            own, reward, ended, _, facts = singles[n].step(actions[n])
            assert (shown[n] == own).all()
            assert (rewards[n], is_over[n]) == (pytest.approx(reward), ended)
            assert (info["action_mask"][n] == facts["action_mask"]).all()
            if "best" in facts:
                assert copy.deepcopy(singles[n]).step(info["best"][n])[1] == 0
            if ended:
                del singles[n]
        was_over = is_over
    twin = pickle.loads(pickle.dumps(batch))
    assert (twin.step(actions)[0] == batch.step(actions)[0]).all()


def test_secrets_are_drawn_by_weight_and_never_excluded():
    batch = make_vec(2000, game="1x3", weights={"1": 9, "2": 1, "3": 5}, exclude=["3"])
    batch.reset(seed=0)
    assert not batch.step(np.full(2000, 2))[2].any()
    assert 0.87 < batch.step(np.zeros(2000, int))[2].mean() < 0.93


def test_bad_calls():
    env = Codebreaker(game="1x2", render_mode=None)
    for call in (
        lambda: env.step(0),
        lambda: env.reset(options={"secrets": "1"}),
        lambda: (env.reset(), env.step(2)),
        lambda: Codebreaker(reward="luck"),
        lambda: Codebreaker(boards=2),
        lambda: Codebreaker(game="8x12"),
        lambda: ((batch := make_vec(2)).reset(), batch.step([0, -1])),
    ):
        with pytest.raises(pegwise.PegwiseError):
            call()


@pytest.mark.slow
def test_the_example(run):
    printed = run(sys.executable, Path(__file__).parents[2] / "examples" / "train.py", 200).stdout
    assert [line.split()[0] for line in printed.splitlines()[2:]] == ["win", "guesses", "regret"]
