"""What every strategy provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from ..engine.interface import Nodes, State
from ..errors import NoStrategyError, OptionError
from ..games.rules import Rules
from ..positions.situation import Situation, require_room, spare_memory
from ..search.plan import Openers, Plan


class Choice(NamedTuple):
    """A guess, and whether it is proven best."""

    guess: int
    proven: bool = False


class Ranking:
    """By a greedy `rule`, on `state` if not on the whole situation. A shortlist may do instead."""

    def __init__(
        self, rule: str = "entropy", state: State | None = None, *, may_shorten: bool = False
    ) -> None:
        self.rule, self.state, self.may_shorten = rule, state, may_shorten


class Strategy(ABC):
    """A way to choose guesses, under a plan. Callers use `choose` and `tree`."""

    takes_width = takes_objective = False
    takes_long_search = False
    """Whether it can use a checkpoint and a cluster."""
    is_repeatable = True
    """Whether a position always gets the same guess, and any thread may ask."""

    def __init__(self, name: str, plan: Plan) -> None:
        if plan.width is not None and not self.takes_width:
            raise OptionError(f"a width is for --strategy lookahead, not for {name}")
        if plan.objective != "total" and not self.takes_objective:
            raise OptionError(f"--objective worst is for --strategy optimal, not for {name}")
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
    def whole_tree(self, situation: Situation, openers: Openers) -> Nodes:
        """Return the tree that starts with `openers`. It need not keep the cap."""

    def ranking(self, situation: Situation) -> Ranking:
        """Say how to order the suggestions that follow the strategy's own guess."""
        return Ranking()

    def allows(self, situation: Situation) -> Callable[[int], bool]:
        """Return a test of whether a legal guess is fit to suggest."""
        return lambda _: True

    def win_chances(self, situation: Situation, guesses: list[int]) -> list[float | None]:
        """Return each guess's chance to win within the cap, with the best play, where known."""
        return [None] * len(guesses)

    def thread_bytes(self, rules: Rules) -> int:
        """Return the memory that one thread should have to itself."""
        return 2 << 20

    def fitted(self, rules: Rules) -> Plan:
        """Return the plan with only as many threads as fit its memory, and at least one."""
        fit = spare_memory(rules, self.plan.memory) // self.thread_bytes(rules)
        return self.plan._replace(asked_threads=max(1, min(self.plan.threads, fit)))

    def choose(self, situation: Situation, openers: Openers = ()) -> Choice:
        """Return the first opener, if the cap can be kept after them all, or else its own guess."""
        if situation.solved:
            return Choice(situation.rows[-1][0], proven=True)
        if not openers:
            return self.next_guess(situation)
        if self.plan.max_guesses is not None:
            self.tree(situation, openers)
        return Choice(openers[0])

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
