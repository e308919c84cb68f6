"""The names of `typing`, for the modules that `pegwise-solver` loads.

Importing `typing` takes longer than a classic game. So type checkers get the real names from here,
and a running program gets only what it needs of each.
"""

TYPE_CHECKING = False

if TYPE_CHECKING:
    from typing import Any as Any
    from typing import NamedTuple as NamedTuple
    from typing import NoReturn as NoReturn
    from typing import Protocol as Protocol
    from typing import Self as Self
    from typing import TextIO as TextIO
    from typing import TypeAlias as TypeAlias
    from typing import TypeVar as TypeVar
    from typing import cast as cast
    from typing import overload as overload
else:
    from collections import namedtuple

    Any = NoReturn = Protocol = Self = TextIO = TypeAlias = object

    def TypeVar(_: str) -> type:  # noqa: N802
        """Stand for any type."""
        return object

    def cast(_: object, value: object) -> object:
        """Return the value."""
        return value

    def overload(function: object) -> object:
        """Return the function, which the last definition replaces."""
        return function

    class _AsNamedTuple(type):
        def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, object]) -> type:
            if not bases:
                return super().__new__(cls, name, bases, body)
            plain = type(name, (), body)  # Since Python 3.14, only a class tells its annotations.
            fields, members = plain.__annotations__, dict(vars(plain))
            defaults = [members.pop(field) for field in fields if field in members]
            made = namedtuple(name, fields, defaults=defaults)
            for member in members.keys() - {"__dict__", "__weakref__"}:
                setattr(made, member, members[member])
            made.__annotations__ = fields
            return made

    class NamedTuple(metaclass=_AsNamedTuple):
        """A class that derives from this is a named tuple of its annotated fields."""
