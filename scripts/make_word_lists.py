"""Write the lists of `--game wordle` from Debian's packages.

It needs `scowl`, `wordnet-base` and `pocketsphinx-en-us`.

Usage: python scripts/make_word_lists.py [FOLDER]
"""

import codecs
import gzip
import math
import re
import struct
import sys
import unicodedata
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
WORDNET = Path("/usr/share/wordnet")
SPHINX = Path("/usr/share/pocketsphinx/model/en-us/en-us.lm.bin")
DOCS = Path("/usr/share/doc")
LISTS = Path(__file__).parents[1] / "src" / "pegwise" / "games" / "english"

# SCOWL grades words by size: 35 is a small dictionary, 70 a large one, and 95 has everything.
BASIC, COMMON, FAMILIAR, KNOWN, EVERYTHING = 20, 35, 60, 70, 95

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
# Also model-chosen, in ROT13. Like the crude words, these are never suggested, and weigh less.
# Unlike them, they may be among the built-in answers, which stored games hold fixed.
RUDE = """
abapr cbapl cbapr cbbsf cbbsl cbeab cbhsf cbzzl cevpx chorf crarf creif cvaxb cvzcf encrf fchax
funtf fuvgf fuvgr fvffl fzhgf gheqf gjngf gvggl ihyin jhffl jnaxf jnaxl jnmbb jvyyl nefrf nffrf
noobf obaxf obbat obbof ohggf ovzob pbpxf pencf phagf phagl pyvgf qbatf qlxrq qvpxf qvpxl rssrq
sevtf shpxf shpxl snaal snegf sngfb tlccb tvccb tvzcf tvzcl uhffl wvmml ynovn yvzrl znzzl zvysf
"""

# Model-chosen: names, spoken forms and words so new that a game may well refuse them.
DOUBTFUL = """
calif convo copay dunno dutch ebook enzed fritz glamp gonna gotta hacky innit intel janky kinda
laggy lemme lilly maria muzak nimby outta queso rando senor shiba sorta stans torah udons unfun
versa vibey vitae wanna whats xerox yeahs youse
"""

# Model-chosen: clipped, borrowed and recent words, which SCOWL lacks or files as obscure or as
# abbreviations. They count as words of size MODERN_SIZE.
MODERN_SIZE = 55
MODERN = """
abuzz admin aggro aioli anime bling blogs bokeh bronc carbs celeb chemo combo comfy convo cyber
decaf detox ditzy doula dweeb ebook emoji futon geeky glamp glitz gyoza hacky hijab hoppy inbox
indie intel intro janky kebab kefir laggy latte login logon manga maths memes merch mochi morph
nacho nerdy newsy ninja panko pesto pilaf pinot promo queso ramen rando rehab remix repro retag
retro servo shiba snark spork stans sumos sushi synth tapas tased taser tater therm trans tween
typos udons umami uncap unfed unfun unmet vaped vaper vapes vegan vibey vlogs wacko wikis wonky
yucky yummy zesty zines
"""

# The natural logarithm of the odds that a word is on a list of answers is a sum of these terms.
# They are a logistic regression on Wordle's lists of 2,315 and 3,158 answers, rounded.
BY_SIZE = {35: 0.0, 50: -1.2, 60: -2.2, 70: -3.9, 80: -4.6, 95: -7.2}
IN_WORDNET, IN_SPEECH, ALSO_A_NAME, NOT_AMERICAN = 0.8, 0.5, -0.8, -1.7
PLURAL, PAST, OFFENSIVE = -8.5, -1.7, -2.4
# For each tenfold rise in frequency, from 10**1.5 to 10**3.5 uses in a billion words.
TENFOLD, RARE, FREQUENT = 1.1, 1.5, 3.5
HEAVIEST = 10_000

CREDITS = """\
The word lists in this folder are derived from three works, whose notices follow.

answers.txt and guesses.txt come from SCOWL alone. weights.txt and familiar.txt also draw on
WordNet 3.0 and on the US English language model of CMU Sphinx.
"""


