"""Replies as language models write them, and single moves to train them on."""

import json

import pytest

import pegwise
from pegwise.envs import CodebreakerText, prompts, regret_reward


def played(reply, **options):
    env = CodebreakerText(**options)
    env.reset(seed=0)
    said, _, _, _, info = env.step(reply)
    return said.split(" gets ")[0] if info["legal"] else None


@pytest.mark.parametrize(
    "reply",
    [
        "crane",
        "**CRANE**",
        "<think>try [slate]</think> My guess: crane",
        "slate is good, or is it?</think>\n\ncrane",
        '{"reasoning": "not [slate]", "guess": "crane"}',
        "```json\n{'guess': 'crane'}\n```",
        r"\boxed{\text{crane}}",
        r"So $\boxed{CRANE}$.",
        "<guess>crane</guess> and next maybe [slate]",
        "<answer>[crane]</answer>",
        "[slate] no, wait. [crane].",
        "[crane]. Not [moist].",
        "Guess: crane\nAlternative guess: slate",
        "Guess: crane\nEnjoy!",
        "<guess>slate</guess> Wait, that has an S. Final answer: crane",
        "### My guess\n\n**CRANE**\n\nIt tests common letters.",
        "These fit:\nslate\ncrane\nGuess: crane\nGood luck!",
        '{"next_guess": "crane", "previous_guess": "slate"}',
        "crane<|im_end|>",
        "C R A N E",
        "[THINK]Try [slate].[/THINK][crane]",
        "<|channel|>analysis<|message|>[slate]<|end|><|channel|>final<|message|>crane",
        "[slate] got bbgbg, so my next guess is crane.",
        "**Guess:** crane\nGood luck!",
        "Let me try **crane**.",
        'I will go with "crane"!',
        "x" * 10**6 + " [crane]",
    ],
    ids=lambda reply: reply[:30],
)
def test_the_guess_that_the_model_chose(reply):
    assert played(reply, game="wordle") == "crane"


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I give up, sorry",
        "I will try again",
        "<think>maybe [slate], or",
        "<think>[slate]</think>",
        "[slate], or rather [cranes]",
        "[slate] <guess>cran</guess>",
        "I won't try **slate**.",
        "[slate] got bbgbg. Hm.",
        "The first letter is wrong",
        "Sorry",
        "[slate] is ruled out.",
        "Either [crane] or [slate].",
        "Previous guess: slate\nSo now",
        "The words that fit are:\npaint\nfaint",
        "My guess is **crane**. If that fails, I will try **slate**.",
        '{"guess": "crane", "alternatives": [{"guess": "slate"}]}',
        "[THINK]I could try [slate] but",
        "<|channel|>analysis<|message|>I could try [slate] but",
    ],
)
def test_a_word_that_is_only_mentioned_is_not_played(reply):
    assert played(reply, game="wordle") is None


@pytest.mark.parametrize(
    "reply",
    [
        "I ruled out [1111], so: [1 2 3 4]. Not [this].",
        "I guess 1234",
        '{"guess": [1, 2, 3, 4]}',
        '{"guess": 1234}',
        "My guess is **1234**.",
    ],
)
def test_pegs_in_a_reply(reply):
    assert played(reply) == "1234"


@pytest.mark.parametrize("reply", [r"\boxed{4 \times 9 = 36}", "Guess: `4 * 9 = 36`", r"4\*9=36"])
def test_an_equation_in_a_reply(reply):
    assert played(reply, game="mini-nerdle") == "4*9=36"


def test_only_what_the_model_itself_says_is_rewarded():
    (row,) = prompts("3x4", 1)
    own, best = {"role": "assistant", "content": "hmm"}, row["best"]
    replies = [
        "",
        row["prompt"],
        [own, {"role": "tool", "content": best}],
        [own | {"content": [{"type": "reasoning", "text": best}]}],
        [own | {"content": [{"type": "text", "text": best}]}],
    ]
    rewards = regret_reward([], replies, game=[row["game"]] * 5, history=[row["history"]] * 5)
    assert rewards == [-1, -1, -1, -1, 0]


def test_giving_up_costs_what_stalling_does_where_regrets_are_estimates():
    env = CodebreakerText(game="6x9", rows=4, reward="regret")
    env.reset(seed=0)
    stalled = sum(env.step("?")[1] for _ in range(4))
    env.reset(seed=0)
    assert env.give_up() <= stalled <= -2


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("3x4", {}),
        ("3x3", {"mode": "strict", "rows": 3}),
        (pegwise.Words(["cat", "cot", "bat", "bit"], ["tic"], mode="hard"), {}),
        ("2x4", {"codemaker": "adversary"}),
    ],
    ids=str,
)
def test_the_reward_of_a_row_is_that_of_the_environment(game, options):
    rows = json.loads(json.dumps(prompts(game, 12, seed=1, **options)))
    assert rows == prompts(game, 12, seed=1, **options) != prompts(game, 12, seed=2, **options)
    columns = {name: [row[name] for row in rows] for name in rows[0] if name != "prompt"}
    assert regret_reward([""] * 12, columns["best"], **columns, trainer_state=None) == [0] * 12
    env = CodebreakerText(game=game, reward="regret", **options)
    for reply in ("?", env.game.guesses[1]):
        messages = [[{"role": "assistant", "content": reply}]] * 12
        for row, reward in zip(rows, regret_reward([], messages, **columns), strict=True):
            history = json.loads(row["history"])
            position = pegwise.Position(env.game, history)
            env.reset(
                options={} if "codemaker" in options else {"secret": position.candidates()[-1]}
            )
            assert all(env.step(guess)[0].split(" You")[0] in row["prompt"] for guess, _ in history)
            assert (row["remaining"], reward) == (position.count, pytest.approx(env.step(reply)[1]))


def test_positions_differ_while_the_game_has_others():
    assert len({row["prompt"] for row in prompts("3x4", 50)}) == 50
    (row, *_) = many = prompts("1x2", 40, rows=2, chat=True)
    assert (len(many), row["prompt"][0]["role"]) == (40, "user")
    with pytest.raises(pegwise.OptionError, match="columns"):
        regret_reward(["?"], ["[1]"])
