from ...games.rules import Rules
from ...games.weights import Weights
from ..interface import Engine

def kernels() -> list[str]: ...
def NativeEngine(rules: Rules, weights: Weights | None, kernel: str) -> Engine: ...  # noqa: N802
