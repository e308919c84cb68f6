"""What every strategy provides."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from ..engine.interface import Nodes
from ..errors import NoStrategyError, OptionError
from ..games.rules import Rules
from ..positions.situation import Situation, require_room, spare_memory
from ..search.plan import Plan


class Choice(NamedTuple):
    """A guess, and whether it is proven best."""

    guess: int
    proven: bool = False


class Strategy(ABC):
    """A way to choose guesses, under a plan. Callers use `choose` and `tree`."""

    takes_width = False
    takes_long_search = False
    """Whether it can use a checkpoint and a cluster."""
    is_repeatable = True
    """Whether a position always gets the same guess, and any thread may ask."""
    ranking_rule: str | None = "entropy"
    """The greedy rule that orders the other suggestions. With None, they need not all be ranked."""

    def __init__(self, name: str, plan: Plan) -> None:
        if plan.width is not None and not self.takes_width:
            raise OptionError(f"a width is for --strategy lookahead, not for {name}")
        if plan.is_long and not self.takes_long_search:
            raise OptionError(
                "--checkpoint and --scheduler are for --strategy optimal and lookahead,"
                f" not for {name}"
            )
        self.name, self.plan = name, plan

    @abstractmethod
    def next_guess(self, situation: Situation) -> Choice:
        """Return the guess to play in a game that is not won yet."""

    @abstractmethod
    def whole_tree(self, situation: Situation, opener: int | None) -> Nodes:
        """Return the tree that starts with `opener`, if given. It need not keep the cap."""

    def thread_bytes(self, rules: Rules) -> int:
        """Return the memory that one thread should have to itself."""
        return 2 << 20

    def fitted(self, rules: Rules) -> Plan:
        """Return the plan with only as many threads as fit its memory, and at least one."""
        fit = spare_memory(rules, self.plan.memory) // self.thread_bytes(rules)
        return self.plan._replace(threads=max(1, min(self.plan.threads, fit)))

    def choose(self, situation: Situation, opener: int | None = None) -> Choice:
        """Return `opener`, if the cap can be kept after it, or else the strategy's own guess."""
        if situation.solved:
            return Choice(situation.rows[-1][0], proven=True)
        if opener is None:
            return self.next_guess(situation)
        if self.plan.max_guesses is not None:
            self.tree(situation, opener)
        return Choice(opener)

    def tree(self, situation: Situation, opener: int | None = None) -> Nodes:
        """Return the strategy's tree, or raise NoStrategyError if that breaks the cap."""
        require_room(situation.rules, self.plan.memory)
        nodes = self.whole_tree(situation, opener)
        require_within(max(nodes.depths), self.plan.max_guesses, self.name)
        return nodes


def require_within(worst: int, cap: int | None, name: str) -> None:
    """Raise NoStrategyError, calling the tree `name`, if its worst case breaks a cap."""
    if cap is not None and worst > cap:
        raise NoStrategyError(f"{name} needs up to {worst} guesses, more than the cap of {cap}")
