from ..games.base import Game
from .interface import Engine

def kernels() -> list[str]: ...
def NativeEngine(game: Game, kernel: str) -> Engine: ...  # noqa: N802
