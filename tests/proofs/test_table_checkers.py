"""Version 2 of the proof format in both checkers, on proofs from a prover that tries everything."""

import io
import json
import random
from functools import cache
from itertools import product
from math import inf

import pytest
import reference
from verdicts import hold_the_verified_one_to

from pegwise.proofs import checker, shares
from pegwise.proofs.checker import InvalidError, MalformedError
from pegwise.search.plan import make_plan

# Names that are awkward for JSON, for UTF-8, for C's strings, or for a message of one line.
NAMES = ["b", "a", "a b", '"', "\\", "1+1=2", "é", "e\u0301", "🟩" * 60, "x" * 60, "x" * 59]
NAMES += ["a\0", "a\0b", "one\ntwo", "\u2028", "\x85", "\ud800"]


def encoded(lines):
    return "".join(f"{json.dumps(line)}\n" for line in lines).encode()


def check_fast(file):
    return shares.check(shares.Text.of(file), make_plan(threads=1))


def outcome(check, data):
    try:
        return check(io.BytesIO(data))
    except (InvalidError, MalformedError) as error:
        return error


def check(proof):
    """Returns the claim or raises the error. Both checkers must name the same line."""
    data = proof if isinstance(proof, bytes) else encoded(proof)
    slow, fast = outcome(checker.check, data), outcome(check_fast, data)
    if not isinstance(slow, MalformedError):
        hold_the_verified_one_to(data, is_valid=isinstance(slow, dict))
    if isinstance(slow, dict):
        assert fast == slow | {"resumed": False}
        return slow
    assert (type(fast), str(fast).split(":")[0]) == (type(slow), str(slow).split(":")[0])
    for error in (slow, fast):
        assert len(str(error).encode().decode().splitlines()) == 1
    raise slow


class Game:
    """Rules as line 1 has them, and `scores[secret][guess]` for every pair of codes."""

    def __init__(self, rules, secrets, feedbacks, scores):
        self.rules, self.secrets, self.feedbacks, self.scores = rules, secrets, feedbacks, scores
        self.names, self.win = rules["guesses"], len(feedbacks) - 1
        self.least = cache(self._least)

    def after(self, position, guess, feedback):
        """A position is the secrets, the legal guesses, and the number of guesses left."""
        secrets, legal, left = position
        fitting = [code for code in legal if self.scores[code][guess] == feedback]
        legal = tuple(fitting) if self.rules["mode"] == "strict" else legal
        return tuple(code for code in secrets if code in fitting), legal, left - 1

    def parts(self, position, guess):
        feedbacks = {self.scores[secret][guess] for secret in position[0]} - {self.win}
        return {feedback: self.after(position, guess, feedback) for feedback in feedbacks}

    def cost(self, position, guess):
        if position[2] < 1:
            return inf
        return len(position[0]) + sum(map(self.least, self.parts(position, guess).values()))

    def _least(self, position):
        return min(self.cost(position, guess) for guess in position[1])

    def tree(self, position, guess=None):
        if guess is None:
            guess = min(position[1], key=lambda guess: self.cost(position, guess))
        parts = self.parts(position, guess).items()
        return {
            "guess": self.names[guess],
            "next": {self.feedbacks[feedback]: self.tree(part) for feedback, part in parts},
        }

    def claims(self, position, rows, done):
        """Yields the true total of each position that follows this one, and then its own."""
        secrets, legal, left = position
        if left < 1 or (key := (secrets, legal, min(left, len(secrets)))) in done:
            return
        for guess in legal:
            for feedback, part in self.parts(position, guess).items():
                if part[0] != secrets:
                    yield from self.claims(part, [*rows, guess, feedback], done)
        done.add(key)
        yield {"rows": rows, "least": finite(self.least(position))}

    def prove(self, objective="total", cap=None, opener=None, history=()):
        """Returns the lines of a proof. It tries even the guesses that tell nothing."""
        start = (tuple(self.secrets), tuple(range(len(self.names))), inf)
        for row in history:
            start = self.after(start, *row)
        played, count = len(history), len(start[0])

        def under(cap):
            return (*start[:2], cap - played)

        def total(cap):
            least = self.least(under(cap)) if opener is None else self.cost(under(cap), opener)
            return played * count + least

        most = cap or played + count + 2  # No best strategy takes as many guesses as that.
        value, reached, refuted = finite(total(most)), most, most
        if objective == "worst" and value:
            value = reached = next(n for n in range(1, most + 1) if total(n) < inf)
            refuted = value - 1
        claims, done = [], set()
        if opener is None:
            claims += self.claims(under(refuted), [], done)
        else:
            for feedback, part in self.parts(under(refuted), opener).items():
                claims += self.claims(part, [opener, feedback], done)
        head = {
            "format": "pegwise-proof",
            "version": 2,
            "game": json.loads(json.dumps(self.rules)),
            "objective": objective,
            "max_guesses": cap,
            "opener": None if opener is None else self.names[opener],
            "history": [[self.names[guess], self.feedbacks[reply]] for guess, reply in history],
            "value": value,
        }
        return [head, {"tree": value and self.tree(under(reached), opener)}, *claims]


