"""Whether Wordle's colors can all be right, for any string of letters at all."""

from collections import Counter
from collections.abc import Iterable, Sequence


def can_agree(length: int, rows: Iterable[tuple[Sequence[str], str]]) -> bool:
    """Say whether some string gives each word its mask. A letter in no row may fill any place."""
    fixed: dict[int, str] = {}
    barred: set[tuple[int, str]] = set()
    least: Counter[str] = Counter()
    most: dict[str, int] = {}
    for word, mask in rows:
        shown = Counter(letter for letter, color in zip(word, mask, strict=True) if color != "b")
        least |= shown
        greyed = set()
        for place, (letter, color) in enumerate(zip(word, mask, strict=True)):
            if color == "g" and fixed.setdefault(place, letter) != letter:
                return False
            if color == "y" and letter in greyed:  # Copies of a letter turn yellow from the left.
                return False
            if color != "g":
                barred.add((place, letter))
            if color == "b":
                greyed.add(letter)
                most[letter] = min(most.get(letter, length), shown[letter])
    placed = Counter(fixed.values())
    if barred & set(fixed.items()) or any((least | placed)[each] > n for each, n in most.items()):
        return False

    # The letters that are still owed need a free place each, which is a matching.
    holder: dict[int, str] = {}

    def seat(letter: str, tried: set[int]) -> bool:
        for place in range(length):
            if place not in fixed and place not in tried and (place, letter) not in barred:
                tried.add(place)
                if place not in holder or seat(holder[place], tried):
                    holder[place] = letter
                    return True
        return False

    return all(seat(letter, set()) for letter in (least - placed).elements())
