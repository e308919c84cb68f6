"""Checks a pegwise proof. Usage: python checker.py FILE

This file stands alone: it needs only the standard library, has its own scoring, and trusts nothing
that it reads. A proof is JSON Lines:

    line 1    what is claimed: game, objective, cap, opener, history and value
    line 2    a strategy that reaches the value, which is the upper bound
    the rest  claims "this position needs a total of at least L", which give the lower bound

A position is the secrets still possible, the guesses still legal, and the number of guesses left.
Its total is the number of guesses summed over its secrets, or infinity if some secret cannot be
found in time. A guess costs one for every secret, plus the totals of its losing parts.
A claim is checked by bounding that cost for every legal guess, from earlier lines only. If line 1
says that leaves are scanned, a part needs no claim for what size bounds alone show of its guesses.
If they are scanned twice, the same goes for the parts of those guesses.
"""

import gzip
import json
import struct
import sys
import zlib
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import permutations, product
from math import inf, perm
from operator import eq
from typing import IO, Any, NamedTuple
from unicodedata import category

NEWEST_VERSION = 4
LEAVES = ((None, 1), ("scanned", 2), ("scanned twice", 4))  # And the first version with each.
MAX_CODES = 1 << 17
MAX_PAIRS = 1 << 30  # Secrets times codes: the feedback of each pair is kept in two bytes.
MAX_GUESSES = 200
MAX_SYMMETRIES = 100
MAX_FEEDBACKS = 59049
MAX_NAME = 60
MAX_TABLE_BYTES = 1 << 26
MAX_LINE_BYTES = 1 << 25
MAX_FIRST_LINE_BYTES = 1 << 28  # From version 2 on, line 1 can hold a table.
ENDLESS = 1 << 44  # No finite total comes near this, so one that is as high is infinite.
HEX = "0123456789abcdef"
NO_BOARD = "the table does not count the blacks of such a board"
OTHER_KEYS = "the game lacks a key, or has an unknown one"
CLAIMED = ("game", "objective", "max_guesses", "opener", "history", "value")


class MalformedError(Exception):
    """The file cannot be read as a proof."""


class InvalidError(Exception):
    """The proof is wrong."""


def need(condition: object, problem: str, error: type[Exception] = InvalidError) -> None:
    """Raise an error unless the condition holds."""
    if not condition:
        raise error(problem)


def integer(value: Any, name: str, least: int, most: int) -> int:
    """Return a value from the file, if it is a whole number in range."""
    good = type(value) is int and least <= value <= most
    need(good, f"{name}: expected a whole number from {least} to {most}", MalformedError)
    return int(value)


def integer_or(null: Any, holder: Any, key: str, least: int, most: int) -> Any:
    """Return the whole number under a key, or what its null stands for."""
    return null if holder[key] is None else integer(holder[key], key, least, most)


def one_of(holder: Any, key: str, *choices: str) -> str:
    """Return the value under a key, if it is one of the choices."""
    need(holder[key] in choices, f"unknown {key}", MalformedError)
    return str(holder[key])


def listed(value: Any, most: int) -> list[Any]:
    """Return a value from the file, if it is a list that is short enough."""
    good = type(value) is list and len(value) <= most
    need(good, f"expected a list of at most {most} items", MalformedError)
    return list(value)


def names(value: Any, most: int) -> list[str]:
    """Return a value from the file, if it is a list of one or more distinct, short strings."""
    short = all(type(name) is str and 1 <= len(name) <= MAX_NAME for name in listed(value, most))
    need(short, f"a name must be text of 1 to {MAX_NAME} characters", MalformedError)
    need(value, "a list is empty", MalformedError)
    need(len(value) == len(set(value)), "a list repeats a name", MalformedError)
    return list(value)


