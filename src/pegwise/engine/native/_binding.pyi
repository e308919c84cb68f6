from ...games.rules import Rules
from ..interface import Engine

def kernels() -> list[str]: ...
def NativeEngine(rules: Rules, kernel: str) -> Engine: ...  # noqa: N802