def finite(total):
    return None if total == inf else total


def table(names, secrets, feedbacks, scores, mode="normal"):
    digits = 2 if len(feedbacks) <= 256 else 4
    columns = scores if mode == "strict" else [scores[secret] for secret in secrets]
    rules = {
        "kind": "table",
        "mode": mode,
        "guesses": names,
        "secrets": [names[secret] for secret in secrets],
        "feedbacks": feedbacks,
        "table": ["".join(f"{entry:0{digits}x}" for entry in column) for column in columns],
    }
    return Game(rules, secrets, feedbacks, scores)


def labels(count):
    return [*NAMES, *map(str, range(count))][:count][::-1]


def random_table(rng, count, feedback_count, mode):
    """Few of the feedbacks occur, so that parts are large."""
    codes, win = range(count), feedback_count - 1
    losing = rng.sample(range(win), min(win, rng.choice([2, 2, 3])))
    scores = [[win if g == s else rng.choice(losing) for g in codes] for s in codes]
    secrets = sorted(rng.sample(codes, rng.choice([count, max(count - 2, 1), count // 3 + 1])))
    return table(rng.sample(NAMES, count), secrets, labels(feedback_count), scores, mode)


def random_proof(seed):
    rng = random.Random(seed)
    mode = rng.choice(["normal", "strict"])
    # The C checker counts parts in other ways from 17 and from 33 feedbacks on.
    feedback_count = rng.choice([2, 3, 4, 16, 17, 32, 33, 256, 257, 700])
    game = random_table(rng, rng.choice([1, 2, 5, 7, 8, 9]), feedback_count, mode)
    secret, legal, history = rng.choice(game.secrets), range(len(game.names)), []
    while rng.random() < 0.3 and (guess := rng.choice(legal)) != secret:
        history.append((guess, game.scores[secret][guess]))
        legal = game.after(((), legal, inf), *history[-1])[1]
    return game.prove(
        objective=rng.choice(["total", "total", "worst"]),
        cap=rng.choice([None, None, None, 1, 2, 3, 4]),
        opener=rng.choice([None, None, rng.choice(legal)]),
        history=history,
    )


def higher_or_lower(count=7, mode="normal"):
    codes = range(count)
    scores = [[2 if g == s else int(g < s) for g in codes] for s in codes]
    names = [f"n{count - code}" for code in codes]
    return table(names, list(codes), ["lower", "higher", "yes"], scores, mode)


@pytest.mark.parametrize("seed", range(150))
def test_a_random_table(seed):
    lines = random_proof(seed)
    head = lines[0]
    assert check(lines)["value"] == head["value"]
    wrong = [head["value"] - 1, head["value"] + 1, None] if head["value"] else [1, 20]
    for value in set(wrong) - {0}:
        with pytest.raises(InvalidError):
            check([{**head, "value": value}, *lines[1:]])

    # Each claim is exact, so none can be raised.
    bounded = [number for number, line in enumerate(lines) if line.get("least")]
    for number in {*bounded[-2:], *bounded[:: len(bounded) // 3 + 1]}:
        for least in (lines[number]["least"] + 1, None):
            with pytest.raises(InvalidError, match=f"line {number + 1}: nothing shows"):
                check([*lines[:number], {**lines[number], "least": least}])


@pytest.mark.parametrize("mode", ["normal", "strict"])
@pytest.mark.parametrize(("objective", "value"), [("total", 17), ("worst", 3)])
def test_the_best_after_one_opener_does_not_pass_for_the_best_of_all(mode, objective, value):
    game = higher_or_lower(mode=mode)
    assert check(game.prove(objective))["value"] == value
    lines = game.prove(objective, opener=0)
    assert check(lines)["value"] > value
    lines[0]["opener"] = None
    with pytest.raises(InvalidError, match="the claims end"):
        check(lines)


def test_a_guess_that_is_no_secret_counts_until_strict_mode_forbids_it():
    # Only "probe" tells the four secrets apart. It does not fit the row "first=0".
    names, secrets = ["first", "probe", "a", "b", "c", "d"], [2, 3, 4, 5]
    scores = [[4 if g == s else 0 for g in range(6)] for s in range(6)]
    scores[1][0] = 1
    for secret in secrets:
        scores[secret][1] = secret - 2
    normal, strict = (
        table(names, secrets, list("01234"), scores, mode).prove(history=[(0, 0)])
        for mode in ("normal", "strict")
    )
    assert (check(normal)["value"], check(strict)["value"]) == (12, 14)
    with pytest.raises(InvalidError, match=r"line 2: .*not legal"):
        check([{**normal[0], "game": strict[0]["game"]}, *normal[1:]])
    with pytest.raises(InvalidError, match="nothing shows that probe"):
        check([{**strict[0], "game": normal[0]["game"]}, *strict[1:]])


def test_one_code_needs_only_one_feedback():
    assert check(table(["a"], [0], ["yes"], [[0]]).prove())["value"] == 1
    with pytest.raises(MalformedError, match="false or missing win"):
        check(table(["a", "b"], [0], ["yes"], [[0, 0], [0, 0]]).prove())


def test_the_most_feedbacks():
    most, more = (random_table(random.Random(0), 4, n, "normal").prove() for n in (59049, 59050))
    assert check(most)
    with pytest.raises(MalformedError, match="at most 59049"):
        check(more)


def test_a_guess_with_over_256_parts():
    codes = range(300)
    scores = [[300 if g == s else s * (g == 0) for g in codes] for s in codes]
    game = table([f"n{code}" for code in codes], list(codes), labels(301), scores)
    head = {**higher_or_lower(1).prove()[0], "game": game.rules, "value": 599}
    tree = {"guess": "n0", "next": {game.feedbacks[s]: {"guess": f"n{s}"} for s in codes[1:]}}
    assert check([head, {"tree": tree}, {"rows": [], "least": 599}])["worst"] == 2
    with pytest.raises(InvalidError, match="nothing shows that n0 "):
        check([head, {"tree": tree}, {"rows": [], "least": 600}])


@pytest.mark.parametrize("step", [1, 256], ids=["low bytes", "high bytes"])
@pytest.mark.parametrize("best", [3, 127, 128, 255, 256, 259])
def test_the_one_guess_that_refutes_a_claim_is_found_in_any_lane(best, step):
    """Only that guess separates the secrets, and by only one byte of its feedback."""
    names, win = [str(code) for code in range(260)], 1024
    secrets = [0, 1, 2, 4]
    table = [
        "".join(
            f"{win if guess == secret else step * number * (guess == best):04x}"
            for guess in range(260)
        )
        for number, secret in enumerate(secrets)
    ]
    rules = {"kind": "table", "mode": "normal", "guesses": names, "table": table}
    rules |= {"secrets": [names[s] for s in secrets], "feedbacks": [*map(str, range(win + 1))]}
    head = {"format": "pegwise-proof", "version": 2, "game": rules, "objective": "total"}
    head |= {"max_guesses": 2, "opener": None, "history": [], "value": None}
    for least, fault in ((8, "claims end"), (9, f"that '?{best}'? costs"), (None, "nothing")):
        with pytest.raises(InvalidError, match=fault):
            check([head, {"tree": None}, {"rows": [], "least": least}])


def test_a_game_of_yes_or_no_is_as_deep_as_a_strategy_may_be():
    def proof(count):
        codes, total, tree = range(count), count * (count + 1) // 2, None
        scores = [[int(g == s) for g in codes] for s in codes]
        game = table(list(map(str, codes)), list(codes), ["no", "yes"], scores)
        for name in game.names:
            tree = {"guess": name, "next": {"no": tree} if tree else {}}
        head = {**higher_or_lower(1).prove()[0], "game": game.rules, "value": total}
        return [head, {"tree": tree}, {"rows": [], "least": total}]

    assert check(proof(200))["worst"] == 200
    with pytest.raises(MalformedError, match="line 2: the strategy is too deep"):
        check(proof(201))


VALID = higher_or_lower(3).prove()
FIRST, *REST = VALID[0]["game"]["table"]


def changed(lines, **rules):
    """A key whose new value is `...` is left out."""
    game = {key: value for key, value in {**lines[0]["game"], **rules}.items() if value is not ...}
    return [{**lines[0], "game": game}, *lines[1:]]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"table": ["020200", *REST]}, "false or missing win"),
        ({"table": ["000000", *REST]}, "false or missing win"),
        ({"table": ["000200", *REST]}, "false or missing win"),
        ({"table": ["020003", *REST]}, "unknown feedback"),
        ({"table": ["02000g", *REST]}, "hex"),
        ({"table": ["02  00", *REST]}, "hex"),
        ({"table": ["02000٠", *REST]}, "hex"),
        ({"table": ["0A0000", "010a00", "01010a"], "feedbacks": labels(11)}, "hex"),
        ({"table": ["0200", *REST]}, "wrong length"),
        ({"table": ["0200000", *REST]}, "wrong length"),
        ({"table": ["000200000000", *REST]}, "wrong length"),
        ({"feedbacks": labels(257)}, "wrong length"),
        ({"table": [list(FIRST), *REST]}, "form"),
        ({"table": REST}, "number of strings"),
        ({"table": [FIRST, *REST, FIRST]}, "number of strings"),
        ({"table": [FIRST], "secrets": ["n3"], "mode": "strict"}, "number of strings"),
        ({"table": [FIRST, FIRST, FIRST], "secrets": ["n3"], "mode": "strict"}, "missing win"),
        ({"table": ..., "source": {}}, "lacks a key"),
        ({"guesses": ["n3", "n2", "n1", "n2"]}, "repeats"),
        ({"guesses": ["n3", "n2", "n1", ""]}, "1 to 60"),
        ({"guesses": ["n3", "n2", "n1", "x" * 61]}, "1 to 60"),
        ({"guesses": ["n3", "n2", "n1", 4]}, "must be text"),
        ({"guesses": "abc"}, "list"),
        ({"secrets": ["n1", "n2", "n3"]}, "order"),
        ({"secrets": ["n3", "n3", "n1"]}, "repeated"),
        ({"secrets": ["n4", "n2", "n1"]}, "not a guess"),
        ({"secrets": [], "table": []}, "empty"),
        ({"feedbacks": ["lower", "lower", "yes"]}, "repeats"),
        ({"feedbacks": ["lower", "", "yes"]}, "1 to 60"),
        ({"feedbacks": ["lower", "x" * 61, "yes"]}, "1 to 60"),
        ({"feedbacks": []}, "empty"),
        ({"mode": "hard"}, "unknown mode"),
        ({"source": None}, "not an object"),
        ({"source": "a rule"}, "not an object"),
        ({"alphabet": "+"}, "unknown one"),
        ({"source": {}, "other": {}}, "unknown one"),
        ({"mode": "strict", "guesses": ["n3", "n2", "n1", *map(str, range(8190))]}, "too big"),
    ],
    ids=lambda value: ascii(value)[:50],
)
def test_a_forged_table_is_refused(rules, message):
    with pytest.raises(MalformedError, match=f"line 1: .*{message}"):
        check(changed(VALID, **rules))


def test_the_source_is_passed_on_unread():
    lines = changed(VALID, source={"rule": ["any", 1.5, None, {"kind": True}]})
    assert check(lines)["game"] == lines[0]["game"]
    with pytest.raises(MalformedError, match="line 1"):
        check(encoded(lines).replace(b"1.5", b"9" * 5000))


@pytest.mark.parametrize(
    "claim",
    [
        {"image": 3, "symmetry": ["0", "012"]},
        {"rows": [], "least": 1, "symmetries": [["0", "012"]]},
    ],
)
def test_a_table_that_does_not_count_blacks_has_no_symmetries(claim):
    with pytest.raises(InvalidError, match="does not count the blacks"):
        check([*VALID, claim])


@pytest.mark.parametrize("name", NAMES, ids=lambda name: ascii(name)[:20])
def test_a_message_is_one_line_whatever_it_names(name):
    lines = table([name, "other"], [0, 1], [name, "yes"], [[1, 0], [0, 1]]).prove()
    lines[1]["tree"]["next"] = {}
    with pytest.raises(InvalidError, match="line 2: the strategy stops after") as caught:
        check(lines)
    assert str(outcome(check_fast, encoded(lines))) == str(caught.value)


@pytest.mark.parametrize("row", [["n2", "yes"], ["n2", "low"], ["n2", 0], ["n4", "lower"]])
def test_a_false_history_is_refused(row):
    with pytest.raises(InvalidError, match="line 1: the history"):
        check([{**VALID[0], "history": [row]}, *VALID[1:]])


@pytest.mark.parametrize("value", [1, True, "n4", [], ["n2"], {}, {"guess": ["n2"]}], ids=str)
def test_the_checkers_agree_on_a_value_of_the_wrong_type(value):
    head, tree, *claims = VALID
    for lines in (
        [{**head, "opener": value}, tree],
        [{**head, "history": [[value, "lower"]]}, tree],
        [head, {"tree": value}],
        [head, {"tree": {"guess": "n2", "next": {"lower": value}}}],
        [head, {"tree": {"guess": "n2", "next": {"higher": value}}}],
    ):
        with pytest.raises((InvalidError, MalformedError)):
            check([*lines, *claims])


def words(guesses, mode="normal", **more):
    rules = {"kind": "words", "mode": mode, "guesses": guesses, "answers": guesses, **more}
    feedbacks = list(map("".join, product("byg", repeat=len(guesses[0]))))
    scores = [[feedbacks.index(reference.word_feedback(g, s)) for g in guesses] for s in guesses]
    return Game(rules, range(len(guesses)), feedbacks, scores)


SUMS = sorted(f"{a}+{b}={a + b}" for a in range(3) for b in range(3))


@pytest.mark.parametrize("mode", ["normal", "strict"])
def test_an_alphabet_adds_letters(mode):
    lines = words([*SUMS, "a+b=c"], mode, alphabet="=+01234").prove()
    assert check(lines)["value"] == lines[0]["value"]
    for alphabet in (..., "", "=+0123", None, 1, list("=+01234")):
        with pytest.raises(MalformedError, match="line 1"):
            check(changed(lines, alphabet=alphabet))


@pytest.mark.parametrize("alphabet", ["", None, []])
def test_an_alphabet_is_not_empty_even_if_no_word_needs_it(alphabet):
    with pytest.raises(MalformedError, match="line 1"):
        check(words(["ab", "ba"], alphabet=alphabet).prove())


@pytest.mark.parametrize("alphabet", ["1=", "1=\u0338"])
def test_a_mark_joins_a_letter_of_the_alphabet(alphabet):
    data = encoded(words(["1=1", "1~1"], alphabet=alphabet).prove())
    assert check(data.replace(b"~", "=\u0338".encode()))["value"] == 3


def test_each_version_has_its_own_games():
    plain, with_alphabet = words(["ab", "ba"]).prove(), words(SUMS, alphabet="=+01234").prove()
    for version in (1, 2, 3):
        assert check([{**plain[0], "version": version}, *plain[1:]])
    for head, *rest in (VALID, with_alphabet):
        with pytest.raises(MalformedError, match="line 1: this game needs format version 2"):
            check([{**head, "version": 1}, *rest])
        with pytest.raises(MalformedError, match="line 1: format version 5 is newer"):
            check([{**head, "version": 5}, *rest])


def test_only_line_1_of_version_2_may_be_long():
    data, padding = encoded(words(["ab", "ba"]).prove()), b" " * checker.MAX_LINE_BYTES
    assert check(padding + data)
    for line, long in (
        (1, padding + data.replace(b'"version": 2', b'"version": 1')),
        (1, padding + b"\n" + data),
        (2, data.replace(b"\n", b"\n" + padding, 1)),
    ):
        with pytest.raises(MalformedError, match=f"line {line}: the line is too long"):
            check(long)
