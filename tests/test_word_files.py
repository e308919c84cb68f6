"""Word lists, and the community's tree formats."""

import json
import unicodedata
import warnings

import pytest

import pegwise
from pegwise import Words

WORDS = ["apple", "berry", "melon", "sueño"]
GAME = Words([f"{letter}ight" for letter in "flmnst"], ["films"])


def load(tmp_path, content, **options):
    path = tmp_path / "list.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        words = list(Words(path, **options).secrets)
    return words, " ".join(str(warning.message) for warning in caught)


@pytest.mark.parametrize(
    "content",
    [
        *[separator.join(WORDS) for separator in ("\n", "\r\n", "\r", ",", ", ", ";", " ", "\t")],
        *["\n".join(WORDS).encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le")],
        json.dumps(WORDS),
        json.dumps({"words": WORDS}, indent=2),
        json.dumps(dict.fromkeys(WORDS, 3)),
        json.dumps([{"word": word, "kind": "fruit"} for word in WORDS]),
        repr(WORDS),
        f"```json\n// Fruit\n{WORDS}\n```",
        '"apple","berry"\n\u201cmelon\u201d,\'sueño\',',
        "APPLE\n\n\n Berry \nmelon # a fruit\n# lemon\nSUEÑO\n",
        unicodedata.normalize("NFD", "\n".join(WORDS)),
    ],
)
def test_the_same_list_however_it_is_saved(tmp_path, content):
    assert load(tmp_path, content) == (WORDS, "")


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("apple\nberry\nApple\nmelon\nsueño\nberry", "2 duplicates"),
        ("word\n" + "\n".join(WORDS), "header"),
        ("words\n" + "\n".join(WORDS), "header 'words' in line 1"),
        ("My list of fruit\n\n" + "\n".join(WORDS), "header"),
        ("fruit,count\n" + "".join(f"{word},12\n" for word in WORDS), "header"),
        ("id;word;kind\n" + "".join(f"7;{word};fruit\n" for word in WORDS), "header"),
        ("word,n\n" + "".join(f"{word},2\n" for word in WORDS) + "Total,8", "the sum in line 6"),
        ("".join(f"{word}\t1.5e-6\n" for word in WORDS), "4 numbers"),
        ("\n".join([*WORDS, "don't", "r2d2"]), "2 non-words"),
    ],
)
def test_what_is_left_out_is_counted(tmp_path, content, note):
    words, notes = load(tmp_path, content)
    assert words == WORDS
    assert note in notes


def test_a_first_word_that_could_be_a_header_is_kept_with_a_note(tmp_path):
    words, notes = load(tmp_path, "guess\nmelon\napple")
    assert words == ["apple", "guess", "melon"]
    assert "took 'guess'" in notes


def test_a_length_picks_from_a_dictionary(tmp_path):
    words, notes = load(tmp_path, "a\nfig\nSTRAẞE\nbanana\nstrasse\n", length=6)
    assert words == ["banana", "straße"]
    assert "3 words of another length" in notes


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("apple\nberry\nfig\nmelon", "line 1 has 'apple'.*line 3 has 'fig'.*--length"),
        ("apple\nsueño".encode("latin-1"), "line 2: not UTF-8"),
        ('["apple",\n"ber', "line 2: the JSON is cut off"),
        ('{"answers": ["apple"], "guesses": ["berry"]}', "2 lists"),
        ("# nothing\n", "no words"),
        ("", "no words"),
        ("a\nb", "2 to 10"),
        (b"PK\x03\x04\0\0\0\0", "not a text file"),
    ],
)
def test_what_is_ambiguous_is_named(tmp_path, content, message):
    with pytest.raises(pegwise.PegwiseError, match=message):
        load(tmp_path, content)


