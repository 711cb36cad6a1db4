"""Every position that a board's lines can stand for: those that hold each card once.

Cells and foundations may have no label that we know. So the first and last lines are also tried as
those, and the deck shows which of their cards are home.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from freecell.engine.cards import DECK, SUITS, Card, card_of
from freecell.engine.errors import Unreadable
from freecell.engine.position import MAX_CELLS, Position

from .errors import LooseCard, NoCards, NotACard, TooFewCells, TooManyCells, WrongCards
from .lines import Line, Role, are_homes, piles_of
from .rows import WIDTH, Grid, pitch_of
from .table import Lines, Table, tables

# How many lines the cells and foundations may take above the cards in play, and how many below.
_ENDS = [(1, 0), (2, 0), (0, 1), (0, 2), (1, 1)]
_MOST_CELLS = MAX_CELLS + 2  # a few too many are read, so that the fault can be named
_MOST_WORDS = 250  # cards and marks for empty places; the tallest board has fewer
HALF = 4  # places in each half of a top row


class Split(NamedTuple):
    """One way to take lines with no known label for the cells and the foundations."""

    board: list[Line]  # with the lines that were taken marked as such
    top: tuple[Line, ...] = ()
    bottom: tuple[Line, ...] = ()
    cells: tuple[Card, ...] = ()
    homes: tuple[Card, ...] = ()

    @property
    def taken(self) -> tuple[Line, ...]:
        return self.top + self.bottom


class Reading(NamedTuple):
    position: Position
    split: Split
    table: Table
    places: dict[Card, int]  # of the cards of the lines taken, each in its line

    @property
    def in_rows(self) -> bool:
        return self.table.lines == "rows"

    @property
    def piles(self) -> list[Line]:
        return piles_of(self.split.board)

    @property
    def skips_a_line(self) -> bool:
        """A blank line among the cards may be an empty column. It can't be a row."""
        return len({lower.number - upper.number for upper, lower in pairwise(self.piles)}) > 1


def readings(board: list[Line], lines: Lines | None) -> list[Reading]:
    """Raises the error of the split that came nearest to a board, if none gives one."""
    _check_words(board)
    found: list[Reading] = []
    errors = []
    for split in _splits(board):
        try:
            found += _read(split, lines)
        except Unreadable as error:
            errors.append(error)
    if found:
        return found
    nearest = min(errors, key=_distance)
    # With half the deck wrong, no guess at which cards are home is worth anything.
    is_far = _distance(nearest)[0] > len(DECK) / 2
    raise errors[0] if is_far or isinstance(errors[0], NotACard) else nearest


def _distance(error: Unreadable) -> tuple[float, int]:
    match error:
        case WrongCards():
            return 0.75 if error.remedy else len(error.missing) + len(error.repeated), 0
        case TooFewCells():
            return error.count - error.cells - 0.5, 0
        case LooseCard():
            return 0, -error.line
        case NotACard() | NoCards():
            return len(DECK), 0
    return 0, 0


def _check_words(board: list[Line]) -> None:
    """Titles and notes may stand above and below the cards, but not among them."""
    marked = sum(len(line.words) for line in board if line.role is Role.CELLS and line.has_marks)
    if marked > MAX_CELLS:
        raise TooManyCells(marked)
    piles = [line.number for line in piles_of(board) if line.cards or line.label is not None]
    homes = [line for line in board if line.homes]
    if len(homes) > 1 and (extra := next((line for line in homes if not line.label), None)):
        raise NotACard(extra.number, extra.words[0].text)
    for line in board:
        among_cards = line.role is Role.PROSE and piles and piles[0] < line.number < piles[-1]
        if among_cards or line.role in (Role.CARDS, Role.CELLS, Role.FOUNDATIONS):
            for word in line.words:
                if word.is_stray and not (line.role is Role.FOUNDATIONS and word.foundation):
                    raise NotACard(line.number, word.text)


def _splits(board: list[Line]) -> Iterator[Split]:
    """The board as it stands comes first."""
    yield Split(board)
    piles = piles_of(board)
    if len(piles) > len(DECK) or sum(len(line.words) for line in piles) > _MOST_WORDS:
        return
    for above, below in (ends for ends in _ENDS if sum(ends) <= len(piles)):
        top, bottom = tuple(piles[:above]), tuple(piles[len(piles) - below :])
        taken = top + bottom
        rest = [line._replace(role=Role.TAKEN) if line in taken else line for line in board]
        if not _takes_a_pile(taken, piles):
            splits = (Split(rest, top, bottom, *halves) for halves in _halves(taken))
            yield from filter(_is_possible, splits)


def _takes_a_pile(taken: tuple[Line, ...], piles: list[Line]) -> bool:
    """Whether a line taken has the label of a pile. A colon or a number on the ninth is none."""
    others = {line.kind_of_label for line in piles if line not in taken}
    of_piles = {"row", "column", *others} - {None, ""}
    return any(x.kind_of_label in of_piles or (x.label == "" and x in piles[:WIDTH]) for x in taken)


def _is_possible(split: Split) -> bool:
    cells, homes = split.cells, split.homes
    if len(cells) > _MOST_CELLS or not are_homes(homes):
        return False
    given = _given(split.board)
    is_twice = (cells and Role.CELLS in given) or (homes and Role.FOUNDATIONS in given)
    # Beside the cells, a foundation has room for its top card alone.
    is_crowded = cells and len(split.taken) == 1 and len({c.suit for c in homes}) < len(homes)
    return not (is_twice or is_crowded)


