"""The words of a written board: cards, foundations, and marks for a place with no card."""

import re
from typing import NamedTuple

from freecell.engine.cards import RANKS, SUITS, Card, card_of

_SUITS = {sign: suit for signs in (SUITS, "♣♦♥♠", "♧♢♡♤") for suit, sign in enumerate(signs)}
_RANKS = {sign: rank for rank, sign in enumerate(RANKS, 1)} | {"10": 10}
_HEIGHTS = _RANKS | {str(rank): rank for rank in range(len(RANKS) + 1)}

_CARDS = {
    spelling: card_of(rank, suit)
    for r, rank in _RANKS.items()
    for s, suit in _SUITS.items()
    for spelling in (r + s, s + r)
} | {
    # Unicode's playing cards start with the spades, and have a knight after each jack.
    chr(0x1F0D0 - 16 * suit + rank + (rank > 11)): card_of(rank, suit)
    for rank in _RANKS.values()
    for suit in range(len(SUITS))
}
_FOUNDATIONS = (
    {sign: (suit, 0) for sign, suit in _SUITS.items()}
    | {spelling: (card.suit, card.rank) for spelling, card in _CARDS.items()}
    | {
        spelling: (suit, rank)
        for r, rank in _HEIGHTS.items()
        for s, suit in _SUITS.items()
        for spelling in (f"{s}-{r}", f"{r}-{s}", f"{s}:{r}", f"{s}={r}", s + r)
    }
)

DELIMITERS = ",;|\t"
_BREAK = rf"""\s{DELIMITERS}"'`“”‘’()\[\]{{}}"""
_CARD = rf"(?:10|[{RANKS}])[{''.join(_SUITS)}]"
_PIECE = re.compile(rf"\[ *\]|\( *\)|[{DELIMITERS}]|[^{_BREAK}]+")
_JOINED = re.compile(rf"(?:{_CARD}[-/.]?)+", re.IGNORECASE)
_GAP = re.compile(r"|[-_.*·=+~:─━═┼]+|\[ *\]|\( *\)|0|xx?|empty|none|null", re.IGNORECASE)


class Word(NamedTuple):
    text: str  # empty for an empty field
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    @property
    def card(self) -> Card | None:
        return _CARDS.get(self.text.upper())

    @property
    def foundation(self) -> tuple[int, int] | None:
        """The suit, and the rank that it has reached."""
        return _FOUNDATIONS.get(self.text.upper())

    @property
    def is_gap(self) -> bool:
        return bool(_GAP.fullmatch(self.text))

    @property
    def is_stray(self) -> bool:
        return not (self.card or self.is_gap)


def split(text: str) -> list[Word]:
    """The words of a line, with an empty one for each empty field before the last word."""
    words: list[Word] = []
    field_is_empty = not text.lstrip().startswith("|")  # that bar is a table's border
    for piece in _PIECE.finditer(text):
        word = Word(piece[0], piece.start())
        if word.text in DELIMITERS:
            if field_is_empty:
                words.append(Word("", word.start))
        elif _JOINED.fullmatch(word.text):
            cards = re.finditer(_CARD, word.text, re.IGNORECASE)
            words += [Word(card[0], word.start + card.start()) for card in cards]
        else:
            words.append(word)
        field_is_empty = word.text in DELIMITERS
    while words and not words[-1].text:
        words.pop()
    return words
