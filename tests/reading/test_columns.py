"""Answers, exclusions and weights come through one reader, and one rule chooses their column."""

import csv
import io
import json
import random
import warnings
from string import ascii_lowercase

import pytest

import pegwise
from pegwise import Pegs, Position, Words

FIVE = Words(["score", "shore", "spore", "plant", "brick"])
TWO = Words(["shore", "spore"])


@pytest.fixture
def read(tmp_path):
    """Returns what a file gives in some role, and any warnings."""

    def read(role, content, column="", game=FIVE, **options):
        (tmp_path / "f").write_bytes(content if isinstance(content, bytes) else content.encode())
        name = f"{tmp_path / 'f'}{column}"
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            if role == "answers":
                found = list(Words(name, **options).secrets)
            elif role == "exclude":
                found = sorted({*game.secrets} - {*Position(game, exclude=name).candidates()})
            else:
                chances = pegwise.assist(game, weights=name, top=0, candidates=None).chances
                found = {each.secret: each.chance for each in chances}
        return found, " ".join(str(warning.message) for warning in caught)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "Day,Word,Score\n2024-03-01,plant,4\n2024-03-02,brick,3\n",
        "2024-03-01 plant\n2024-03-02 brick\n",
        "Opener;Answer\nscore;plant\nshore;brick\n",
        '{"PLANT":[[7,"3/1/24"]],"BRICK":[[8,"3/2/24"]]}',
        '{"2024-03-01": "plant", "2024-03-02": "brick"}',
        '{"days": [{"day": "2024-03-01", "word": "plant"}, {"word": "brick"}], "tags": []}',
        "# Past answers\nPLANT, brick\n",
        "Answer\nplant\nbrick\n",
    ],
)
def test_only_the_answers_of_a_history_are_ruled_out(read, text):
    assert read("exclude", text) == (["brick", "plant"], "")


@pytest.mark.parametrize(
    "text",
    ["1123\n2456", "1 1 2 3\n2 4 5 6", "1,1,2,3\n2,4,5,6\n", "1123, 2456", "[[1,1,2,3],[2,4,5,6]]"],
)
def test_pegs_to_exclude(read, text):
    assert read("exclude", text, game=Pegs()) == (["1123", "2456"], "")


@pytest.mark.parametrize("text", ["1123 3\n2456 1", "1 1 2 3 3\n2 4 5 6 1", "1123,3333\n2456,1111"])
def test_the_weights_of_pegs(read, text):
    chances, _ = read("weights", text, game=Pegs())
    assert chances["1123"] == pytest.approx(3 * chances["2456"])


LEXIQUE = "ortho\tphon\tfreq\tcvcv\nlivre\tlivR\t112.4\tCVCCV\nporta\tpORta\t3.1\tCVCCV\n"
SUBTLEX = "Word\tFREQcount\tCDcount\nshore\t30\t12\nspore\t10\t9\n"
RANKED = "  1.\tshore\t3,000\t19.66\n  2.\tspore\t1,000\t6.55\n"


@pytest.mark.parametrize(
    ("role", "text", "message"),
    [
        (
            "answers",
            LEXIQUE,
            "1 'ortho', 2 'phon', 3 'freq', 4 'cvcv'. Choose one, as in .*f#ortho",
        ),
        ("answers", "apple,pomme\nfig,figue\npear,poire\n", "several columns.*f#1$"),
        ("answers", "word,n\napple,2\nberry,2\nTotal,4", "line 4 may be a sum.*f#1$"),
        ("answers", 'word\tnote\ncrane\ta\nslate\t"a rock\nplate\tb\n', "line 3: a quote is open"),
        ("exclude", "Guess,Answer\nscore,plant\n", "several columns.*f#Guess"),
        ("exclude", "First,Result\nscore,plant\nshore,brick", "several columns"),
        ("exclude", 'let past = [\n {"day": "1", "word": "plant"}\n]', "source code"),
        ("weights", SUBTLEX, "2 'FREQcount', 3 'CDcount'.*f#FREQcount"),
        ("weights", RANKED, "several columns may hold the weights.*f#3"),
        ("weights", "word,rank\nshore,1\nspore,900", "no column may hold the weights.*f#rank"),
        ("weights", "1 shore\n2 spore", "no column may hold the codes"),
        ("weights", 'word,count,note\nshore,1,a\nscore,4,"b\nspore,95,c', "line 3: a quote"),
        ("weights", "shore 1\nspore", "line 2: expected a number"),
        ("weights", "word,n\nshore,n/a\nspore,1\nplant,2", "line 2: expected a number"),
        ("weights", "shore -1", "line 1: expected a number from 0 up"),
        ("weights", "word,count\nshore,1,200", "line 2 has more than 2 cells"),
        ("weights", "word,count\nshore,1\n,1", "line 3: expected a code"),
        ("weights", "shore 1\nshore 2", "line 2 gives 'shore' a second weight"),
        ("weights", '{"shore": 1, "shore": 2}', "'shore' two values"),
        ("weights", "apple 1", "no code for any of the weights"),
        ("weights", '{"shore": 1', "cut off"),
        ("weights", "", "expected a code and a number"),
    ],
)
def test_what_is_in_doubt_is_refused_with_a_way_on(read, role, text, message):
    with pytest.raises(pegwise.PegwiseError, match=message):
        read(role, text)


def test_a_history_with_no_games_rules_nothing_out(read):
    assert read("exclude", "Day,Word,Score\n") == ([], "")


