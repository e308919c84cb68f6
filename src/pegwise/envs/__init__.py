"""Gymnasium environments. Importing this registers them; docs/agents.md describes them."""

from typing import Any

from ..errors import OptionError

try:
    import gymnasium
except ImportError:
    raise OptionError('pegwise.envs needs the extra "envs": pip install "pegwise[envs]"') from None

from .batch import CodebreakerBatch
from .language import prompts, regret_reward
from .single import Codebreaker
from .text import CodebreakerText

__all__ = [
    "Codebreaker",
    "CodebreakerBatch",
    "CodebreakerText",
    "make_vec",
    "prompts",
    "regret_reward",
]

gymnasium.register(
    "pegwise/Codebreaker-v0",
    f"{__name__}:Codebreaker",
    vector_entry_point=f"{__name__}:CodebreakerBatch",
)
gymnasium.register("pegwise/CodebreakerText-v0", f"{__name__}:CodebreakerText")


def make_vec(num_envs: int, **options: Any) -> CodebreakerBatch:
    """Return so many games that step together. The options are those of `Codebreaker`."""
    return CodebreakerBatch(num_envs, **options)
