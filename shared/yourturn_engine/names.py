"""People's names: cleaned so that they disturb no text round them, and told apart."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

LONGEST_NAME = 40
# Characters that show nothing, though Unicode counts them as letters, symbols or spaces.
BLANKS = " \u115f\u1160\u200b\u200c\u200d\u200e\u200f\u2060\u2800\u3164\ufeff\uffa0"
# Of the invisible format characters, words and emoji are spelled with these: two joiners, the
# Mongolian vowel separator, and the tags in regional flags.
SPELLING = {"\u200c", "\u200d", "\u180e", *map(chr, range(0xE0020, 0xE0080))}
# No script stacks more marks on one letter. More would spill over the lines above and below.
MOST_MARKS = 5


def is_blank(text: str) -> bool:
    return not any(_shows(letter) for letter in text)


def cleaned(name: str) -> str:
    """Without control characters, changes of writing direction, or towers of accents."""
    letters: list[str] = []
    marks = 0
    for letter in name:
        kind = unicodedata.category(letter)
        if letter.isspace() and kind != "Zs":
            letter = " "
        elif kind in ("Cc", "Cf") and letter not in SPELLING:
            continue
        marks = marks + 1 if kind.startswith("M") or letter in SPELLING else 0
        if marks <= MOST_MARKS or letter in SPELLING:
            letters.append(letter)
    return "".join(letters).strip()


def distinct(name: str, in_use: Iterable[str]) -> str:
    """`name`, with a number after it if it could be taken for one that is in use."""
    taken = set(map(_look, in_use))
    numbers = (f" {number}" for number in count(2))
    candidate = name
    while _look(candidate) in taken:
        number = next(numbers)
        candidate = name[: LONGEST_NAME - len(number)] + number
    return candidate


def look_alike(name: str, other: str) -> bool:
    return _look(name) == _look(other)


def _shows(letter: str) -> bool:
    kind = unicodedata.category(letter)
    # An emoji newer than this Python is unassigned ("Cn") to it.
    return (kind[0] in "LNPS" or kind in ("Cn", "Co")) and letter not in BLANKS


@lru_cache(maxsize=1024)
def _look(name: str) -> str:
    """The same for names that differ only in letter case, spacing or invisible characters."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(
        letter
        for letter in folded
        if _shows(letter) or (unicodedata.category(letter)[0] == "M" and not _is_selector(letter))
    )


def _is_selector(letter: str) -> bool:
    return letter == "\u034f" or "VARIATION SELECTOR" in unicodedata.name(letter, "")
