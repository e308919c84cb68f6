"""One interface with two implementations: the C core, and its mirror in plain Python."""

import os
import warnings
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from ..arguments import one_of
from ..errors import OptionError, PegwiseWarning
from ..games.rules import Rules
from .interface import Engine

if TYPE_CHECKING:
    from ..games.weights import Weights

BACKENDS = ("avx512", "avx2", "neon", "wasm", "portable", "python")


@cache
def usable_backends() -> tuple[str, ...]:
    """Return the backends that this installation and this CPU can run, fastest first."""
    try:
        from .native._binding import kernels
    except ImportError:
        return ("python",)
    return (*kernels(), "python")


def backend() -> str:
    """Return the name of the backend in use: the fastest, unless PEGWISE_BACKEND names another."""
    usable = usable_backends()
    forced = os.environ.get("PEGWISE_BACKEND", "").strip().lower()
    if not forced:
        if usable == ("python",):
            _warn_of_mirror()
        return usable[0]
    if one_of("PEGWISE_BACKEND", forced, BACKENDS) not in usable:
        raise OptionError(
            f"PEGWISE_BACKEND is {forced}, which this CPU or this installation lacks;"
            f" it can run {', '.join(usable)}"
        )
    return forced


def engine_for(rules: Rules, weights: "Weights | None" = None) -> Engine:
    """Return an engine for a game, on the backend in use."""
    return _engine(rules, weights, backend())


@lru_cache(maxsize=8)
def _engine(rules: Rules, weights: "Weights | None", name: str) -> Engine:
    if name == "python":
        from .mirror.engine import MirrorEngine

        return MirrorEngine(rules, weights)
    from .native._binding import NativeEngine

    return NativeEngine(rules, weights, name)


@cache
def _warn_of_mirror() -> None:
    warnings.warn(
        "pegwise has no compiled engine here, so it runs in pure Python, far more slowly;"
        " reinstall it with a C compiler on the PATH",
        PegwiseWarning,
        stacklevel=3,
    )
