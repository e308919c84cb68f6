from collections.abc import Callable
from typing import Any

GUESS_BITS: int
DAMAGED: tuple[type[Exception], ...]

def check(
    read_bytes: Callable[[], bytes],
    on_poll: Callable[[int, int], None],
    memory: int,
    offset: int,
    stride: int,
    first: int,
) -> dict[str, Any]: ...
