"""However a search is cut into jobs, its result is the same, and its proof checks."""

import random
from collections import deque
from math import inf

import pytest
from verdicts import check_proof

import pegwise
from pegwise import Pegs, Position, Words
from pegwise.engine import usable_backends
from pegwise.engine.interface import keep_going
from pegwise.jobs import checkpoint
from pegwise.jobs import threads as thread_pool
from pegwise.jobs.job import Worker, perform
from pegwise.proofs import prover
from pegwise.search import divided, jobs, solution
from pegwise.search.plan import OBJECTIVES


class UnrulyPool:
    """Gives up jobs at random, ends them in any order, and changes its size."""

    def __init__(self, engine, plan, seed, largest_job):
        self.rng, self.largest_job = random.Random(seed), largest_job
        self.worker, self.waiting = Worker(keep_going, jobs.Searches(engine.rules)), deque()
        self.longest_job = 60 if plan.is_long else inf
        self.given_up = 0

    @property
    def pending(self):
        return len(self.waiting)

    @property
    def capacity(self):
        return self.rng.choice([1, 2, 9])

    def start(self, job, then):
        self.waiting.append((job, then))

    def step(self):
        self.waiting.rotate(self.rng.randrange(len(self.waiting)))
        job, then = self.waiting.pop()
        size = len(job.arguments[2].secrets) if job.divisible else 0
        if size > self.largest_job and self.rng.random() < 0.5:
            self.given_up += 1
            then(None)
        else:
            then(perform(job, self.worker, lambda: 1e9))


@pytest.fixture
def unruly(monkeypatch):
    """Makes later searches run on unruly pools, and returns the list of those."""

    def unruly(seed, largest_job):
        def new_pool(engine, plan, *_):
            pools.append(UnrulyPool(engine, plan, seed + len(pools), largest_job))
            return pools[-1]

        pools = []
        monkeypatch.setattr(solution, "_pool", new_pool)
        monkeypatch.setattr(checkpoint, "DURABLE", "PRAGMA synchronous = OFF;")  # No waiting.
        monkeypatch.setattr(divided, "ROOT_PAIRS", 0)
        monkeypatch.setattr(divided, "MANY_GUESSES", [2, 48][seed % 2])
        return pools

    return unruly


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("game", "options", "value"),
    [
        (Pegs(), {}, 5625),
        (Pegs(), {"max_guesses": 5}, 5626),
        (Pegs(), {"max_guesses": 4}, None),
        (Pegs(), {"opener": "1122"}, 5702),
        (Pegs(), {"objective": "worst"}, 5),
        (Pegs(mode="strict"), {}, 5660),
    ],
    ids=str,
)
def test_the_classic_game(unruly, tmp_path, seed, game, options, value):
    pools = unruly(seed, largest_job=60)
    claim = pegwise.prove(game, tmp_path / "p.jsonl", checkpoint=tmp_path / "c.db", **options)
    assert claim.value == value
    assert claim == pegwise.check_proof(tmp_path / "p.jsonl", fast=True)
    assert pools[0].given_up or value is None


def random_start(rng):
    if rng.random() < 0.5:
        words = sorted({"".join(rng.choices("abcde", k=3)) for _ in range(40)})
        mode = rng.choice(["normal", "hard", "strict"])
        game = Words(rng.sample(words, 20), words, mode=mode)
    else:
        board = rng.choice([(2, 5), (3, 3), (2, 6), (4, 2)])
        game = Pegs(*board, mode=rng.choice(["normal", "strict"]))
    guess, secret = rng.sample(list(game.secrets), 2)
    return rng.choice([Position(game), Position(game).after(guess, game.score(guess, secret))])


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("backend", [usable_backends()[0], "python"], indirect=True)
def test_random_searches_agree_with_undivided_ones(backend, unruly, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(prover, "SCANNED_PAIRS", dict.fromkeys(OBJECTIVES, (0,) * (seed % 3)))
    rng, path = random.Random(seed), tmp_path / "p.jsonl"
    start = random_start(rng)
    options = {
        "objective": rng.choice(["total", "total", "worst"]),
        "max_guesses": rng.choice([None, None, 3, 4, 5]),
        "opener": rng.choice([None, None, start.candidates()[0]]),
    }
    whole = pegwise.prove(start, path, threads=1, **options)
    unruly(seed, largest_job=2)
    for saved in (None, tmp_path / "c.sqlite3", tmp_path / "c.sqlite3"):
        in_pieces = pegwise.prove(start, path, checkpoint=saved, **options)
        assert in_pieces.value == whole.value
        assert check_proof(path) == in_pieces


@pytest.mark.parametrize("seed", range(4))
def test_a_divided_lookahead_has_the_same_total(unruly, seed):
    whole = pegwise.build(Pegs(4, 7), "lookahead", width=3, threads=1)
    unruly(seed, largest_job=30)
    assert pegwise.build(Pegs(4, 7), "lookahead", width=3).total == whole.total


@pytest.mark.parametrize("threads", [2, 7])
def test_idle_threads_divide_running_jobs(monkeypatch, threads):
    monkeypatch.setattr(thread_pool, "PATIENCE", 0)
    assert pegwise.build(Pegs(4, 7), "optimal", threads=threads).total == 11228
