"""Signs that a board is of a game with fewer cells, or of one of FreeCell's relatives."""

import re
from itertools import pairwise

from freecell.engine.position import MAX_CELLS

from .board_doubts import in_runs, is_fresh, is_reachable
from .board_errors import OtherGame, TooManyCells, WrongColumns
from .board_gaps import closed, placings
from .board_layout import by_labels
from .board_lines import Line, Role
from .board_readings import Reading
from .board_rows import WIDTH

_RELATIVE = re.compile(
    r"\b(?:sea ?haven(?: towers)?|eight[ _-]?off|baker['’]?s[ _](?:game|dozen)|fore ?cell"
    r"|super challenge|relaxed freecell|penguin|stalactites)\b",
    re.IGNORECASE,
)
_NUMBERS = {"zero": 0, "one": 1, "two": 2, "three": 3}
_COUNT_OF_CELLS = re.compile(
    rf"""(?<![\w#:=/-])([0-3]|{"|".join(_NUMBERS)})[ -]
        (?:(?:free[ -])?cells?|freecells)\b(?![ ]?[:=(]|[ ]\w\w?[CDHS♠-♧])  # a two-cell game
    |cells?[ ]?\(\d[ ]?(?:/|of)[ ]?([0-3])\)  # Cells (1/2)
    |(?:num(?:ber)?[ _]?(?:of)?[ _]?(?:free[ _]?)?cells|cells?[ _-]?(?:count|num))
        \W{{1,3}}([0-3])\b  # "numCells": 2""",
    re.IGNORECASE | re.VERBOSE,
)
_FC_SOLVE_CELLS = re.compile(r"Freecells:((?: {4}|  \w\w| 10\w){0,2} {4})")
_DEALT_WITH_CELLS = [6] * WIDTH  # when four cards are dealt to the cells
_MANY_IN_SUIT = 3  # a shuffle seldom leaves so many


def check_game(text: str) -> None:
    if name := _RELATIVE.search(text):
        raise OtherGame(name[0])


def check_cells(board: list[Line]) -> None:
    places = sum(len(line.words) for line in board if line.role is Role.CELLS and _has_marks(line))
    if places > MAX_CELLS:
        raise TooManyCells(places)


def check_columns(reading: Reading) -> None:
    """Ten short columns, as in Seahaven Towers, can pass for rows, or for eight and two blanks."""
    piles, layout = reading.piles, reading.layout
    if reading.in_rows:
        shows_rows = layout.whole or layout.spaced or by_labels(piles) or is_reachable(reading)
        if len(piles) > WIDTH and not shows_rows and not placings(reading.position, closed):
            raise WrongColumns(len(piles))
    elif piles and _is_from_pysol(reading):
        board = reading.parting.board
        between = board[board.index(piles[0]) : board.index(piles[-1]) + 1]
        count = sum(line.role in (Role.CARDS, Role.BLANK) for line in between)
        if count > WIDTH + 1:  # one blank line may only set the table's halves apart
            raise WrongColumns(count)


def cells_shown(reading: Reading, text: str) -> int:
    """How many cells the text seems to give the game: all four, unless it shows fewer."""
    if said := _COUNT_OF_CELLS.search(text):
        count = said[said.lastindex or 0].lower()
        return _NUMBERS[count] if count in _NUMBERS else int(count)
    lines = [line for line in reading.parting.board if line.role is Role.CELLS and line.words]
    if _is_from_pysol(reading) or any(map(_has_marks, lines)):
        return sum(len(line.words) for line in lines) or MAX_CELLS
    for line in reading.parting.board:
        if padded := _FC_SOLVE_CELLS.fullmatch(line.text):
            return len(padded[1]) // 4
    taken, homes = reading.parting.taken, set(reading.parting.halves.homes)
    for line in filter(_has_marks, taken):
        if len(taken) == 1 and len(line.words) > MAX_CELLS:  # it has the four foundations too
            return len(line.words) - MAX_CELLS
        if homes.isdisjoint(line.cards) and (line.cards or not reading.position.used_cells):
            return len(line.words)
    return MAX_CELLS


def may_be_another_game(reading: Reading) -> bool:
    """Whether it is dealt as ForeCell is, or PySolFC can't have come to it by FreeCell's rules."""
    position = reading.position
    if position.used_cells == MAX_CELLS and list(map(len, position.columns)) == _DEALT_WITH_CELLS:
        return True
    if reading.in_rows or not _is_from_pysol(reading):
        return False
    pairs = (pair for column in position.columns for pair in pairwise(column))
    in_suit = sum(card.suit == under.suit and card.rank == under.rank - 1 for under, card in pairs)
    is_built_in_suit = not is_fresh(position) and in_suit >= in_runs(position) + _MANY_IN_SUIT
    return is_built_in_suit or not (reading.layout.whole and is_reachable(reading))


def _is_from_pysol(reading: Reading) -> bool:
    """It writes each cell after "FC:", full or not, and gives the columns no label."""
    labels = [line.label for line in reading.parting.board if line.role is Role.CELLS]
    return [str(label).upper() for label in labels] == ["FC"] and not any(
        line.label for line in reading.piles
    )


def _has_marks(line: Line) -> bool:
    """Whether it has a mark for each empty place. "None" is said of all the cells at once."""
    marks = [word.text for word in line.words if word.is_gap and word.text]
    if len(line.words) == 1 and marks:  # with no label, it only stands for a blank half
        return bool(line.label) and not marks[0].isalnum()
    return bool(marks)
