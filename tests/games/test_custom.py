"""Games from a function or a table, and those that are tabulated: blacks only and Jotto."""

import csv
import json
import pickle
import random
import shutil
from collections import Counter
from math import inf

import pytest
import reference
from verdicts import check_proof

import pegwise
from pegwise import Custom, Pegs, Position, Words
from pegwise.engine.interface import GREEDY_RULES

JOTTO = "cabin flock grape lemon melon night thing stone notes brick".split()  # noqa: SIM905
NUMBERS = [str(number) for number in range(1, 101)]


def compare(guess, secret):
    return "<=>"[(int(secret) > int(guess)) - (int(secret) < int(guess)) + 1]


def in_common(guess, secret):
    return (Counter(guess) & Counter(secret)).total()


def write_table(path, secrets, score, guesses=None, **options):
    with open(path, "w", newline="", encoding="utf-8") as file:
        rows = [[g, *(score(g, s) for s in secrets)] for g in guesses or secrets]
        csv.writer(file, **options).writerows([["guess", *secrets], *rows])
    return path


@pytest.mark.parametrize(
    ("game", "total"),
    [
        (Pegs(2, 4, feedback="black"), 56),
        (Pegs(3, 3, feedback="black"), 95),
        pytest.param(Pegs(3, 4, feedback="black"), 280, marks=pytest.mark.slow),
        (Custom(NUMBERS, compare), 580),
        (Words(JOTTO, feedback="count"), 23),
        (Custom(JOTTO, in_common), 23),
    ],
    ids=str,
)
def test_known_optima_with_their_files_and_proofs(tmp_path, game, total):
    tree = pegwise.build(game, "optimal")
    tree.save(tmp_path / "tree.json")
    assert (tree.total, pegwise.load(tmp_path / "tree.json")) == (total, tree)
    claim = pegwise.prove(game, tmp_path / "proof")
    assert (claim.value, claim.game) == (total, game)
    assert check_proof(tmp_path / "proof") == claim
    assert pickle.loads(pickle.dumps(game)) == game


def random_table(rng, secrets, kinds, mode="normal"):
    names = [f"c{number:03}" for number in range(secrets + rng.choice([0, 3]))]
    table = {(g, s): "win" if g == s else str(rng.randrange(kinds)) for g in names for s in names}

    def score(guess, secret):
        return table[guess, secret]

    return Custom(names[:secrets], score, guesses=names, mode=mode), score


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_against_brute_force(backends, tmp_path, seed):
    rng = random.Random(seed)
    mode, cap = rng.choice(["normal", "strict"]), rng.choice([None, None, 2, 3, 4])
    game, score = random_table(rng, rng.randint(1, 13), rng.choice([1, 2, 2, 3, 5, 40]), mode)
    allows = {"strict": lambda played, reply, guess: score(played, guess) == reply}.get(mode)
    total = reference.least_total(
        game.guesses, game.secrets, cap or inf, feedback=score, allows=allows
    )
    for _ in backends():
        claim = pegwise.prove(game, tmp_path / "proof", max_guesses=cap)
        assert (claim.value or inf) == total
        assert check_proof(tmp_path / "proof") == claim


@pytest.mark.parametrize(
    ("secrets", "kinds", "total"),
    [(30, 2, 124), (70, 4, 254), (70, 60, 161), (300, 120, 780), (70, 900, 139)],
)
@pytest.mark.sampled
def test_each_way_of_counting_a_table(backends, tmp_path, secrets, kinds, total):
    """These have counters in registers and in memory, and feedback in one byte and in two."""
    game, score = random_table(random.Random(kinds), secrets, kinds)
    rows, columns = list(game.guesses), list(game.secrets)
    table = [[score(guess, secret) for secret in columns] for guess in rows[::-1]]
    best = {rule: reference.greedy_guess(rule, rows, columns, score) for rule in GREEDY_RULES}
    names = list(map(str, game.feedbacks))
    for _ in backends():
        matrix = pegwise.score_matrix(game, game.guesses[::-1]).tolist()
        assert [[names[number] for number in row] for row in matrix] == table
        assert {rule: Position(game).best(rule) for rule in GREEDY_RULES} == best
        assert pegwise.build(game, "optimal").total == total
    pegwise.prove(game, tmp_path / "proof")
    assert check_proof(tmp_path / "proof").value == total


