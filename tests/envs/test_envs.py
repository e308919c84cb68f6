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


@pytest.mark.parametrize("observation", ["indices", "one-hot", "secrets", None])
@pytest.mark.parametrize(
    ("game", "reward"), [("3x3", "win"), (HARD, "regret"), (ITEMS, "guesses")], ids=str
)
def test_gymnasiums_own_check(observation, game, reward):
    name, more = ("", {"observation": observation}) if observation else ("Text", {})
    env = gymnasium.make(f"pegwise/Codebreaker{name}-v0", game=game, reward=reward, **more)
    check_env(env.unwrapped)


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
@pytest.mark.parametrize("observation", ["indices", "one-hot", "secrets"])
def test_a_batch_steps_as_single_games_do(options, observation):
    count, rng, options = 30, np.random.default_rng(0), options | {"observation": observation}
    batch = gymnasium.make_vec("pegwise/Codebreaker-v0", count, rows=4, **options)
    secrets = rng.integers(len(batch.game.secrets), size=count)
    blank, _ = batch.reset(options={"secret": secrets})
    singles = {n: Codebreaker(rows=4, **options) for n in range(count)}
    for n, env in singles.items():
        env.reset(options={"secret": secrets[n]})
    was_over = np.zeros(count, bool)
    while singles:
        actions = rng.integers(len(batch.game.guesses), size=count)
        shown, rewards, is_over, _, info = batch.step(actions)
        assert shown in batch.observation_space
        assert (shown[was_over] == blank[0]).all()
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
        quitters = copy.deepcopy(batch).give_up()
        for n, env in singles.items():
            assert quitters[n] == pytest.approx(copy.deepcopy(env).give_up())
    twin = pickle.loads(pickle.dumps(batch))
    assert (twin.step(actions)[0] == batch.step(actions)[0]).all()


def test_secrets_are_drawn_by_weight_and_never_excluded():
    batch = make_vec(2000, game="1x3", weights={"1": 9, "2": 1, "3": 5}, exclude=["3"])
    batch.reset(seed=0)
    assert not batch.step(np.full(2000, 2))[2].any()
    assert 0.87 < batch.step(np.zeros(2000, int))[2].mean() < 0.93


def test_what_each_observation_shows():
    def shown(observation, game, secret, *guesses, **options):
        env = Codebreaker(game=game, observation=observation, rows=3, **options)
        env.reset(options={"secret": secret})
        return [env.step(env.game.guesses.index(guess))[0] for guess in guesses][-1]

    pegs = shown("one-hot", "2x3", "12", "31")
    assert np.argwhere(pegs).tolist() == [[0, 2], [0, 3], [0, 6 + 1]]
    words = shown("one-hot", HARD, "hatch", "batch", "climb")
    assert "".join(map(str, words[0, -15:])) == "100" + "001" * 4
    assert (words[0].sum(), words[1].sum(), words[1, -15:].sum()) == (10, 5, 0)
    fits = shown("secrets", "3x3", "123", "112", exclude=["131"])
    left = pegwise.Position(Pegs(3, 3), [("112", "1b1w")], exclude=["131"]).candidates()
    assert [Pegs(3, 3).secrets[n] for n in np.flatnonzero(fits)] == left


def test_the_secrets_of_a_game_with_no_table_of_rows():
    env = Codebreaker(game="wordle", observation="secrets")
    env.reset(options={"secret": "react"})
    fits = env.step(env.game.guesses.index("crane"))[0]
    left = pegwise.Position(env.game, [("crane", "yygby")]).candidates()
    assert [env.game.secrets[n] for n in np.flatnonzero(fits)] == left
    batch = make_vec(2, game="wordle", observation="secrets")
    batch.reset(options={"secret": "react"})
    actions = [env.game.guesses.index("crane")] * 2
    assert (batch.step(actions)[0] == fits).all()
    batch.give_up()
    assert batch.step(actions)[0].all()


def test_what_trainers_ask_for():
    env = gymnasium.make(
        "pegwise/Codebreaker-v0", game="2x3", mode="strict", render_mode="rgb_array"
    )
    env.reset(options={"secret": "12"})
    empty, *_ = env.render(), env.step(0)
    assert env.get_wrapper_attr("action_masks")().nonzero()[0].tolist() == [1, 2, 3, 6]
    assert (env.render().shape, (env.render() != empty).any()) == (empty.shape, True)
    batch = gymnasium.make_vec("pegwise/Codebreaker-v0", 3, game="2x3", mode="strict")
    listed = gymnasium.wrappers.vector.DictInfoToList(batch)
    listed.reset(seed=0)
    assert listed.step(np.zeros(3, int))[4][2]["legal"]
    info = batch.step(np.ones(3, int))[4]
    assert info["action_mask"][range(3), batch.action_space.sample(info["action_mask"])].all()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_text_from_other_processes():
    envs = gymnasium.make_vec("pegwise/CodebreakerText-v0", 2, vectorization_mode="async")
    first, _ = envs.reset(options={"secret": "1243"})
    said = envs.step(("[1234]", "[1243]"))[0]
    envs.close()
    assert first[1].startswith("Find the secret")
    assert said == ("1234 gets 2b2w. You have 14 guesses left.", "1243 gets 4b0w. You win!")


@pytest.mark.parametrize("reward", ["regret", "guesses", "win"])
def test_giving_up_costs_what_wasting_every_row_would(reward):
    env = CodebreakerText(game="3x3", rows=5, reward=reward)
    wasted = returns(env, "123", ["112", *"????"])
    assert returns(env, "123", ["112"]) + env.give_up() == pytest.approx(wasted)
    assert (env.give_up(), wasted < returns(env, "123", ["112", "111", "123"])) == (0, True)


def test_a_riskier_strategy_sums_to_less_than_its_total_suggests():
    games = list(pegwise.build(Pegs(), "entropy").games())
    env = CodebreakerText(reward="regret", rows=5)
    assert sum(len(game["guesses"]) for game in games) - 5626 == 96
    assert sum(returns(env, g["secret"], g["guesses"]) for g in games) == pytest.approx(-98)


def test_unreadable_replies_before_the_win_count_as_excess():
    reviewer = pegwise.Reviewer(pegwise.game("2x2"), by="model")
    logs = {"clean": ["12"], "junk": ["no idea", "?", "12", "Thanks!"]}
    list(reviewer.review_all({"model": m, "secret": "12", "guesses": g} for m, g in logs.items()))
    clean, junk = (reviewer.summaries[model].excess_per_game for model in logs)
    assert junk - clean == pytest.approx(2)


def test_a_quitter_has_the_most_excess():
    reviewer, games = pegwise.Reviewer(Pegs(3, 3), by="who"), pegwise.build(Pegs(3, 3), "first")
    log = [{"who": "first", **game} for game in games.games()]
    list(reviewer.review_all([*log, {"who": "quitter", "secret": "123", "guesses": []}]))
    least = pegwise.build(Pegs(3, 3), "optimal").average
    assert reviewer.summaries["first"].excess_per_game == pytest.approx(games.average - least)
    assert reviewer.summaries["quitter"].excess_per_game == pytest.approx(16 - least)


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
    printed = run(sys.executable, Path(__file__).parents[2] / "examples" / "train.py", 20).stdout
    assert [line.split()[1] for line in printed.splitlines()[1:]] == [
        "win",
        "guesses",
        "regret",
    ] * 2