def test_a_named_column(read, tmp_path):
    for column in ("#ortho", "#ORTHO", "#1"):
        assert read("answers", LEXIQUE, column)[0] == ["livre", "porta"]
    assert read("answers", "apple,pomme\nfig,figue\n", "#*", length=5)[0] == [
        "apple",
        "figue",
        "pomme",
    ]
    assert read("answers", '{"a": ["apple"], "b": ["berry", "melon"]}', "#b")[0] == [
        "berry",
        "melon",
    ]
    with pytest.raises(pegwise.UnreadableError, match="no one column is called 'word'"):
        read("answers", LEXIQUE, "#word")
    (tmp_path / "f#2").write_text("melon")
    assert read("answers", LEXIQUE, "#2")[0] == ["melon"]


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("# counts\nSHORE\t6\r\n\r\nspore\t2\r\n", ""),
        ("shore: 3\nspore: 1", ""),
        ('"shore";"0.03"\n"spore";"1e-2"', ""),
        ("shore;1,5\nspore;0,5", ""),
        ("shore;3 000 000\nspore;1 000 000", ""),
        ("shore \uff13\nspore \uff11", ""),
        ('```json\n// Counts\n{"shore": 3, "spore": 1}\n```', ""),
        ("shore 75%\nspore 25%", ""),
        ('{"shore": 0.3, "spore": 0.1}', ""),
        ('[{"word": "shore", "count": 30}, {"word": "spore", "count": 10}]', ""),
        ('[["shore", 30], ["spore", 10]]', ""),
        ("count,word\n3,shore\n1,spore", ""),
        ('Counts\n\nrank;Word;kind;Frequency\n2;shore;"verb; noun";3\n;;;\n1;spore;noun;1', ""),
        ("sep=,\nsecret,,weight\nshore,,3\n# rare\nspore,,1\n", ""),
        ("3 shore\n1 spore", "#2,1"),
        (SUBTLEX, "#FREQcount"),
        (SUBTLEX, "#word,2"),
        (RANKED, "#3"),
    ],
)
def test_weights_as_people_save_them(read, text, column):
    assert read("weights", text, column, TWO) == ({"shore": 0.75, "spore": 0.25}, "")


def test_an_elided_word_is_not_another_word(read):
    assert read("answers", "table 30\njusqu' 20\nsable 10", length=5)[0] == ["sable", "table"]
    chances, notes = read("weights", "l' 9000\nshore 30\nl 40\nspore 10", game=TWO)
    assert chances["shore"] == 0.75
    assert "no code for 2 of the weights" in notes


@pytest.mark.parametrize("text", ["spore 1000", "spore 2\nbrick 0"])
def test_a_secret_with_no_weight_is_a_hundredth_as_likely(read, text):
    chances, notes = read("weights", text)
    assert (chances["spore"], chances["brick"]) == (100 / 104, 1 / 104)
    assert "4 secrets have no weight" in notes


def saved(rng, header, rows):
    """Returns a table in a random format."""
    form = rng.choice(["csv", "csv", "csv", "records", "object", "spaces"])
    if form == "records":
        return json.dumps(
            [dict(zip(header, row, strict=True)) for row in rows], indent=rng.choice([None, 1])
        )
    if form == "object":
        return json.dumps({"list": [dict(zip(header, row, strict=True)) for row in rows], "n": 1})
    if form == "spaces":
        return "\n".join(
            " ".join(str(cell).replace(" ", "_") for cell in row) for row in [header, *rows]
        )
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(text := io.StringIO(), delimiter=rng.choice(",;\t|"), quoting=quoting)
    writer.writerows(rng.choice([[], [["My own list"], []], [["Words", *[""] * len(header[1:])]]]))
    for row in [header, *rows]:
        writer.writerows([row, *[[""] * len(row)] * (rng.random() < 0.1)])
    return text.getvalue()


@pytest.mark.parametrize("seed", range(150))
def test_a_table_in_any_format_reads_back_the_same(read, seed):
    rng = random.Random(seed)
    words = sorted(
        {"".join(rng.choices(ascii_lowercase + "éñ", k=5)) for _ in range(rng.randint(2, 30))}
    )
    counts, case = (
        [rng.randint(1, 999) for _ in words],
        rng.choice([str.lower, str.upper, str.title]),
    )
    columns = {
        case(rng.choice(["word", "answer", "solution"])): list(map(case, words)),
        case(rng.choice(["count", "frequency", "weight"])): counts,
        "opener": rng.choices(["crane", "slate"], k=len(words)),
        "day": [f"2024-03-{day:02}" for day in range(len(words))],
        "remark": rng.choices(["a, b", 'say "x"', "one; two", "plain"], k=len(words)),
    }
    header = [*columns][:2] + rng.sample([*columns][2:], rng.randint(0, 3))
    rng.shuffle(header)
    rows = [list(row) for row in zip(*map(columns.get, header), strict=True)]
    data = saved(rng, header, rng.sample(rows, len(rows))).encode(
        rng.choice(["utf-8", "utf-8-sig", "utf-16"])
    )
    assert read("answers", data)[0] == words
    assert read("exclude", data, game=Words([*words, "crane", "slate"])) == (words, "")
    shares = {word: count / sum(counts) for word, count in zip(words, counts, strict=True)}
    assert read("weights", data, game=Words(words)) == (shares, "")
