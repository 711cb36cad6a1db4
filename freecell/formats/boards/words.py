"""The words of a board: cards, foundations, and marks for a place with no card.

One spelling holds for the whole board, since a letter alone doesn't tell: V is a French jack and a
Dutch queen, and 1H may be a slip for 10H.
"""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

from freecell.engine.cards import RANKS, SUITS, Card, card_of

SUIT_SIGNS = {sign: suit for signs in (SUITS, "♣♦♥♠", "♧♢♡♤") for suit, sign in enumerate(signs)}

# Each row has the signs that may stand for the ace, and then the jack, the queen and the king.
_ALPHABETS = [
    ("A 1", "J Q K"),
    ("1 A 14", "11 12 13"),
    ("A 1", "V D R"),  # French, Portuguese
    ("A 1 E", "B D K"),  # German, Danish, Hungarian
    ("A 1", "B V H"),  # Dutch
    ("A 1 E", "KN D K"),  # Swedish, Norwegian
    ("A 1", "W D K"),  # Polish
    ("A 1", "F D R"),  # Italian
    ("A 1", "F C R"),
    ("A 1", "S C R"),  # Spanish
    ("A 1", "J D R"),
    ("A 1", "J D K"),
    ("A 1", "V K P"),  # Turkish
    ("Т А A 1", "В Д К"),  # Russian, Ukrainian
    ("А A 1", "В Д П"),  # Bulgarian
]
_TENS = ["10 T", "0", "X"]
_PIPS = {str(rank): rank for rank in range(2, 10)}
_ENGLISH = {sign: rank for rank, sign in enumerate(RANKS, 1)}
_NUMBERS = {f"{rank:0{width}}": rank for rank in range(len(RANKS) + 1) for width in (1, 2)}
_SUIT = f"[{''.join(SUIT_SIGNS)}]"
_RANK = r"\d\d?|KN|[^\W\d_]"
_NEAR = 2  # words such as "as" in a title may count for the wrong spelling
_MOST_SPELLINGS = 6

DELIMITERS = ",;|\t"
_BREAK = rf"""\s{DELIMITERS}"'`“”‘’()\[\]{{}}"""
_EMPTY_BRACKETS = r"\[ *\]|\( *\)|\{ *\}|< *>"
_PIECE = re.compile(rf"{_EMPTY_BRACKETS}|[{DELIMITERS}]|[^{_BREAK}]+")
_GAP = re.compile(
    rf"|[-_.*·•=+~:#?─━═┼□▢☐○∅🂠]+|{_EMPTY_BRACKETS}|00?|xx?|empty|none|null|nil", re.IGNORECASE
)

# Unicode's playing cards start with the spades, and have a knight after each jack.
_PICTURES = {
    chr(0x1F0D0 - 16 * suit + rank + (rank > 11)): card_of(rank, suit)
    for rank, suit in product(range(1, len(RANKS) + 1), range(len(SUITS)))
}


@dataclass(frozen=True)
class Spelling:
    ace: str = "A"
    courts: str = "J Q K"
    suit_first: bool = False
    tens: str = _TENS[0]

    @cached_property
    def ranks(self) -> dict[str, int]:
        ranks = _PIPS | {sign: rank for rank, sign in enumerate(self.courts.split(), 11)}
        ranks |= dict.fromkeys(self.tens.split(), 10) | {self.ace: 1}
        return ranks | {
            f"0{sign}": rank for sign, rank in ranks.items() if sign in set("123456789")
        }

    @cached_property
    def cards(self) -> dict[str, Card]:
        """In either order, except where a letter could be a suit or a rank."""
        pairs = list(product(self.ranks.items(), SUIT_SIGNS.items()))
        rank_first = {r + s: card_of(rank, suit) for (r, rank), (s, suit) in pairs}
        suit_first = {s + r: card_of(rank, suit) for (r, rank), (s, suit) in pairs}
        return _PICTURES | (rank_first | suit_first if self.suit_first else suit_first | rank_first)

    @cached_property
    def foundations(self) -> dict[str, tuple[int, int]]:
        """Each way to write a suit and the rank that it has reached."""
        pairs = product((_NUMBERS | _ENGLISH | self.ranks).items(), SUIT_SIGNS.items())
        return (
            {sign: (suit, 0) for sign, suit in SUIT_SIGNS.items()}
            | {
                word: (suit, rank)
                for (r, rank), (s, suit) in pairs
                for word in (f"{s}-{r}", f"{r}-{s}", f"{s}:{r}", f"{s}={r}", s + r)
            }
            | {f"0{sign}": (suit, 0) for sign, suit in SUIT_SIGNS.items()}
            | {word: (card.suit, card.rank) for word, card in self.cards.items()}
        )

    @cached_property
    def pattern(self) -> str:
        """Matches a card among others that are written with no spaces."""
        rank = f"(?:{'|'.join(sorted(self.ranks, key=len, reverse=True))})"
        return f"(?i:{_SUIT + rank if self.suit_first else rank + _SUIT}|[{''.join(_PICTURES)}])"


ENGLISH = Spelling()


class Word(NamedTuple):
    text: str  # empty for an empty field
    start: int
    spelling: Spelling = ENGLISH

    @property
    def end(self) -> int:
        return self.start + len(self.text)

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


def spellings(text: str) -> list[list[Spelling]]:
    """Those that find the most different cards in the text, and then those that come near."""
    text = text.upper()
    found = {False: _signs(text, f"({_RANK})({_SUIT})"), True: _signs(text, f"({_SUIT})({_RANK})")}
    by_meaning: dict[frozenset[tuple[str, Card]], Spelling] = {}
    for spelling in _every_spelling():
        meaning = frozenset(
            (first + second, card_of(spelling.ranks[rank], SUIT_SIGNS[suit]))
            for first, second in found[spelling.suit_first]
            for rank, suit in [(second, first) if spelling.suit_first else (first, second)]
            if rank in spelling.ranks
        )
        by_meaning.setdefault(meaning, spelling)
    counts = {each: len({card for _, card in meaning}) for meaning, each in by_meaning.items()}
    best = sorted(counts, key=lambda spelling: -counts[spelling])[:_MOST_SPELLINGS]
    most = counts[best[0]]
    return [[each for each in best if counts[each] == most - fewer] for fewer in range(_NEAR + 1)]


def _signs(text: str, card: str) -> set[tuple[str, str]]:
    """The two signs of each word that is shaped like a card, or like a string of cards."""
    words = set(re.findall(rf"(?:[^\W_]|{_SUIT})+", text))
    return {
        signs
        for word in words
        if re.fullmatch(f"(?:{card})++", word)
        for signs in re.findall(card, word)
    }


@cache
def _every_spelling() -> list[Spelling]:
    return [
        Spelling(ace, courts, suit_first, tens)
        for tens in _TENS
        for aces, courts in (_ALPHABETS if tens == _TENS[0] else _ALPHABETS[:1])
        for ace in aces.split()
        for suit_first in (False, True)
    ]
