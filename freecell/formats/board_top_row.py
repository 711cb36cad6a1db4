"""A line with no label that holds the free cells, the foundations, or both side by side."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from freecell.engine.cards import ACE, DECK, SUITS, Card
from freecell.engine.position import MAX_CELLS

from .board_grid import Grid, tight_grid
from .board_lines import Line

_HALF = 4  # places in each half of the row
_MOST_CELLS = MAX_CELLS + 2  # a few too many are read, so that the fault can be named
_EMPTY_FIELD_AT_END = re.compile(r"(?:\t|[,;]{2}|\| *+\| ?)$")
_Placed = list[tuple[int, Card]]  # cards, each after its place in the row


class Halves(NamedTuple):
    cells: tuple[Card | None, ...] = ()
    homes: tuple[Card, ...] = ()
    off_centre: bool = False  # whether the spacing would part them elsewhere
    ace_on_the_right: bool = False  # in a cell, on the side where foundations usually are
    on_grid: bool = False  # whether the halves meet in the middle of the table


def divide(line: Line, grid: Grid) -> Iterator[Halves]:
    """Each way to cut the line in two, with the cells on either side."""
    placed = _placed(line, grid)
    middle = sum(place < _HALF for place, _ in placed)
    spaced = shows_gaps(line, grid) or len(placed) == 2 * _HALF
    for cut in [middle] if bar_of(line) is not None else range(len(placed) + 1):
        left, right = placed[:cut], placed[cut:]
        for cells, homes, first in ((left, right, 0), (right, left, _HALF)):
            tops = tuple(card for _, card in homes)
            if len(cells) <= _MOST_CELLS and _are_foundations(tops, whole_piles=not cells):
                early = not first and cut < middle and _may_part(line, placed, cut)
                off_centre = spaced and cut != middle and not early
                ace = any(card.rank == ACE and place >= _HALF for place, card in cells)
                yield Halves(_cells(cells, first), tops, off_centre, ace, on_grid=cut == middle)


def bar_of(line: Line) -> int | None:
    """Where the one bar is that parts the halves, not counting a table's borders."""
    bars = [bar.start() for bar in re.finditer(r"\|+", line.text)]
    text = line.text.strip()
    if len(bars) == 3 and text[0] == text[-1] == "|":
        return bars[1]
    return bars[0] if len(bars) == 1 else None


def shows_gaps(line: Line, grid: Grid) -> bool:
    """Whether the line shows where its empty places are."""
    places = [place for place, _ in _placed(line, grid)]
    has_marks = len(line.words) > len(places) or bar_of(line) is not None
    is_padded = line.text.endswith("   ") and len(line.text) > grid.left + 7 * grid.pitch
    is_padded |= bool(_EMPTY_FIELD_AT_END.search(line.text))
    return has_marks or is_padded or places != list(range(len(places)))


def is_wide(line: Line, grid: Grid) -> bool:
    """Whether gaps put one of the line's cards in the right half of the table."""
    own = tight_grid([line.words])._replace(left=grid.left) if len(line.words) > 2 else grid
    return shows_gaps(line, own) and any(place >= _HALF for place, _ in _placed(line, own))


def _placed(line: Line, grid: Grid) -> _Placed:
    words, bar = line.words, bar_of(line)
    if bar is None:
        marked = line.delimited or len(line.cards) < len(words)
        places = list(range(len(words))) if marked else grid.places(words)
    else:
        words = [word for word in words if word.text or line.text[word.start] != "|"]
        left = [word for word in words if word.start < bar]
        right = words[len(left) :]
        places = []
        for half, first, own in ((left, 0, grid), (right, _HALF, Grid(bar + 3, grid.pitch))):
            spaced = own.places(half)
            fits = all(word.card for word in half) and all(0 <= at < _HALF for at in spaced)
            places += [first + min(at, _HALF - 1) for at in (spaced if fits else range(len(half)))]
    return [(place, card) for place, word in zip(places, words, strict=True) if (card := word.card)]


def _may_part(line: Line, placed: _Placed, cut: int) -> bool:
    """Whether the foundations could start at this card, left of the middle: after fewer cells."""
    places = [place for place, _ in placed]
    if len(line.words) > len(placed):
        cells = len(line.words) - _HALF
        return cells > 0 and cut == sum(place < cells for place in places) and not line.delimited
    return places[cut] > (places[cut - 1] + 1 if cut else 0)


def _are_foundations(cards: tuple[Card, ...], *, whole_piles: bool) -> bool:
    """Whether these are one card of each suit, or perhaps each suit's pile from its ace up."""
    piles = [[card.rank for card in cards if card.suit == suit] for suit in range(len(SUITS))]
    if whole_piles and len(cards) < len(DECK):
        return all(len(pile) == 1 or pile == list(range(1, len(pile) + 1)) for pile in piles)
    return all(len(pile) <= 1 for pile in piles)


def _cells(placed: _Placed, first: int) -> tuple[Card | None, ...]:
    """The cards in their places, or from the left if the spacing doesn't give them any."""
    cards = {place - first: card for place, card in placed}
    if len(cards) == len(placed) and all(0 <= place < MAX_CELLS for place in cards):
        return tuple(cards.get(place) for place in range(MAX_CELLS))
    return tuple(card for _, card in placed)
