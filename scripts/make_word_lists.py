"""Write the lists of `--game wordle` from Debian's `scowl` package.

Usage: python scripts/make_word_lists.py [FOLDER]
"""

import codecs
import re
import shutil
import sys
import unicodedata
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")
LISTS = Path(__file__).parents[1] / "src" / "pegwise" / "games" / "english"

# SCOWL grades words by size: 35 is a small dictionary, 70 a large one, and 95 has everything.
COMMON, KNOWN, EVERYTHING = 35, 70, 95

# Both lists are model-chosen, and in ROT13 so that nobody has to read them. Slurs are left out
# altogether, so that the engine never plays one. Crude words may be guessed, but are never hidden.
SLURS = """
obbat puvax pbbaf qntbf qnexl qvxrl qlxrf qlxrl snttl sntbg tbbxf tlccl tlcfl tvcfl ubzbf ubaxl
uhaxl vawha xnsve xvxrf xenhg yrfob yrmml arteb avttn cnxvf fnzob fcnmm fcvpf fcvpx fcvxf fdhnj
gneqf lvqqb nobf qnexr tbavs jbttn zvpxf crxvf
"""
CRUDE = """
ovgpu ohkbz qvyqb ubeal ylapu chffl chonf cravf dhrre encrq encre frzra fynir fyhgf fcrez juber
nefrq obare xvaxl jrapu zbeba qvxrq cvffl
"""


def words(spellings: str, size: int) -> set[str]:
    """Return the lower-case words of these spellings up to a size, without their accents."""
    found: set[str] = set()
    for path in SCOWL.iterdir():
        name = re.fullmatch(rf"({spellings})-words\.(\d+)", path.name)
        if name and int(name[2]) <= size:
            text = unicodedata.normalize("NFD", path.read_text(encoding="utf-8"))
            plain = re.sub("[\u0300-\u036f]", "", text)
            found.update(re.findall("^[a-z]+$", plain, re.MULTILINE))
    return found


def is_plain_plural(word: str, known: set[str]) -> bool:
    """Say whether a word is another with -s, -es or -ies. That takes in verbs such as "gives"."""
    if not word.endswith("s") or word.endswith("ss"):
        return False
    stems = [word[:-1]]
    if re.search("(s|x|z|sh|ch|o)es$", word):
        stems.append(word[:-2])
    if word.endswith("ies"):
        stems.append(word[:-3] + "y")
    return not known.isdisjoint(stems)


def main(folder: Path) -> None:
    """Write both lists and their notice."""
    slurs, crude = (set(codecs.decode(text, "rot13").split()) for text in (SLURS, CRUDE))
    known = words("english|american", KNOWN)
    common = words("english|american", COMMON) - crude
    lists = {
        "answers": {word for word in common if not is_plain_plural(word, known)},
        "guesses": words(r"\w+", EVERYTHING),
    }
    for name, found in lists.items():
        chosen = sorted(word for word in found - slurs if len(word) == 5)
        (folder / f"{name}.txt").write_text("\n".join(chosen) + "\n", newline="\n")
    shutil.copyfile(NOTICE, folder / "NOTICE")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else LISTS)
