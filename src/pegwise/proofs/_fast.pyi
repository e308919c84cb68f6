from collections.abc import Callable
from typing import Any

class Team: ...

def check(
    read_bytes: Callable[[], bytes], on_poll: Callable[[int, int], None], memory: int, team: Team
) -> dict[str, Any]: ...
