"""Letters that count as one, how words are shown, and rows that could be misread."""

import json
import warnings

import pytest
from verdicts import check_proof

import pegwise
from pegwise import Position, Words
from pegwise.games import catalog
from pegwise.games.game import rules_of

TURKISH = ["sınır", "sinir", "kitap", "kırık"]
HEBREW = ["שולחן", "מנורה", "חלונם", "נחמדה"]
FRENCH = ["école", "forêt", "fleur", "étage"]
GREEK = ["λόγος", "νόμος", "σώμας", "τόπος"]
GAMES = [
    (TURKISH, {"same": "I=ı,İ=i"}),
    (HEBREW, {"same": "ן=נ", "mode": "hard"}),
    (FRENCH, {"ignore_accents": True}),
    (FRENCH, {"ignore_accents": True, "feedback": "count"}),
    (GREEK, {}),
]


@pytest.mark.parametrize(
    ("words", "options", "guess", "secret", "mask"),
    [
        (TURKISH, {}, "SINIR", "sinir", "ggggg"),
        (TURKISH, {"same": "I=ı,İ=i"}, "SINIR", "sinir", "gbgbg"),
        (TURKISH, {"same": "ı=I, i=İ"}, "SİNİR", "sınır", "gbgbg"),
        (HEBREW, {}, *HEBREW[:2], "bybbb"),
        (HEBREW, {"same": "ן=נ"}, *HEBREW[:2], "bybby"),
        (FRENCH, {"ignore_accents": True}, "ecole", "école", "ggggg"),
        (FRENCH, {"ignore_accents": True}, "étage", "forêt", "yybbb"),
        (FRENCH, {"same": "é=e,ê=é"}, "ÉTAGE", "foret", "yybbb"),
        (FRENCH, {"same": "É=E"}, "ecole", "école", "ggggg"),
        (["øl", "os"], {"same": "ø=o", "ignore_accents": True}, "ǾL", "os", "gb"),
        (["किला", "काला"], {"ignore_accents": True}, "किला", "काला", "bg"),
        (["abb", "bbc"], {"same": "a=c"}, "abb", "bbc", "ygy"),
    ],
)
def test_letters_that_count_as_one(backend, words, options, guess, secret, mask):
    game = Words(words, **options)
    assert sorted(game.secrets) == sorted(words)
    assert str(game.score(guess, secret)) == mask
    assert str(game.feedbacks[pegwise.score_matrix(game, guess, secret)[0, 0]]) == mask
    assert game == pegwise.game(answers=words, **options)
    assert game == catalog.from_json(rules_of(game).to_json())


def test_accents_count_unless_they_are_ignored():
    with pytest.raises(pegwise.IllegalGuessError):
        Words(FRENCH).score("ecole", "école")
    assert pegwise.game(ignore_accents=False) == pegwise.Pegs()


def test_capitals_are_shown_in_lower_case():
    assert list(Words(["ΛΌΓΟΣ", "APPLE"]).secrets) == ["apple", "λόγος"]
    assert list(Words(["SINIR", "SİNİR"], same="I=ı,İ=i").secrets) == ["sinir", "sınır"]
    assert list(Words(["ÉCOLE"], same="É=e,é=e").secrets) == ["école"]


def test_words_that_fold_alike_are_one_word_with_a_note():
    with pytest.warns(pegwise.PegwiseWarning, match="2 spellings .* côté, which is played as côte"):
        game = Words(["côte", "côté"], ["cote", "café"], ignore_accents=True)
    assert list(game.guesses) == ["café", "côte"]


@pytest.mark.parametrize("same", ["", "a", "ab=c", "a=b,", "a=1", "a==", 3])
def test_pairs_that_cannot_be_read(same):
    with pytest.raises(pegwise.PegwiseError, match=r"--same|expected text"):
        Words(FRENCH, same=same)