def secrets_named(value: Any, index: dict[str, int]) -> tuple[int, ...]:
    """Return the codes of a list from the file, which must name guesses in their order."""
    need(listed(value, MAX_CODES), "a list is empty", MalformedError)
    need(all(name in index for name in value), "a secret is not a guess", MalformedError)
    secrets = [index[name] for name in value]
    ordered = secrets == sorted(set(secrets))
    need(ordered, "the secrets are repeated, or not in the order of the guesses", MalformedError)
    return tuple(secrets)


def shown(text: str) -> str:
    """Return text for a message, with "?" for any character that could break the line."""
    return "".join("?" if category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in text)


class Position(NamedTuple):
    """Codes are indices into the game's guesses, in ascending order."""

    secrets: tuple[int, ...]
    legal: Sequence[int]
    left: float


class Pegs:
    """Feedback is numbered by black plus white, then by black, so the win comes last."""

    def __init__(self, rules: Any) -> None:
        self.mode, self.symbols = one_of(rules, "mode", "normal", "strict"), rules["symbols"]
        self.length = integer(rules["pegs"], "pegs", 1, 12)
        colors = integer(rules["colors"], "colors", 2, 16)
        repeats = one_of(rules, "repeats", "any", "guesses", "none")
        need(len(rules) == 6, OTHER_KEYS, MalformedError)
        distinct = self.symbols.isalnum() and len(set(self.symbols)) == len(self.symbols) == colors
        need(distinct, "each color needs a letter or digit of its own", MalformedError)
        count = perm(colors, self.length) if repeats == "none" else colors**self.length
        need(count <= MAX_CODES, f"the game has over {MAX_CODES} codes", MalformedError)

        with_repeats = product(self.symbols, repeat=self.length)
        codes = permutations(self.symbols, self.length) if repeats == "none" else with_repeats
        self.codes = list(map("".join, codes))
        self.index = {code: number for number, code in enumerate(self.codes)}
        self.secrets = tuple(
            n for n, c in enumerate(self.codes) if repeats == "any" or len(set(c)) == self.length
        )
        kinds = [(black, both) for both in range(self.length + 1) for black in range(both + 1)]
        kinds.remove((self.length - 1, self.length))
        self.feedbacks = [f"{black}b{both - black}w" for black, both in kinds]
        self.numbers = {kind: number for number, kind in enumerate(kinds)}

        # A code as two sets, held as bits: (place, color), and (earlier pegs of the color, color).
        def bit(n: int, symbol: str) -> int:
            return 1 << int(16 * n + self.symbols.index(symbol))

        self.placed = [sum(bit(p, s) for p, s in enumerate(c)) for c in self.codes]
        self.held = [sum(bit(c[:p].count(s), s) for p, s in enumerate(c)) for c in self.codes]

    def score(self, guess: int, secret: int) -> int:
        """Return the feedback."""
        black = (self.placed[guess] & self.placed[secret]).bit_count()
        return self.numbers[black, (self.held[guess] & self.held[secret]).bit_count()]

    def allows(self, played: int, feedback: int, guess: int) -> bool:
        """Say whether strict mode allows a guess after a row."""
        return self.score(played, guess) == feedback

    def symmetry(self, spelling: Any) -> Callable[[int], int]:
        """Return the map that permutes places and colors. Such a map keeps all feedback."""
        places, colors = (list(map(HEX.index, text.lower())) for text in listed(spelling, 2))
        need(sorted(places) == list(range(self.length)), "the places are not permuted")
        need(sorted(colors) == list(range(len(self.symbols))), "the colors are not permuted")
        new = {old: self.symbols[color] for old, color in zip(self.symbols, colors, strict=True)}
        return lambda code: self.index["".join([new[self.codes[code][p]] for p in places])]


