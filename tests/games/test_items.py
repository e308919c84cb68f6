"""Tables of items."""

import json
import random
from datetime import date
from itertools import permutations, product
from math import inf

import pytest
import reference
from verdicts import check_proof

import pegwise
from pegwise import Items

CHAMPIONS = """Champion,Gender,Lane,Year
Ahri,Female,Mid,2011
Miss Fortune,Female,Bottom,2010
Kai\u2019Sa,Female,Bottom,2018
Garen,Male,Top,2010
Yasuo,Male,"Mid, Top",2013
Yone,Male,"top,mid",2013
"""


@pytest.fixture
def game(tmp_path):
    (tmp_path / "items.csv").write_text(CHAMPIONS, "utf-8")
    return Items(tmp_path / "items.csv")


def plainly(guess, secret):
    def mark(ours, theirs):
        if isinstance(ours, int | float) and isinstance(theirs, int | float):
            return "g" if ours == theirs else "h" if theirs > ours else "l"
        ours, theirs = (set(x) if isinstance(x, list) else {x} for x in (ours, theirs))
        return "g" if ours == theirs else "y" if ours & theirs else "b"

    return "win" if guess is secret else "".join(mark(guess[key], secret[key]) for key in "abc")


@pytest.mark.filterwarnings("ignore:.*is no number")
@pytest.mark.parametrize("seed", range(12))
def test_random_items_against_the_definition(tmp_path, seed):
    rng = random.Random(seed)
    items = {
        f"n{n}": {
            "name": f"n{n}",
            "a": rng.sample("xyz", rng.randint(0, 2)),
            "b": rng.choice([-2, 0, 0.5, 10, "unknown", None]),
            "c": rng.choice("pq"),
        }
        for n in range(10)
    }
    (tmp_path / "items.json").write_text(json.dumps(list(items.values())))
    game = Items(items.values())

    def score(guess, secret):
        return plainly(items[guess], items[secret])

    for each in (game, Items(tmp_path / "items.json")):
        assert all(str(each.score(g, s)) == score(g, s) for g in items for s in items)
    tree = pegwise.build(game, "optimal")
    assert tree.total == reference.least_total(items, items, inf, feedback=score)
    tree.save(tmp_path / "tree.json")
    assert pegwise.load(tmp_path / "tree.json") == tree
    assert pegwise.prove(game, tmp_path / "proof") == check_proof(tmp_path / "proof")


def test_names_in_any_case_and_the_nearest(game):
    assert (
        str(game.score("MISS  fortune", "kai'sa"))
        == str(game.score("missfortune", "Kai Sa"))
        == "ggh"
    )
    with pytest.raises(pegwise.IllegalGuessError, match="nearest is Miss Fortune"):
        game.score("misfortune", "Ahri")


def test_items_that_are_alike_in_every_column(game):
    assert (str(game.score("Yasuo", "Yone")), game.score("Yone", "Yone").won) == ("ggg", True)
    assert pegwise.assist(game, [("yasuo", "ggg")]).candidates == ["Yone"]
    assert pegwise.assist(game, [("Ahri", "ggg")]).solved
    assert pegwise.assist(game, [("Yasuo", "ggg"), ("Yone", "ggg")]).solved
    assert pegwise.Position(game).after("Yasuo", "ggg").after("Yone", "ggg").solved
    unlike = Items([{"name": "a", "size": 1}, {"name": "b", "size": 2}])
    assert pegwise.assist(unlike, [("a", "g")]).solved


def test_the_likeliest_repairs_have_the_fewest_columns_off(game):
    repairs = pegwise.assist(game, [("Ahri", "byl")]).repairs
    assert [(each.feedback, each.reason) for each in repairs[:3]] == [
        ("byh", "Year off"),
        ("bbl", "Lane off"),
        ("gbl", "2 columns off"),
    ]


def test_the_terminal_shows_feedback_under_the_headings(game, run):
    for words, typed in (("assist ahri=byh", ""), ("play --seed 1", "ahri\n!\n")):
        lines = run("pegwise", *words.split(), "--items", "items.csv", stdin=typed).stdout.split(
            "\n"
        )
        head, row = next(lines[n : n + 2] for n, line in enumerate(lines) if "Champion " in line)
        assert row[head.index("Lane") + 2 :].startswith("Mid")
        assert row[head.index("Year") + 2 :].startswith("2011")


def test_the_solver_and_the_judge(game, run):
    items = ["--items", "items.csv"]
    assert "PASSED all 6" in run("pegwise", "judge", *items, "--", "pegwise-solver", *items).stdout


@pytest.mark.parametrize(
    ("cells", "mark", "doubt"),
    [
        (["0.7 m", "10 m"], "h", None),
        (["1,200", "1,000,000"], "h", None),
        (["\N{MINUS SIGN}5", "-7"], "l", None),
        (["1.67E+00", "１０"], "h", None),
        (["1, 2", "2"], "y", None),
        (["2", "1, 2"], "y", None),
        (["0,7", "10"], "h", "for one number"),
        (["70 cm", "1 m"], "b", "mixes"),
    ],
)
def test_numbers_as_people_write_them(recwarn, cells, mark, doubt):
    game = Items({"name": name, "size": cell} for name, cell in zip("ab", cells, strict=True))
    assert str(game.score("a", "b")) == mark
    assert [doubt in str(each.message) for each in recwarn] == [True] * bool(doubt)


def test_the_solver_takes_all_green_from_an_item_with_no_twin(game, run):
    done = run("pegwise-solver", "--items", "items.csv", "--opener", "Ahri", stdin="ggg\n")
    assert (done.returncode, done.stdout) == (0, "Ahri\n")


