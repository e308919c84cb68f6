"""`auto`: the evaluator's best guess, which takes about a second a move at most."""

from functools import cached_property

from ..engine.interface import Nodes, Poll, require_turn
from ..errors import LimitError, NoStrategyError
from ..evaluation.book import WITHIN_FIVE
from ..evaluation.evaluator import Evaluator
from ..evaluation.means import thread_bytes
from ..evaluation.methods import EXACT, Choice
from ..positions.memory import is_huge
from ..positions.situation import Situation
from ..search.plan import Openers, Progress
from .base import Strategy

CLASSIC_BYTES = 8 << 20


class Auto(Strategy):
    """In the classic game it also makes sure of a win within five, wherever that can be done."""

    def next_guess(self, situation: Situation) -> Choice:
        def poll() -> None:
            self.plan.poll()
            self.plan.progress(Progress(0, 1))

        return self._best(situation, poll, is_settled=False)

    def whole_tree(self, situation: Situation, openers: Openers) -> Nodes:
        from ..search.growth import grow_on_threads

        if is_huge(self.rules):
            raise LimitError(
                f"on {self.rules} auto samples, so it has no whole tree;"
                " use a greedy --strategy, or pegwise simulate"
            )

        def choose(here: Situation, poll: Poll) -> int:
            return self._best(here, poll, is_settled=False).guess

        return grow_on_threads(situation, openers, self.fitted(), choose, self._subtree)

    def costs(self, situation: Situation, top: int | None) -> dict[int, int]:
        from ..evaluation.sampling import costs

        return costs(situation, self.aim.greedy_rule(situation), top, self.plan.poll)

    def thread_bytes(self) -> int:
        return thread_bytes(self.rules, self.plan.memory)

    def _subtree(self, here: Situation, poll: Poll, *, is_settled: bool = False) -> Nodes:
        require_turn(state := here.state)
        if len(state.secrets) == 1:
            return Nodes.joined(state.secrets[0], state.played + 1, True, {})
        guess, method, *_ = self._best(here, poll, is_settled=is_settled)
        subtrees = {
            feedback: self._subtree(later, poll, is_settled=method == EXACT)
            for feedback, later in here.branches(guess).items()
        }
        return Nodes.joined(guess, state.played + 1, guess in state.secrets, subtrees)

    def _best(self, situation: Situation, poll: Poll, *, is_settled: bool) -> Choice:
        if self._within_five:
            try:
                return self._within_five.best(situation, is_settled=True, poll=poll)
            except NoStrategyError:
                pass
        return self.evaluator.best(situation, is_settled=is_settled, poll=poll)

    @cached_property
    def _within_five(self) -> Evaluator | None:
        aim = self.aim
        if self.rules.is_classic and aim.is_demand and not aim.weights and (aim.rows or 5) >= 5:
            return Evaluator(self.rules, WITHIN_FIVE, CLASSIC_BYTES)
        return None