class Words:
    """Feedback is a number in base 3: grey 0, yellow 1, green 2, the first letter highest."""

    def __init__(self, rules: Any) -> None:
        self.mode = one_of(rules, "mode", "normal", "hard", "strict")
        self.codes, alphabet = listed(rules["guesses"], MAX_CODES), rules.get("alphabet", "")
        usable = type(alphabet) is str and (alphabet or "alphabet" not in rules)
        need(usable, "the alphabet must be text, and not empty", MalformedError)
        ordered = self.codes == sorted(set(self.codes))
        need(ordered, "the guesses are repeated, or not in order", MalformedError)
        self.index = {code: number for number, code in enumerate(self.codes)}
        self.secrets = secrets_named(rules["answers"], self.index)
        need(len(rules) == (5 if alphabet else 4), OTHER_KEYS, MalformedError)
        self.letters: list[list[str]] = [[] for _ in self.codes]
        extra = set(alphabet)
        for word, letters in zip(self.codes, self.letters, strict=True):
            for character in word:  # A mark, such as an accent, joins the letter before it.
                is_mark = letters and category(character).startswith("M")
                is_letter = character.isalpha() or character in extra
                need(is_mark or is_letter, "a word has a non-letter", MalformedError)
                letters.append(letters.pop() + character if is_mark else character)
        length, *others = set(map(len, self.letters))
        usable = 2 <= length <= 10 and not others
        need(usable, "the words must all have the same length, from 2 to 10", MalformedError)
        self.feedbacks = list(map("".join, product("byg", repeat=length)))

    def score(self, guess: int, secret: int) -> int:
        """Return the feedback. The letters that are not green turn yellow from the left."""
        pairs = list(zip(self.letters[guess], self.letters[secret], strict=True))
        unmatched, feedback = [theirs for ours, theirs in pairs if ours != theirs], 0
        for ours, theirs in pairs:
            yellow = ours != theirs and ours in unmatched
            if yellow:
                unmatched.remove(ours)
            feedback = 3 * feedback + 2 * (ours == theirs) + yellow
        return feedback

    def allows(self, played: int, feedback: int, guess: int) -> bool:
        """Say whether hard or strict mode allows a guess after a row."""
        if self.mode == "strict":
            return self.score(played, guess) == feedback
        old, mask, new = self.letters[played], self.feedbacks[feedback], self.letters[guess]
        shown = [letter for letter, color in zip(old, mask, strict=True) if color != "b"]
        return all(new.count(letter) >= shown.count(letter) for letter in shown) and all(
            old[place] == new[place] for place, color in enumerate(mask) if color == "g"
        )

    def symmetry(self, spelling: Any) -> Callable[[int], int]:
        """Refuse: lists of words have none that a proof may use."""
        raise InvalidError("a word game has no symmetries")


