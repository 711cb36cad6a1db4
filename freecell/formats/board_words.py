"""The words of a written board: cards, foundations, and marks for a place with no card."""

import re
from typing import NamedTuple

from freecell.engine.cards import Card

from .board_ranks import ENGLISH, Spelling

DELIMITERS = ",;|\t"
_BREAK = rf"""\s{DELIMITERS}"'`“”‘’()\[\]{{}}"""
_EMPTY_BRACKETS = r"\[ *\]|\( *\)|\{ *\}|< *>"
_PIECE = re.compile(rf"{_EMPTY_BRACKETS}|[{DELIMITERS}]|[^{_BREAK}]+")
_GAP = re.compile(
    rf"|[-_.*·•=+~:#?─━═┼□▢☐○∅🂠]+|{_EMPTY_BRACKETS}|00?|xx?|empty|none|null|nil", re.IGNORECASE
)


class Word(NamedTuple):
    text: str  # empty for an empty field
    start: int
    spelling: Spelling = ENGLISH

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    @property
    def card(self) -> Card | None:
        return self.spelling.cards.get(self.text.upper())

    @property
    def foundation(self) -> tuple[int, int] | None:
        """The suit, and the rank that it has reached."""
        return self.spelling.foundations.get(self.text.upper())

    @property
    def is_gap(self) -> bool:
        return bool(_GAP.fullmatch(self.text))

    @property
    def is_stray(self) -> bool:
        return not (self.card or self.is_gap)


def split(text: str, spelling: Spelling = ENGLISH) -> list[Word]:
    """The words of a line, with an empty one for each empty field before the last word."""
    words: list[Word] = []
    card, joined = re.compile(spelling.pattern), re.compile(f"(?:{spelling.pattern}[-/.]?)++")
    field_is_empty = not text.lstrip().startswith("|")  # that bar is a table's border
    for piece in _PIECE.finditer(text):
        word = Word(piece[0], piece.start(), spelling)
        if word.text in DELIMITERS:
            if field_is_empty:
                words.append(Word("", word.start))
        elif joined.fullmatch(word.text):
            parts = card.finditer(word.text)
            words += [Word(part[0], word.start + part.start(), spelling) for part in parts]
        else:
            words.append(word)
        field_is_empty = word.text in DELIMITERS
    while words and not words[-1].text:
        words.pop()
    return words
