"""Why some text is not a board. The fields are for wording the cause in other languages."""

from collections.abc import Sequence

from freecell.engine.cards import RANKS, SUITS, Card
from freecell.engine.errors import Unreadable, excerpt
from freecell.engine.position import COLUMNS, MAX_CELLS, Position
from freecell.formats.english import card_name, counted


class NoCards(Unreadable):
    def __init__(self) -> None:
        super().__init__("there are no cards here; cards look like 5H, TD or 10D")


class NotACard(Unreadable):
    def __init__(self, line: int, word: str) -> None:
        self.line, self.word = line, excerpt(word)
        super().__init__(f"line {line}: '{self.word}' is not a card; cards look like 5H, TD or 10D")


class WrongCards(Unreadable):
    """The cards are not one deck. `repeated` says how often each repeated card is there.

    If the missing cards may simply be home, `remedy` is the line that would say so.
    """

    def __init__(
        self, missing: tuple[Card, ...], repeated: dict[Card, int], *, shows_home: bool = True
    ) -> None:
        self.missing, self.repeated = missing, repeated
        self.remedy = "" if shows_home or repeated else _foundations_line(missing)
        causes = [
            f"{card_name(card)} is there {'twice' if times == 2 else f'{times} times'}"
            for card, times in repeated.items()
        ]
        causes += [f"{card_name(card)} is missing" for card in missing]
        if self.remedy:
            causes = causes if len(causes) == 1 else ["the lowest cards of some suits are missing"]
            causes.append(f"for cards that are home, add the line '{self.remedy}'")
        super().__init__("; ".join(causes))


def _foundations_line(cards: tuple[Card, ...]) -> str:
    """The line that puts just these cards home, if there is one."""
    tops = {card.suit: card.rank for card in cards}
    words = [f"{SUITS[suit]}-{RANKS[rank - 1]}" for suit, rank in sorted(tops.items())]
    return f"Foundations: {' '.join(words)}" if sum(tops.values()) == len(cards) else ""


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


class TooManyCells(Unreadable):
    def __init__(self, count: int) -> None:
        self.count = count
        super().__init__(f"the board has {count} free cells; FreeCell has at most {MAX_CELLS}")


class OtherGame(Unreadable):
    def __init__(self, name: str) -> None:
        self.name = excerpt(name)
        super().__init__(f"this is a board of another game ({self.name}); only FreeCell is solved")


class BrokenSave(Unreadable):
    def __init__(self, deal: str) -> None:
        self.deal = deal
        super().__init__(f"KPatience's saved game is damaged or too old; its deal number is {deal}")


class BrokenJSON(Unreadable):
    def __init__(self, line: int) -> None:
        self.line = line
        super().__init__(f"line {line}: the JSON is damaged or incomplete")


class UncertainBoard(Unreadable):
    """The writer must say which of the readings is meant, or confirm the only one."""

    cause = "the text does not show for certain where each card lies"

    def __init__(self, readings: Sequence[Position]) -> None:
        self.readings = tuple(readings)
        super().__init__(self.cause)


class LostSpaces(UncertainBoard):
    cause = "the rows may have lost their spaces; write - for each empty place"


class FewerCells(UncertainBoard):
    """The readings with the text's number of cells come first."""

    def __init__(self, count: int, readings: Sequence[Position]) -> None:
        self.count = count
        self.cause = f"the text seems to show a game with {counted(count, 'free cell')}"
        super().__init__(readings)


class MaybeOtherGame(UncertainBoard):
    cause = "this may be another game, with cards dealt to the cells, other columns or runs in suit"


class AmbiguousBoard(UncertainBoard):
    ambiguity = "each line could be a row or a column"
    cause = f"{ambiguity}; start each line with 'Row:' or with 'Column:'"
    has_lines = True

    def __init__(self, rows: Position, columns: Position) -> None:
        self.rows, self.columns = rows, columns
        super().__init__([rows, columns])


class UnbrokenDeck(AmbiguousBoard):
    """The 52 cards in a list, with no lines to be rows or columns."""

    cause = ambiguity = "the cards could be dealt across the table, or a column at a time"
    has_lines = False
