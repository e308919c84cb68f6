"""What every strategy provides."""

from abc import ABC, abstractmethod
from contextlib import suppress
from functools import cached_property

from ..engine.interface import Nodes
from ..errors import NoStrategyError, OptionError
from ..evaluation.aim import Aim
from ..evaluation.evaluator import Evaluator
from ..evaluation.means import thread_bytes
from ..evaluation.methods import Choice
from ..games.rules import Rules
from ..positions.boards import Boards
from ..positions.memory import require_room, spare_memory
from ..positions.situation import Situation
from ..search.plan import Openers, Plan


class Strategy(ABC):
    """A way to choose guesses in a game. Use `choose` and `tree`.

    Advice gives it an aim. Without one, it has all the guesses, and the plan's cap is a demand.
    """

    takes_width = takes_objective = takes_seed = takes_boards = False
    takes_long_search = False
    """Whether it can use a checkpoint and a cluster."""
    is_repeatable = True
    """Whether a position always gets the same guess, and any thread may ask."""
    ordering_rule = "entropy"
    """The greedy rule that orders the suggestions after its own guess."""

    def __init__(self, name: str, rules: Rules, plan: Plan, aim: Aim | None = None) -> None:
        if plan.width is not None and not self.takes_width:
            raise OptionError(f"a width is for --strategy lookahead, not for {name}")
        if plan.seed is not None and not self.takes_seed:
            raise OptionError(f"a seed is for --strategy random, not for {name}")
        if plan.objective != "total" and not self.takes_objective:
            raise OptionError(f"--objective worst is for --strategy optimal, not for {name}")
        if plan.is_long and not self.takes_long_search:
            raise OptionError(
                "--checkpoint and --scheduler are for --strategy optimal and lookahead,"
                f" not for {name}"
            )
        self.name, self.rules, self.plan = name, rules, plan
        self.aim = aim or Aim(plan.max_guesses, is_demand=True)

    @abstractmethod
    def next_guess(self, situation: Situation) -> Choice:
        """Return the guess to play in a game that is not won yet."""

    @abstractmethod
    def whole_tree(self, situation: Situation, openers: Openers) -> Nodes:
        """Return the tree that starts with `openers`. It need not keep the cap."""

    @cached_property
    def evaluator(self) -> Evaluator:
        """The judge of guesses for this strategy's aim."""
        memory = thread_bytes(self.rules, self.plan.memory)
        return Evaluator(self.rules, self.aim, memory, self.plan.poll)

    def costs(self, situation: Situation, top: int | None) -> dict[int, int]:
        """Return guesses, with costs that order them. `top` of them are wanted, or all."""
        from ..evaluation.sampling import all_costs

        return all_costs(situation, self.ordering_rule)

    def thread_bytes(self) -> int:
        """Return the memory that one thread should have to itself."""
        return 2 << 20

    def fitted(self) -> Plan:
        """Return the plan with only as many threads as fit its memory, and at least one."""
        return self.plan.fitting(spare_memory(self.rules, self.plan.memory) // self.thread_bytes())

    def choose(self, boards: Boards, openers: Openers = ()) -> Choice:
        """Return the first opener, if the cap can be kept after them all, or else its own guess.

        If that may not be suggested, it chooses among the familiar guesses.
        """
        if not boards.open:
            return Choice(boards.rows[-1][0])
        situation = boards.widest
        if openers:
            if self.plan.max_guesses is not None:
                self.tree(situation, openers)
            return Choice(openers[0])
        if boards[1:]:
            return self.evaluator.best(boards)
        choice = self.next_guess(situation)
        if self.aim.familiar is None:
            return choice
        allowed = self.aim.suggestable(situation)
        if choice.guess not in allowed:
            with suppress(NoStrategyError):
                choice = self.next_guess(self.aim.narrowed(situation))._replace(aim=self.aim)
        return choice if choice.guess in allowed else self.evaluator.best(boards)

    def tree(self, situation: Situation, openers: Openers = ()) -> Nodes:
        """Return the strategy's tree, or raise NoStrategyError if that breaks the cap."""
        require_room(situation.rules, self.plan.asked_memory)
        nodes = self.whole_tree(situation, openers)
        require_within(max(nodes.depths), self.plan.max_guesses, self.name)
        return nodes


def require_within(worst: int, cap: int | None, name: str) -> None:
    """Raise NoStrategyError, calling the tree `name`, if its worst case breaks a cap."""
    if cap is not None and worst > cap:
        raise NoStrategyError(f"{name} needs up to {worst} guesses, more than the cap of {cap}")
