"""`auto`: the evaluator's best guess, which takes about a second a move at most."""

from contextlib import suppress
from functools import cached_property

from ..engine.interface import Nodes, Poll, require_turn
from ..errors import LimitError, NoStrategyError
from ..evaluation.aim import Aim
from ..evaluation.evaluator import Evaluator
from ..evaluation.means import thread_bytes
from ..evaluation.methods import EXACT, Choice
from ..positions.boards import Boards
from ..positions.memory import is_huge
from ..positions.situation import Situation
from ..search.plan import Openers
from .base import Strategy

BOOK_BYTES = 8 << 20


class Auto(Strategy):
    """If the game's book has a cap, it also makes sure of that, wherever it can be done."""

    takes_boards = True

    def next_guess(self, situation: Situation) -> Choice:
        return self._best(situation, self.plan.poll, is_settled=False)

    def tree(self, situation: Situation, openers: Openers = ()) -> Nodes:
        if is_huge(self.rules):
            raise LimitError(
                f"on {self.rules} auto samples, so it has no whole tree and keeps no cap;"
                " use a greedy --strategy, or pegwise simulate"
            )
        return super().tree(situation, openers)

    def whole_tree(self, situation: Situation, openers: Openers) -> Nodes:
        from ..search.growth import grow_on_threads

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
        boards = Boards([situation])
        if self._by_the_book and not (situation.belief.weights or situation.belief.is_adversarial):
            with suppress(NoStrategyError):
                return self._by_the_book.best(boards, is_settled=True, poll=poll)
        return self.evaluator.best(boards, is_settled=is_settled, poll=poll)

    @cached_property
    def _by_the_book(self) -> Evaluator | None:
        aim, book = self.aim, self.rules.book
        if book and book.cap and aim.is_demand and (aim.rows or book.cap) >= book.cap:
            return Evaluator(self.rules, Aim(book.cap, is_demand=True), BOOK_BYTES)
        return None
