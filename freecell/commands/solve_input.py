"""The deals that `freecell solve` is asked to solve."""

import re

from freecell.engine.deals import LAST_PRO_DEAL
from freecell.engine.errors import Unreadable, excerpt
from freecell.formats.numbers import read_deal_number

_RANGE = re.compile(r"(.*?\d.*?)(?:[-\u2010-\u2015\u2212]|\.\.)(.+)", re.DOTALL)


def read_range(text: str) -> range:
    """Read `617` or `1-32000`."""
    match = _RANGE.fullmatch(text)
    first, last = (
        read_deal_number(end, LAST_PRO_DEAL) for end in (match.groups() if match else [text] * 2)
    )
    if first > last:
        raise Unreadable(f"the range '{excerpt(text)}' runs backwards; write {last}-{first}")
    return range(first, last + 1)