@pytest.mark.parametrize(("words", "options"), GAMES)
def test_files(tmp_path, words, options):
    game = Words(words, **options)
    tree = pegwise.build(game, "optimal", opener=words[0], checkpoint=tmp_path / "kept")
    assert tree == pegwise.build(game, "optimal", opener=words[0], checkpoint=tmp_path / "kept")
    for name in ("t.json", "t.csv", "t.tree"):
        tree.save(tmp_path / name)
        assert words[0] in (tmp_path / name).read_text()
        assert pegwise.load(tmp_path / name, game) == tree
    assert pegwise.load(tmp_path / "t.json").opener == words[0]
    assert json.loads((tmp_path / "t.json").read_text())["version"] == (2 if options else 1)

    later = Position(game).after(words[0], game.score(words[0], words[1]))
    for start, opener in ((game, words[0]), (later, words[1])):
        claim = pegwise.prove(start, tmp_path / "proof", opener=opener)
        checked = check_proof(tmp_path / "proof")
        assert (claim.opener, checked.value) == (opener, claim.value)
        assert rules_of(checked.game) == rules_of(game).folded()


def test_files_that_hold_folded_words(tmp_path):
    """The first release stored λόγος as λόγοσ."""
    stored, game = Words([word.casefold() for word in GREEK]), Words(GREEK)
    tree = pegwise.build(stored, "optimal", opener="λόγοσ", checkpoint=tmp_path / "kept")
    for name in ("t.json", "t.csv"):
        tree.save(tmp_path / name)
        assert pegwise.load(tmp_path / name, game) == tree
    again = pegwise.build(game, "optimal", opener="λόγος", checkpoint=tmp_path / "kept")
    assert (again, again.opener) == (tree, "λόγος")


def test_the_commands(run, refused, tmp_path):
    (tmp_path / "fr.txt").write_text("\n".join(FRENCH))
    (tmp_path / "tr.txt").write_text("\n".join(TURKISH))
    french = ["--answers", "fr.txt", "--ignore-accents"]
    assert run("pegwise", "score", *french, "ecole", "école").stdout == "ggggg\n"
    for solver in (["pegwise-solver"], ["pegwise", "solve"]):
        assert run(*solver, *french, "--opener", "ecole", stdin="ggggg\n").stdout == "école\n"
    for command in ("tree", "prove"):
        run("pegwise", command, *french, "-o", "f.json")
        assert run("pegwise", "check", *french, "f.json").returncode == 0
        assert "contradict" in refused("pegwise", "check", *french[:2], "f.json")
    assert "--ignore-accents is for" in refused("pegwise", "tree", "--ignore-accents")

    turkish = ["pegwise", "score", "--answers", "tr.txt", "SINIR", "sinir"]
    assert "--same I=ı,İ=i" in run(*turkish).stderr
    done = run(*turkish, "--same", "I=ı,İ=i")
    assert (done.stdout, done.stderr) == ("gbgbg\n", "")


@pytest.mark.parametrize(
    ("row", "other"),
    [
        ("NIFTY=....Y", "bbbbg"),
        ("tiger=..g..", "bbybb"),
        ("nifty=....y", None),
        ("TIGER=..G..", None),
        ("NIFTY=BBBBY", None),
        ("NIFTY=Y...Y", None),
        ("NIFTY=.....", None),
    ],
)
def test_feedback_that_could_be_the_letters_of_the_guess(row, other):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        rules_of(Words(["nifty", "tiger"])).split_row(row)
    assert [str(note.message).split()[-1] for note in caught] == ([other] if other else [])


@pytest.mark.parametrize("guess", ["12+35=47", "10+20=30"])
def test_an_equation_without_its_feedback(guess):
    rules = rules_of(Words(["12+35=47", "48-32=16"], alphabet="0123456789+-="))
    for row in (f"{guess}=yybgbgyb", f"{guess} yybgbgyb"):
        assert rules.split_row(row) == (guess, "yybgbgyb")
    with pytest.raises(pegwise.UnreadableError, match="a guess without its feedback"):
        rules.split_row(guess)