class Table:
    """Feedback is looked up. A column holds what each guess gets from one code as the secret."""

    def __init__(self, rules: Any) -> None:
        self.mode = one_of(rules, "mode", "normal", "strict")
        need(type(rules.get("source", {})) is dict, "the source is not an object", MalformedError)
        need(len(rules) == 6 + ("source" in rules), OTHER_KEYS, MalformedError)
        self.codes = names(rules["guesses"], MAX_CODES)
        self.feedbacks = names(rules["feedbacks"], MAX_FEEDBACKS)
        self.index = {code: number for number, code in enumerate(self.codes)}
        self.secrets = secrets_named(rules["secrets"], self.index)

        # Strict mode asks what a row would have got if a guess were the secret, so there every
        # guess has a column.
        owners = range(len(self.codes)) if self.mode == "strict" else self.secrets
        layout = struct.Struct(f">{len(self.codes)}{'B' if len(self.feedbacks) <= 256 else 'H'}")
        need(len(owners) * layout.size <= MAX_TABLE_BYTES, "the table is too big", MalformedError)
        table = listed(rules["table"], MAX_CODES)
        need(len(table) == len(owners), "the table has the wrong number of strings", MalformedError)
        self.columns = {s: self.column(s, t, layout) for s, t in zip(owners, table, strict=True)}
        self.board = 0, 0  # The pegs and colors whose blacks the table has been seen to count.

    def column(self, secret: int, text: Any, layout: struct.Struct) -> Sequence[int]:
        """Read a column. The checker's facts need it to hold the win for its own code only."""
        whole = len(text) == 2 * layout.size
        need(whole, "the table has a string of the wrong length", MalformedError)
        need(not text.strip(HEX), "the table is not in lower-case hex", MalformedError)
        column, win = layout.unpack(bytes.fromhex(text)), len(self.feedbacks) - 1
        need(max(column) <= win, "the table has an unknown feedback", MalformedError)
        honest = column[secret] == win and column.count(win) == 1
        need(honest, "the table has a false or missing win", MalformedError)
        return array("H", column)

    def score(self, guess: int, secret: int) -> int:
        """Return the feedback."""
        return self.columns[secret][guess]

    def allows(self, played: int, feedback: int, guess: int) -> bool:
        """Say whether strict mode allows a guess after a row."""
        return self.score(played, guess) == feedback

    def symmetry(self, spelling: Any) -> Callable[[int], int]:
        """Return the map that permutes places, and each place's colors. That keeps all blacks."""
        places, *colors = (list(map(HEX.index, text.lower())) for text in listed(spelling, 13))
        need(colors and sorted(places) == list(range(len(colors))), "the places are not permuted")
        usual = list(range(len(colors[0])))
        need(all(sorted(own) == usual for own in colors), "the colors are not permuted")
        if self.board != (len(places), len(usual)):
            need(len(usual) ** len(places) == len(self.codes), NO_BOARD)
            self.pegs = list(product(usual, repeat=len(places)))
            for secret, column in self.columns.items():
                blacks = [sum(map(eq, guess, self.pegs[secret])) for guess in self.pegs]
                need(blacks == list(column), NO_BOARD)
            self.board = len(places), len(usual)

        def image(code: int) -> int:
            pegs = (own[self.pegs[code][place]] for place, own in zip(places, colors, strict=True))
            return reduce(lambda index, peg: index * len(usual) + peg, pegs)

        return image


Game = Pegs | Words | Table


def code_named(game: Game, name: Any) -> int:
    """Return the index of the guess that a value from the file names, or -1 if it names none."""
    return game.index.get(name, -1) if type(name) is str else -1


def has_items(node: Any) -> bool:
    """Say whether a value from the file is an object or a list, and is not empty."""
    return type(node) in (dict, list) and len(node) > 0


@cache
def size_bound(secrets: int, fan: int, left: float) -> float:
    """Bound a total. With `fan` losing parts a guess at most, turn k wins fan^(k-1) games."""
    total, winners = 0, 1
    while secrets > 0:
        if left < 1:
            return inf
        total += secrets
        secrets, winners, left = secrets - winners, winners * fan, left - 1
    return total


