"""Proofs that leave their leaves to the checkers, and the checker in C on several threads."""

import json
import random
from collections import Counter
from functools import cache
from math import inf

import pytest
import reference
from verdicts import check_proof

import pegwise
from pegwise import Pegs, Position, Words
from pegwise.jobs import threads as thread_pool
from pegwise.proofs import prover
from pegwise.proofs.checker import LEAVES
from pegwise.search.plan import OBJECTIVES


def scan_leaves(monkeypatch, scans):
    monkeypatch.setattr(prover, "SCANNED_PAIRS", dict.fromkeys(OBJECTIVES, (0,) * scans))


def read(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def write(path, lines):
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return path


@cache
def size_bound(secrets, fan, left):
    if secrets <= 0:
        return 0
    level = [1]
    while sum(level) < secrets:
        level.append(level[-1] * fan)
    found = [sum(level[:depth]) for depth in range(len(level))]
    return sum(secrets - before for before in found) if len(level) <= left else inf


def bound_of_one_claim(position, left, plies):
    """The most that docs/proofs.md lets a claim show alone: one ply, and one for each scan."""
    game, is_pegs = position.game, isinstance(position.game, Pegs)
    feedback = reference.peg_feedback if is_pegs else reference.word_feedback
    allows = reference.word_rule(game.mode)
    if is_pegs and allows:
        allows = lambda played, reply, guess: feedback(played, guess) == reply  # noqa: E731
    allows = allows and cache(allows)

    codes = list(game.guesses)
    replies_to = cache(lambda secret: {guess: feedback(guess, secret) for guess in codes})
    win = feedback(codes[0], codes[0])

    @cache
    def by_sizes(guesses, secrets, left):
        """Returns the bound of one ply, and the fan."""
        columns = (map(replies_to(secret).get, guesses) for secret in secrets)
        splits = {
            tuple(size for reply, size in Counter(replies).items() if reply != win)
            for replies in set(zip(*columns, strict=True))
        }
        fan = max(map(len, splits))
        costs = (
            sum(size_bound(size, fan, left - 1) for size in sizes)
            for sizes in splits - {(len(secrets),)}
        )
        return len(secrets) + min(costs), fan

    @cache
    def bound(guesses, secrets, left, plies):
        one_ply, fan = by_sizes(guesses, secrets, left)
        if plies == 1:
            return one_ply

        def of_part(guess, reply, part):
            least = size_bound(len(part), fan, left - 1)
            if len(part) <= 2:
                return least
            legal = tuple(g for g in guesses if allows(guess, reply, g)) if allows else guesses
            return max(least, bound(legal, tuple(part), left - 1, plies - 1))

        splits = {guess: reference.split(guess, secrets, feedback) for guess in guesses}
        return len(secrets) + min(
            sum(of_part(guess, reply, part) for reply, part in parts.items() if reply != win)
            for guess, parts in splits.items()
            if len(parts) > 1 or win in parts
        )

    rows = [(guess, str(reply)) for guess, reply in position.history if allows]
    legal = tuple(g for g in game.guesses if all(allows(*row, g) for row in rows))
    return bound(legal, tuple(position.candidates()), left, plies)


def random_position(rng, pairs=6000):
    """Rows with few colors leave some colors in no secret."""
    if rng.random() < 0.25:
        words = sorted({"".join(rng.choices("abcdefg", k=3)) for _ in range(150)})
        game = Words(rng.sample(words, 45), words, mode=rng.choice(["normal", "hard", "strict"]))
    else:
        board = rng.choice([(1, 6), (2, 7), (2, 9), (3, 4), (3, 5), (4, 3), (4, 4), (5, 3), (7, 2)])
        repeats = rng.choice(["any", "any", "guesses", "none"] if board[0] < board[1] else ["any"])
        game = Pegs(*board, repeats=repeats, mode=rng.choice(["normal"] * 3 + ["strict"]))
    position, secret = Position(game), rng.choice(game.secrets)
    while len(game.guesses) * position.count > pairs or rng.random() < 0.3:
        guess = rng.choice([g for g in position.candidates() if g != secret] or [None])
        if guess is None:
            break
        position = position.after(guess, game.score(guess, secret))
    return position


@pytest.mark.parametrize("seed", range(40))
def test_a_claim_passes_at_its_bound_and_a_forged_one_just_above_fails(tmp_path, seed):
    """The checker in C gets there by families, absent colors and early ends. None may add to it."""
    rng = random.Random(seed)
    position = random_position(rng)
    hold_to_the_bound(position, rng.choice([2, 3, 3, 4, 100, 100]), tmp_path / "p.jsonl")


@pytest.mark.parametrize("seed", range(30))
def test_so_does_one_whose_parts_are_scanned_twice(tmp_path, seed):
    """The checker in C asks each part for a share first. That may neither add nor lose."""
    rng = random.Random(seed)
    position, left = random_position(rng, pairs=1500), rng.choice([3, 4, 4, 100, 100])
    hold_to_the_bound(position, left, tmp_path / "p.jsonl", depths=[2])


@pytest.mark.parametrize(("claimed", "fault"), [(451, "claims end"), (452, "nothing")])
def test_a_second_scan_ends_no_earlier_than_it_may(tmp_path, claimed, fault):
    """The cheapest guess of a part comes late. `bound_of_one_claim` takes a minute to find 451."""
    position = Position(Pegs(3, 7), [("424", "0b0w")])
    pegwise.prove(position, path := tmp_path / "p", max_guesses=100, threads=1)
    head = read(path)[0] | {"value": None, "version": 4, "leaves": "scanned twice"}
    write(path, [head, {"tree": None}, {"rows": [], "least": claimed}])
    with pytest.raises(pegwise.CheckFailedError, match=fault):
        pegwise.check_proof(path, fast=True)


@pytest.mark.parametrize(("colors", "left"), [(7, 100), (8, 5), (8, 6)])
def test_each_scan_can_show_more_and_still_not_the_total(tmp_path, colors, left):
    """With two pegs, games are long."""
    position = Position(Pegs(2, colors))
    bounds = hold_to_the_bound(position, left, tmp_path / "p.jsonl", depths=[0, 1, 2])
    assert bounds[0] < bounds[1] < bounds[2]


@pytest.mark.slow
@pytest.mark.parametrize("left", [3, 4, 100])
@pytest.mark.parametrize(
    ("board", "row"), [((5, 5), ("11223", "1b2w")), ((4, 6), ("1123", "0b1w"))], ids=str
)
def test_lanes_of_pegs_add_nothing_to_a_bound(tmp_path, board, row, left):
    """A block has 64 families or members, and a byte counts 255 secrets."""
    position = Position(Pegs(*board), [row])
    assert position.count > 255
    hold_to_the_bound(position, left, tmp_path / "p.jsonl", (True,), depths=[0])


def many_words(mode, length, guesses, answers, seed=0):
    rng, letters = random.Random(seed), "abcdefghijklmn"[: 32 // length + 3]
    words = rng.sample(
        sorted({"".join(rng.choices(letters, k=length)) for _ in range(999)}), guesses
    )
    return Position(Words(words[:answers], words, mode=mode))


@pytest.mark.parametrize(
    "shape",
    [("normal", 3, 256, 20), ("hard", 3, 300, 24), ("hard", 6, 129, 40), ("strict", 7, 140, 30)],
    ids=str,
)
@pytest.mark.sampled
def test_blocks_of_guesses_add_nothing_to_a_bound(tmp_path, shape):
    """A block has 128 guesses. From six letters on, feedback takes two bytes."""
    hold_to_the_bound(many_words(*shape), 100, tmp_path / "p.jsonl")


@pytest.mark.parametrize("answers", [13, 17, 21, 30])
@pytest.mark.parametrize("length", [5, 7])
def test_a_sample_of_the_secrets_drops_no_guess_that_separates_all(tmp_path, length, answers):
    """With two guesses left, the checker in C first tries each guess on 12 secrets."""
    hold_to_the_bound(many_words("normal", length, 60, answers), 2, tmp_path / "p.jsonl")


@pytest.mark.slow
@pytest.mark.parametrize("answers", [60, 255, 256])
@pytest.mark.parametrize("length", [4, 6])
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_nor_do_they_with_as_many_secrets_as_a_byte_counts(tmp_path, mode, length, answers):
    """Only the checker in C counts in bytes."""
    position = many_words(mode, length, 270, answers, seed=answers)
    hold_to_the_bound(position, 3 if answers == 60 else 100, tmp_path / "p.jsonl", (True,))


def hold_to_the_bound(position, left, path, is_fast=(False, True), depths=(1, 0)):
    played, bounds = len(position.history), []
    least = pegwise.prove(position, path, max_guesses=played + left, threads=1).value
    plain = read(path)[0] | {"value": None}
    plain.pop("leaves", None)
    for scans in depths:
        leaves, version = LEAVES[scans]
        head = plain | ({"leaves": leaves, "version": version} if leaves else {})
        bounds.append(bound := bound_of_one_claim(position, left, 1 + scans))
        assert bound <= (least or inf) - played * position.count
        if bound == inf:
            write(path, [head, {"tree": None}, {"rows": [], "least": None}])
            assert not check_proof(path).feasible
        else:
            for claimed, fault in (
                (bound, "claims end"),
                (bound + 1, "nothing"),
                (None, "nothing"),
            ):
                write(path, [head, {"tree": None}, {"rows": [], "least": claimed}])
                for fast in is_fast:
                    with pytest.raises(pegwise.CheckFailedError, match=fault):
                        pegwise.check_proof(path, fast=fast)
    return bounds


@pytest.mark.parametrize("seed", range(30))
def test_a_terse_proof_has_the_same_value(monkeypatch, tmp_path, seed):
    rng, path = random.Random(seed), tmp_path / "p.jsonl"
    position = random_position(rng)
    options = {
        "objective": rng.choice(["total", "total", "worst"]),
        "max_guesses": rng.choice([None, None, 4, 5]),
        "opener": rng.choice([None, None, position.candidates()[0]]),
    }
    whole = pegwise.prove(position, path, **options)
    assert read(path)[0]["version"] == 1
    for scans, version in ((1, 2), (2, 4)):
        scan_leaves(monkeypatch, scans)
        assert pegwise.prove(position, path, **options).value == whole.value
        assert (read(path)[0]["version"], check_proof(path).value) == (version, whole.value)


@pytest.mark.parametrize("game", ["3x9", "4x7"])
@pytest.mark.sampled
def test_a_second_scan_makes_a_proof_far_shorter(monkeypatch, tmp_path, game):
    lengths = []
    for scans in (1, 2):
        scan_leaves(monkeypatch, scans)
        claim = pegwise.prove(pegwise.game(game), path := tmp_path / "p", threads=1)
        lengths.append(len(read(path)))
    assert pegwise.check_proof(path, fast=True) == claim
    assert 3 * lengths[1] < lengths[0]


@pytest.fixture(scope="module")
def lines(tmp_path_factory):
    """A proof whose last claim is large enough for threads to share its guesses."""
    path = tmp_path_factory.mktemp("proof") / "p.jsonl"
    pegwise.prove(Pegs(4, 7), path, threads=1)
    return read(path)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.sampled
def test_threads_accept_a_proof(tmp_path, lines, threads):
    assert lines[0]["leaves"] == "scanned"
    assert (
        pegwise.check_proof(write(tmp_path / "p", lines), fast=True, threads=threads).value == 11228
    )


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.sampled
def test_threads_find_the_first_of_two_forged_claims(tmp_path, lines, seed):
    claims = [number for number, line in enumerate(lines) if "rows" in line]
    forged = {*random.Random(seed).sample(claims, 1 if seed else 0), claims[-1]}
    changed = [
        line | {"least": line["least"] + (1 if number == claims[-1] else 500)}
        if number in forged
        else line
        for number, line in enumerate(lines)
    ]
    with pytest.raises(pegwise.CheckFailedError, match=f"line {min(forged) + 1}: nothing shows"):
        pegwise.check_proof(write(tmp_path / "p", changed), fast=True, threads=4)


@pytest.mark.parametrize(
    "change",
    [
        {"version": 1},
        {"leaves": "guessed"},
        {"leaves": True},
        {"leaves": None},
        {"leaves": "scanned twice", "version": 3},
    ],
    ids=str,
)
def test_leaves_need_a_version_that_has_them(tmp_path, lines, change):
    with pytest.raises(pegwise.UnreadableError, match="line 1: unknown leaves"):
        check_proof(write(tmp_path / "p", [lines[0] | change, *lines[1:]]))


def test_leaves_are_scanned_only_if_the_proof_says_so(monkeypatch, tmp_path):
    scan_leaves(monkeypatch, 1)
    pegwise.prove(Pegs(3, 6), path := tmp_path / "p")
    head, *rest = read(path)
    del head["leaves"]
    with pytest.raises(pegwise.CheckFailedError, match="nothing shows"):
        check_proof(write(path, [head, *rest]))


@pytest.mark.parametrize("leaves", ["scanned", "scanned twice"])
def test_the_parts_of_an_opener_are_scanned_too(tmp_path, leaves):
    """One of them has more secrets than the game has feedbacks."""
    pegwise.prove(Pegs(3, 4), path := tmp_path / "p", opener="123")
    head, tree, *_ = read(path)
    assert check_proof(write(path, [head | {"version": 4, "leaves": leaves}, tree])).value == 208


def test_checking_keeps_within_its_memory(tmp_path, lines, run, refused):
    write(tmp_path / "p", lines)
    assert run("pegwise", "check", "p", "--fast", "--threads=64", "--memory=48M").returncode == 0
    assert "raise it with --memory" in refused("pegwise", "check", "p", "--fast", "--memory=1M")
    assert "add --fast" in refused("pegwise", "check", "p", "--threads=2")


def test_claims_that_do_not_fit_are_written_again(tmp_path):
    roomy, tight = tmp_path / "roomy", tmp_path / "tight"
    pegwise.prove(Pegs(), roomy, threads=1)
    pegwise.prove(Pegs(), tight, threads=1, memory="3M")
    assert len(read(tight)) > len(read(roomy))
    assert pegwise.check_proof(tight, fast=True).value == 5625


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.sampled
def test_progress_moves_between_steps(monkeypatch, tmp_path, threads):
    monkeypatch.setattr(thread_pool, "PULSE", 0)
    proving, checking = [], []
    pegwise.prove(Pegs(4, 7), path := tmp_path / "p", threads=threads, progress=proving.append)
    pegwise.check_proof(path, fast=True, threads=threads, progress=checking.append)
    for steps in (proving, checking):
        tried = [step.tried for step in steps]
        assert tried == sorted(tried)
        assert tried[-1] > 0
    assert {step.total for step in checking} == {len(read(path))}