def test_the_commands_take_lists(run, refused, tmp_path):
    (tmp_path / "a.txt").write_text("gazer gazer tiger")
    (tmp_path / "b.txt").write_text("fig")
    done = run("pegwise", "score", "--guesses", "a.txt", "TIGER", "gazer")
    assert done.stdout == "bbygg\n"
    assert done.stderr == "pegwise: warning: a.txt: left out 1 duplicate\n"
    (tmp_path / "a.txt").write_text("gazer tiger")
    assert (
        run("pegwise-solver", "--answers", "a.txt", stdin="ybbgg\nGGGGG\n").stdout
        == "gazer\ntiger\n"
    )
    for options, message in [
        ("--answers a.txt --guesses b.txt", "as long"),
        ("--answers a.txt --game wordle", "leave out --game"),
        ("--game wordle --repeats none", "for pegs"),
        ("--length 5", "--answers"),
    ]:
        assert message in refused("pegwise", "tree", *options.split())


@pytest.mark.parametrize("name", ["t.json", "t.csv", "t.tree", "t.csv.gz"])
def test_round_trip(tmp_path, name):
    tree = pegwise.build(GAME, "optimal")
    tree.save(tmp_path / name)
    assert pegwise.load(tmp_path / name, GAME) == tree


def test_the_community_formats(tmp_path):
    game = Words(["fight", "light", "might"])
    tree = pegwise.build(game, "first")
    tree.save(tmp_path / "t.csv")
    tree.save(tmp_path / "t.tree")
    assert (tmp_path / "t.csv").read_text() == "fight\nfight,light\nfight,light,might\n"
    lines = [
        "fight GGGGG1",
        "fight BGGGG1 light GGGGG2",
        "fight BGGGG1 light BGGGG2 might GGGGG3",
    ]
    assert (tmp_path / "t.tree").read_text().splitlines() == lines
    (tmp_path / "t.tree").write_text(f"{lines[2]}\n{'':19}GGGGG2\n{'':6}GGGGG1\n")
    (tmp_path / "t.csv").write_text("g1;g2;g3\r\nFIGHT;LIGHT;MIGHT\r\nfight;;\r\nfight;light;\r\n")
    assert pegwise.load(tmp_path / "t.tree", game) == pegwise.load(tmp_path / "t.csv", game) == tree


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.csv", "fight\nfight,light,might", "no line ends in light"),
        ("t.csv", "fight\nfight,light\nfight,might", "line 3: it plays might where"),
        ("t.csv", "fight\nfight,night,light", "line 2: night is not in"),
        ("t.csv", "fight,fight", "line 1: the game goes on"),
        ("t.tree", "fight YGGGB1 light GGGGG2", "line 1: it says YGGGB1"),
    ],
)
def test_wrong_trees(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(pegwise.CheckFailedError, match=message):
        pegwise.load(tmp_path / name, Words(["fight", "light", "might"]))


def test_check_needs_the_lists_and_holds_a_tree_to_the_mode(run, refused, tmp_path):
    (tmp_path / "a.txt").write_text(" ".join(GAME.secrets))
    (tmp_path / "g.txt").write_text("films")
    lists = ["--answers", "a.txt", "--guesses", "g.txt"]
    run("pegwise", "tree", *lists, "--opener", "tight", "-o", "t.csv")
    assert run("pegwise", "check", *lists, "t.csv").returncode == 0
    assert "hard mode" in run("pegwise", "check", *lists, "--mode", "hard", "t.csv").stdout
    assert "--answers" in refused("pegwise", "check", "t.csv")
    assert "word game" in refused("pegwise", "tree", "-o", "t.csv")


def test_a_strategy_file_cannot_name_another_file_as_its_list(tmp_path):
    (tmp_path / "a.txt").write_text("fight")
    game = {"kind": "words", "mode": "normal", "answers": str(tmp_path / "a.txt"), "guesses": []}
    document = {
        "format": "pegwise-strategy",
        "version": 1,
        "game": game,
        "tree": {"guess": "fight"},
    }
    (tmp_path / "t.json").write_text(json.dumps(document))
    with pytest.raises(pegwise.UnreadableError, match="must be lists"):
        pegwise.load(tmp_path / "t.json")
