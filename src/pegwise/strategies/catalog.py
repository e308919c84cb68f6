"""The strategies by name. Each loads when it is asked for, so that the solver starts quickly."""

from importlib import import_module

from ..arguments import one_of
from ..engine.interface import GREEDY_RULES
from ..evaluation.aim import Aim
from ..positions.situation import Situation
from ..search.plan import Plan
from .base import Strategy

STRATEGIES = {
    "auto": ("auto", "Auto"),
    "optimal": ("optimal", "Optimal"),
    "lookahead": ("optimal", "Lookahead"),
    **dict.fromkeys((*GREEDY_RULES, "minimax"), ("greedy", "Greedy")),
    "random": ("random", "AnySecret"),
}
"""Each name's module in this package, and its class."""


def strategy_named(name: str, start: Situation, plan: Plan, aim: Aim | None = None) -> Strategy:
    """Return a strategy, if it can follow the plan."""
    module, class_name = STRATEGIES[one_of("the strategy", name, tuple(STRATEGIES))]
    kind: type[Strategy] = getattr(import_module(f".{module}", __package__), class_name)
    return kind(name, start, plan, aim)
