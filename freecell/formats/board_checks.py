"""What every reading of a board must pass: no stray word, no odd label, and one whole deck."""

from collections import Counter
from collections.abc import Iterable

from freecell.engine.cards import DECK, Card, card_of

from .board_errors import NoCards, NotACard, WrongCards
from .board_layout import piles_of
from .board_lines import Line, Role


def check_words(board: list[Line]) -> None:
    """Titles and notes may stand above and below the cards, but not among them."""
    piles = [line.number for line in piles_of(board) if line.cards or line.label is not None]
    homes = [line for line in board if line.role is Role.FOUNDATIONS and _holds_cards(line)]
    if len(homes) > 1 and (extra := next((line for line in homes if not line.label), None)):
        raise NotACard(extra.number, extra.words[0].text)
    for line in board:
        among_cards = line.role is Role.PROSE and piles and piles[0] < line.number < piles[-1]
        if among_cards or line.role in (Role.CARDS, Role.CELLS, Role.FOUNDATIONS):
            for word in line.words:
                if word.is_stray and not (line.role is Role.FOUNDATIONS and word.foundation):
                    raise NotACard(line.number, word.text)


def _holds_cards(line: Line) -> bool:
    return any(home[1] for word in line.words if (home := word.foundation))


def check_labels(piles: list[Line]) -> None:
    """A label that we don't know might mean the cells, unless every labelled line has it."""
    unknown = [line for line in piles if line.label not in (None, "", "row", "column")]
    kinds = [line.kind_of_label for line in piles if line.label is not None]
    if len(kinds) < len(piles) - 2 or len(unknown) == 1 < len(piles):
        kinds.append("")
    if unknown and len(set(kinds)) > 1:
        odd = min(unknown, key=lambda line: kinds.count(line.kind_of_label))
        raise NotACard(odd.number, odd.label or "")


def check_deck(
    board: list[Line], cells: Iterable[Card | None], foundations: tuple[int, ...]
) -> None:
    """`cells` are those that the board's lines do not hold."""
    found = Counter(
        card_of(rank + 1, suit) for suit, top in enumerate(foundations) for rank in range(top)
    )
    found.update(filter(None, cells))
    for line in board:
        if line.role in (Role.CARDS, Role.CELLS):
            found.update(line.cards)
    if not found:
        raise NoCards
    missing = tuple(card for card in DECK if not found[card])
    repeated = {card: found[card] for card in DECK if found[card] > 1}
    if missing or repeated:
        shows_home = any(foundations) or any(line.role is Role.FOUNDATIONS for line in board)
        raise WrongCards(missing, repeated, shows_home=shows_home)
