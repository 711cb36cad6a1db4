"""Deal numbers as people type them."""

import re
import unicodedata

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


class NotADeal(Unreadable):
    def __init__(self, text: str, last: int) -> None:
        super().__init__(f"'{excerpt(text)}' is not a deal: deals are numbered 1 to {last:,}")


class PySolDeal(NotADeal):
    def __init__(self) -> None:
        cause = "that is one of PySolFC's own deals, which are not those of Windows; give its board"
        Unreadable.__init__(self, cause)


def read_deal_number(text: str, last: int = LAST_DEAL) -> int:
    """Read `1941`, `#1,941`, `1 941`, `1.941` or `ms1941`, in the digits of any script."""
    # Normalising would turn a power or a fraction into plain digits.
    if len(text) <= _MAX_LENGTH and all(unicodedata.category(char) != "No" for char in text):
        typed = " ".join(visible(text).split())
        digits = _PREFIX.sub("", typed, count=1)
        if _NUMBER.fullmatch(digits):
            number = int(re.sub(r"\D", "", digits))
            if _PYSOL_NUMBER.fullmatch(typed) and number > CLASSIC_DEALS:
                raise PySolDeal
            if 1 <= number <= last:
                return number
    raise NotADeal(text, last)