class Prover:
    """The claims accepted so far."""

    def __init__(self, game: Game, scans: int) -> None:
        self.game, self.scans = game, scans
        self.least: dict[Position, float] = {}
        self.claimed_sets: set[tuple[int, ...]] = set()
        self.by_line: dict[int, Position] = {}
        self.win = len(game.feedbacks) - 1
        self.row = cache(lambda s: array("H", [game.score(g, s) for g in game.index.values()]))
        self.after = lru_cache(1000)(self._after)
        self.scanned = lru_cache(100_000)(self._scanned)

    def _after(self, position: Position, guess: int, feedback: int) -> Position:
        secrets = tuple(s for s in position.secrets if self.game.score(guess, s) == feedback)
        return self.child(position, guess, feedback, secrets)

    def child(self, old: Position, guess: int, feedback: int, secrets: tuple[int, ...]) -> Position:
        """Return the position after a row."""
        legal = old.legal
        if self.game.mode != "normal":
            legal = tuple(other for other in legal if self.game.allows(guess, feedback, other))
        return Position(secrets, legal, old.left - 1)

    def split(self, position: Position, guess: int) -> dict[int, tuple[int, ...]]:
        """Return the losing parts of a guess, by feedback."""
        parts = defaultdict(list)
        for secret in position.secrets:
            parts[self.row(secret)[guess]].append(secret)
        return {feedback: tuple(part) for feedback, part in parts.items() if feedback != self.win}

    def rough_costs(self, position: Position) -> tuple[dict[int, int], int]:
        """Bound the cost of each guess that is needed by its number of parts, and count the fan.

        A part of m secrets costs 2m - 1 at least. A guess that neither wins nor splits is never
        needed: a strategy is better without it.
        """
        count, possible = len(position.secrets), set(position.secrets)
        parts = list(map(len, map(set, zip(*map(self.row, position.secrets), strict=True))))
        scores = ((guess, parts[guess] + (guess in possible)) for guess in position.legal)
        # No guess has more losing parts on a subset than here, and none becomes legal again.
        fan = max(parts[guess] - (guess in possible) for guess in position.legal)
        return {guess: 3 * count - score for guess, score in scores if score > 1}, fan

    def _scanned(self, position: Position, scans: int) -> float:
        """Return the most that a claim could show with no other, and with one scan less."""
        costs, fan = self.rough_costs(position)
        least = inf
        for guess in sorted(costs, key=costs.__getitem__):
            if costs[guess] >= least:
                break
            least = min(least, self.cost(position, guess, fan, scans - 1, least))
        return least

    def cost(self, position: Position, guess: int, fan: int, scans: int, enough: float) -> float:
        """Bound the cost of a guess by its parts, which are scanned until the sum is `enough`.

        Within a scan, where `scans` are fewer than the proof's, no claim is used.
        """
        parts, bounds = self.split(position, guess), {}
        for feedback, part in parts.items():
            bounds[feedback] = size_bound(len(part), fan, position.left - 1)
            if scans == self.scans and part in self.claimed_sets:
                child = plain(self.child(position, guess, feedback, part))
                bounds[feedback] = max(bounds[feedback], self.least.get(child, 0))
        total = len(position.secrets) + sum(bounds.values())
        # Small parts are quick to scan, but large ones are the likeliest to break a cap.
        order = sorted(parts, key=lambda key: len(parts[key]), reverse=enough == inf)
        for depth, feedback in product(range(1, scans + 1), order):
            if total < enough and len(parts[feedback]) > 2:
                child = plain(self.child(position, guess, feedback, parts[feedback]))
                bounds[feedback] = max(bounds[feedback], self.scanned(child, depth))
                total = len(position.secrets) + sum(bounds.values())
        return total

    def costs(self, position: Position, guess: int, fan: int, least: float) -> bool:
        """Say whether the bounds of a guess's parts show that it costs at least `least`."""
        return self.cost(position, guess, fan, self.scans, least) >= min(least, ENDLESS)

    def check(self, position: Position, least: float, symmetries: Any) -> None:
        """Check that every legal guess costs at least `least`."""
        need(position.secrets, "the claim is about no secret")
        maps = [self.game.symmetry(spelling) for spelling in listed(symmetries, MAX_SYMMETRIES)]
        for image in maps:
            need(mapped(self.game, image, position) == position, "a symmetry moves the position")
        costs, fan = self.rough_costs(position)
        doubtful = {guess: True for guess, cost in costs.items() if cost < least}
        for guess in list(doubtful):
            if guess in doubtful and self.costs(position, guess, fan, least):
                # The guess's images under the position's symmetries cost the same.
                settled = [guess]
                del doubtful[guess]
                for code in settled:
                    settled += [i for image in maps if doubtful.pop(i := image(code), False)]
        for guess in doubtful:
            name = shown(self.game.codes[guess])
            raise InvalidError(f"nothing shows that {name} costs {least} or more")

    def accept(self, line: int, claim: Any, start: Position) -> None:
        """Check one claim, and add it."""
        if "image" in claim:
            source = self.by_line.get(integer(claim["image"], "image", 0, 1 << 40))
            if source is None:
                raise InvalidError("it is the image of no earlier claim")
            position = mapped(self.game, self.game.symmetry(claim["symmetry"]), source)
            least = self.least[source]
        else:
            position, rows = start, listed(claim["rows"], 2 * MAX_GUESSES)
            for guess, feedback in zip(rows[::2], rows[1::2], strict=True):
                guess = integer(guess, "rows", 0, len(self.game.codes) - 1)
                position = self.after(position, guess, integer(feedback, "rows", 0, self.win))
            least = integer_or(inf, claim, "least", 0, 1 << 40)
            self.check(position, least, claim.get("symmetries", []))
        self.by_line[line] = position = plain(position)
        self.claimed_sets.add(position.secrets)
        self.least[position] = max(least, self.least.get(position, 0))


