"""The greedy rules, which look only at how a guess splits the secrets."""

from ..engine.interface import Nodes
from ..evaluation.aim import Aim
from ..evaluation.methods import GREEDY, Choice
from ..games.rules import Rules
from ..positions.memory import require_room
from ..positions.situation import Situation
from ..search.plan import Openers, Plan
from .base import Strategy


class Greedy(Strategy):
    """Its name is one of the engine's `GREEDY_RULES`."""

    def __init__(self, name: str, rules: Rules, plan: Plan, aim: Aim | None = None) -> None:
        super().__init__("knuth" if name == "minimax" else name, rules, plan, aim)
        self.ordering_rule = self.name

    def next_guess(self, situation: Situation) -> Choice:
        require_room(self.rules, self.plan.asked_memory)
        if self.plan.max_guesses is None:
            guess = situation.engine.greedy_guess(self.name, situation.state, self.plan.poll)
        else:  # A rule does not steer by the cap, so only its whole tree shows whether it keeps it.
            guess = self.tree(situation).guesses[0]
        return Choice(guess, GREEDY._replace(rule=self.name))

    def whole_tree(self, situation: Situation, openers: Openers) -> Nodes:
        from ..search.growth import grow_greedily

        return grow_greedily(situation, openers, self.fitted(), self.name)
