"""Finding guesses with much entropy, where there are too many to try each on every secret.

Both ways return legal guesses, the best first, each with its cost on a sample of the secrets.
"""

from array import array
from collections.abc import Iterable
from random import Random

from ..engine.budget import SECOND, spend
from ..engine.interface import CodeArray, Engine, Poll, State, legal_guesses

TEST_SECRETS = 6000
FIRST_GUESSES = 1500
ROUNDS, PARENTS, MUTANTS = 6, 12, 500

HEAT_WORK = SECOND // 12
LEAST_TESTS, FINALISTS, CUT = 128, 64, 8


def shortlist(engine: Engine, state: State, poll: Poll) -> dict[int, int]:
    """Return good guesses for a state. In a huge game, its secrets may be a sample."""
    return (_by_local_search if engine.rules.can_sample else _by_heats)(engine, state, poll)


def _by_local_search(engine: Engine, state: State, poll: Poll) -> dict[int, int]:
    """Start from some of the secrets, and keep making small changes to the best guesses so far."""
    rules, secrets, rng = engine.rules, state.secrets, Random(state.played)
    tests, possible = _some(rng, secrets, TEST_SECRETS), set(secrets)
    costs: dict[int, int] = {}

    def add(guesses: Iterable[int]) -> list[int]:
        new = array("Q", sorted(set(guesses) - costs.keys()))
        spend(poll, len(new) * len(tests) * engine.pair_work)
        costs.update(zip(new, engine.greedy_costs("entropy", new, tests), strict=True))
        return sorted(costs, key=lambda guess: (costs[guess], guess not in possible, guess))

    best = add(_some(rng, secrets, FIRST_GUESSES))
    for _ in range(ROUNDS if rules.mode == "normal" else 0):
        if not costs[best[0]]:
            break  # It separates every secret.
        mutants = (rules.mutated(rng.choice(best[:PARENTS]), rng) for _ in range(MUTANTS))
        best = add(guess for guess in mutants if guess is not None)
    return {guess: costs[guess] for guess in best}


def _some(rng: Random, codes: CodeArray, most: int) -> CodeArray:
    return codes if len(codes) <= most else array("Q", rng.sample(codes, most))


def _by_heats(engine: Engine, state: State, poll: Poll) -> dict[int, int]:
    """Try the guesses on a few secrets, and an eighth of them on eight times as many, and so on."""
    rng, pairs = Random(state.played), HEAT_WORK // engine.pair_work
    possible = set(state.secrets)
    guesses = _some(rng, legal_guesses(engine, state), pairs // LEAST_TESTS)
    # A secret always tells something, which a guess that suits the sample need not.
    guesses = array("Q", {*guesses, *_some(rng, state.secrets, FINALISTS)})
    while True:
        tests = _some(rng, state.secrets, max(LEAST_TESTS, pairs // len(guesses)))
        spend(poll, len(guesses) * len(tests) * engine.pair_work)
        costs = dict(zip(guesses, engine.greedy_costs("entropy", guesses, tests), strict=True))
        best = sorted(costs, key=lambda guess: (costs[guess], guess not in possible, guess))
        if len(best) <= FINALISTS or len(tests) == len(state.secrets):
            return {guess: costs[guess] for guess in best}
        guesses = array("Q", best[: max(FINALISTS, len(best) // CUT)])
