"""Word lists, and the community's tree formats."""

import json
import tracemalloc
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
        json.dumps(dict.fromkeys(WORDS, "fruit")),
        json.dumps([{"word": word, "kind": "fruit"} for word in WORDS]),
        json.dumps(WORDS, ensure_ascii=False, indent=2),
        repr(WORDS),
        '# Not: const a = ["lemon", "mango"]\n' + "\n".join(WORDS),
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
        ("".join(f"{word}\t1.5e-6\n" for word in WORDS), "all but column 1"),
        ("\n".join([*WORDS, "don't", "r2d2"]), '2 non-words (such as "don\'t")'),
        ('Title: "Fruit of mine"\n' + "\n".join(WORDS), "header"),
        (
            "word,remark\n" + "".join(f"{word},C#\n" for word in [*WORDS, "sweet melon"]),
            "1 non-word",
        ),
        (
            "remark,word\n# a,lemon\n" + "".join(f"C#,{word}\n" for word in WORDS),
            "all but column 2",
        ),
        (f"const fruit = {WORDS};", "source code"),
        (f"import a from 'lemon'\nexport default {json.dumps(WORDS)}", "source code"),
        (
            f'x = require("mango")\n// old = ["lemon"]\nFRUIT = {tuple(WORDS)}\nx["peach"]',
            "source code",
        ),
        (
            'var w = []string{\n"apple", // "lemon"\n"berry", /* "mango" */ "melon", "sueño",\n}',
            "source code",
        ),
        ("4\napple/SM\n\tA remark\nberry\nmelon/S po:noun\nsueño po:noun\n", "Hunspell"),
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
        ("apple\nberry\nfig\nmelon", "'apple' of 5 letters and 'fig' of 3.*--length"),
        ("apple\nsueño".encode("latin-1"), "line 2: not UTF-8"),
        ('["apple",\n"ber', "line 2: the JSON is cut off"),
        ('{"answers": ["apple"], "guesses": ["berry"]}', "several columns"),
        (
            'const secrets = ["cabin"];\nconst accepted = ["aahed", "zymic"];',
            "1 'line 1', 2 'line 2'.*list.txt#1",
        ),
        ('const all = {\n "words": ["cabin"],\n "valid": ["aahed"]\n};', "several columns"),
        ('const words = "cabin flock".split(" ");', "looks like source code"),
        ('const words = ["cabin", "flo', "looks like source code"),
        ("12+35=47\n48-32=16", "no words.*add --alphabet=[+]-12345678=$"),
        ("# nothing\n", "no words"),
        ("", "no words"),
        ("a\nb", "2 to 10"),
        (b"PK\x03\x04\0\0\0\0", "not a text file"),
    ],
)
def test_what_is_ambiguous_is_named(tmp_path, content, message):
    with pytest.raises(pegwise.PegwiseError, match=message):
        load(tmp_path, content)


@pytest.mark.parametrize(
    "content",
    [
        "word,frequency\nfight,1\nnight,90",
        "fight 1\nnight 90",
        '{"fight": 1, "night": 90}',
        '[["fight", 0.1], ["night", 0.9]]',
    ],
)
@pytest.mark.parametrize("length", [None, 5])
def test_frequencies_get_a_note_that_names_their_option(tmp_path, content, length):
    words, notes = load(tmp_path, content, length=length)
    assert words == ["fight", "night"]
    assert "--weights" in notes


def test_a_word_with_its_frequency_is_no_header(tmp_path):
    assert load(tmp_path, "apple,12\nwords,9\nmelon,3")[0] == ["apple", "melon", "words"]


def test_a_phrase_is_not_split_in_silence(tmp_path):
    assert "'ice cream' for several" in load(tmp_path, "apple\nice cream\nmelon", length=5)[1]


@pytest.mark.parametrize(
    "content", ["[10007, 12347]", '{"primes": [10007, 12347]}', "word,n\n10007,55555\n12347,1"]
)
def test_numbers_as_words(tmp_path, content):
    assert load(tmp_path, content, alphabet="0123456789")[0] == ["10007", "12347"]


def test_a_symbol_that_the_alphabet_lacks_is_named(tmp_path):
    sums = "12+35=47\n56/7+1=9"
    assert "1 non-word (--alphabet lacks '/')" in load(tmp_path, sums, alphabet="0123456789+=")[1]
    with pytest.raises(pegwise.OptionError, match=r"has no words; --alphabet lacks '/', '='$"):
        load(tmp_path, sums, alphabet="0123456789+")
    with pytest.raises(pegwise.UnreadableError, match="alphabet lacks '/'"):
        Words(sums.split(), alphabet="0123456789+=")
    with pytest.raises(pegwise.UnreadableError, match="alphabet lacks '/'"):
        Words(["12+35=47"], alphabet="0123456789+=").score(*sums.split())


@pytest.mark.parametrize(
    ("head", "item", "tail"),
    [
        ("", "apple\n", ""),
        ("", "apple,", ""),
        ("[", '"apple",', '"apple"]'),
        ("word,n\n", "apple,1\n", ""),
    ],
)
@pytest.mark.slow
def test_repeats_take_no_memory_but_that_of_their_text(tmp_path, head, item, tail):
    (path := tmp_path / "list").write_text(head + item * 300_000 + tail)
    tracemalloc.start()
    try:
        with pytest.warns(pegwise.PegwiseWarning, match="(299,999|300,000) duplicates"):
            assert list(Words(path).secrets) == ["apple"]
        assert tracemalloc.get_traced_memory()[1] < 4 * path.stat().st_size
    finally:
        tracemalloc.stop()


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
        ("--answers a.txt --game classic", "for a word game"),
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


@pytest.mark.parametrize("suffix", ["json", "csv", "tree"])
@pytest.mark.parametrize("name", ["other.txt", "other", "other.json", "other.csv", "other.tree"])
def test_a_tree_is_known_by_its_text(tmp_path, suffix, name):
    tree = pegwise.build(GAME, "first")
    tree.save(tmp_path / f"t.{suffix}")
    assert pegwise.load((tmp_path / f"t.{suffix}").rename(tmp_path / name), GAME) == tree


@pytest.mark.parametrize(
    "text",
    [
        "stage GBGBG1 spare GBGBG2 shame GGGGG3\n                   GGGGG2\n",
        "stage,spare,shame\nstage,spare\n",
    ],
)
def test_a_tree_from_mid_game(run, tmp_path, text):
    (tmp_path / "t.txt").write_text(text)
    (tmp_path / "a.txt").write_text("stage spare shame fight")
    done = run("pegwise", "check", "--answers", "a.txt", "t.txt")
    assert "every secret that fits its history" in done.stdout
    assert "starts in mid-game, after stage=gbgbg" in done.stderr
    with pytest.warns(pegwise.PegwiseWarning):
        tree = pegwise.load(tmp_path / "t.txt", Words(tmp_path / "a.txt"))
    assert (tree.history[0][0], tree.opener, tree.total) == ("stage", "spare", 5)
    with pytest.raises(pegwise.CheckFailedError, match=r"in mid-game, .* no line ends in slave"):
        pegwise.load(tmp_path / "t.txt", Words(["stage", "spare", "shame", "slave"]))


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


@pytest.mark.parametrize("text", ["0xA100  %!BRICK(;\n0xA10C  ?CLOUD<>$\n", "ab1\nabcd22\n"])
def test_no_hint_is_given_that_would_fail(tmp_path, refused, text):
    (tmp_path / "screen").write_text(text)
    refusal = refused("pegwise", "assist", "--answers", "screen", "--feedback", "black")
    assert not any(hint in refusal for hint in ("screen#", "--alphabet"))
