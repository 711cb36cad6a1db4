"""Deal numbers as people type them."""

import re
import unicodedata

from freecell.engine.deals import LAST_DEAL
from freecell.engine.errors import Unreadable, excerpt

from .text import visible

_MAX_LENGTH = 64
_SEPARATOR = r"[\s,.'_\u2019\u066c\u060c]"
# Separators must group thousands (or lakhs), so that "1.5" is refused rather than read as 15.
_NUMBER = re.compile(rf"\d+|\d{{1,3}}(?:{_SEPARATOR}\d{{2,3}})*{_SEPARATOR}\d{{3}}")


class NotADeal(Unreadable):
    def __init__(self, text: str, last: int) -> None:
        super().__init__(f"'{excerpt(text)}' is not a deal: deals are numbered 1 to {last:,}")


def read_deal_number(text: str, last: int = LAST_DEAL) -> int:
    """Read `1941`, `#1,941`, `1 941` or `1.941`, in the digits of any script."""
    # Normalising would turn a power or a fraction into plain digits.
    if len(text) <= _MAX_LENGTH and all(unicodedata.category(char) != "No" for char in text):
        digits = " ".join(visible(text).strip().removeprefix("#").split())
        if _NUMBER.fullmatch(digits) and 1 <= (number := int(re.sub(r"\D", "", digits))) <= last:
            return number
    raise NotADeal(text, last)
