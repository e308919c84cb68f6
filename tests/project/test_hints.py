"""The stand-ins for `typing`."""

import inspect
import pickle
import typing

import pytest

from pegwise import PegFeedback, hints


def point_from(base):
    class Point(base):
        """A point."""

        x: int
        y: "int | None" = 2

        @property
        def across(self):
            return self.x

        @classmethod
        def origin(cls):
            return cls(0, 0)

        def __str__(self):
            return f"{self.x}, {self.y}"

    return Point


@pytest.mark.parametrize(
    "look",
    [
        lambda kind: (kind.__name__, kind.__module__, kind.__doc__, kind.__bases__),
        lambda kind: (kind._fields, kind._field_defaults, kind.__match_args__),
        lambda kind: (kind(1), kind(1).across, str(kind(1)), repr(kind.origin()._replace(y=5))),
        lambda kind: hasattr(kind(1), "__dict__"),
        lambda kind: list(inspect.signature(kind).parameters),
        typing.get_type_hints,
    ],
)
def test_a_named_tuple_is_like_the_real_one(look):
    assert look(point_from(hints.NamedTuple)) == look(point_from(typing.NamedTuple))


def test_a_named_tuple_can_be_pickled():
    assert repr(pickle.loads(pickle.dumps(PegFeedback(1, 2)))) == repr(PegFeedback(1, 2))