def plain(position: Position) -> Position:
    """Drop a cap that cannot bind: the best play for n secrets never takes over n guesses."""
    secrets, legal, left = position
    return Position(secrets, legal, min(left, len(secrets)))


def mapped(game: Game, image: Callable[[int], int], position: Position) -> Position:
    """Return the image of a position."""
    secrets, legal, left = position
    if game.mode != "normal":
        legal = tuple(sorted(map(image, legal)))
    return Position(tuple(sorted(map(image, secrets))), legal, left)


def play(prover: Prover, node: Any, position: Position, played: int) -> Iterator[int]:
    """Yield the number of guesses that a strategy takes for each secret."""
    game = prover.game
    need(played < MAX_GUESSES, "the strategy is too deep", MalformedError)
    guess = code_named(game, node["guess"])
    need(guess in position.legal, f"the strategy plays {node['guess']!r:.40}, which is not legal")
    for feedback in dict.fromkeys(game.score(guess, secret) for secret in position.secrets):
        if feedback == prover.win:
            yield played + 1
            continue
        following = node.get("next", {}).get(game.feedbacks[feedback])
        if not has_items(following):
            row = shown(f"{node['guess']}={game.feedbacks[feedback]}")
            raise InvalidError(f"the strategy stops after {row}")
        yield from play(prover, following, prover.after(position, guess, feedback), played + 1)


def check_lines(lines: Iterator[tuple[int, Any]]) -> dict[str, Any]:
    """Check a proof, and return its first line with the strategy's `total` and `worst`."""
    _, head = next(lines)
    need(head["format"] == "pegwise-proof", "not a pegwise proof", MalformedError)
    version = integer(head["version"], "version", 1, 1 << 30)
    known = version <= NEWEST_VERSION
    need(known, f"format version {version} is newer than this checker", MalformedError)
    objective = one_of(head, "objective", "total", "worst")
    cap = integer_or(inf, head, "max_guesses", 1, MAX_GUESSES)
    value = integer_or(None, head, "value", 1, 1 << 40)
    allowed = [name for name, since in LEAVES if since <= version]
    scans = allowed.index(head.get("leaves")) if head.get("leaves") in allowed else 0
    need(scans or "leaves" not in head, "unknown leaves for this format version", MalformedError)
    need(
        len(head) == 8 + bool(scans), "the first line has other keys than a proof's", MalformedError
    )
    rules = head["game"]
    is_newer = rules["kind"] == "table" or "alphabet" in rules
    need(version >= 2 or not is_newer, "this game needs format version 2", MalformedError)
    kinds: dict[str, type[Game]] = {"pegs": Pegs, "words": Words, "table": Table}
    prover = Prover(game := kinds[one_of(rules, "kind", *kinds)](rules), scans)

    everything = range(len(game.codes))
    start = Position(game.secrets, everything if game.mode == "normal" else (*everything,), inf)
    played = len(listed(head["history"], MAX_GUESSES - 1))
    for code, feedback in (listed(row, 2) for row in head["history"]):
        need(code_named(game, code) in start.legal, "the history has an illegal guess")
        need(feedback in game.feedbacks[:-1], "the history has a win, or an unknown feedback")
        start = prover.after(start, game.index[code], game.feedbacks.index(feedback))
    need(start.secrets, "no secret fits the history")
    need(len(start.secrets) * len(everything) <= MAX_PAIRS, "the game is too big", MalformedError)
    opener = None if head["opener"] is None else code_named(game, head["opener"])
    need(opener is None or opener in start.legal, "the opener is not legal")

    # The upper bound. Rows already played count as guesses.
    tree, total, worst = next(lines)[1]["tree"], None, None
    if value is not None:
        need(has_items(tree), "there is no strategy")
        need(opener is None or tree["guess"] == head["opener"], "the strategy has another opener")
        lengths = list(play(prover, tree, start, played))
        total, worst = sum(lengths), max(lengths)
        need(worst <= cap, f"the strategy takes {worst} guesses, more than the cap")
        reached = total if objective == "total" else worst
        need(reached == value, f"the strategy reaches {reached}, not {value}")

    # The lower bound. The least worst case is W if no strategy keeps a cap of W - 1.
    goal = inf
    if value is not None and objective == "worst":
        cap = value - 1
    elif value is not None:
        goal = value - played * len(start.secrets)
    start = start._replace(left=cap - played)
    for number, claim in lines:
        prover.accept(number, claim, start)
    count = len(start.secrets)  # No guess has more parts than that.
    proven = max(size_bound(count, count, start.left), prover.least.get(plain(start), 0))
    is_proven = proven >= goal or (opener is not None and prover.costs(start, opener, count, goal))
    need(is_proven, "the claims end before they prove the value; is the file cut off?")
    return {**{name: head[name] for name in CLAIMED}, "total": total, "worst": worst}


