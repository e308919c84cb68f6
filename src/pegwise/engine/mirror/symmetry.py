"""The symmetries of a set of peg secrets, as csrc/rules/pegs/symmetry.c finds them.

The C may miss a symmetry, and `rank` then lists a guess twice. So this misses the same ones.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from ...games.pegs import PegRules
from ..interface import Engine, State

MOST_ATTEMPTS, MOST_IMAGES = 1000, 256

Pegs = tuple[int, ...]
Permutation = tuple[Sequence[int], Sequence[int]]
"""Of places and of colors: peg p of the image is colors[peg places[p] of the code]."""


def lowest_among_images(engine: Engine, state: State) -> Callable[[int], bool]:
    """Return a test that fails a guess only if a symmetry of the state maps it to a lower one."""
    rules = engine.rules
    is_closed = rules.mode == "normal" or state.guess_count(rules) == len(state.secrets)
    if isinstance(rules, PegRules) and is_closed and not engine.weights:
        return Group(rules, state.secrets).is_lowest
    return lambda _: True


class Group:
    """Permutations that map some secrets onto themselves."""

    def __init__(self, board: PegRules, secrets: Iterable[int]) -> None:
        self._board, self._attempts = board, 0
        self._secrets = {tuple(board.unpack(secret)) for secret in secrets}
        places, colors = range(board.pegs), range(board.colors)
        self._uses = [[sum(s[p] == c for s in self._secrets) for p in places] for c in colors]
        # No symmetry moves a place to one with another mark.
        self._marks = [sorted((uses[p], sorted(uses)) for uses in self._uses) for p in places]
        self._classes = [[other for other in colors if self._alike(c, other)] for c in colors]
        found = (self._extend(list(places), *pair) for pair in combinations(places, 2))
        self._movers = list(filter(None, found))

    def is_lowest(self, guess: int) -> bool:
        """Say whether no symmetry is found that maps a guess to a lower one."""
        images = [pegs := tuple(self._board.unpack(guess))]
        if self._recolored(pegs) != pegs:
            return False
        for known in images:
            for mover in self._movers:
                if (image := self._recolored(_image(mover, known))) < pegs:
                    return False
                if image not in images and len(images) < MOST_IMAGES:
                    images.append(image)
        return True

    def _keeps(self, permutation: Permutation) -> bool:
        return all(_image(permutation, secret) in self._secrets for secret in self._secrets)

    def _alike(self, a: int, b: int) -> bool:
        swap = [{a: b, b: a}.get(color, color) for color in range(self._board.colors)]
        return self._uses[a] == self._uses[b] and self._keeps((range(self._board.pegs), swap))

    def _recolored(self, pegs: Pegs) -> Pegs:
        """Return the lowest code that differs only by colors that the secrets treat alike."""
        new: dict[int, int] = {}
        for color in dict.fromkeys(pegs):
            # Where a guess may repeat a color, one color in no secret stands in for all such.
            shared = self._board.repeats != "none" and not any(self._uses[color])
            new[color] = next(c for c in self._classes[color] if shared or c not in new.values())
        return tuple(new[color] for color in pegs)

    def _extend(self, places: list[int], place: int, source: int) -> Permutation | None:
        """Look for a symmetry that takes `place` from `source`, and keeps the choices before it."""
        if self._marks[places[source]] != self._marks[place] or self._attempts >= MOST_ATTEMPTS:
            return None
        places = places.copy()
        places[place], places[source] = places[source], places[place]
        if place + 1 < len(places):
            later = range(place + 1, len(places))
            return next(filter(None, (self._extend(places, place + 1, o) for o in later)), None)
        self._attempts += 1
        # A color can only go to one that is used as it is. Among those, the order is kept.
        colors = range(self._board.colors)
        moved = sorted(colors, key=lambda color: [self._uses[color][p] for p in places])
        new = dict(zip(moved, sorted(colors, key=self._uses.__getitem__), strict=True))
        permutation = places, [new[color] for color in colors]
        return permutation if self._keeps(permutation) else None


def _image(permutation: Permutation, pegs: Pegs) -> Pegs:
    places, colors = permutation
    return tuple(colors[pegs[place]] for place in places)
