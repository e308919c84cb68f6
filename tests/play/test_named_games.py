"""Games by their names, and the adversary."""

import json
import os
import random
from functools import cache
from pathlib import Path

import pytest
import reference

import pegwise
from pegwise import Match, Pegs, Words, envs

WORDS = ["plumb", "shore", "pride", "fight"]
TERMINAL = "allow alter awing built ceded cower flock inlay jolly lease lowed mason piece spire"


@pytest.mark.parametrize(
    ("name", "boards", "rows"),
    [
        ("dordle", 2, 7),
        ("quordle", 4, 9),
        ("octordle", 8, 13),
        ("word500", 1, 8),
        ("fallout", 1, 4),
    ],
)
def test_a_name_gives_the_boards_and_rows(name, boards, rows):
    match = Match(game := pegwise.game(name, answers=WORDS))
    assert (len(match.histories), match.rows) == (boards, rows)
    assert Match(game, boards=3).rows == rows - boards + 3
    assert game != pegwise.game(answers=WORDS)


@pytest.mark.parametrize("name", ["quordle", "absurdle"])
@pytest.mark.parametrize("command", ["tree", "rank", "prove -o proof"])
def test_what_is_for_one_fixed_secret_refuses_them(refused, name, command):
    assert "one board with a fixed" in refused("pegwise", *command.split(), "--game", name)


@pytest.mark.parametrize(
    ("shown", "left"),
    [
        ("rrrrr", ["fight", "shore"]),
        ("🟥🟥🟥🟥🟥", ["fight", "shore"]),
        ("🟩🟥🟥🟥🟥", ["pride"]),
        *((shown, ["pride"]) for shown in ("104", "1 0 4", "1/0/4", "1b")),
    ],
)
def test_word500_as_it_shows_feedback(shown, left):
    game = pegwise.game("word500", answers=WORDS)
    assert pegwise.assist(game, [("plumb", shown)]).candidates == left


def test_fallout_wins_within_its_four_attempts(run, tmp_path):
    (tmp_path / "words").write_text(TERMINAL)
    flags = ["--game", "fallout", "--answers", "words"]
    assert pegwise.simulate(pegwise.game("fallout", answers=TERMINAL.split()), 60).worst == 4
    assert "Play alter: proven best" in run("pegwise", "assist", *flags).stdout
    for shown in ("2/5", "2/5 correct", "Likeness=2"):
        assert (
            "2 secrets left: allow cower"
            in run("pegwise", "assist", *flags, f"alter={shown}").stdout
        )
    assert run("pegwise", "assist", *flags, "alter=2/7").returncode == 2


def test_squares_with_spaces_between_the_boards():
    game = pegwise.game("dordle", answers=WORDS)
    spaced = [("plumb", "🟩🟩🟩🟩🟩 ⬜⬜⬜⬜⬜"), ("shore", "⬛⬛⬛⬛⬛ ⬜🟨⬜⬜⬜")]
    advice = pegwise.assist(game, spaced)
    assert [(own.solved, own.candidates) for own in advice.boards] == [
        (True, ["plumb"]),
        (False, ["fight"]),
    ]


def kept(guess, secrets, feedback, order):
    parts = reference.split(guess, secrets, feedback)
    reply = min(parts, key=lambda own: (-len(parts[own]), *order(own)))
    return reply, tuple(parts[reply])


@pytest.mark.parametrize("seed", range(30))
def test_the_shortest_win_against_brute_force(seed, backends):
    rng = random.Random(seed)
    if seed % 2:
        game, feedback, allows = (
            Pegs(*rng.choice([(2, 5), (3, 3), (2, 6)])),
            reference.peg_feedback,
            None,
        )
    else:
        words = sorted({"".join(rng.choices("abcdefgh", k=3)) for _ in range(40)})
        game = Words(rng.sample(words, 30), words, mode=rng.choice(["normal", "hard", "strict"]))
        feedback, allows = reference.word_feedback, reference.word_rule(game.mode)

    def order(reply):
        return reply.count("g"), reply.count("y"), list(map(str, game.feedbacks)).index(reply)

    @cache
    def after(guess, guesses, secrets):
        reply, part = kept(guess, secrets, feedback, order)
        return reply, tuple(g for g in guesses if not allows or allows(guess, reply, g)), part

    @cache
    def shortest(guesses, secrets):
        later = (after(guess, guesses, secrets)[1:] for guess in guesses)
        return 1 + min((shortest(*own) for own in later if own[1] != secrets), default=0)

    first, start = rng.choice(game.guesses), (tuple(game.guesses), tuple(game.secrets))
    for _ in backends():
        match = Match(game, codemaker="adversary")
        (best,) = match.hint().suggestions
        assert (best.expected, best.proven) == (shortest(*start), True)
        reply, *left = after(first, *start)
        assert str(match.guess(first)) == reply
        while match.status == "playing":
            match.guess(match.hint().suggestions[0].guess)
        review = match.review()
        assert len(review) == 1 + shortest(*left)
        assert (review.regret, review.luck, review.exact) == (len(review) - best.expected, 0, True)
        assert len(review.best_game) == best.expected


@pytest.mark.skipif("PEGWISE_WORDLE_LISTS" not in os.environ, reason="the lists are not shipped")
def test_absurdle_on_the_original_lists():
    lists = Path(os.environ["PEGWISE_WORDLE_LISTS"])
    answers, guesses = lists / "answers-2315.txt", lists / "guesses-12972.txt"
    match = Match(pegwise.game("absurdle", answers=answers, guesses=guesses))
    (best,) = match.hint().suggestions
    assert (best.expected, best.proven) == (4, True)
    assert (str(match.guess("terns")), match.position.count) == ("bbbbb", 256)


def test_the_adversary_in_the_judge_the_environments_and_logs(run, refused):
    flags = ["--game", "3x4", "--codemaker", "adversary"]
    verdict = json.loads(
        run("pegwise", "judge", "--json", *flags, "--", "pegwise-solver", *flags).stdout
    )
    env = envs.Codebreaker(game="3x4", codemaker="adversary", reward="regret")
    (_, info), is_over, played = env.reset(), False, []
    while not is_over:
        played.append(env.game.guesses[info["best"]])
        _, reward, is_over, _, info = env.step(info["best"])
        assert reward == 0
    assert (verdict["games"], verdict["worst"], info["secret"]) == (1, len(played), played[-1])
    line = json.dumps({"guesses": played})
    assert json.loads(run("pegwise", "review", *flags, "--games", "-", stdin=line).stdout)["won"]
    assert "--boards" in refused("pegwise", "play", *flags, "--boards", 2)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("assist --game word500 crane=121", "must add up to 5"),
        ("assist --game fallout crane=2/7", "not for words of 5 letters"),
        ("review --game 2x3 --boards 2 11=1b/2b 11=0b", "row 2: board 1: no secret fits"),
    ],
)
def test_a_refusal_names_the_cause(run, command, cause):
    done = run("pegwise", *command.split())
    assert done.returncode
    assert cause in done.stderr
