"""Grading a game, move by move.

Let V be the expected number of guesses that best play still needs, and Q the same if it must start
with the move that was played. The move's regret is Q - V, which is skill alone. Its luck is what Q
expected to be left after it, less the V of what was. So a won game takes the V of its start, plus
all its regret, less all its luck. Best play is that of a hint, and a game that runs out of rows
counts as one guess more than it had.
"""

import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import log2
from typing import TYPE_CHECKING, NamedTuple

from ..arguments import as_list, numbered
from ..engine.budget import SECOND
from ..engine.interface import State, branches, total_of, weight_of
from ..errors import IllegalGuessError, PegwiseWarning
from ..games.game import Game, rules_of
from ..games.rules import MAX_GUESSES
from ..positions.situation import Situation
from ..search.plan import make_plan
from ..strategies.advisor import Advisor
from ..strategies.aim import Outcome
from ..strategies.ladder import OUT_OF_MEANS
from ..strategies.suggestions import describe
from .outlook import Outlook, Rows, elsewhere, rows_allowed

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource

GRADING_WORK = SECOND
"""For each move: with the search that chose the best guess, and failing that with greedy play."""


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
    """The guesses that it costs on average against the best, with the best play afterwards."""
    luck: float
    """The guesses that its feedback saved against an average one."""
    exact: bool
    """False if the figures are estimates."""
    chance_lost: float = 0.0
    """How much lower it leaves the chance to win within the rows than the best guess does."""


def review(
    game: Game,
    secret: str,
    guesses: Iterable[str],
    *,
    max_guesses: Rows = "usual",
    weights: "WeightSource | None" = None,
    exclude: "CodeSource | None" = None,
) -> list[Move]:
    """Grade the guesses that were made against a secret. The game need not be finished.

    The options are those of `assist`, so that a move which it advises is never marked down.
    """
    rules, texts = rules_of(game), as_list(guesses, MAX_GUESSES - 1, "guesses")
    outlook = elsewhere(rules, [secret, *texts], weights, exclude)
    listed = outlook.listed.rules
    if listed.encode_guess(secret) not in listed.secrets and (wider := outlook.widened()):
        message = "the secret is not a listed answer, so every allowed guess is taken for one"
        warnings.warn(message, PegwiseWarning, stacklevel=2)
        outlook = wider
    return graded(outlook, secret, texts, rows_allowed(rules.usual_rows, max_guesses))


def review_match(game: Game, secret: str, guesses: list[str], max_guesses: int) -> list[Move]:
    """Grade a match of our own, as its hints saw it."""
    return graded(Outlook(Situation(rules_of(game))), secret, guesses, max_guesses)


def graded(outlook: Outlook, secret: str, guesses: Sequence[str], rows: int | None) -> list[Move]:
    """Grade a game whose secret is among the outlook's listed ones."""
    counted, believed = outlook.listed, outlook.dictionary or outlook.listed
    rules, advisor = counted.rules, Advisor("auto", make_plan(max_guesses=rows))
    codes, hidden = (
        list(numbered("guess", rules.encode_guess, guesses)),
        rules.encode_secret(secret),
    )
    if not counted.fits(hidden):
        raise IllegalGuessError(f"the secret {rules.decode(hidden)} is one of those excluded")
    played = [(guess, rules.feedback_of(guess, hidden)) for guess in codes]
    steps = [(counted, believed)]
    for row in played:
        counted = counted.after(row, verify=False)
        believed = believed.after(row, verify=False) if outlook.dictionary else counted
        steps.append((counted, believed))

    moves = []
    for (guess, feedback), (before, start), (after, end) in zip(
        played, steps, steps[1:], strict=False
    ):
        best = advisor.choose(start).guess
        grade = _grade(advisor, start, end, best)
        is_worse = grade.chance_lost > 0 or (grade.chance_lost == 0 and grade.regret > 0)
        moves.append(
            Move(
                guess=rules.decode(guess),
                feedback=str(rules.feedbacks[feedback]),
                before=before.count,
                after=after.count,
                best=rules.decode(best if is_worse else guess),
                regret=max(grade.regret, 0.0) * is_worse,
                luck=grade.luck,
                exact=grade.exact or (start.exact and start.count == 1 and end.solved),
                chance_lost=max(grade.chance_lost, 0.0),
            )
        )
    return moves


class _Grade(NamedTuple):
    regret: float
    luck: float
    chance_lost: float = 0.0
    exact: bool = False


def _grade(advisor: Advisor, before: Situation, after: Situation, best: int) -> _Grade:
    """Return the best figures that the work allows."""
    (_, proven), ladder, state = advisor.appraise(before)
    if ladder is None or state is None:
        return _by_information(before, after, best)
    engine, guess = ladder.engine, after.rows[-1][0]
    reached = None if after.solved else advisor.considered(after)

    def by_outcomes(outcome: Callable[[State], Outcome], exact: bool) -> _Grade:
        whole = weight_of(engine, state.secrets)
        parts = {
            code: list(map(outcome, branches(engine, state, code).values()))
            for code in {guess, best}
        }
        played, ideal = (sum(part.guesses for part in parts[code]) for code in (guess, best))
        lost, least_lost = (sum(part.lost for part in parts[code]) for code in (guess, best))
        left = outcome(reached).guesses / weight_of(engine, reached.secrets) if reached else 0
        return _Grade(
            (played - ideal) / whole, played / whole - left, (lost - least_lost) / whole, exact
        )

    def greedy(later: State) -> Outcome:
        total = total_of(engine, engine.greedy_tree("entropy", later, budget))
        return Outcome(total - later.played * weight_of(engine, later.secrets), 0)

    if aim := ladder.aim:
        budget = ladder.new_budget(GRADING_WORK)
        with suppress(*OUT_OF_MEANS):
            return by_outcomes(lambda later: aim.outcome(aim.total(later, budget)), proven)
    budget = ladder.new_budget(GRADING_WORK)
    with suppress(*OUT_OF_MEANS):
        return by_outcomes(greedy, False)
    return _by_information(before, after, best)


def _by_information(before: Situation, after: Situation, best: int) -> _Grade:
    """Turn bits into guesses, at the rate at which the best guess gains them."""
    if before.count == 1:
        return _Grade(float(not after.solved), 0.0)
    played, ideal = (describe(before, code).entropy for code in (after.rows[-1][0], best))
    old, new = (
        weight_of(each.engine, each.state.secrets) if each.prior.weights else each.count
        for each in (before, after)
    )
    return _Grade((ideal - played) / max(ideal, 1), (log2(old / new) - played) / max(ideal, 1))
