"""The strategies by name. Each loads when it is asked for, so that the solver starts quickly."""

from importlib import import_module

from ..arguments import one_of
from ..engine.interface import GREEDY_RULES
from ..errors import OptionError
from ..evaluation.aim import Aim
from ..positions.boards import Boards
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


def strategy_named(
    name: str, start: Boards, plan: Plan, aim: Aim | None = None, rows: int | None = None
) -> Strategy:
    """Return a strategy, if it can follow the plan. Without a cap it aims at any `rows`.

    On several boards a cap is never a demand either.
    """
    module, class_name = STRATEGIES[one_of("the strategy", name, tuple(STRATEGIES))]
    kind: type[Strategy] = getattr(import_module(f".{module}", __package__), class_name)
    if start[1:] and not kind.takes_boards:
        raise OptionError(f"--strategy {name} is for one board, and not for --boards")
    if start[1:] or (rows and not plan.max_guesses):
        aim = aim or Aim(plan.max_guesses or rows, is_demand=False)
        plan = plan._replace(max_guesses=None)
    return kind(name, start.widest.rules, plan, aim)
