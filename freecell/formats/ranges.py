"""Lists and ranges of deals as people type them, such as `1-8,412, 9000 and 9005 to 9010`."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

from freecell.engine.deals import CLASSIC_DEALS, LAST_DEAL
from freecell.engine.errors import Unreadable, excerpt

from .numbers import NotADeal, read_deal_number
from .text import visible

Range = tuple[int, int]  # its first deal and its last

_DASH = re.compile(r" *(?:[-\u2010-\u2015\u2212~\u301c\u30fc]+|\.{2,}) *")
_TO = re.compile(r"(?<=\d) *(?:to|through|thru) *(?=\d)")
_UP_TO = re.compile(r"\b(?:all )?up to *(?=\d)")
_IDLE_WORDS = re.compile(
    r"#|(?<![a-z])(?:i have|already|won|elsewhere|from|deals?|games?|numbers?|no)(?![a-z])[.:]? *"
)
_LIST_MARK = re.compile(r"[\n\t;&+|()\[\]\u3001\u061b]|(?<![a-z])and(?![a-z])|\. *$", re.M)
_BULLET = re.compile(r"^ *[-*\u2022] +", re.M)
# Each may part two numbers, or only the thousands of one.
_EITHER = ", "


class NoDeals(Unreadable):
    def __init__(self) -> None:
        super().__init__("there is no deal's number")


class NotARange(Unreadable):
    def __init__(self, text: str) -> None:
        self.text = excerpt(text)
        super().__init__(f"'{self.text}' is not a deal from 1 to {LAST_DEAL:,}, or a range of them")


class Backwards(NotARange):
    """A range that ends before it begins."""


class AmbiguousRanges(Unreadable):
    def __init__(self, readings: list[list[Range]]) -> None:
        self.readings = readings
        super().__init__("a comma or a space may part two numbers, or the thousands of one")


def read_ranges(text: str) -> list[Range]:
    """In order, and with those that touch joined."""
    plain = _plain(text)
    marks = [mark for mark in _EITHER if _only_groups_thousands(plain, mark)]
    grouped = list[list[Range]]()
    for mark in marks:
        with suppress(NotARange):
            grouped.append(_read(re.sub(rf"(?<=\d){mark}(?=\d)", "_", plain)))
            if mark == "," and _is_plainly_grouped(plain):
                return grouped[-1]
    try:
        listed = _read(plain)
    except NotARange:
        if not grouped:
            raise
        return grouped[0]
    if grouped and grouped[0] != listed:
        raise AmbiguousRanges([grouped[0], listed])
    return listed


def write_ranges(ranges: Iterable[Range], dash: str = "-") -> str:
    return ", ".join(write_range(each, dash) for each in ranges)


def write_range(ends: Range, dash: str = "–") -> str:
    first, last = ends
    return f"{first}{dash}{last}" if first < last else f"{first}"


def _plain(text: str) -> str:
    """With `-` in each range, and a line's end for every sure mark between two items."""
    if odd := next((char for char in text if unicodedata.category(char) == "No"), ""):
        raise NotARange(odd)  # normalising would turn a power or a fraction into plain digits
    # A space that does not break a line is there to group thousands.
    text = re.sub(r"(?<=\d)[\u00a0\u2009\u202f](?=\d{3}(?!\d))", "_", text)
    text = "\n".join(visible(text).lower().splitlines())
    text = re.sub(" +", " ", _BULLET.sub("", text.replace("\u060c", ",")))
    text = _UP_TO.sub("1-", re.sub(" +", " ", _IDLE_WORDS.sub("", text)))
    text = _TO.sub("-", _DASH.sub("-", text))
    return _LIST_MARK.sub("\n", text)


def _only_groups_thousands(plain: str, mark: str) -> bool:
    """Whether the mark stands between digits, and could group thousands wherever it does."""
    numbers = re.findall(rf"(?<!\d)\d+(?:{mark}\d+)+", plain)
    in_groups = re.compile(rf"\d{{1,3}}(?:{mark}\d{{2,3}})*{mark}\d{{3}}")
    return bool(numbers) and all(map(in_groups.fullmatch, numbers))


def _is_plainly_grouped(plain: str) -> bool:
    """As in `1-8,412`: only classic deals, in a range or in a list that has other marks."""
    numbers = re.findall(r"(?<!\d)\d+(?:,\d+)+", plain)
    is_classic = all(int(number.replace(",", "")) <= CLASSIC_DEALS for number in numbers)
    return is_classic and numbers != [plain.strip()]


def _read(plain: str) -> list[Range]:
    ranges = sorted(_range(item) for item in re.findall(r"[^\s,]+", plain))
    if not ranges:
        raise NoDeals
    joined = [ranges[0]]
    for first, last in ranges[1:]:
        if first <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(joined[-1][1], last)
        else:
            joined.append((first, last))
    return joined


def _range(item: str) -> Range:
    first, dash, last = item.partition("-")
    try:
        ends = read_deal_number(first), read_deal_number(last if dash else first)
    except NotADeal:
        raise NotARange(item) from None
    if ends[0] > ends[1]:
        raise Backwards(item)
    return ends
