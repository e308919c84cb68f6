"""Playing several boards against random secrets."""

import time
from collections.abc import Sequence

from ..evaluation.aim import Aim
from ..jobs.job import Job, Worker
from ..play.match import secret_drawer
from ..play.simulation import Simulation, simulated
from ..positions.situation import Situation
from ..search.plan import Plan
from .player import Move


def simulate_boards(
    start: Situation, boards: int, games: int, seed: int, openers: Sequence[int], plan: Plan
) -> Simulation:
    """Game `i` hides the secrets from number `i * boards` on. A lost game is played to its end."""
    rules, aim = start.rules, Aim(plan.max_guesses, is_demand=False, weights=start.prior.weights)
    first, threads = list(openers), min(plan.threads, games)

    def play(worker: Worker, secrets: list[int]) -> tuple[int, float]:
        hidden, length, slowest = [(start, secret) for secret in secrets], 0, 0.0
        while hidden:
            started = time.perf_counter()
            if length < len(first):
                guess = first[length]
            else:
                guess = Move([here for here, _ in hidden], aim, plan.memory, worker.poll).guess
            if not length:
                first[:1] = [guess]  # Every game starts alike.
            hidden = [
                (here.after((guess, rules.feedback_of(guess, secret)), verify=False), secret)
                for here, secret in hidden
                if secret != guess
            ]
            length, slowest = length + 1, max(slowest, time.perf_counter() - started)
        return length, slowest

    draw = secret_drawer(start)
    secrets = ([draw(seed, game * boards + n) for n in range(boards)] for game in range(games))
    return simulated((Job(play, (own,)) for own in secrets), games, threads, plan)
