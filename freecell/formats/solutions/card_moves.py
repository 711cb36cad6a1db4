"""Moves named by their card, such as "TS to JH" and "AD out"."""

import re
from typing import NamedTuple

from freecell.engine.cards import Card
from freecell.engine.moves import Move
from freecell.engine.position import CELLS, COLUMNS, HOME, Position
from freecell.engine.refusals import DoesNotFit, Refusal, StaysHome
from freecell.formats.boards.words import ENGLISH, Spelling
from freecell.formats.english import NotAtColumnEnd, Nowhere

ANY_CELL, ANY_EMPTY_COLUMN = "cell", "empty"

_RANK, _SUIT = "(?:1[0-3]|[1-9ATJQK])", "[CDHS♣♦♥♠♧♢♡♤]"
_CARD = f"(?a:{_RANK}{_SUIT}|{_SUIT}{_RANK})"
_NUMBERED = Spelling("1", "11 12 13")
_END = r"(?![\w♠-♧])"
_ARROW = r"\s?(?:-*>|=>|→|-)\s?"
_TO = rf"(?: +(?:on ?to|into|to|on) +|{_ARROW})(?:(?:the|an?|its) +(?=\S\S))?"
_COLUMN = "(?:column|col|pile|cascade|stack|tableau|space)"
# Where a card may be sent. The group's name says which place is meant.
_TARGETS = [
    rf"(?:{_TO}| +)(?P<home>out|home|up|off|foundations?|goal)",
    rf"{_TO}(?P<home_letter>[hf])",
    rf"(?:{_TO}| +)(?:empty +)?(?:free ?)?cell +(?P<named_cell>[a-d])",
    rf"(?:{_TO}| +)(?:empty +)?(?P<cell>temp|(?:free ?)?cell|fc|reserve)(?: +[0-4])?",
    rf"{_TO}(?:empty +)?(?:{_COLUMN} *)?(?P<column>[1-8])(?:, which is empty)?",
    rf"(?:{_TO}| +)(?P<empty>(?:empty|new|free) +{_COLUMN}|empty|space)",
    rf"{_TO}(?P<free>free)",
    rf"{_TO}(?P<onto>{_CARD})(?:, in column [1-8])?",
    rf"{_TO}(?P<cell_letter>[a-d])",
]
CARD_MOVE = re.compile(
    rf"(?<![\w♠-♧])(?:(?:and|then|moved?|put|play|place|the) +){{0,4}}"
    rf"(?P<card>{_CARD})(?: and the cards on it|(?:-{_CARD}){{1,12}}(?= +(?:on ?)?to ))?"
    rf"(?: +from +(?:{_COLUMN}|(?:free ?)?cell) +\w)?(?:{'|'.join(_TARGETS)}){_END}",
    re.IGNORECASE,
)
# "4c-2h" is also two moves in the usual notation.
TWO_PILE_MOVES = re.compile(rf"[1-8a-dh]{{2}}{_ARROW}[1-8a-dh]{{2}}", re.IGNORECASE)
_ANY_TARGET = re.sub(r"\?P<\w+>", "?:", f"(?:{'|'.join(_TARGETS)}){_END}")
# A move by card whose card or target is not one, such as "VS out" or "TS to JX". In small letters
# it takes a "to" and a real target that ends the phrase, so that "is up" and "is to free the aces"
# stay remarks.
FAULTY_CARD_MOVE = (
    rf"(?<![\w♠-♧])(?!{TWO_PILE_MOVES.pattern})"
    rf"(?:(?-i:[^\W_a-z]{{1,2}}|Kn){_SUIT}(?:{_ANY_TARGET}|{_TO}[\w♠-♧]+)"
    rf"|[^\W_]{_SUIT}(?={_TO}){_ANY_TARGET}(?! +\w))"
)


class CardMove(NamedTuple):
    card: Card
    target: Card | str  # a card, a pile's name, ANY_CELL or ANY_EMPTY_COLUMN

    def on(self, position: Position) -> Move | Refusal:
        """The move between piles that this is, which the rules have yet to check."""
        source, count = position.find(self.card)
        if source == HOME:
            return StaysHome()
        if isinstance(self.target, Card):
            target, depth = position.find(self.target)
            is_next = (self.card.suit, self.card.rank - 1) == (self.target.suit, self.target.rank)
            if target == HOME and is_next:
                return Move(source, HOME, count)
            if not self.card.fits_on(self.target):
                return DoesNotFit(self.card, self.target)
            if target not in COLUMNS or depth > 1:
                return NotAtColumnEnd(self.target)
            return Move(source, target, count)
        choices = {ANY_CELL: position.cell_names, ANY_EMPTY_COLUMN: COLUMNS}
        free = [self.target]
        if self.target in choices:
            free = [name for name in choices[self.target] if not position.pile(name)]
        if not free:
            return Nowhere(self.card)
        if count > 1 and free[0] in (HOME, *CELLS):
            return NotAtColumnEnd(self.card)
        return Move(source, free[0], count)


def read_card_move(match: re.Match[str]) -> CardMove:
    """The move in a match of `CARD_MOVE`."""
    card = _card(match["card"])
    if match["onto"]:
        return CardMove(card, _card(match["onto"]))
    if pile := match["named_cell"] or match["cell_letter"] or match["column"]:
        return CardMove(card, pile.lower())
    if match["cell"] or match["free"]:
        return CardMove(card, ANY_CELL)
    return CardMove(card, ANY_EMPTY_COLUMN if match["empty"] else HOME)


def _card(word: str) -> Card:
    return ENGLISH.cards.get(word.upper()) or _NUMBERED.cards[word.upper()]
