import copy
import gzip
import json
import random
import shutil
import signal
import sys
from functools import cache
from math import inf
from pathlib import Path

import pytest
import reference
from verdicts import check_proof

import pegwise
from pegwise import Pegs, Position
from pegwise.proofs import checker


def read(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def write(path, lines):
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return path


@pytest.fixture
def prove(tmp_path):
    """Proves, checks, and returns the claim."""

    def prove(start, **options):
        claim = pegwise.prove(start, tmp_path / "proof.jsonl.gz", **options)
        assert check_proof(tmp_path / "proof.jsonl.gz") == claim
        return claim

    return prove


@pytest.fixture(scope="module")
def valid(tmp_path_factory):
    path = tmp_path_factory.mktemp("proof") / "proof.jsonl"
    pegwise.prove(Pegs(3, 5), path, threads=1)
    return read(path)


@pytest.mark.parametrize(
    ("options", "value"),
    [
        ({}, 5625),
        ({"max_guesses": 5}, 5626),
        ({"max_guesses": 4}, None),
        ({"objective": "worst"}, 5),
    ],
    ids=str,
)
@pytest.mark.slow
def test_the_classic_game(prove, options, value):
    claim = prove(Pegs(), **options)
    assert (claim.value, claim.feasible) == (value, value is not None)


@pytest.mark.parametrize(
    ("name", "worst"), [("3x6", 5), ("4x4", 4), ("4x7", 6), ("4x8", 6), ("bulls-and-cows", 7)]
)
@pytest.mark.slow
def test_published_worst_cases(tmp_path, prove, name, worst):
    game, path = pegwise.game(name), tmp_path / "proof.jsonl"
    if len(game.guesses) > 2000:  # The Python checker is too slow for these.
        pegwise.prove(game, path, objective="worst")
        assert pegwise.check_proof(path, fast=True).value == worst
    else:
        assert prove(game, objective="worst").value == worst


@pytest.mark.parametrize("seed", range(24))
def test_random_claims_against_brute_force(backends, prove, seed):
    rng = random.Random(seed)
    pegs, colors = rng.choice([(1, 5), (2, 4), (2, 5), (3, 3), (2, 6)])
    mode = rng.choice(["normal", "strict"])
    game = Pegs(pegs, colors, repeats=rng.choice(["any", "guesses", "none"]), mode=mode)
    position, secret, guesses = Position(game), rng.choice(game.secrets), list(game.guesses)

    def allows(played, reply, guess):
        return mode == "normal" or reference.peg_feedback(played, guess) == reply

    if rng.random() < 0.4 and (guess := rng.choice(guesses)) != secret:
        reply = reference.peg_feedback(guess, secret)
        position = position.after(guess, reply)
        guesses = [g for g in guesses if allows(guess, reply, g)]
    secrets, played = position.candidates(), len(position.history)
    opener, cap = rng.choice([None, rng.choice(guesses)]), rng.choice([None, 1, 2, 3, 4, 5])

    @cache
    def least(cap):
        left = cap - played
        if opener is None or left < 1:
            return played * len(secrets) + reference.least_total(
                guesses, secrets, left, allows=allows
            )
        return (played + 1) * len(secrets) + sum(
            reference.least_total(
                [g for g in guesses if allows(opener, reply, g)], part, left - 1, allows=allows
            )
            for reply, part in reference.split(opener, secrets).items()
            if part != [opener]
        )

    for _ in backends():
        total = prove(position, opener=opener, max_guesses=cap).value
        assert (total or inf) == least(cap or inf)
        worst = prove(position, opener=opener, max_guesses=cap, objective="worst").value
        assert worst == next((n for n in range(1, (cap or 9) + 1) if least(n) < inf), None)


@pytest.mark.parametrize(
    "game",
    [
        Pegs(3, 5, mode="strict"),
        Pegs(3, 5, repeats="guesses", mode="strict"),
        pytest.param(Pegs(3, 6, repeats="guesses", mode="strict"), marks=pytest.mark.slow),
        Pegs(4, 6, repeats="none", symbols="äBCDEF"),
        Pegs(3, 7, repeats="guesses"),
        Pegs(5, 3),
        Pegs(7, 2),
    ],
    ids=str,
)
def test_other_rules(kernels, prove, game):
    for _ in kernels():
        assert prove(game).value == pegwise.build(game, "optimal").total


def claims(lines):
    return [(number, line) for number, line in enumerate(lines) if "rows" in line]


def raise_a_leaf_bound(lines):
    next(line for _, line in claims(lines))["least"] += 3


def raise_the_last_bound(lines):
    lines[-1]["least"] += 1


def lower_the_last_bound(lines):
    lines[-1]["least"] -= 1


def drop_a_needed_claim(lines):
    number, _ = next((n, line) for n, line in claims(lines) if len(line["rows"]) == 2)
    lines[number] = lines[2]  # This keeps the numbers of the lines after it.


def rest_a_claim_on_itself(lines):
    lines.append({"image": len(lines) + 1, "symmetry": ["012", "01234"]})


def put_the_last_claim_first(lines):
    lines.insert(2, lines.pop())


def claim_a_false_symmetry(lines):
    line = next(line for _, line in claims(lines) if len(line["rows"]) == 2)
    line["symmetries"] = [["012", "12340"]]


def merge_two_colors(lines):
    lines[-1]["symmetries"].append(["012", "00234"])


def drop_the_symmetries(lines):
    del lines[-1]["symmetries"]


def cut_a_branch(lines):
    lines[1]["tree"]["next"].popitem()


def cut_the_certificate(lines):
    del lines[-1]


def header(**changes):
    def change(lines):
        for name, value in changes.items():
            (lines[0]["game"] if name in lines[0]["game"] else lines[0])[name] = value

    change.__name__ = str(changes)
    return change


MUTATIONS = [
    raise_a_leaf_bound,
    raise_the_last_bound,
    lower_the_last_bound,
    drop_a_needed_claim,
    rest_a_claim_on_itself,
    put_the_last_claim_first,
    claim_a_false_symmetry,
    merge_two_colors,
    drop_the_symmetries,
    cut_a_branch,
    cut_the_certificate,
    header(value=450),
    header(value=452),
    header(value=None),
    header(objective="worst", value=3),
    header(max_guesses=4),
    header(opener="555"),
    header(history=[["111", "0b0w"]]),
    header(mode="strict"),
    header(repeats="none"),
    header(colors=6, symbols="123456"),
]


@pytest.mark.parametrize("mutate", MUTATIONS, ids=lambda mutate: mutate.__name__)
def test_a_mutated_proof_is_rejected(tmp_path, valid, mutate):
    lines = copy.deepcopy(valid)
    mutate(lines)
    with pytest.raises(pegwise.CheckFailedError, match=r"line \d+"):
        check_proof(write(tmp_path / "proof.jsonl", lines))


def test_the_best_after_one_opener_does_not_pass_for_the_best_of_all(tmp_path):
    path = tmp_path / "proof.jsonl"
    assert pegwise.prove(Pegs(3, 5), path, opener="111").value > 451
    lines = read(path)
    lines[0]["opener"] = None
    with pytest.raises(pegwise.CheckFailedError):
        check_proof(write(path, lines))


def test_a_capped_proof_does_not_pass_for_an_uncapped_one(tmp_path):
    path = tmp_path / "proof.jsonl"
    pegwise.prove(Pegs(), path, max_guesses=5)
    lines = read(path)
    lines[0]["max_guesses"] = None
    with pytest.raises(pegwise.CheckFailedError):
        check_proof(write(path, lines))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-9], r"line \d+: it is cut off"),
        (lambda data: gzip.compress(data)[:-30], r"line \d+: the file is cut off"),
        (lambda data: data.partition(b"\n")[0], "line 2: the file is cut off"),
        (lambda data: data.replace(b'"version": 1', b'"version": 5'), "line 1: .*version 5"),
        (lambda data: data.replace(b'"pegs": 3', b'"pegs": 12'), "line 1: .*codes"),
        (lambda data: data.replace(b'"opener"', b'"opening"'), "'opener' is missing"),
        (lambda data: data + b'{"rows": [-1, 0], "least": 1}', "whole number"),
        (lambda data: data + b'{"rows": [], "least": NaN}', "whole number"),
        (lambda data: data.replace(b"{", b'{"value": 3, ', 1), "line 1: a key is repeated"),
        (
            lambda data: data.replace(b'"pegs": 3', b'"pegs": 3, "only": 1'),
            "line 1: the game lacks a key",
        ),
        (lambda data: data.replace(b'"12345"', b'"\\nABCD"'), "line 1: each color"),
        (
            lambda data: data + b'{"rows":[],"least":1,"symmetries":[%b0]}' % (b"0," * 100),
            "at most 100",
        ),
        (lambda data: data + b"[" * 100_000, r"line \d+: it is cut off"),
        (lambda data: gzip.compress(data + b" " * 40_000_000, 1), "too long"),
    ],
)
def test_a_damaged_proof_is_refused(tmp_path, valid, damage, message):
    path = write(tmp_path / "proof.jsonl", valid)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(pegwise.UnreadableError, match=message):
        check_proof(path)