@pytest.mark.parametrize("mode", ["normal", "strict"])
def test_tables_that_are_filled_quickly_follow_the_plain_rule(kernel, mode):
    black = Pegs(3, 4, repeats="guesses", mode=mode, feedback="black")
    jotto = Words([*JOTTO, "level"], ["lolly", "eerie"], mode=mode, feedback="count")
    for game, plain in [
        (black, lambda g, s: reference.peg_feedback(g, s)[:2]),
        (jotto, lambda g, s: "win" if g == s else str(in_common(g, s))),
    ]:
        expected = [[plain(guess, secret) for secret in game.secrets] for guess in game.guesses]
        assert [[str(game.score(g, s)) for s in game.secrets] for g in game.guesses] == expected
        matrix = pegwise.score_matrix(game)
        assert [[str(game.feedbacks[number]) for number in row] for row in matrix] == expected


def test_only_the_secret_wins():
    for game in (Words(JOTTO, feedback="count"), Custom(JOTTO, in_common)):
        anagram, same = game.score("stone", "notes"), game.score("notes", "notes")
        assert (str(anagram), anagram.won, str(same), same.won) == ("5", False, "win", True)
    assert str(Custom(NUMBERS, compare).score("7", "7")) == "="
    assert str(Custom(["a", "b"], lambda *_: "win").score("a", "a")) == "win-2"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"secrets": ["a", "b", "a"]}, "'a' is listed twice"),
        ({"secrets": ["a", "b"], "guesses": ["x"]}, "no guess tells the secrets 'a' and 'b' apart"),
        ({"secrets": []}, "at least one secret"),
        ({"secrets": [1, 2]}, "must be a string"),
        ({"secrets": ["a\nb"]}, "printable"),
        ({"secrets": map(str, range(9000))}, "needs a table of 77.2 MB"),
        ({"secrets": ["a"], "mode": "hard"}, "normal, strict"),
    ],
)
def test_a_game_that_cannot_be_is_refused(arguments, message):
    with pytest.raises(pegwise.PegwiseError, match=message):
        Custom(**arguments, score=lambda *_: 0)


def test_a_board_too_big_for_a_table_is_refused_at_once():
    with pytest.raises(pegwise.LimitError, match="12x16, blacks only needs a table"):
        Pegs(12, 16, feedback="black")


@pytest.mark.parametrize("options", [{}, {"delimiter": ";"}, {"delimiter": "\t"}, {"quoting": 1}])
def test_a_table_reads_as_its_function(tmp_path, options):
    names = ["a,b", 'say "é"', "x=y", "7"]

    def score(guess, secret):
        return "" if guess == secret else f"{len(guess)}; {len(secret)}"

    path = write_table(tmp_path / "t.csv", names, score, [*names, "other"], **options)
    assert pegwise.game(table=path) == Custom(names, score, guesses=[*names, "other"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: the first row"),
        (",a,b\na,,x\n", "'b' has no row"),
        (",a,b\na,,x\nb,,\n", "line 3: 'b' has no feedback under 'a'"),
        (",a,b\na,,x,y\n", "line 2: a row must have"),
        (",a,b\na,,x\na,,y\n", "line 3: the guess 'a' has a row already"),
        (",a,a\na,,\n", "'a' is listed twice"),
    ],
)
def test_a_faulty_table_is_refused(refused, tmp_path, text, message):
    (tmp_path / "t.csv").write_text(text)
    assert message in refused("pegwise", "tree", "--table", "t.csv")


def test_users_text_stays_text_in_files(run, tmp_path):
    game = Custom(['a"b', "c\\", "<&amp;>", "}"], lambda guess, secret: f'"{len(secret) % 2}\\')
    tree = pegwise.build(game, "first")
    for name in ("t.json", "t.dot"):
        tree.save(tmp_path / name)
    assert pegwise.load(tmp_path / "t.json") == tree
    if shutil.which("dot"):
        drawn = json.loads(run("dot", "-Tjson", "t.dot").stdout)["objects"]
        assert {node["_ldraw_"][-1]["text"] for node in drawn} == set(game.secrets)


def test_a_proof_must_hold_the_table_of_the_game_that_it_names(tmp_path):
    pegwise.prove(Pegs(2, 3, feedback="black"), path := tmp_path / "proof")
    path.write_text(path.read_text().replace('"colors": 3', '"colors": 2').replace('"123"', '"12"'))
    with pytest.raises(pegwise.UnreadableError, match="table may differ"):
        check_proof(path)


@pytest.mark.parametrize(
    ("game", "version"), [(Pegs(2, 2), 1), (Pegs(2, 2, repeats="none", feedback="black"), 2)]
)
def test_a_file_has_the_lowest_version_that_holds_it(tmp_path, game, version):
    pegwise.build(game).save(tmp_path / "tree.json")
    pegwise.prove(game, tmp_path / "proof")
    for name in ("tree.json", "proof"):
        assert f'"version": {version},' in (tmp_path / name).read_text()


EQUATIONS = ["12+35=47", "48-32=16", "10+20=30", "-1+12=11", "99/11=09"]


