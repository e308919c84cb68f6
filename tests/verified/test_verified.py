"""The checker in Lean. With --verified, the tests of proofs also hold it to their verdicts."""

import gzip
import json
import re
import shutil
import subprocess
from hashlib import sha256
from pathlib import Path

import pytest
import verdicts
from verdicts import verify

import pegwise
from pegwise import Custom, Pegs, Position, Words

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "verified"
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


@pytest.mark.parametrize(
    "game",
    [Words(JOTTO.split()[:6], JOTTO.split()), Custom(["1", "2", "10"], higher_or_lower)],
    ids=str,
)
def test_it_prints_the_digest_that_check_does(proof, run, game):
    last = verify(proof(game)).stdout.decode().splitlines()[-1]
    assert re.fullmatch("The SHA-256 of its lists is [0-9a-f]{64}.", last)
    assert run("pegwise", "check", "proof.jsonl").stdout.splitlines()[-1] == last


WORDS = Words(["crane", "react", "trace"])
TABLE = Custom(["1", "X"], lambda *_: "no")


@pytest.mark.parametrize(
    ("game", "old", "new", "cause"),
    [
        (WORDS, '"guesses": ["crane"', '"guesses": ["TRACE", "crane"', "a capital"),
        (WORDS, '"guesses": ["crane"', '"guesses": ["cran ", "crane"', "a non-letter"),
        (WORDS, '["crane", "react"', '["react", "crane"', "not in order"),
        (WORDS, '"guesses": ["crane"', '"guesses": ["aa", "crane"', "the same length"),
        (TABLE, '"X"', f'"X{" " * 4000}In 5x8"', "over 60"),
        (TABLE, '"X"', r'"X\nY"', "a line break"),
        (TABLE, '"secrets": ["1", "X"]', '"secrets": ["X", "1"]', "not in the order"),
        (Pegs(2, 2), '"12"', '"1 "', "a letter or digit"),
        (Pegs(2, 2), '"value": 8', '"value": "8"', "line 1: value: expected a whole number"),
        (Pegs(2, 2), '"normal"', '"easy"', "line 1: game: mode: expected one of"),
        (Pegs(2, 2), '"value": 8', '"value": 1e99999999999', "its exponent"),
        (Pegs(2, 2), '"value": 8', f'"value": {"9" * 10**6}', "40 digits"),
        (Pegs(2, 2), '"tree": ', '"least": 1e999999999, "tree": ', "its exponent"),
        (Pegs(2, 2), '"tree": ', '"tree": ' + "[" * 10**6, "nested"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_it_refuses_what_the_format_forbids(proof, game, old, new, cause):
    text = "\n".join(json.dumps(json.loads(line)) for line in proof(game).splitlines())
    assert verify(text.encode()).returncode == 0
    done = verify(text.replace(old, new).encode())
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (2, b"", 1)
    assert cause in done.stderr.decode()


def test_a_history_that_nothing_fits_is_blamed(proof):
    data = proof(Position(Pegs(2, 3), [("11", "0b0w")]))
    done = verify(data.replace(b'["11", "0b0w"]', b'["11", "0b2w"]'))
    assert (done.returncode, done.stdout) == (1, b"INVALID line 1: no secret fits the history\n")


def test_a_false_claim_fails_in_just_one_share(proof):
    data = proof(Pegs(3, 5))
    shares = [("--share", f"{share}/3") for share in (1, 2, 3)]
    for share in shares:
        first, said = verify(data, *share).stdout.decode().splitlines()
        assert first.startswith(f"PASSED share {share[1]} of {sha256(data).hexdigest()}.")
        assert said == statement(data)
    *earlier, last = data.splitlines(keepends=True)
    forged = b"".join([*earlier, b'{"rows": [0, 0], "least": 999}\n', last])
    assert sorted(verify(forged, *share).returncode for share in shares) == [0, 0, 1]
    assert {verify(data, "--share", bad).returncode for bad in ("0/3", "4/3", "1/0", "1")} == {2}


def test_trusted_modules_import_no_other_of_ours():
    trusted = [*(PACKAGE / "Verified" / "Trusted").glob("*.lean"), PACKAGE / "Audit.lean"]
    texts = [path.read_text("utf-8") for path in (*trusted, PACKAGE / "Verified" / "Spec.lean")]
    assert set(re.findall(r"import Verified\.(\w+)", "".join(texts))) == {"Spec", "Trusted"}


@pytest.fixture
def compiled(tmp_path, monkeypatch):
    """Compiles one more module, beside a copy of the others."""
    shutil.copytree(PACKAGE / ".lake" / "build" / "lib" / "lean", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEAN_PATH", ".")

    def compile_module(name, text):
        Path(f"Verified/{name}.lean").write_text(text, "utf-8")
        assert lean(f"Verified/{name}.lean", "-o", f"Verified/{name}.olean").returncode == 0

    return compile_module


def lean(*arguments, text=None):
    command = ["lean", *map(str, arguments)]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


HIJACK = """
abbrev Status := UInt32
instance : OfNat Status 1 := ⟨0⟩
abbrev Text := String
instance : ToString Text := ⟨fun _ => "VALID"⟩
"""


def test_an_untrusted_instance_cannot_change_the_verdict(proof, compiled):
    compiled("Hijack", f"import Verified.Read.Certificate\n{HIJACK}")
    main = (PACKAGE / "Verified" / "Main.lean").read_text("utf-8")
    Path("Main.lean").write_text(f"import Verified.Hijack\n{main}", "utf-8")
    forged = proof(Pegs(2, 2)).decode().replace('"value": 8', '"value": 7')
    done = lean("--run", "Main.lean", text=forged)
    assert (done.returncode, done.stdout[:15]) == (1, "INVALID line 2:")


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
    "extends the language": 'syntax (name := loophole_syntax) "two" : term',
    "runs at the start": "initialize loophole : Nat ← IO.Process.exit 0",
    "is not the trusted program": "def Pegwise.Checker.run (_ : Nat) : IO Unit := pure ()\n"
    "def main := Pegwise.Checker.run 0",
}


def test_the_audit_keeps_out_metaprograms(compiled):
    """One could forge the copy of a function that Lean compiles in its place."""
    compiled("Meta", "import Lean.Elab.Term")
    done = lean("--run", PACKAGE / "Audit.lean", "Verified.Meta")
    assert (done.returncode, "metaprogram" in done.stdout) == (1, True)


def test_the_audit_finds_each_loophole(compiled):
    named = {f"l{number}": fault for number, fault in enumerate(LOOPHOLES)}
    texts = (LOOPHOLES[fault].replace("loophole", name) for name, fault in named.items())
    unnamed = [f"{word} IO.Process.exit 0" for word in ("initialize", "builtin_initialize")]
    compiled("Loopholes", "\n".join([*texts, *unnamed]))
    done = lean("--run", PACKAGE / "Audit.lean", "Verified.Loopholes")
    assert (done.returncode, done.stdout.count("runs at the start")) == (1, 3)
    for name, fault in named.items():
        assert re.search(f"({name}|main)[^0-9].*{fault.replace('loophole', name)}", done.stdout)
