"""Tables of items."""

import json
import random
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
    assert str(game.score("MISS  fortune", "kai'sa")) == "ggh"
    with pytest.raises(pegwise.IllegalGuessError, match="nearest is Miss Fortune"):
        game.score("misfortune", "Ahri")


def test_items_that_are_alike_in_every_column(game):
    assert (str(game.score("Yasuo", "Yone")), game.score("Yone", "Yone").won) == ("ggg", True)
    assert pegwise.assist(game, [("yasuo", "ggg")]).candidates == ["Yone"]
    assert pegwise.assist(game, [("Ahri", "ggg")]).repairs[0].feedback == "win"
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


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "row of headings"),
        ("a\nb\n", "row of headings"),
        ("#,name\n1,Ahri\n", "first column must have names"),
        ("name,x\nAhri,1\nTotal,1\n", "line 3 may be a sum"),
        ("name,x\n,kg\nAhri,1\n", "line 2 has no name"),
        ("name,x\nAhri,1\nahri,2\n", "listed twice"),
        ("name,x\nAhri,Mid,Top\n", "line 2 has more than 2 cells"),
        ('name,x\nAhri,"Mid\n', "a quote is open"),
        ("name,x\nAhri,\x1b[2J\n", "printable"),
        ("name,x\n" + "".join(f"n{n},1\n" for n in range(6000)), "limit of 5,792"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file(tmp_path, refused, text, message):
    (tmp_path / "items.csv").write_text(text)
    assert message in refused("pegwise", "assist", "--items", "items.csv")