def test_words_over_any_symbols(tmp_path):
    game = Words(EQUATIONS, alphabet="0123456789+-*/=")
    assert str(game.score("12+35=47", "48-32=16")) == "yybgbgyb"
    assert str(Words(["10007", "12347"], alphabet="0123456789").score("10007", "12347")) == "gbbbg"
    tree = pegwise.build(game, "first")
    for name in ("t.json", "t.csv", "t.tree"):
        tree.save(tmp_path / name)
        assert pegwise.load(tmp_path / name, game) == tree
    assert (tmp_path / "t.csv").read_text().startswith("'-1+12=11\n")  # No formula.
    assert pegwise.prove(game, tmp_path / "proof") == check_proof(tmp_path / "proof")
    with pytest.raises(pegwise.OptionError, match="cannot hold ','"):
        Words(EQUATIONS, alphabet="0,1")


@pytest.mark.parametrize(
    ("flags", "guess", "secret", "feedback"),
    [
        ("--game 2x3 --feedback black", "12", "13", "1b"),
        ("--answers jotto.txt --feedback count", "stone", "notes", "5"),
        ("--answers sums.txt --alphabet 0123456789+-*/=", "12+35=47", "48-32=16", "yybgbgyb"),
        ("--table numbers.csv", "3", "5", ">="),
    ],
)
def test_every_command(run, tmp_path, flags, guess, secret, feedback):
    (tmp_path / "jotto.txt").write_text("\n".join(JOTTO))
    (tmp_path / "sums.txt").write_text("\n".join(EQUATIONS))
    write_table(tmp_path / "numbers.csv", NUMBERS[:7], lambda g, s: f"{compare(g, s)}=")

    def result(command, *arguments, stdin=""):
        done = run("pegwise", command, "--json", *flags.split(), *arguments, stdin=stdin)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    assert result("score", guess, secret)["feedback"] == feedback
    assert secret in result("assist", f"{guess}={feedback}")["candidates"]
    assert result("review", "--secret", secret, guess, secret)["moves"][0]["feedback"] == feedback
    assert result("play", "--rows", 1, stdin=f"?\n{guess}\n")["moves"][0]["guess"] == guess
    assert result("simulate", "--games", 3)["games"] == 3
    total = result("tree", "-o", "t.json")["total"]
    assert result("prove", "-o", "p")["value"] == result("check", "p")["value"] == total
    assert result("check", "t.json")["total"] == total
    assert result("judge", "--", "pegwise-solver", *flags.split())["total"] == total
    assert result("judge", "--sample", 1, "--", "pegwise-solver", "--tree", "t.json")["passed"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--game wordle --feedback tiles", "full, keys, black, count"),
        ("--game wordle --feedback count --mode hard", "normal, strict"),
        ("--alphabet 12", "--alphabet is for"),
        ("--table t.csv --feedback black", "--feedback is for"),
        ("--table t.csv --game 4x6", "leave out --game"),
        ("--answers primes.txt", "--alphabet"),
    ],
)
def test_options_that_do_not_go_together(refused, tmp_path, flags, message):
    (tmp_path / "primes.txt").write_text("10007\n12347\n")
    assert message in refused("pegwise", "tree", *flags.split())


def test_what_a_rule_returns_is_compared_by_value():
    game = Custom(["1 9", "9 1", "1 9 2"], lambda g, s: {*map(int, s.split())} & {1, 9})
    assert list(map(str, game.feedbacks)) == ["{1, 9}", "win"]
    assert Position(Custom(JOTTO, in_common)).after("stone", 5).candidates() == ["notes"]
    for score, message in [(lambda *_: None, "lack a return"), (zip, "returned a zip")]:
        with pytest.raises(pegwise.PegwiseError, match=message):
            Custom(["a", "b"], score)


def test_feedback_that_differs_only_in_case_gets_a_note(tmp_path):
    (tmp_path / "t.csv").write_text(",a,b\na,,No\nb,no,\n")
    with pytest.warns(pegwise.PegwiseWarning, match="'No' and 'no' count as different"):
        pegwise.game(table=tmp_path / "t.csv")


def test_a_table_that_is_too_big_is_refused_from_its_header(refused, tmp_path):
    (tmp_path / "t.csv").write_text("".join(f",{n}" for n in range(9000)) + '\n0,"never read')
    assert "needs a table of 77.2 MB" in refused("pegwise", "tree", "--table", "t.csv")
    (tmp_path / "t.csv").write_text("".join(f",{n}" for n in range(8000)) + '\n0,"never read')
    assert "--memory" in refused("pegwise", "tree", "--table", "t.csv", "--memory=60M")