def words(spellings: str, size: int, kinds: str = "words") -> set[str]:
    """Return the words of these spellings up to a size, without their accents.

    They are the lower-case words, unless `kinds` names others. Those are put in lower case.
    """
    found: set[str] = set()
    for path in SCOWL.iterdir():
        name = re.fullmatch(rf"({spellings})-(?:{kinds})\.(\d+)", path.name)
        if name and int(name[2]) <= size:
            text = unicodedata.normalize("NFD", path.read_text(encoding="utf-8"))
            plain = re.sub("[\u0300-\u036f]", "", text)
            plain = plain if kinds == "words" else plain.lower()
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


def lemmas(part: str) -> set[str]:
    """Return WordNet's lower-case words of this part of speech."""
    found: set[str] = set()
    for line in (WORDNET / f"data.{part}").read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            fields = line.split()
            names = (name.partition("(")[0] for name in fields[4 : 4 + 2 * int(fields[3], 16) : 2])
            found.update(name for name in names if re.fullmatch("[a-z]+", name))
    return found


def irregular_forms(part: str) -> set[str]:
    """Return WordNet's irregular forms of this part of speech, such as "geese" or "flung"."""
    lines = (WORDNET / f"{part}.exc").read_text(encoding="utf-8").splitlines()
    return {line.split()[0] for line in lines}


def frequencies() -> dict[str, float]:
    """Return log10 of the uses of each word in a billion, by CMU Sphinx's language model."""
    data = SPHINX.read_bytes()
    title, order, count = struct.unpack_from("<19sBI", data)
    if (title, order) != (b"Trie Language Model", 3):
        sys.exit(f"{SPHINX} is not a trigram model in Sphinx's trie format")
    # Single words follow the header and three tables of floats, with logarithms to base 1.0001.
    # Their spellings end the file.
    start = 36 + 3 * 4 * 2**16
    records = struct.iter_unpack("<f8x", data[start : start + 12 * count])
    names = data.rsplit(b"\0", count + 1)[1:-1]
    return {
        name.decode(errors="replace"): 9 + log * math.log10(1.0001)
        for name, (log,) in zip(names, records, strict=True)
    }


def stems(word: str, endings: str) -> set[str]:
    """Return what a word may have been before it took one of these endings, such as -ed."""
    match = re.fullmatch(f"(.+)(?:{endings})", word)
    if not match:
        return set()
    stem = match[1]
    return {stem, stem + "e", re.sub("i$", "y", stem), re.sub(r"(.)\1$", r"\1", stem)}


def decoded(text: str) -> set[str]:
    """Return the words of a list in ROT13."""
    return set(codecs.decode(text, "rot13").split())