def unambiguous(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return a JSON object, unless it says one thing twice."""
    need(len(dict(pairs)) == len(pairs), "a key is repeated", MalformedError)
    return dict(pairs)


def check(file: IO[bytes], on_line: Callable[[int], object] = int) -> dict[str, Any]:
    """Check an open proof, and tell `on_line` the number of each line. An error names the line."""
    number = 0

    def lines() -> Iterator[tuple[int, Any]]:
        nonlocal number
        most = MAX_FIRST_LINE_BYTES
        while text := file.readline(most + 1):
            on_line(number := number + 1)
            is_blank, is_long = text.isspace(), len(text) > MAX_LINE_BYTES
            fits = len(text) <= most and not (is_blank and is_long)
            need(fits, "the line is too long", MalformedError)
            most = MAX_LINE_BYTES
            if not is_blank:
                line = json.loads(text.decode("utf-8-sig"), object_pairs_hook=unambiguous)
                need(not is_long or line["version"] != 1, "the line is too long", MalformedError)
                yield number, line

    try:
        return check_lines(lines())
    except (InvalidError, MalformedError) as error:
        raise type(error)(f"line {number}: {error}") from None
    except (StopIteration, EOFError, zlib.error, gzip.BadGzipFile):
        raise MalformedError(f"line {number + 1}: the file is cut off or damaged") from None
    except MemoryError:
        raise MalformedError(f"line {number}: there is not enough memory to go on") from None
    except KeyError as error:
        raise MalformedError(f"line {number}: {error!s:.40} is missing or unknown") from None
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise MalformedError(f"line {number}: it is cut off, or not in a proof's form") from None


def main(arguments: list[str]) -> int:
    """Print the verdict. Exit 0 if the proof is valid, 1 if it is not, 2 if it cannot be read."""
    try:
        need(len(arguments) == 1, "usage: python checker.py FILE", MalformedError)
        with open(arguments[0], "rb") as file:
            zipped: Any = file.peek(2).startswith(b"\x1f\x8b") and gzip.GzipFile(fileobj=file)
            print("VALID", json.dumps(check(zipped or file)))
    except InvalidError as error:
        print(f"INVALID {error}")
        return 1
    except (MalformedError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
