"""`optimal` and `lookahead`: branch and bound, over all guesses or over the promising ones."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..engine.interface import NEVER, Nodes, total_of
from ..errors import NoStrategyError
from ..evaluation.aim import Aim
from ..evaluation.climb import GREEDY_WORK
from ..evaluation.methods import EXACT, LOOKAHEAD, RULES_BY_STRENGTH, Choice, greedy_work
from ..games.rules import MAX_GUESSES, Rules
from ..positions.boards import Boards
from ..positions.memory import require_room
from ..positions.situation import Situation
from ..search.growth import grow_greedily
from ..search.plan import DEFAULT_WIDTH, Openers, Plan, ignore
from ..search.solution import Solution, solving
from .base import Strategy


class Optimal(Strategy):
    """The least total within the cap, or the least worst case.

    Where the cap is only a chance and no tree keeps it, the evaluator finds the best chance.
    """

    takes_long_search = takes_objective = True

    def next_guess(self, situation: Situation) -> Choice:
        require_room(self.rules, self.plan.asked_memory)
        try:
            return self._first_guess(situation, self.aim.cap(situation))
        except NoStrategyError:
            if self.aim.is_demand:
                raise
        return self.evaluator.best(Boards([situation]))

    def whole_tree(self, situation: Situation, openers: Openers) -> Nodes:
        with self._solved(situation, openers, self.plan.max_guesses) as solution:
            return solution.nodes()

    def thread_bytes(self) -> int:
        return (32 << 20) + 6 * min(self.rules.secrets.size, 255) * self.rules.guesses.size

    def _first_guess(self, situation: Situation, cap: int | None) -> Choice:
        with self._solved(situation, (), cap) as solution:
            method = EXACT if self.plan.objective == "total" else None
            return Choice(solution.guess(), method, self.aim._replace(familiar=None))

    def _failure(self, goal: str) -> str:
        """Say what it shows when the search finds no tree."""
        return f"no strategy {goal}"

    @contextmanager
    def _solved(
        self, situation: Situation, openers: Openers, cap: int | None
    ) -> Iterator[Solution]:
        with solving(situation, self.plan._replace(max_guesses=cap), openers) as (solution, _):
            if solution is None:
                goal = f"finds every secret within {cap or MAX_GUESSES} guesses"
                if fixed := " and ".join(map(self.rules.decode, openers)):
                    goal = f"plays {fixed} next and {goal}"
                raise NoStrategyError(self._failure(goal))
            yield solution


class Lookahead(Optimal):
    """The same search over the `width` most promising guesses of each position.

    It also plays out the greedy rules, as many as are quick, and follows one that does better.
    """

    takes_width, takes_objective = True, False

    def __init__(self, name: str, rules: Rules, plan: Plan, aim: Aim | None = None) -> None:
        super().__init__(name, rules, plan._replace(width=plan.width or DEFAULT_WIDTH), aim)

    def whole_tree(self, situation: Situation, openers: Openers) -> Nodes:
        return self._least_tree(situation, openers, self.plan.max_guesses)

    def _first_guess(self, situation: Situation, cap: int | None) -> Choice:
        guess = self._least_tree(situation, (), cap).guesses[0]
        return Choice(guess, LOOKAHEAD._replace(width=self.plan.width))

    def _least_tree(self, situation: Situation, openers: Openers, cap: int | None) -> Nodes:
        def greedy_trees() -> list[Nodes]:
            quiet = self.fitted()._replace(progress=ignore)
            affordable = 1 + int(GREEDY_WORK / greedy_work(situation.engine, situation.state))
            rules = RULES_BY_STRENGTH[:affordable]
            trees = (grow_greedily(situation, openers, quiet, rule) for rule in rules)
            return [tree for tree in trees if max(tree.depths) <= (cap or NEVER)]

        try:
            with self._solved(situation, openers, cap) as solution:
                searched = solution.nodes()
            trees = [searched, *greedy_trees()]
        except NoStrategyError:
            if not (trees := greedy_trees()):
                raise
        return min(trees, key=lambda tree: total_of(situation.engine, tree))

    def _failure(self, goal: str) -> str:
        return f"lookahead found no strategy that {goal}; a larger --width or optimal may find one"
