"""Why some text is not a board. The fields are for wording the cause in other languages."""

from freecell.engine.cards import Card
from freecell.engine.errors import Unreadable, excerpt
from freecell.engine.position import COLUMNS, Position

from .english import card_name, counted


class NoCards(Unreadable):
    def __init__(self) -> None:
        super().__init__("there are no cards here; cards look like 5H, TD or 10D")


class NotACard(Unreadable):
    def __init__(self, line: int, word: str) -> None:
        self.line, self.word = line, excerpt(word)
        super().__init__(f"line {line}: '{self.word}' is not a card; cards look like 5H, TD or 10D")


class WrongCards(Unreadable):
    """The cards are not one deck. `repeated` says how often each repeated card is there."""

    def __init__(self, missing: tuple[Card, ...], repeated: dict[Card, int]) -> None:
        self.missing, self.repeated = missing, repeated
        causes = [
            f"{card_name(card)} is there {'twice' if times == 2 else f'{times} times'}"
            for card, times in repeated.items()
        ]
        causes += [f"{card_name(card)} is missing" for card in missing]
        super().__init__("; ".join(causes))


class WrongColumns(Unreadable):
    def __init__(self, count: int) -> None:
        self.count = count
        super().__init__(f"the board has {counted(count, 'column')}; FreeCell has {len(COLUMNS)}")


class LooseCard(Unreadable):
    """In a board written in rows, a card that lies under no other."""

    def __init__(self, line: int, card: Card) -> None:
        self.line, self.card = line, card
        super().__init__(f"line {line}: {card_name(card)} is not under a card of the row above")


class TooFewCells(Unreadable):
    def __init__(self, count: int, cells: int) -> None:
        self.count, self.cells = count, cells
        super().__init__(
            f"the free cells hold {counted(count, 'card')}, "
            f"but the game has {counted(cells, 'cell')}"
        )


class AmbiguousBoard(Unreadable):
    def __init__(self, rows: Position, columns: Position) -> None:
        self.rows, self.columns = rows, columns
        super().__init__(
            "each line could be a row or a column; start each line with 'Row:' or with 'Column:'"
        )
