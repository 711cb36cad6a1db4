"""What each line of a written board is: foundations, cells, cards in play, or only words."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from freecell.engine.cards import Card
from freecell.engine.position import CELLS, COLUMNS, MAX_CELLS

from .board_words import DELIMITERS, Word, split


class Role(Enum):
    FOUNDATIONS = auto()
    CELLS = auto()
    CARDS = auto()  # a row or a column
    RULER = auto()  # a number or a dash for each column
    BLANK = auto()
    PROSE = auto()


class Line(NamedTuple):
    number: int
    role: Role
    words: list[Word]
    label: str | None = None  # "row", "column", "" for a bare colon or number, or as written
    ordinal: int | None = None  # the number in the label
    delimited: bool = False  # whether commas or the like part the words, rather than spaces
    padded: bool = False  # whether it ends with an empty field

    @property
    def cards(self) -> list[Card]:
        return [card for word in self.words if (card := word.card)]


_HOME = r"foundations?|founds?|home(?: ?cells?)?|homes|goals?"
_CELLS = r"free[ _-]?cells?|cells?|fc|free|reserves?"
_KNOWN = re.compile(
    rf"""[\s{DELIMITERS}"]*
    (?:(?P<home>{_HOME.replace(" ", "[ ]")})|(?P<cells>{_CELLS})|(?P<row>row)
      |(?P<column>col(?:umn)?|cascade|stack|pile|tableau))
    (?:[ _]?(?P<index>\d{{1,2}})(?![\w♠-♧-])|[ ][a-h](?=[ ]?:))?
    (?![\w-])"?(?P<colon>[ ]*[:=]|[.)])?[{DELIMITERS}]?""",
    re.IGNORECASE | re.VERBOSE,
)
_OTHER = re.compile(
    rf"""[\s{DELIMITERS}"]*+
    (?:(?P<name>[^\W\d]+(?:[ ][^\W\d]+)?)?[ ]?(?P<index>\d{{1,9}})?"?[ ]?:
      |(?P<bare>\d{{1,2}})(?:[.)]|(?=[\s{DELIMITERS}]+\S)))
    [{DELIMITERS}]?""",
    re.VERBOSE,
)
_SECOND_LABEL = re.compile(rf"\b(?:{_HOME}|{_CELLS}) ?:", re.IGNORECASE)
_COMMENT = re.compile(r"#(?!\d:)|//|^ *(?:%|; [^\W\d]{3})")


def classify(lines: list[str]) -> Iterator[Line]:
    above_cards = True
    for number, whole in enumerate(lines, 1):
        text, *comment = _COMMENT.split(whole, maxsplit=1)
        if comment and not split(text):
            continue
        for part in _parts(text.replace("#", " ")):
            for line in (above_cards and _top_row(number, part)) or [_line(number, part)]:
                above_cards &= line.role is not Role.CARDS
                yield line


def _parts(text: str) -> list[str]:
    """A line, cut in two if it has labels for both the cells and the foundations."""
    labels = list(_SECOND_LABEL.finditer(text))
    return [text[: labels[1].start()], text[labels[1].start() :]] if labels[1:] else [text]


def _top_row(number: int, text: str) -> list[Line] | None:
    """Cells and foundations with no label, drawn side by side as on a table."""
    words = split(text)
    cells, homes = words[:-4], words[-4:]
    if len(homes) < 4 or len(cells) > MAX_CELLS:
        return None
    cells = [
        word._replace(text="-") if word.text.lower() == name else word
        for word, name in zip(cells, CELLS, strict=False)
    ]
    suits = {home[0] for word in homes if (home := word.foundation)}
    only_cards = all(word.card or word.is_gap for word in words)
    slip = not cells and sum(bool(word.card) for word in homes) == 3  # a column with a bad card
    if len(suits) < 4 or only_cards or slip or any(word.is_stray for word in cells):
        return None
    # fc-solve draws these cells one character further left than those after its label.
    cells = [word._replace(start=word.start + 1) for word in cells]
    return [Line(number, Role.CELLS, cells), Line(number, Role.FOUNDATIONS, homes)]


def _line(number: int, text: str) -> Line:
    words = split(text)
    if not words:
        return Line(number, Role.BLANK, words)
    if _is_ruler(words):
        return Line(number, Role.RULER, words)
    if line := _with_known_label(number, text) or _with_other_label(number, text):
        return line
    marks_empty_column = len(words) == 1 and words[0].is_gap and not _is_rule(words[0])
    role = Role.CARDS if marks_empty_column or _mostly_cards(words) else Role.PROSE
    padded = text.rstrip(" ").endswith((",", ";", "\t"))
    return Line(number, role, words, delimited=_is_delimited(text), padded=padded)


def _with_known_label(number: int, text: str) -> Line | None:
    if not (match := _KNOWN.match(text)):
        return None
    rest = text[match.end() :]
    if match["home"]:
        words = split(re.sub(r"(?<=\S) ?([:=]) ?(?=\w)", r"\1", rest))
        sound = all(word.foundation or word.is_gap for word in words)
        return Line(number, Role.FOUNDATIONS, words) if sound or match["colon"] else None
    words = split(rest)
    # "FreeCell: deal 1" is a title, although it starts like the cells.
    sure = match["colon"] and (match["cells"] or "").lower() != "freecell"
    if any(word.is_stray for word in words) and not (sure or _mostly_cards(words)):
        return None
    if match["cells"]:
        return Line(number, Role.CELLS, words)
    index = int(match["index"]) if match["index"] else None
    if not words and index is None and (match["column"] or "").lower() == "tableau":
        return Line(number, Role.PROSE, words)
    label = "row" if match["row"] else "column"
    return Line(number, Role.CARDS, words, label, index, _is_delimited(rest))


def _with_other_label(number: int, text: str) -> Line | None:
    if not (match := _OTHER.match(text)):
        return None
    rest, name, digits = text[match.end() :], match["name"] or "", match["index"] or match["bare"]
    words, index = split(rest), int(digits) if digits else None
    could_be_empty = len(name) <= 1 and (index or 0) <= len(COLUMNS)
    is_empty = could_be_empty and all(word.is_gap for word in words)
    if is_empty or _mostly_cards(words) or not (name or digits):
        return Line(number, Role.CARDS, words, name, index, _is_delimited(rest))
    return None


def _is_ruler(words: list[Word]) -> bool:
    if len(words) != len(COLUMNS):
        return False
    last = "".join(word.text[-1:] for word in words)
    alike = len({word.text[:-1] for word in words}) == 1
    return (alike and last in ("12345678", "01234567")) or all(word.is_gap for word in words)


def _is_rule(word: Word) -> bool:
    return len(word.text) > 2 and len(set(word.text)) <= 3 and word.text[0] in "-_.*=+~:─━═"


def _mostly_cards(words: list[Word]) -> bool:
    """Whether this is a line of cards, perhaps with slips, and not a title such as "as dealt"."""
    cards = sum(bool(word.card) for word in words)
    strays = [word for word in words if word.is_stray]
    return cards > len(strays) or (cards > 0 and all(len(word.text) <= 3 for word in strays))


def _is_delimited(text: str) -> bool:
    return any(mark in text.strip() for mark in DELIMITERS) or text[:1] in set(DELIMITERS)