def test_no_guess_is_left_even_for_the_last_secret(prove):
    position = Position(Pegs(2, 3)).after("12", "2w")
    assert prove(position, opener="21", max_guesses=1).value is None
    assert prove(position, opener="21", max_guesses=2).value == 2


def test_the_checker_runs_alone(tmp_path, run, valid):
    shutil.copy(checker.__file__, tmp_path)
    for lines, code, verdict in ((valid, 0, "VALID"), (valid[:-1], 1, "INVALID")):
        write(tmp_path / "proof.jsonl", lines)
        done = run(sys.executable, "-I", "-S", "checker.py", "proof.jsonl")
        assert (done.returncode, done.stdout.split()[0]) == (code, verdict)


@pytest.mark.skipif(not shutil.which("cc"), reason="it needs a C compiler")
def test_the_fast_checker_runs_alone(tmp_path, run, valid):
    sources = sorted((Path(__file__).parents[2] / "checker").glob("*.c"))
    assert run("cc", "-std=c11", "-Wall", "-Wextra", "-Werror", *sources).returncode == 0
    for lines, code, verdict in ((valid, 0, "VALID"), (valid[:-1], 1, "INVALID")):
        done = run("./a.out", stdin=write(tmp_path / "proof.jsonl", lines).read_bytes())
        assert (done.returncode, done.stdout.splitlines()[1].split()[0]) == (code, verdict)
    assert run("./a.out", stdin="{").returncode == 2


