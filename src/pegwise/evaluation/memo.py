"""The latest results of a slow function, for any number of threads."""

from _thread import allocate_lock  # `threading` would slow the solver's start.
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Result = TypeVar("Result")


class Memo:
    """A thread that wants a result that is under way waits for it."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, allocate_lock()
        self._slots: OrderedDict[Hashable, list[Any]] = OrderedDict()
        """Each holds a lock, and after it the result once there is one."""

    def get(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        """Return the result that is kept under a key, or else compute it."""
        with self._lock:
            if (slot := self._slots.get(key)) is not None:
                self._slots.move_to_end(key)
            else:
                slot = self._slots[key] = [allocate_lock()]
                if len(self._slots) > self._size:
                    self._slots.popitem(last=False)
        with slot[0]:
            if len(slot) == 1:
                slot.append(compute())
        result: Result = slot[1]
        return result