def test_the_squares_of_a_real_game(game):
    assert pegwise.assist(game, [("Ahri", "🟥🟧⬆️")]).candidates == ["Yasuo", "Yone"]
    assert pegwise.assist(game, [("Ahri", "🟩 ⬛ 🔽")]).candidates == ["Miss Fortune"]


def near(ours, theirs, reach):
    marks = "ud" if abs(theirs - ours) <= reach else "hl"
    return "g" if ours == theirs else marks[theirs < ours]


def ordered(ours, theirs):
    return "g" if ours == theirs else "hl"[theirs < ours]


def shared(ours, theirs):
    return "g" if set(ours) == set(theirs) else "y" if set(ours) & set(theirs) else "b"


NUMBERS, DAYS = [-2, 0, 0.5, 1, 2.5, 9, 10, 11], [date(2020, 12, n) for n in (1, 30, 31)]
DEFINITIONS = {
    "text": (["a, b", "a", "b, a", "1", "2"], str, lambda a, b: "bg"[a == b]),
    "list": (["ab", "a", "ba", "c", ""], ",".join, shared),
    "list:/": (["12", "1", "21", "3"], " / ".join, shared),
    "number": ([5, 70, 1200, 10**6], "${:,}".format, ordered),
    "year": ([*DAYS, date(2021, 1, 1)], "{:%d %b %Y}".format, lambda a, b: ordered(a.year, b.year)),
    'order:low,"so, so",HIGH': ([0, 1, 2], ["Low", "So, so", "High"].__getitem__, ordered),
    "within:1.5": (NUMBERS, str, lambda a, b: "g" if abs(a - b) <= 1.5 else ordered(a, b)),
    "within:10%": (NUMBERS, str, lambda a, b: "g" if 10 * abs(a - b) <= abs(b) else ordered(a, b)),
    "near:2": (range(70, 76), lambda n: f"{n // 12}'{n % 12}\"", lambda a, b: near(a, b, 2)),
    "near:1": (DAYS, str, lambda a, b: near(a.day, b.day, 1)),
    "near:3,1": (range(6), str, lambda a, b: "g" if abs(a - b) <= 1 else near(a, b, 3)),
    "number:None,?": (range(-2, 2), lambda n: ["0", "1", "none", "?"][n], ordered),
    "date:%d/%m/%Y": ([*DAYS, date(2021, 1, 2)], "{:%d/%m/%Y}".format, ordered),
    "": (DAYS, str, ordered),
}


@pytest.mark.parametrize("rule", DEFINITIONS)
def test_each_rule_against_its_definition(rule):
    values, write, mark = DEFINITIONS[rule]
    items = dict(zip("ABCDEFGHIJKLMNOP", [*values] * 2, strict=False))
    game = Items(({"name": n, "x": write(v)} for n, v in items.items()), column={"X": rule})
    for guess, secret in permutations(items, 2):
        assert str(game.score(guess, secret)) == mark(items[guess], items[secret])


def test_swapped_columns_against_their_definition():
    items = {a + b: (a, b) for a, b in product("xyz", ["x", "y", "z", ""])}
    game = Items(({"n": n, "a": a, "b": b} for n, (a, b) in items.items()), column="a=swap:3")
    assert game.columns == {"a": "swap:b", "b": "swap:a"}
    for guess, secret in permutations(items, 2):
        pairs = zip(items[guess], items[secret], strict=True)
        marks = ("g" if a == b else "y" if a and a in items[secret] else "b" for a, b in pairs)
        assert str(game.score(guess, secret)) == "".join(marks)


def test_a_cell_outside_an_order_is_only_the_same_or_different():
    items = [{"n": n, "arc": arc} for n, arc in zip("abcd", ["i", "ii", "?", "?"], strict=True)]
    with pytest.warns(pegwise.PegwiseWarning, match="'\\?' is not in the order"):
        game = Items(items, column=["arc=order:i,ii,iii"])
    assert [str(game.score(*pair)) for pair in ("ab", "ac", "ca", "cd")] == [*"hbbg"]


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ("Year", "HEADING=RULE"),
        ("Yeer=text", "no column is called 'Yeer'. It has 1 'Champion', 2"),
        ("Champion=text", "does not compare"),
        ("Year=bigger", "no rule 'bigger'; write one of text"),
        ("Year=near", "as near:N"),
        ("Year=text:a", "as text"),
        ("Year=within:-1", "a distance"),
        ("Lane=number", "'Lane': that rule can read none"),
        ("Lane=swap:Lane", "two rules|another column"),
        (["Year=text", "4=number"], "two rules"),
    ],
)
def test_a_bad_rule(game, tmp_path, column, message):
    with pytest.raises(pegwise.PegwiseError, match=message):
        Items(tmp_path / "items.csv", column=column)


def test_the_rules_are_part_of_the_game(game, tmp_path, run):
    plain, near = ["--items", "items.csv"], ["--items", "items.csv", "--column", "Year=near:1"]
    ruled = Items(tmp_path / "items.csv", column={"Year": "near:1"})
    assert ruled != game
    run("pegwise", "tree", *near, "-o", "tree.json")
    run("pegwise", "prove", *near, "-o", "proof", "--checkpoint", "saved")
    assert (
        pegwise.load(tmp_path / "tree.json").game == check_proof(tmp_path / "proof").game == ruled
    )
    assert json.loads((tmp_path / "tree.json").read_text("utf-8"))["version"] == 4
    assert run("pegwise", "check", "tree.json", *near).returncode == 0
    assert "contradict" in run("pegwise", "check", "tree.json", *plain).stderr
    assert run("pegwise", "prove", *plain, "-o", "proof", "--checkpoint", "saved").returncode == 2
