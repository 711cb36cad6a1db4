"""Boards as people and programs write them.

Every reading of the text that gives one whole deck is worked out. If the text and the rules of the
game leave more than one, the writer is asked.
"""

import re
from itertools import pairwise

from freecell.engine.cards import DECK
from freecell.engine.errors import Unreadable
from freecell.engine.position import MAX_CELLS, Position

from .board_errors import (
    AmbiguousBoard,
    BrokenJSON,
    LooseCard,
    LostSpaces,
    NoCards,
    NotACard,
    TooFewCells,
    UncertainBoard,
    WrongCards,
    WrongColumns,
)
from .board_json import json_lines, syntax_error_line
from .board_layout import Lines
from .board_lines import classify
from .board_ranks import spellings
from .board_readings import Reading, impossible_columns, is_reachable, readings
from .board_rewrites import tidied, unfolded
from .board_sections import join_sections
from .markup import unwrap
from .text import TooLong

__all__ = [
    "MAX_BOARD_CHARS",
    "AmbiguousBoard",
    "BrokenJSON",
    "Lines",
    "LooseCard",
    "LostSpaces",
    "NoCards",
    "NotACard",
    "TooFewCells",
    "TooLong",
    "UncertainBoard",
    "WrongCards",
    "WrongColumns",
    "read_board",
]

MAX_BOARD_CHARS = 10_000
# A column's "top" is its free card to some people, and its most covered one to others.
_NAMES_AN_ORDER = re.compile(r"\b(?:top|free|exposed)(?:most)?(?: cards?)? first\b", re.IGNORECASE)


def read_board(text: str, cells: int = MAX_CELLS, lines: Lines | None = None) -> Position:
    """Read a board, or raise an `Unreadable`. `lines` answers an `AmbiguousBoard`."""
    if not 0 <= cells <= MAX_CELLS:
        raise ValueError(f"a game has 0 to {MAX_CELLS} cells, not {cells}")
    text = unwrap(text, MAX_BOARD_CHARS)
    from_json = json_lines(text)
    # The last line end closes a line: it does not open a blank one.
    written = tidied(from_json or text.removesuffix("\n").split("\n"))
    results: list[Reading | Unreadable] = []
    for equally_likely in spellings("\n".join(written)):
        for spelling in equally_likely:
            board = list(classify(unfolded(written, spelling), spelling))
            results += readings(join_sections(board, spelling), lines)
        if sound := [result for result in results if isinstance(result, Reading)]:
            position = _choose(sound, cells)
            if _NAMES_AN_ORDER.search(text):
                upturned = tuple(column[::-1] for column in position.columns)
                raise UncertainBoard([position, position._replace(columns=upturned)])
            return position
    if not from_json and (line := syntax_error_line(text)):
        raise BrokenJSON(line)
    error = _likeliest_fault([result for result in results if isinstance(result, Unreadable)])
    if from_json and isinstance(error, NotACard):
        raise NotACard(text[: max(text.find(error.word), 0)].count("\n") + 1, error.word)
    raise error


def _choose(sound: list[Reading], cells: int) -> Position:
    offered = _shortlist(sound)
    fitting = [each for each in offered if each.position.used_cells <= cells]
    if not fitting:  # in a game with fewer cells, the foundations start further left
        alike = (each for each in sound if each.position.columns == offered[0].position.columns)
        fitting = [each for each in alike if each.position.used_cells <= cells] or offered
    chosen = {_with_cells(each.position, cells): each for each in fitting}
    (position, reading), *others = chosen.items()
    if not others and not reading.suspect:
        return position
    if not others and reading.lines == "rows" and not reading.doubt:
        raise LostSpaces([position])
    by_lines = {each.lines: position for position, each in chosen.items() if not each.inferred}
    if len(by_lines) == len(chosen) == 2:
        raise AmbiguousBoard(by_lines["rows"], by_lines["columns"])
    raise UncertainBoard(list(chosen))


def _shortlist(sound: list[Reading]) -> list[Reading]:
    """The readings that the text favours, and any other that looks more like a real game."""
    least = min(each.doubt for each in sound)
    best = [each for each in sound if each.doubt == least]
    real = [each for each in best if is_reachable(each.position)]
    if real and any(each.inferred for each in best):
        best = real
    elif real:  # someone who sets out a puzzle may well make one column too long
        best = [each for each in best if impossible_columns(each.position) <= 1]
    most_built = max((_built(each.position) for each in real), default=-1)
    rivals = [each for each in sound if each.doubt == least + 1 and is_reachable(each.position)]
    # The last of eight lines may be the cells, if an empty column has left no trace.
    may_be_cells = all(
        each.inferred and not (each.marked or each.position.used_cells) for each in best
    )
    return best + [
        each
        for each in rivals
        if _built(each.position) > most_built
        or (may_be_cells and each.lines == best[0].lines == "columns" and each.position.used_cells)
    ]


def _built(position: Position) -> int:
    """How many cards lie on a card that they fit, as play leaves them."""
    pairs = (pair for column in position.columns for pair in pairwise(column))
    return sum(card.fits_on(beneath) for beneath, card in pairs)


def _with_cells(position: Position, cells: int) -> Position:
    places = position.cells
    if any(places[cells:]):
        places = tuple(filter(None, places))
        if len(places) > cells:
            raise TooFewCells(len(places), cells)
    return position._replace(cells=(*places, *[None] * cells)[:cells])


def _likeliest_fault(errors: list[Unreadable]) -> Unreadable:
    """The error of the reading that came nearest to a board."""

    def distance(error: Unreadable) -> tuple[float, int]:
        match error:
            case WrongCards():
                return 0.75 if error.remedy else len(error.missing) + len(error.repeated), 0
            case TooFewCells():
                return error.count - error.cells - 0.5, 0
            case LooseCard():
                return 0, -error.line
            case WrongColumns():
                return 0, 0
        return len(DECK), 0

    if isinstance(errors[0], NotACard | NoCards):
        return errors[0]
    return min(errors, key=distance)
