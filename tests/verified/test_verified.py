"""The checker in Lean. With --verified, the tests of proofs also hold it to their verdicts."""

import gzip
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import verdicts
from verdicts import verify

import pegwise
from pegwise import Custom, Pegs, Position, Words

ROOT = Path(__file__).parents[2]
JOTTO = "cabin flock grape lemon melon night thing stone notes brick"


@pytest.fixture(autouse=True)
def _is_built():
    if not verdicts.VERIFIED:
        pytest.skip("`make test-verified` runs this")


@pytest.fixture
def proof(tmp_path):
    def written(start, **options):
        pegwise.prove(start, tmp_path / "proof.jsonl", **options)
        return (tmp_path / "proof.jsonl").read_bytes()

    return written


def statement(data):
    done = verify(data)
    assert (done.returncode, done.stderr) == (0, b""), done
    return done.stdout.decode().splitlines()[1]


def higher_or_lower(guess, secret):
    return "higher" if int(secret) > int(guess) else "lower"


@pytest.mark.parametrize(
    ("game", "total"),
    [
        (Pegs(2, 4, feedback="black"), 56),
        (Pegs(3, 3, feedback="black"), 95),
        (Pegs(3, 4, feedback="black"), 280),
        (Pegs(3, 5, feedback="black"), 645),
        (Pegs(2, 10, feedback="black"), 760),
        (Custom([str(number) for number in range(1, 101)], higher_or_lower), 580),
        (Words(JOTTO.split(), feedback="count"), 23),
        (Pegs(4, 6), 5625),
        (Pegs(4, 6, mode="strict"), 5660),
    ],
    ids=str,
)
def test_a_known_total_and_no_other(proof, game, total):
    data = proof(game)
    assert statement(data).endswith(f", the least total is {total}.")
    for other in (total - 1, total + 1):
        assert verify(data.replace(b'"value": %d' % total, b'"value": %d' % other)).returncode == 1


@pytest.mark.parametrize(
    ("rows", "options", "words"),
    [
        ([], {"objective": "worst"}, "the least worst case is 5"),
        ([], {"max_guesses": 4}, "within 4 guesses, no strategy always wins"),
        (
            [("1234", "0b2w")],
            {"opener": "2355"},
            'after "1234" got "0b2w", for the 312 secrets left and counting those rows,'
            ' playing "2355" next, the least total is 1440',
        ),
    ],
)
def test_it_says_all_that_the_claim_assumes(proof, rows, options, words):
    said = statement(proof(Position(Pegs(), rows), **options))
    assert said == f"In 4x6 (1296 secrets, 1296 guesses), normal mode, {words}."


@pytest.mark.parametrize(("name", "total"), [("4x7", 11228), ("bulls-and-cows", 26274)])
def test_a_record(name, total):
    data = gzip.decompress((ROOT / "records" / f"{name}.jsonl.gz").read_bytes())
    assert statement(data).endswith(f" {total}.")


def test_what_it_does_not_cover_is_named(proof):
    data = proof(Words(["कमल", "कलम"]))
    for given, cause in ((data, b"covers only Latin"), (gzip.compress(data), b"gzip -dc")):
        done = verify(given)
        assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (2, b"", 1)
        assert cause in done.stderr


def test_no_name_can_steer_a_terminal(proof):
    data = proof(Custom(["1", "X"], lambda *_: "no"), opener="X")
    assert r'"\u009b8m\u202e" first' in statement(data.replace(b'"X"', rb'"\u009b8m\u202e"'))


LOOPHOLES = {
    "rests on the axiom sorryAx": "theorem loophole : False := sorry",
    "rests on the axiom loophole": "axiom loophole : False",
    "native_decide": "theorem loophole : 2 < 3 := by native_decide",
    "is unsafe": "unsafe def loophole := 0",
    "is partial": "partial def loophole (n : Nat) : Nat := loophole (n + 1)",
    "is extern": '@[extern "abs"] def loophole (n : UInt32) := n',
    "is exported": "@[export lean_loophole] def loophole (n : Nat) := n",
    "is implemented by": "def one := 1\n@[implemented_by one] def loophole := 0",
    "replaces": "def a := 1\ndef b := 1\n@[csimp] theorem loophole : @a = @b := rfl",
    "in place of": "def loophole (n : Nat) := n\ndef loophole._unsafe_rec (n : Nat) := n + 1",
    "is an instance": 'instance loophole : ToString String := ⟨fun _ => ""⟩',
    "extends the language": 'syntax (name := loophole) "two" : term',
    "runs at the start": "initialize loophole : Nat ← pure 0",
}


@pytest.mark.parametrize("fault", LOOPHOLES)
def test_the_audit_finds_a_loophole(tmp_path, monkeypatch, fault):
    """It audits every module under Verified/ that it imports, and here one more."""
    package = ROOT / "verified"
    shutil.copytree(package / ".lake" / "build" / "lib" / "lean", tmp_path, dirs_exist_ok=True)
    (tmp_path / "Verified" / "Loophole.lean").write_text(LOOPHOLES[fault], "utf-8")
    audit = (package / "Verified" / "Audit.lean").read_text("utf-8")
    (tmp_path / "Audit.lean").write_text(f"import Verified.Loophole\n{audit}", "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEAN_PATH", ".")
    subprocess.run(["lean", "Verified/Loophole.lean", "-o", "Verified/Loophole.olean"], check=True)
    done = subprocess.run(["lean", "Audit.lean"], capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert re.search(f"loophole.*{fault}", done.stdout), done.stdout
