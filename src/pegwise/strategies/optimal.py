"""`optimal` and `lookahead`: branch and bound, over all guesses or over the promising ones."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..engine.interface import Nodes
from ..errors import NoStrategyError
from ..games.rules import MAX_GUESSES, Rules
from ..positions.situation import Situation, require_room
from ..search.plan import DEFAULT_WIDTH, Openers, Plan
from ..search.solution import Solution, solving
from .base import Choice, Strategy


class Optimal(Strategy):
    """The least total within the cap, or the least worst case."""

    takes_long_search = takes_objective = True

    def next_guess(self, situation: Situation) -> Choice:
        require_room(situation.rules, self.plan.asked_memory)
        with self._solved(situation, ()) as solution:
            return Choice(solution.guess(), proven=self.plan.width is None)

    def whole_tree(self, situation: Situation, openers: Openers) -> Nodes:
        with self._solved(situation, openers) as solution:
            return solution.nodes()

    def thread_bytes(self, rules: Rules) -> int:
        return (32 << 20) + 6 * min(len(rules.secrets), 255) * len(rules.guesses)

    def failure(self, goal: str) -> str:
        """Say what it shows when the search finds no tree."""
        return f"no strategy {goal}"

    @contextmanager
    def _solved(self, situation: Situation, openers: Openers) -> Iterator[Solution]:
        with solving(situation, self.plan, openers) as (solution, _):
            if solution is None:
                goal = f"finds every secret within {self.plan.max_guesses or MAX_GUESSES} guesses"
                if fixed := " and ".join(map(situation.rules.decode, openers)):
                    goal = f"plays {fixed} next and {goal}"
                raise NoStrategyError(self.failure(goal))
            yield solution


class Lookahead(Optimal):
    """The same search over the `width` most promising guesses of each position."""

    takes_width, takes_objective = True, False

    def __init__(self, name: str, plan: Plan) -> None:
        super().__init__(name, plan._replace(width=plan.width or DEFAULT_WIDTH))

    def failure(self, goal: str) -> str:
        return f"lookahead found no strategy that {goal}; a larger --width or optimal may find one"
