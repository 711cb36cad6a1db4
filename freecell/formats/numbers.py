"""Deal numbers, and ranges of them, as people type them."""

import re
import unicodedata
from itertools import groupby

from freecell.engine.deals import CLASSIC_DEALS, LAST_DEAL
from freecell.engine.errors import Unreadable, excerpt

from .text import visible

_MAX_LENGTH = 64
_SEPARATOR = r"[\s,.'_\u2019\u066c\u060c]"
# Separators must group thousands (or lakhs), so that "1.5" is refused rather than read as 15.
_NUMBER = re.compile(rf"\d+|\d{{1,3}}(?:{_SEPARATOR}\d{{2,3}})*{_SEPARATOR}\d{{3}}")
# PySolFC writes "ms" before the number of a Windows deal.
_PREFIX = re.compile(r"#? ?(?:ms ?[-:#]? ?)?", re.IGNORECASE)
# Its own deals have twenty digits. Past the classic ones they are shuffled in another way.
_PYSOL_NUMBER = re.compile(r"#? ?\d{20}")
DASH = r"[-\u2010-\u2015\u2212~\u301c\u30fc]+|\.{2,}"  # between the ends of a range
_RANGE = re.compile(rf"(\D*+\d.*?)(?:{DASH})(.+)", re.DOTALL)


class NotADeal(Unreadable):
    def __init__(self, text: str, last: int) -> None:
        super().__init__(f"'{excerpt(text)}' is not a deal: deals are numbered 1 to {last:,}")


class PySolDeal(NotADeal):
    def __init__(self) -> None:
        cause = "that is one of PySolFC's own deals, which are not those of Windows; give its board"
        Unreadable.__init__(self, cause)


class RunsBackwards(Unreadable):
    def __init__(self, text: str, first: int, last: int) -> None:
        super().__init__(f"the range '{excerpt(text)}' runs backwards; write {last}-{first}")


def read_deal_number(text: str, last: int = LAST_DEAL) -> int:
    """Read `1941`, `#1,941`, `1 941`, `1.941` or `ms1941`, in the digits of any script."""
    typed = _tidy(text)
    number = whole_number(_PREFIX.sub("", typed, count=1)) or 0
    if _PYSOL_NUMBER.fullmatch(typed) and number > CLASSIC_DEALS:
        raise PySolDeal
    if not 1 <= number <= last:
        raise NotADeal(text, last)
    return number


def whole_number(text: str) -> int | None:
    """Read `1941` or `1,941`. None if it is no such number."""
    typed = _tidy(text)
    return int(re.sub(r"\D", "", typed)) if _NUMBER.fullmatch(typed) else None


def read_range(text: str, last: int = LAST_DEAL) -> range:
    """Read `617` or `1-32000`."""
    if not (match := _RANGE.fullmatch(text)):
        number = read_deal_number(text, last)
        return range(number, number + 1)
    start, end = (read_deal_number(each, last) for each in match.groups())
    if start > end:
        raise RunsBackwards(text, start, end)
    return range(start, end + 1)


def plain_digits(text: str) -> str:
    """As `visible` leaves it, except that a power or a fraction is not turned into digits."""
    parts = groupby(text, lambda char: unicodedata.category(char) == "No")
    return "".join("".join(part) if is_odd else visible("".join(part)) for is_odd, part in parts)


def _tidy(text: str) -> str:
    return " ".join(plain_digits(text).split()) if len(text) <= _MAX_LENGTH else ""
