"""KPatience's saved games: the deal, and then where each move put its cards."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element, ParseError, fromstring

from freecell.engine.cards import CARDS, Card
from freecell.engine.position import COLUMNS, MAX_CELLS
from freecell.formats.markup import RANK_NAMES

from .errors import BrokenSave, OtherGame, TooManyCells, WrongColumns

MAX_SAVE_CHARS = 500_000  # some 4,000 moves
_ROOT = re.compile(r"<kpat-game\b|<dealer id=")  # the second is the older format's
_DEAL = re.compile(r'number="(\d{1,10})"')
_PILE = re.compile(r"(store|freecell|target)(\d\d?)")

Piles = defaultdict[tuple[str, int], list[Card]]


def is_saved_game(text: str) -> bool:
    return bool(_ROOT.search(text, endpos=1000))


def saved_board(text: str) -> str:
    """The position that the game was saved in, as a board. Moves that were undone follow it."""
    # Without what stands before its root, the XML can declare no entities.
    xml = "".join(text.partition("<kpat-game")[1:]).rpartition(">")[0] + ">"
    try:
        return _current_board(fromstring(xml))
    except (ParseError, LookupError, UnicodeError):
        number = _DEAL.search(text)
        raise BrokenSave(number[1] if number else "?") from None


def _current_board(game: Element) -> str:
    name, options = game.attrib["game-type"], game.get("game-type-options", "")
    if name.lower() != "freecell" or options:
        raise OtherGame(f"{name} {options}".strip())
    piles: Piles = defaultdict(list)
    boards = []
    for at, state in enumerate(game.findall("state")):
        for move in state.findall("move"):
            _carry(move, piles, is_dealing=not at)
        if not at:
            _check_deal(piles)
        if state.get("current") == "true":
            boards.append(_written(piles))
    return boards[0]


def _carry(move: Element, piles: Piles, *, is_dealing: bool) -> None:
    place = move.attrib["position"]
    if not (name := _PILE.fullmatch(move.attrib["pile"])) or not re.fullmatch(r"\d\d?", place):
        raise LookupError
    kind, number = name[1], int(name[2])
    if kind == "freecell" and number >= MAX_CELLS:
        raise TooManyCells(number + 1)
    pile = piles[kind, number]
    for depth, written in enumerate(move.findall("card"), int(place)):
        card = CARDS[RANK_NAMES[written.attrib["rank"]] + written.attrib["suit"][0].upper()]
        for old in piles.values():
            if card in old:
                old.remove(card)
        # The file calls every variant "freecell", so only the moves show its rules.
        if kind == "store" and depth and not is_dealing and not card.fits_on(pile[depth - 1]):
            is_in_suit = card.suit == pile[depth - 1].suit
            raise OtherGame("Baker's Game" if is_in_suit else "Freecell (Custom)")
        pile.insert(depth, card)


def _check_deal(piles: Piles) -> None:
    kinds = [kind for kind, _ in piles]
    if kinds.count("store") != len(COLUMNS):
        raise WrongColumns(kinds.count("store"))
    if "freecell" in kinds:
        raise OtherGame("ForeCell / Eight Off")


def _written(piles: Piles) -> str:
    homes = [pile[-1] for (kind, _), pile in piles.items() if kind == "target" and pile]
    cells = [_listed(piles["freecell", at]) or "-" for at in range(MAX_CELLS)]
    columns = (f": {_listed(piles['store', at])}" for at in range(len(COLUMNS)))
    return "\n".join([f"Foundations: {_listed(homes)}", f"Freecells: {' '.join(cells)}", *columns])


def _listed(cards: list[Card]) -> str:
    return " ".join(map(str, cards))
