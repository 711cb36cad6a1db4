"""Where every card lies. Piles are named as in the notation: `1`-`8`, `a`-`d` and `h`."""

from typing import NamedTuple

from .cards import KING, Card, card_of

COLUMNS = tuple("12345678")
CELLS = tuple("abcd")
HOME = "h"
MAX_CELLS = len(CELLS)

Pile = tuple[Card, ...]
_PLACE = {name: place for names in (COLUMNS, CELLS) for place, name in enumerate(names)}


class Position(NamedTuple):
    columns: tuple[Pile, ...]  # each from its deepest card to its free one
    cells: tuple[Card | None, ...]  # as many as the game is played with
    foundations: tuple[int, ...] = (0, 0, 0, 0)  # the rank that each suit has reached

    @property
    def won(self) -> bool:
        return min(self.foundations) == KING

    @property
    def cell_names(self) -> tuple[str, ...]:
        return CELLS[: len(self.cells)]

    @property
    def free_cells(self) -> int:
        return self.cells.count(None)

    @property
    def used_cells(self) -> int:
        return len(self.cells) - self.free_cells

    def pile(self, name: str) -> Pile:
        """The cards of a column or a cell."""
        if name in COLUMNS:
            return self.columns[_PLACE[name]]
        card = self.cells[_PLACE[name]]
        return () if card is None else (card,)

    def find(self, card: Card) -> tuple[str, int]:
        """The name of the card's pile, and how many cards would be lifted with it, itself too."""
        for name in self.cell_names + COLUMNS:
            if card in (pile := self.pile(name)):
                return name, len(pile) - pile.index(card)
        return HOME, 1

    def foundation(self, suit: int) -> Pile:
        return tuple(card_of(rank + 1, suit) for rank in range(self.foundations[suit]))

    def is_next_home(self, card: Card) -> bool:
        return self.foundations[card.suit] == card.rank - 1

    def with_pile(self, name: str, cards: Pile) -> "Position":
        columns, cells, foundations = self
        at = _PLACE[name]
        if name in COLUMNS:
            return Position((*columns[:at], cards, *columns[at + 1 :]), cells, foundations)
        card = cards[0] if cards else None
        return Position(columns, (*cells[:at], card, *cells[at + 1 :]), foundations)

    def with_foundation(self, suit: int, rank: int) -> "Position":
        columns, cells, foundations = self
        return Position(columns, cells, (*foundations[:suit], rank, *foundations[suit + 1 :]))