class Dictionary:
    """The five-letter words, and what the sources say of each."""

    def __init__(self) -> None:
        parts = {part: lemmas(part) for part in ("noun", "verb", "adj", "adv")}
        self.verbs, self.adjectives = parts["verb"], parts["adj"]
        self.take_s = parts["noun"] | parts["verb"]
        self.lemmas = {word for part in parts.values() for word in part}
        self.irregular = {word for part in parts for word in irregular_forms(part)}
        self.frequency = frequencies()
        self.modern = set(MODERN.split())
        self.offensive = decoded(CRUDE) | decoded(RUDE)
        self.names = words(r"\w+", 80, "upper|proper-names")
        self.known = words("english|american", KNOWN)
        self.singulars = words(r"\w+", 80)

        sizes: dict[str, int] = {}
        for size in sorted({BASIC, *BY_SIZE}, reverse=True):
            sizes |= dict.fromkeys(words(r"\w+", size), size)
        sizes |= {word: min(sizes.get(word, EVERYTHING), MODERN_SIZE) for word in self.modern}
        self.american = words("english|american", EVERYTHING) | self.modern
        slurs = decoded(SLURS)
        self.sizes = {
            word: sizes[word] for word in sorted(sizes) if len(word) == 5 and word not in slurs
        }

    def chance(self, word: str) -> float:
        """Estimate the chance that a list of answers has this word."""
        size = self.sizes[word]
        frequency = min(max(self.frequency.get(word, RARE), RARE), FREQUENT)
        # Speech has no capitals, so most of what is heard of an obscure word ("cesar") is the name.
        if word in self.names and size > FAMILIAR and word not in self.lemmas:
            # Most of its uses are those of the name. This third is chosen, and not fitted.
            frequency = RARE + (frequency - RARE) / 3
        is_past = not word.endswith("eed") and not self.known.isdisjoint(stems(word, "ed"))
        log_odds = (
            next(term for limit, term in BY_SIZE.items() if size <= limit)
            + TENFOLD * (frequency - RARE)
            + IN_WORDNET * (word in self.lemmas)
            + IN_SPEECH * (word in self.frequency)
            + ALSO_A_NAME * (word in self.names and size > COMMON)
            + NOT_AMERICAN * (word not in self.american)
            + PLURAL * is_plain_plural(word, self.singulars)
            + PAST * is_past
            + OFFENSIVE * (word in self.offensive)
        )
        return 1 / (1 + math.exp(-log_odds))

    def weight(self, word: str) -> int:
        """Return a word's chance as a whole number, in steps of half a bit."""
        steps = round(2 * math.log2(self.chance(word)))
        return max(1, round(HEAVIEST * math.pow(2, steps / 2)))

    def is_familiar(self, word: str) -> bool:
        """Say whether people know a word, and a game is all but sure to accept it."""
        if self.sizes[word] > FAMILIAR or word in self.offensive or word in DOUBTFUL.split():
            return False
        return (
            self.sizes[word] <= BASIC
            or word in self.modern
            or word in self.lemmas
            or word in self.irregular
            or is_plain_plural(word, self.take_s)
            or not self.verbs.isdisjoint(stems(word, "ed|ing"))
            or not self.adjectives.isdisjoint(stems(word, "er|est"))
        )


def notice() -> str:
    """Return the credits, and the licence of each source. SCOWL's is from its own README."""
    readme = gzip.decompress((DOCS / "scowl" / "README.gz").read_bytes()).decode()
    texts = {
        "SCOWL": re.findall(r"(?s)COPYRIGHT, SOURCES, and CREDITS:(.*?)FUTURE PLANS", readme)[0]
    }
    for title, package in (("WordNet", "wordnet-base"), ("CMU Sphinx", "pocketsphinx-en-us")):
        # The other paragraphs are about the packaging, and about files that are not used here.
        paragraphs = (DOCS / package / "copyright").read_text(encoding="utf-8").split("\n\n")
        (text,) = (text for text in paragraphs if text.startswith("Files: *\n"))
        texts[title] = re.sub(r"(?m)^ \.$| +$", "", text.removeprefix("Files: *\n"))
    return CREDITS + "".join(
        f"\n\n{title}\n{'=' * len(title)}\n\n{text.strip()}\n" for title, text in texts.items()
    )


def main(folder: Path) -> None:
    """Write the lists and their notice."""
    slurs, dictionary = decoded(SLURS), Dictionary()
    common = words("english|american", COMMON) - decoded(CRUDE)
    lists = {
        "answers": {word for word in common if not is_plain_plural(word, dictionary.known)},
        "guesses": words(r"\w+", EVERYTHING),
        "familiar": set(filter(dictionary.is_familiar, dictionary.sizes)),
    }
    for name, found in lists.items():
        chosen = sorted(word for word in found - slurs if len(word) == 5)
        (folder / f"{name}.txt").write_text("\n".join(chosen) + "\n", newline="\n")
    weights = "".join(f"{word} {dictionary.weight(word)}\n" for word in dictionary.sizes)
    (folder / "weights.txt").write_text(weights, newline="\n")
    (folder / "NOTICE").write_text(notice(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else LISTS)
