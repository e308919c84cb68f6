"""Random damage to bytes and to JSON."""

import copy
import gzip
import json

FRAGMENTS = [
    *(bytes([byte]) for byte in b"\0\n\r\t ,;:\"'\\{}[]#=-.019bwygBG\x7f\x80\xff"),
    *(letter.encode() for letter in "ñ\u0301ßİǆ²٣🟩\ufe0f\u2028\ufeff\x85"),
    *b"null true NaN -0 1e9 1.0 \\ud800 \\u0000 \\u0031 \xed\xa0\x80 \xc0\x80 \xff\xfe".split(b" "),
    b"9" * 5000,
    b"[" * 600,
]
VALUES = [None, True, 0, 1, 2, -1, 3.0, 255, 1 << 31, 1 << 64, "", "0", "01", "é", [], {}, [[]]]


def damaged_bytes(rng, data):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 5])):
        at, other = (rng.randint(0, len(data)) for _ in range(2))
        size = rng.choice([0, 0, 1, 1, 4, 40])
        insertions = [b"", rng.randbytes(1), data[other : other + rng.randint(1, 30)]]
        data[at : at + size] = rng.choice([*insertions, *rng.sample(FRAGMENTS, 3)])
    return bytes(data)


def as_saved(rng, data):
    """Most files stay as they are. A few are cut off, compressed, or in another encoding."""
    changes = [
        lambda: data[: rng.randint(0, len(data))],
        lambda: gzip.compress(data, mtime=0),
        lambda: damaged_bytes(rng, gzip.compress(data, mtime=0)),
        lambda: data.decode(errors="replace").encode(rng.choice(["utf-16", "utf-32", "utf-16-be"])),
    ]
    return rng.choice(changes)() if rng.random() < 0.15 else data


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def damaged_json(rng, text):
    """Changes a value in one line of JSON."""
    lines = text.splitlines()
    number = rng.choice([0, min(1, len(lines) - 1), rng.randrange(len(lines))])
    document = json.loads(lines[number])
    places = list(_places(document))
    (holder, key), (source, its_key) = rng.choice(places), rng.choice(places)
    old = holder[key]
    near = old + rng.choice([-1, 1]) if isinstance(old, int) else old and str(old)[::-1]
    holder[key] = copy.deepcopy(rng.choice([near, near, source[its_key], rng.choice(VALUES)]))
    if rng.random() < 0.15:
        del holder[key]
    lines[number] = json.dumps(document, ensure_ascii=rng.random() < 0.5).encode()
    return b"\n".join(lines)
