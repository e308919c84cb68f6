import gzip
import json
import shutil

import pytest

import pegwise
from pegwise import Pegs, Position
from pegwise.files import writing


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "tree.json"
    pegwise.build(Pegs(3, 4), "knuth", opener="112").save(path)
    return path


@pytest.mark.parametrize("name", ["tree.json", "TREE.JSON.GZ"])
@pytest.mark.parametrize(
    "start",
    [
        Pegs(),
        Pegs(1, 2),
        Pegs(3, 5, repeats="guesses", symbols="äbcde", mode="strict"),
        Position(Pegs()).after("1122", "1b1w"),
        Position(Pegs()).after("1122", "4w"),
    ],
    ids=str,
)
def test_round_trip(tmp_path, start, name):
    tree = pegwise.build(start, "entropy")
    tree.save(tmp_path / name)
    assert pegwise.load(tmp_path / name) == tree


def test_the_json_format(tmp_path):
    pegwise.build(Pegs(1, 2), "first").save(tmp_path / "tree.json")
    assert json.loads((tmp_path / "tree.json").read_text()) == {
        "format": "pegwise-strategy",
        "version": 1,
        "game": {
            "kind": "pegs",
            "mode": "normal",
            "pegs": 1,
            "colors": 2,
            "repeats": "any",
            "symbols": "12",
        },
        "tree": {"guess": "1", "next": {"0b0w": {"guess": "2"}}},
    }


def test_the_table_format(tmp_path):
    pegwise.build(Pegs(2, 2), "first").save(tmp_path / "tree.txt")
    lines = (tmp_path / "tree.txt").read_text().splitlines()
    assert "total 8" in lines[0]
    assert lines[3:] == ["11  (4)", "    0b0w  22", "    1b0w  12  (2)", "        0b2w  21"]


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_reads_the_dot_format(tmp_path, run):
    tree = pegwise.build(Pegs(3, 3), "knuth")
    tree.save(tmp_path / "tree.dot")
    graph = json.loads(run("dot", "-Tjson0", "tree.dot").stdout)
    names = [node["label"] for node in graph["objects"]]
    from_root = {edge["label"]: names[edge["head"]] for edge in graph["edges"] if not edge["tail"]}
    assert from_root == {feedback: node.guess for feedback, node in tree.root.next.items()}
    assert len(graph["edges"]) == len(names) - 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_as_an_editor_saves_it(saved, encoding):
    tree = pegwise.load(saved)
    text = json.dumps(json.loads(saved.read_text()), indent="\t", sort_keys=True)
    saved.write_bytes(f"\n{text}\n\n".replace("\n", "\r\n").encode(encoding))
    assert pegwise.load(saved) == tree


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda d: d["tree"]["next"].pop("0b0w"), "after 112=0b0w: .* 333 is never found"),
        (lambda d: d["tree"].update(guess="123"), "never found|no secret is left"),
        (lambda d: d["tree"]["next"].update({"3b0w": {"guess": "112"}}), "no secret is left"),
        (lambda d: d["tree"]["next"].update({"2b1w": {"guess": "112"}}), "no guess can get"),
        (lambda d: d["game"].update(mode="strict"), "not allowed in strict mode"),
        (lambda d: d["game"].update(repeats="none"), "repeats a color"),
        (lambda d: d["game"].update(colors=5, symbols="12345"), "never found"),
    ],
)
def test_wrong_strategies(saved, damage, reason):
    document = json.loads(saved.read_text())
    damage(document)
    saved.write_text(json.dumps(document))
    with pytest.raises(pegwise.CheckFailedError, match=reason):
        pegwise.load(saved)


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda data: data[:-40], r"line \d+: the JSON is cut off"),
        (lambda data: gzip.compress(data)[:-20], "cut off"),
        (lambda data: b"", "not a strategy"),
        (lambda data: b'{"name": "left-pad"}', "not a strategy"),
        (lambda data: b"\x89PNG\r\n\x1a\n\0\0\0\0", "not a text file"),
        (lambda data: data.replace(b"pegs", b"p\xe9gs"), "line 1: not UTF-8"),
        (lambda data: data.replace(b'"version": 1', b'"version": 5'), "version 5.*upgrade"),
        (lambda data: data.replace(b'"pegs": 3', b'"pegs": "3"'), "whole number"),
        (lambda data: data.replace(b'"pegs": 3', b'"pegs": ' + b"3" * 9000), "too long"),
        (lambda data: data.replace(b'"mode"', b'"mood"'), 'lacks "mode"'),
        (lambda data: data.replace(b'"112"', b"112"), "expected text"),
        (lambda data: data.replace(b'"0b1w"', b'"0b0w"'), "same key twice"),
        (lambda data: data.replace(b'"0b1w"', b'"-"'), "same feedback"),
        (lambda data: b'{"tree":' * 200_000, "deeply"),
    ],
)
def test_unreadable_files(saved, damage, reason):
    saved.write_bytes(damage(saved.read_bytes()))
    with pytest.raises(pegwise.PegwiseError, match=reason) as caught:
        pegwise.load(saved)
    assert caught.value.exit_code == 2
    assert str(saved) in str(caught.value)


def test_a_failed_write_keeps_the_old_file(saved):
    before = saved.read_bytes()

    def write_half():
        with writing(saved) as file:
            file.write("half")
            raise OSError(28, "No space left on device")

    with pytest.raises(pegwise.PegwiseError, match="No space left"):
        write_half()
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]
