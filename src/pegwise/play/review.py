"""Grading a game, move by move.

Let V be the expected number of guesses that best play still needs, and Q the same if it must start
with the move that was played. The move's regret is Q - V, which is skill alone. Its luck is what Q
expected to be left after it, less the V of what was. So a won game takes the V of its start, plus
all its regret, less all its luck.
"""

import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import log2

from ..arguments import as_list, numbered
from ..engine.budget import SECOND, Budget, OverBudgetError
from ..engine.interface import NEVER, Engine, Poll, SearchSettings, State, branches, keep_going
from ..errors import PegwiseWarning
from ..games.game import Game, rules_of
from ..games.rules import MAX_GUESSES
from ..positions.situation import Situation, is_huge
from ..search.plan import make_plan
from ..strategies.auto import Auto
from ..strategies.ladder import OUT_OF_MEANS
from ..strategies.suggestions import describe

EXACT_WORK = GREEDY_WORK = SECOND
"""For each move: on exact figures, and failing that, on estimates from greedy play."""


@dataclass(frozen=True, kw_only=True)
class Move:
    """One graded guess."""

    guess: str
    feedback: str
    before: int
    """The secrets that fit before it."""
    after: int
    best: str
    """A best guess in its place, which is the guess itself if none is better."""
    regret: float
    """The guesses that it costs on average against the best, with uncapped best play afterwards."""
    luck: float
    """The guesses that its feedback saved against an average one."""
    exact: bool
    """False if the figures are estimates."""


def review(game: Game, secret: str, guesses: Iterable[str]) -> list[Move]:
    """Grade the guesses that were made against a secret. The game need not be finished."""
    texts = as_list(guesses, MAX_GUESSES - 1, "guesses")
    rules = rules_of(game).allowing([secret, *texts])
    codes = list(numbered("guess", rules.encode_guess, texts))
    if rules.encode_guess(secret) not in rules.secrets and (wider := rules.widened()):
        message = "the secret is not a listed answer, so every allowed guess is taken for one"
        warnings.warn(message, PegwiseWarning, stacklevel=2)
        rules = wider
    hidden, positions = rules.encode_secret(secret), [Situation(rules)]
    for guess in codes:
        row = guess, rules.feedback_of(guess, hidden)
        positions.append(positions[-1].after(row, verify=False))
    return list(map(_grade, positions, positions[1:]))


def _grade(before: Situation, after: Situation) -> Move:
    rules = before.rules
    guess, feedback = after.rows[-1]
    best, regret, luck, exact = _figures(before, after)
    return Move(
        guess=rules.decode(guess),
        feedback=str(rules.feedbacks[feedback]),
        before=before.count,
        after=after.count,
        best=rules.decode(best if regret > 0 else guess),
        regret=max(regret, 0.0),
        luck=luck,
        exact=exact or (before.exact and before.count == 1 and after.solved),
    )


def _figures(before: Situation, after: Situation) -> tuple[int, float, float, bool]:
    """Return a best guess, regret, luck, and whether these are exact: the best that work allows."""
    engine, strategy = before.engine, Auto("auto", make_plan())
    memory = strategy.thread_bytes(before.rules)
    if not is_huge(before.rules):
        with suppress(*OUT_OF_MEANS):
            budget = Budget(EXACT_WORK, memory, keep_going)
            if (
                len(before.state.secrets) * len(before.rules.guesses) * engine.pair_work
                > EXACT_WORK / 32
            ):
                raise OverBudgetError
            search = engine.new_search(SearchSettings(None, None, False, memory // 4, memory // 4))
            best = search.best_guess(before.state, budget)
            solve = partial(search.solve, limit=NEVER, poll=budget)
            return best, *_by_totals(engine, before, after, best, solve), True
    best = strategy.choose(before).guess
    if not is_huge(before.rules):
        with suppress(*OUT_OF_MEANS):
            greedy = partial(_greedy_total, engine, poll=Budget(GREEDY_WORK, memory, keep_going))
            return best, *_by_totals(engine, before, after, best, greedy), False
    return best, *_by_information(before, after, best), False


def _by_totals(
    engine: Engine, before: Situation, after: Situation, best: int, total: Callable[[State], int]
) -> tuple[float, float]:
    guess, feedback = after.rows[-1]
    played, ideal = (
        {reply: total(child) for reply, child in branches(engine, before.state, code).items()}
        for code in (guess, best)
    )
    count, left = len(before.state.secrets), played.get(feedback, 0) / len(after.state.secrets)
    return (sum(played.values()) - sum(ideal.values())) / count, sum(played.values()) / count - left


def _greedy_total(engine: Engine, state: State, poll: Poll) -> int:
    nodes = engine.greedy_tree("entropy", state, poll)
    return sum(nodes.game_lengths()) - state.played * len(state.secrets)


def _by_information(before: Situation, after: Situation, best: int) -> tuple[float, float]:
    """Turn bits into guesses, at the rate at which the best guess gains them."""
    played, ideal = (describe(before, code).entropy for code in (after.rows[-1][0], best))
    gained = log2(before.count / after.count)
    if before.count == 1:
        return float(not after.solved), 0.0
    return (ideal - played) / max(ideal, 1), (gained - played) / max(ideal, 1)