def _given(board: list[Line]) -> set[Role]:
    """What has a line of its own already. A heading right over a line that is taken is not one."""
    shown = [line for line in board if line.role not in (Role.BLANK, Role.PROSE)]
    under = [*(line.role for line in shown[1:]), None]
    pairs = zip(shown, under, strict=True)
    return {line.role for line, below in pairs if line.words or below is not Role.TAKEN}


def _halves(taken: tuple[Line, ...]) -> Iterator[tuple[tuple[Card, ...], tuple[Card, ...]]]:
    """The cells and the foundations, either way round: a line each, or one line cut in two."""
    cards, first = tuple(card for line in taken for card in line.cards), taken[0]
    if len(taken) == 2:
        cuts = [len(first.cards)]
    elif (bar := first.bar) is not None:
        cuts = [sum(word.start < bar for word in first.card_words)]
    else:
        cuts = list(range(len(cards) + 1))
    pairs = ((cards[:cut], cards[cut:]) for cut in cuts)
    yield from dict.fromkeys(each for pair in pairs for each in (pair, pair[::-1]))


def _read(split: Split, lines: Lines | None) -> Iterator[Reading]:
    homes = [*split.homes, *(card for line in split.board for card in line.homes)]
    foundations = tuple(
        max((card.rank for card in homes if card.suit == suit), default=0)
        for suit in range(len(SUITS))
    )
    _check_labels(piles_of(split.board))
    _check_deck(split, foundations)
    found = tables(split.board, lines)
    if len(split.cells) > MAX_CELLS:
        raise TooFewCells(len(split.cells), MAX_CELLS)
    for table in found:
        places = {card: at for line in split.taken for card, at in _placed(line, table, split)}
        cells = _labelled_cells(split.board) + _in_their_places(split.cells, places)
        yield Reading(Position(table.columns, cells, foundations), split, table, places)


def _check_labels(piles: list[Line]) -> None:
    """A label that we don't know might mean the cells, unless every labelled line has it."""
    unknown = [line for line in piles if line.label not in (None, "", "row", "column")]
    kinds = [line.kind_of_label for line in piles if line.label is not None]
    if len(kinds) < len(piles) - 2 or len(unknown) == 1 < len(piles):
        kinds.append("")
    if unknown and len(set(kinds)) > 1:
        odd = min(unknown, key=lambda line: kinds.count(line.kind_of_label))
        raise NotACard(odd.number, odd.label or "")


def _check_deck(split: Split, foundations: tuple[int, ...]) -> None:
    found = Counter(split.cells)
    found.update(card_of(n + 1, suit) for suit, top in enumerate(foundations) for n in range(top))
    found.update(c for x in split.board if x.role in (Role.CARDS, Role.CELLS) for c in x.cards)
    if not found:
        raise NoCards
    missing = tuple(card for card in DECK if not found[card])
    repeated = {card: found[card] for card in DECK if found[card] > 1}
    if missing or repeated:
        shows_home = any(foundations) or any(x.role is Role.FOUNDATIONS for x in split.board)
        raise WrongCards(missing, repeated, shows_home=shows_home)


def _placed(line: Line, table: Table, split: Split) -> Iterator[tuple[Card, int]]:
    """The cards of a line that was taken, with their places. After a bar comes the right half."""
    if not line.cards:
        return
    margin = min((x.words[0].start for x in piles_of(split.board) if x.cards), default=0)
    grid, bar = table.grid or Grid(margin, pitch_of([line.words])), line.bar
    # The first line of a text often loses its indent.
    grid = grid._replace(left=min(grid.left, line.words[0].start))
    halves = [(line.words, 0, grid)]
    if bar is not None:
        words = [word for word in line.words if word.text or line.text[word.start] != "|"]
        left = [word for word in words if word.start < bar]
        halves = [(left, 0, grid), (words[len(left) :], HALF, Grid(bar + 2, grid.pitch))]
    for words, first, own in halves:
        is_counted = (line.delimited and bar is None) or not all(word.card for word in words)
        places = list(range(len(words))) if is_counted else own.places(words)
        for word, at in zip(words, places, strict=True):
            if word.card:
                yield word.card, at if bar is None else first + min(at, HALF - 1)


def _labelled_cells(board: list[Line]) -> tuple[Card | None, ...]:
    lines = [line for line in board if line.role is Role.CELLS]
    if len(lines) > 1 and all(len(line.words) <= 1 for line in lines):  # a cell to a line
        return tuple(line.words[0].card if line.words else None for line in lines)
    return tuple(word.card for line in lines for word in line.words)


def _in_their_places(cells: tuple[Card, ...], places: dict[Card, int]) -> tuple[Card | None, ...]:
    """From the left, unless the spacing puts them all in one half."""
    at = {places[card]: card for card in cells}
    for half in (range(HALF), range(HALF, 2 * HALF)):
        if cells and len(at) == len(cells) and set(at) <= set(half):
            return tuple(map(at.get, half))
    return cells


def is_apart(split: Split) -> bool:
    """Whether more lies between the lines taken and the rest than between lines of cards."""
    lines = [line for line in split.board if line.role in (Role.CARDS, Role.TAKEN)]
    steps = [(b.number - a.number, a.role is not b.role) for a, b in pairwise(lines)]
    return all(step > min(steps)[0] for step, is_edge in steps if is_edge)
