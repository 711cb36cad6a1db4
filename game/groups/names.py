"""Groups' names and members' nicknames: text in any script, which can't disturb a page."""

import re
import unicodedata
from collections.abc import Iterable

# Controls, and the marks and overrides of direction. Joiners stay: scripts and emoji need them.
_UNWANTED = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f\ud800-\udfff\ufeff]"
)
# Invisible, though Unicode calls them letters, symbols or marks.
_BLANK = re.compile("[\u034f\u115f\u1160\u2800\u3164\uffa0\ufe00-\ufe0f]")


def tidy(typed: str) -> str:
    """One line with single spaces. It is empty if nothing in it would show."""
    words = (_UNWANTED.sub("", word) for word in typed.split())
    name = unicodedata.normalize("NFC", " ".join(filter(None, words)))
    return name if any(unicodedata.category(char)[0] != "M" for char in folded(name)) else ""


def is_among(name: str, others: Iterable[str]) -> bool:
    return folded(name) in map(folded, others)


def folded(name: str) -> str:
    """The same for two names that differ only in case, width, spacing or invisible characters."""
    plain = _BLANK.sub("", unicodedata.normalize("NFKC", name).casefold())
    return "".join(char for char in plain if unicodedata.category(char) not in ("Cf", "Zs"))
