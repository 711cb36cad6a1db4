"""Signs that a board is of a game with fewer cells, or of one of FreeCell's relatives."""

import re
from itertools import pairwise

from freecell.engine.position import MAX_CELLS

from .errors import OtherGame, WrongColumns
from .lines import Role
from .lost_spaces import closed, placings
from .readings import Reading
from .rows import WIDTH
from .table import by_labels, impossible_columns, in_runs, is_fresh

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


def check_name(text: str) -> None:
    if name := _RELATIVE.search(text):
        raise OtherGame(name[0])


def check_columns(reading: Reading) -> None:
    """Ten short columns, as in Seahaven Towers, can pass for rows, or for eight and two blanks."""
    piles, table, position = reading.piles, reading.table, reading.position
    if reading.in_rows:
        shows_rows = not table.is_narrow or by_labels(piles)
        is_suspect = len(piles) > WIDTH and not shows_rows and impossible_columns(position)
        if is_suspect and not placings(position, closed):
            raise WrongColumns(len(piles))
    elif piles and _is_from_pysol(reading):
        board = reading.split.board
        between = board[board.index(piles[0]) : board.index(piles[-1]) + 1]
        count = sum(line.role in (Role.CARDS, Role.BLANK) for line in between)
        if count > WIDTH + 1:  # one blank line may only set the table's halves apart
            raise WrongColumns(count)


def cells_shown(reading: Reading, text: str) -> int:
    """How many cells the text seems to give the game: all four, unless it shows fewer."""
    if said := _COUNT_OF_CELLS.search(text):
        count = said[said.lastindex or 0].lower()
        return _NUMBERS[count] if count in _NUMBERS else int(count)
    lines = [line for line in reading.split.board if line.role is Role.CELLS and line.words]
    if _is_from_pysol(reading) or any(line.has_marks for line in lines):
        return sum(len(line.words) for line in lines) or MAX_CELLS
    for line in reading.split.board:
        if padded := _FC_SOLVE_CELLS.fullmatch(line.text):
            return len(padded[1]) // 4
    taken, homes = reading.split.taken, set(reading.split.homes)
    for line in (line for line in taken if line.has_marks and len(line.words) > 1):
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
    return is_built_in_suit or not reading.table.is_whole or impossible_columns(position) > 0


def _is_from_pysol(reading: Reading) -> bool:
    """It writes each cell after "FC:", full or not, and gives the columns no label."""
    labels = [line.label for line in reading.split.board if line.role is Role.CELLS]
    return [str(label).upper() for label in labels] == ["FC"] and not any(
        line.label for line in reading.piles
    )