def test_the_fast_command_prints_what_the_other_does(tmp_path, run, valid):
    for lines, code in ((valid, 0), (valid[:-1], 1)):
        write(tmp_path / "p.jsonl", lines)
        fast, slow = (run("pegwise", "check", "p.jsonl", *flag) for flag in (["--fast"], []))
        assert (fast.returncode, fast.stdout) == (code, slow.stdout)


def test_the_commands(run):
    rules = ["--game", "3x4", "--max-guesses", "5", "--opener", "112", "123=1b"]
    proved = json.loads(run("pegwise", "prove", *rules, "-o", "p.jsonl", "--json").stdout)
    assert (proved["objective"], proved["feasible"]) == ("total", True)
    checked = json.loads(run("pegwise", "check", "p.jsonl", "--json").stdout)
    assert (checked["valid"], checked["kind"], checked["total"]) == (True, "proof", proved["value"])
    claim = "In 3x4, after 123=1b0w, playing 112 next, within 5 guesses, the least total is"
    assert claim in run("pegwise", "check", "p.jsonl").stdout


def test_an_impossible_cap_is_an_answer(run, refused):
    assert "within 1 guess." in run("pegwise", "prove", "--max-guesses", 1, "-o", "1.jsonl").stdout
    done = run("pegwise", "prove", "--max-guesses", 4, "-o", "p.jsonl")
    assert done.returncode == 0
    assert "no strategy always wins within 4" in done.stdout
    assert "within 4" in refused("pegwise", "tree", "--strategy=optimal", "--max-guesses=4", code=1)


def test_ctrl_c_prints_the_bounds_and_leaves_no_file(tmp_path):
    from terminal import Terminal

    with Terminal("pegwise", "prove", "--game", "4x11", "-o", tmp_path / "p.jsonl") as terminal:
        terminal.expect("at least")
        terminal.process.send_signal(signal.SIGINT)
        terminal.expect("stopped; the best total is at least")
        assert terminal.finish() == 130
    assert not list(tmp_path.iterdir())
