"""Files of items: how they are read, and that each hint of a refusal works."""

import json
import re
import shlex

import pandas as pd
import pytest

from pegwise import Items

TREES = pd.DataFrame({"Name": ["Oak", "Fir", "Yew"], "Leaf": [*"bnn"], "Age": [90, 40, 700]})
NAMED = TREES.set_index("Name")
LAYOUTS = {
    "csv": TREES.to_csv(),
    "csv by name": NAMED.to_csv(sep=";"),
    "lines": TREES.to_json(orient="records", lines=True),
    "arrays": json.dumps(TREES.to_dict("list")),
    "arrays by name": '{"Oak": ["b", 90], "Fir": ["n", 40], "Yew": ["n", 700]}',
    "wrapped": json.dumps({"version": 2, "data": NAMED.to_dict("index")}),
    "unseen": TREES.to_csv(index=False).replace("Oak", "\u200eOak\u200b").replace("Age", "A\xadge"),
    **{how: TREES.to_json(orient=how) for how in ("columns", "index", "records", "split", "table")},
    **{f"named {how}": NAMED.to_json(orient=how) for how in ("columns", "index", "split", "table")},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_table_in_any_layout(tmp_path, layout):
    (tmp_path / "trees").write_text(LAYOUTS[layout], "utf-8")
    game = Items(tmp_path / "trees")
    assert list(game.secrets) == ["Oak", "Fir", "Yew"]
    assert [str(game.score("Fir", secret)) for secret in ("Oak", "Yew")] == ["bh", "gh"]


def test_lists_that_pandas_wrote(tmp_path):
    pd.DataFrame({"n": [*"ab"], "tags": [["x", "y"], ["y"]]}).to_csv(tmp_path / "t")
    assert str(Items(tmp_path / "t").score("a", "b")) == "y"


def test_columns_are_chosen_by_heading_or_number_in_any_order(tmp_path, run):
    (tmp_path / "a#1.csv").write_text(
        'Dex #,"Size, cm",Pet,Coat,Coat\n1,9,Cat,fur,x\n2,5,Hen,down,x'
    )
    done = run("pegwise", "score", "--items", 'a#1.csv#pet,5,"size, cm",Dex #', "cat", "hen")
    assert done.stdout == "glh\n"
    line = "Read 2 items, named by Pet: Coat 5=text, Size, cm=number, Dex #=number\n"
    assert done.stderr == line


def test_values_of_inner_objects(tmp_path):
    items = [{"name": {"en": name}, "base": {"hp": hp}} for name, hp in (("A", 5), ("B", 9))]
    (tmp_path / "t").write_text(json.dumps(items))
    assert str(Items(f"{tmp_path}/t#name.en,base.hp").score("a", "b")) == "h"


def test_namesakes_and_repeated_rows(tmp_path, run):
    rows = ["name,crew,year", "Tomo,Gulls,1", "Rin,Eels,4", "tomo,Eels,3", "Rin,Eels,4"]
    (tmp_path / "t").write_text("\n".join([*rows, "Al,a,1", "Al,a,2", "Al,b,2"]))
    names = ["Tomo (Gulls)", "Rin", "tomo (Eels)", "Al (1)", "Al (2)", "Al (3)"]
    assert list(Items(tmp_path / "t").secrets) == names
    refusal = run("pegwise", "score", "--items", "t", "Tomo", "Rin").stderr
    assert "Tomo (Gulls) or tomo (Eels)" in refusal


# A file, a row, and for each hint of its refusal the items that are then left.
HINTED = [
    ("Wren,brown,10\nRook,black,45\n", "", [["Wren", "Rook"], ["Rook"]]),
    ("Cat,fur\nDog,fur\nHen,down\n", "", [["Cat", "Dog", "Hen"], ["Dog", "Hen"]]),
    ('[["Cat", 4], ["Hen", 2]]', "", [["Cat", "Hen"], ["Hen"]]),
    (",Pet,Legs,Photo\n0,Cat,4,cat.png\n1,Hen,2,hen.png\n", "Cat=l", [["Hen"]]),
    ("sku,Pet,Legs\nx91,Cat,4\nx92,Hen,2\n", "Cat=l", [["Hen"]]),
    ('#,Team,"Bob\'s, $full name"\n7,A,Al\n8,B,Bo\n', "Al=hb", [["Bo"]]),
    ('{"Oak": ["a", "b"], "Fir": ["c", "d"]}', "", [["Oak", "Fir"], ["a", "b"]]),
    ('{"Oak": {"x": "a", "y": "b"}, "Fir": {"x": "c", "y": "d"}}', "", [["Oak", "Fir"], [*"xy"]]),
    ('Name,Years\nAa,"2001,2002"\nBb,"2002,2003"\nCc,2001\n', "", [["Aa", "Bb", "Cc"]] * 2),
    ('Title,Rank\nImp,Low\nOgre,"So, so"\nDrake,High\n', "Ogre=h", [["Drake"]]),
    ("Name,Height\nAl,6-7\nBo,6-11\nCy,5-9\n", "Al=h", [["Bo"]]),
    ("Dish,Taste\nSoup,salty\nChutney,sweet.salty\nTart,sweet\n", "Soup=y", [["Chutney"]]),
    ("Name,Kind 1,Kind 2\nFlit,Air,None\nGlub,Sea,Air\n", "Flit=yb", [["Glub"]]),
    ("Town,Warmth\nAby,14.2\nBry,14.8\nCly,21\n", "Aby=u", [["Bry"]]),
    ("Name,Born\nA,25/12/1990\nB,01/01/1991\n", "A=h", [["B"]]),
    ("Team,Player\nX,Al\nX,Bo\nX,Cy\n", "", [["Al", "Bo", "Cy"]]),
    ("Name,Stage\nA,1\nB,2\n", "A=b", [["B"]]),
]


@pytest.mark.parametrize(("text", "row", "left"), HINTED, ids=lambda value: str(value)[:20])
def test_each_hint_of_a_refusal_works(tmp_path, run, text, row, left):
    (tmp_path / "my items").write_text(text)
    command = ["pegwise", "assist", "--json", "--items", "my items", *row.split()]
    refusal = run(*command)
    assert refusal.returncode == 2
    hints = re.findall(r"--(?:items|column) (?:(?:'[^']*'|\"'\")+|\S*[^\s,])", refusal.stderr)
    found = [json.loads(run(*command, *shlex.split(hint)).stdout)["candidates"] for hint in hints]
    assert found == left


def test_yellow_on_a_number_is_not_taken_for_a_list(tmp_path, run):
    (tmp_path / "t").write_text("Town,Warmth\nAby,14.2\nBry,14.8\nCly,16\n")
    refusal = run("pegwise", "assist", "--items", "t", "--column", "2=within:1", "Aby=y").stderr
    assert re.search("write u or d.*--column Warmth=near:2,1$", refusal)


def test_a_star_takes_a_table_as_it_stands(tmp_path):
    (tmp_path / "t").write_text("id,2020,day\na,1,2020-01-01\nb,2,2021-01-01\n")
    assert str(Items(f"{tmp_path}/t#*").score("a", "b")) == "hb"


@pytest.mark.parametrize(
    ("text", "columns", "message"),
    [
        ("", "", "row of headings"),
        ("a\nb\n", "", "row of headings"),
        ("[]", "", "row of headings"),
        ("{}", "", "row of headings"),
        ('{"a": 1}\n{"a": \n', "", "cut off"),
        ("name,x\nAhri,1\n", "#name,y", "no column is called 'y'. It has 1 'name', 2 'x'"),
        ("name,x\nAhri,1\n", "#name,x,2", "chosen twice"),
        ("name,x\nAhri,1\nTotal,1\n", "", "line 3 may be a sum"),
        ("name,x\nAhri,1\nname,x\nZed,2", "", "line 3 may be a sum or a second header"),
        ("name,x\n,kg\nAhri,1\n", "", "line 2 has no name"),
        ("name,x\nAhri,Mid,Top\n", "", "line 2 has more than 2 cells"),
        ('name,x\nAhri,"Mid\n', "", "a quote is open"),
        ("name,x\nAhri,\x1b[2J\n", "", "printable"),
        ("name,x\n" + "".join(f"n{n},1\n" for n in range(6000)), "", "limit of 5,792"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file(tmp_path, refused, text, columns, message):
    (tmp_path / "items.csv").write_text(text)
    assert message in refused("pegwise", "assist", "--items", f"items.csv{columns}")
