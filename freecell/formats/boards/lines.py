"""A line of a written board, with its words and what it holds."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from freecell.engine.cards import DECK, SUITS, Card, card_of

from .words import Word


class Role(Enum):
    FOUNDATIONS = auto()
    CELLS = auto()
    CARDS = auto()  # a row or a column
    TAKEN = auto()  # cards that a reading takes for the cells or the foundations
    HEADING = auto()  # over the cards in play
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
    text: str = ""

    @property
    def cards(self) -> list[Card]:
        return [card for word in self.words if (card := word.card)]

    @property
    def card_words(self) -> list[Word]:
        return [word for word in self.words if word.card]

    @property
    def homes(self) -> list[Card]:
        """The cards that a line of foundations names."""
        tops = (word.foundation for word in self.words if self.role is Role.FOUNDATIONS)
        return [card_of(rank, suit) for suit, rank in filter(None, tops) if rank]

    @property
    def has_bare_colon(self) -> bool:
        return self.label == "" and self.ordinal is None

    @property
    def has_marks(self) -> bool:
        """Whether it has a mark for each empty place. "None" is said of all the cells at once."""
        marks = [word.text for word in self.words if word.is_gap and word.text]
        return bool(marks) and not (len(self.words) == 1 and marks[0].isalnum())

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    @property
    def shows_margin(self) -> bool:
        """Whether it starts at the board's left edge, even if the first column is empty."""
        is_marked = self.role is Role.RULER or (self.role is Role.TAKEN and self.has_marks)
        return is_marked or (bool(self.label) and self.role is not Role.CARDS)

    @property
    def shows_gaps(self) -> bool:
        """Whether marks, a bar, empty fields or trailing spaces stand for empty places."""
        is_padded = re.search(r"(?:\t|[,;]{2}|\| *+\| ?| {3})$", self.text)
        return len(self.words) > len(self.cards) or self.bar is not None or bool(is_padded)

    @property
    def bar(self) -> int | None:
        """Where the one bar is that parts a top row's halves, not counting a table's borders."""
        bars, text = [bar.start() for bar in re.finditer(r"\|+", self.text)], self.text.strip()
        if len(bars) == 3 and text[0] == text[-1] == "|":
            return bars[1]
        return bars[0] if len(bars) == 1 else None

    @property
    def kind_of_label(self) -> str | None:
        """The same for the labels of one series: "Spalte 1" and "Spalte 2", or "A" and "B"."""
        is_letter = len(self.label or "") == 1 and self.ordinal is None
        return "a letter" if is_letter else self.label and self.label.lower()


def piles_of(board: list[Line]) -> list[Line]:
    return [line for line in board if line.role is Role.CARDS]


def are_homes(cards: Sequence[Card]) -> bool:
    """Whether these are, of each suit, its top card or else its whole pile in order."""
    for suit in range(len(SUITS)):
        ranks = [card.rank for card in cards if card.suit == suit]
        if len(ranks) > 1 and list(range(1, len(ranks) + 1)) not in (ranks, ranks[::-1]):
            return False
    return len(cards) < len(DECK)
