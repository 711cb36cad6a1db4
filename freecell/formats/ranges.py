"""Lists and ranges of deals as people type them, such as `1-8,412, 9000 and 9005 to 9010`."""

import re
from collections.abc import Iterable
from contextlib import suppress

from freecell.engine.deals import CLASSIC_DEALS, LAST_DEAL
from freecell.engine.errors import Unreadable, excerpt

from .numbers import DASH, NotADeal, RunsBackwards, plain_digits, read_range
from .range_columns import columns, pairs_in

Range = tuple[int, int]  # its first deal and its last

_DASH = re.compile(rf" *(?:{DASH}) *")
_TO = re.compile(r"(?<=\d) *(?:to|through|thru) *(?=\d)")
_UP_TO = re.compile(r"\b(?:all )?up to *(?=\d)")
_IDLE_WORDS = re.compile(
    r"#|(?<![a-z])(?:ms|no\.? *)(?=\d)"
    r"|(?<![a-z])(?:i have|already|won|elsewhere|from|deals?|games?|numbers?)(?![a-z])[.:]? *"
)
_COUNT = re.compile(r"(?<![\d,.-])\d[\d,.]{0,12} (?:deals|games)\b(?![ :#]*\d)")
_AND = re.compile(r" *(?:[&+]|(?<![a-z])and(?![a-z])) *")
_BULLET = re.compile(r"^ *[-*\u2022] +", re.M)
_IN_BRACKETS = re.compile(r"\A\s*[(\[]([^()\[\]]*)[)\]]\s*\Z")
_OTHER_SCRIPTS = str.maketrans({"\u060c": ",", "\u3001": ";", "\u061b": ";"})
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
    why = "a comma or a space may part two numbers, or the thousands of one"

    def __init__(self, readings: list[list[Range]]) -> None:
        self.readings = readings
        super().__init__(self.why)


class InColumns(AmbiguousRanges):
    why = "the numbers stand in columns, which may not all be deals"


def read_ranges(text: str) -> list[Range]:
    """In order, and with those that touch joined."""
    versions = _versions(_plain(text))
    whole = _readings(versions)
    if parts := _readings(column for version in versions for column in columns(version)):
        raise InColumns(parts + [each for each in whole if each not in parts])
    if len(whole) > 1:
        raise AmbiguousRanges(whole)
    return whole[0] if whole else _read(versions[-1])


def write_ranges(ranges: Iterable[Range], dash: str = "-") -> str:
    return ", ".join(write_range(each, dash) for each in ranges)


def write_range(ends: Range, dash: str = "–") -> str:
    first, last = ends
    return f"{first}{dash}{last}" if first < last else f"{first}"


def _plain(text: str) -> str:
    """With `-` in each range, `&` for "and", and none of the words that change nothing."""
    # A space that does not break a line is there to group thousands.
    text = re.sub(r"(?<=\d)[\u00a0\u2009\u202f](?=\d{3}(?!\d))", "_", text)
    text = "\n".join(plain_digits(text).lower().translate(_OTHER_SCRIPTS).splitlines())
    # A spreadsheet quotes a number that has a comma in it.
    text = re.sub(r'"\d{1,3}(?:,\d{3})+"', lambda cell: cell[0].replace(",", "_"), text)
    text = re.sub(" +", " ", _BULLET.sub("", text.replace('"', "")))
    if count := _COUNT.search(text):
        raise NotARange(count[0])
    text = _UP_TO.sub("1-", re.sub(" +", " ", _IDLE_WORDS.sub("", text)))
    text = _AND.sub("&", _TO.sub("-", _DASH.sub("-", text)))
    return _IN_BRACKETS.sub(r"\1", re.sub(r"\(\)|\. *$", "", text, flags=re.M))


def _versions(plain: str) -> list[str]:
    """The text with its thousands joined, if it may have any, and as it stands, if it may not."""
    marks = [mark for mark in _EITHER if _only_groups_thousands(plain, mark)]
    joined = [re.sub(rf"(?<=\d){mark}(?=\d)", "_", plain) for mark in marks]
    is_settled = "," in marks and _is_plainly_grouped(plain)
    # Joining may leave nothing to read, as in `1,100-200`.
    if is_settled and _readings([joined[0], *columns(joined[0])]):
        return joined[:1]
    return [*joined, plain]


def _only_groups_thousands(plain: str, mark: str) -> bool:
    """Whether the mark stands between digits, and could group thousands wherever it does."""
    numbers = re.findall(rf"(?<!\d)\d+(?:{mark}\d+)+", plain)
    in_groups = re.compile(rf"\d{{1,3}}(?:{mark}\d{{2,3}})*{mark}\d{{3}}")
    return bool(numbers) and all(map(in_groups.fullmatch, numbers))


def _is_plainly_grouped(plain: str) -> bool:
    """Whether the commas can only group thousands. `1-5,100` may be 1 to 5 and 100."""
    numbers = re.findall(r"(?<!\d)\d+(?:,\d+)+", plain)
    if all(",0" in number for number in numbers):
        return True
    if any(len(number) > 6 or int(number.replace(",", "")) > CLASSIC_DEALS for number in numbers):
        return False
    if re.search(r"-\d+,[1-9]|,[1-9]\d*-", plain):
        # `9,000` shows what the commas are for, since no deal is written `000`.
        return ",000" in plain
    return bool(re.search(r", |[\n\t;]", plain.strip())) and not pairs_in(plain)


def _readings(texts: Iterable[str]) -> list[list[Range]]:
    """Of those that can be read, and each once."""
    found = list[list[Range]]()
    for text in texts:
        with suppress(Unreadable):
            if (reading := _read(text)) not in found:
                found.append(reading)
    return found


def _read(plain: str) -> list[Range]:
    ranges = sorted(_range(item) for item in re.findall(r"[^\s,;|&]+", plain))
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
    try:
        deals = read_range(item)
    except NotADeal:
        raise NotARange(item) from None
    except RunsBackwards:
        raise Backwards(item) from None
    return deals[0], deals[-1]
