"""Every kind of game through every front end, with random legal guesses.

A named game, a feedback or a mode joins by being in the package's own tables, and a front end by
being in `front_ends.py`. `make test` plays a sample, and `make test-crossing` all of them.
"""

import json
import os
import random
import re
from itertools import product

import pytest
from front_ends import FRONT_ENDS, Case

import pegwise
from pegwise import envs
from pegwise.cli import COMMANDS_BY_USE
from pegwise.games.catalog import NAMED_GAMES
from pegwise.games.dictionary import is_built_in
from pegwise.games.game import FEEDBACKS, rules_of, setup_of
from pegwise.games.rules import MODES
from pegwise.web.service.routes import ALONE

FILES = {
    "answers": "cat cot cut bat bit but tab tub act",
    "guesses": "tic cab bot cub oat tat",
    "items": "Name,Legs,Coat\nCat,4,fur\nHen,2,down\nSea Eel,0,skin\nDog,4,fur/hair\nAnt,6,skin",
    "table": ",1,2,3\n1,win,up,up\n2,down,win,up\n3,down,down,win\n9,down,down,down",
}
SMALL = [
    {"name": "3x3"},
    {"name": "2x4", "repeats": "guesses"},
    {"name": "3x4", "repeats": "none"},
    {"answers": "answers.txt", "guesses": "guesses.txt"},
    {"items": "items.txt", "column": ["Legs=near:2", "Coat=list:/"]},
    {"table": "table.txt"},
]
LARGE = [*({"name": name} for name in NAMED_GAMES), {"name": "7x8"}]
OPTIONS = "feedback|mode|codemaker|boards|weights|actions|entries|table"
"""A refusal names one of these, or the limit that the game is past."""


def crossed(games):
    return [
        (game | {"feedback": feedback if feedback != "full" else None, "mode": mode}, *rest)
        for game, feedback, mode, *rest in product(
            games, FEEDBACKS, MODES, (1, 3, "adversary"), (False, True)
        )
    ]


def sample():
    if os.environ.get("PEGWISE_CROSSING") == "all":
        return crossed(SMALL + LARGE)
    small = crossed(SMALL)
    plain = [each for each in small if not each[0]["feedback"] and each[0]["mode"] == "normal"]
    large = [({"name": "wordle", "mode": "hard"}, 1, False), ({"name": "mini-nerdle"}, 2, True)]
    return [
        *plain[::3],
        *random.Random(0).sample(small, 30),
        *(pytest.param(*each, marks=pytest.mark.slow) for each in large),
    ]


def random_case(rules, boards, is_weighted, run, folder):
    rng = random.Random(repr((rules, boards, is_weighted)))
    game, seed, options = pegwise.game(**rules), rng.randrange(99), {"boards": boards}
    if boards == "adversary":
        boards, options = 1, {"boards": 1, "codemaker": boards}
    pairs = ((k, each) for k, v in rules.items() for each in (v if isinstance(v, list) else [v]))
    flags = [f"--{'game' if k == 'name' else k}={v}" for k, v in pairs if v]
    if is_weighted:
        heaviest, some = rng.choice([9, 10**8]), game.secrets[:5000]
        options["weights"] = {secret: rng.choice([1, 2, heaviest]) for secret in some}
        (folder / "weights.json").write_text(json.dumps(options["weights"]))
        flags.append("--weights=weights.json")
    allowed, rows = rng.choice([3, 5, 9]) + boards, []
    ended, match = (pegwise.Match(game, seed=seed, rows=allowed, **options) for _ in range(2))
    ended.give_up()
    tries = (game.guesses[rng.randrange(len(game.guesses))] for _ in range(2000))
    for wanted in [tries, tries, *([secret] for secret in ended.secrets[: rng.choice([1, 3])])]:
        for guess in wanted if match.status == "playing" else ():
            try:
                got = match.guess(guess)
            except pegwise.IllegalGuessError:
                continue
            rows.append((guess, "/".join(map(str, got if boards > 1 else [got]))))
            break
    flags += [f"--{name}={value}" for name, value in options.items() if name != "weights"]
    secret = (
        None if setup_of(game, boards, options.get("codemaker")).is_adversarial else ended.secret
    )
    return Case(game, flags, options, seed, secret, rows, allowed, run)


@pytest.mark.filterwarnings("ignore::pegwise.PegwiseWarning")
@pytest.mark.timeout(900)
@pytest.mark.parametrize(("rules", "boards", "is_weighted"), sample(), ids=str)
@pytest.mark.sampled
def test_all_front_ends_agree(run, tmp_path, monkeypatch, rules, boards, is_weighted):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / f"{name}.txt").write_text(text)
    refusals, known = [], {}
    try:
        case = random_case(rules, boards, is_weighted, run, tmp_path)
    except pegwise.PegwiseError as error:
        refusals.append(error)
    for name, (show, _, is_own) in () if refusals else FRONT_ENDS.items():
        try:
            shown = show(case)
        except (pegwise.OptionError, pegwise.LimitError) as error:
            assert name not in ("match", "play", "assist", "review", "log"), error  # noqa: PT017
            refusals.append(error)
            continue
        for (figure, played), value in shown.items():
            # Only the built-in word game believes more of a game that is played elsewhere.
            side = is_own and figure in ("proven", "regret") and is_built_in(rules_of(case.game))
            first, expected = known.setdefault((figure, played, side), (name, value))
            assert value == pytest.approx(expected), (figure, played, first, name)
    assert known or refusals
    assert all(re.search(OPTIONS, str(error)) for error in refusals), refusals


def test_every_front_end_is_crossed():
    covered = {name for _, names, _ in FRONT_ENDS.values() for name in names}
    commands = {*COMMANDS_BY_USE["Play"], *COMMANDS_BY_USE["Solve and referee"]}
    classes = {name for name in envs.__all__ if isinstance(getattr(envs, name), type)}
    play_no_row = {"serve", "score", "POST boards", "POST tables", "POST scores", "GET games/{id}"}
    play_no_row |= {"POST games/{id}/rematch", "POST puzzles", "POST puzzles/{id}/games"}
    assert (commands | classes | ALONE.keys()) - covered == play_no_row
