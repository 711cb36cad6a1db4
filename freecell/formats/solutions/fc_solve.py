"""The solutions that fc-solve prints, turned into the usual notation."""

import re
from collections.abc import Iterator
from itertools import pairwise

from freecell.engine.moves import Move, carry, legal_moves
from freecell.engine.notation import NotAMove, spell
from freecell.engine.position import CELLS, COLUMNS, HOME, Position
from freecell.formats.boards import read_board
from freecell.formats.boards.errors import FewerCells, MaybeOtherGame

_BANNER = re.compile(
    r"(?:-=)+-$|This game is solveable|Total number of states checked|This scan generated"
)
_RULE = re.compile(r"={5,}")
_BOARD = re.compile(r"H-\w\w? +C-\w\w? +D-\w\w? +S-\w")
_MOVE = re.compile(
    r"Move (?:a|(\d\d?)) cards? from (stack [0-7]|freecell [0-3]) "
    r"to (stack [0-7]|freecell [0-3]|the foundations)"
)
_PILES = (
    {f"stack {place}": name for place, name in enumerate(COLUMNS)}
    | {f"freecell {place}": name for place, name in enumerate(CELLS)}
    | {"the foundations": HOME}
)


def is_from_fc_solve(text: str) -> bool:
    return _has_boards(text) or any(_BANNER.match(line.strip()) for line in text.split("\n"))


def move_lines(text: str) -> Iterator[str]:
    """The text's lines, less what fc-solve prints around its moves. Other text is unchanged."""
    lines = [_in_notation(line) for line in text.split("\n") if not _BANNER.match(line.strip())]
    if not _has_boards(text):
        yield from lines
    elif named := [line for line in lines if line.lstrip().startswith("Move:")]:
        yield from named  # and not the boards, where a card such as 4C looks like a move
    else:
        yield from _between_boards(text)


def _has_boards(text: str) -> bool:
    return bool(_RULE.search(text)) and len(_BOARD.findall(text)) > 1


def _in_notation(line: str) -> str:
    if not (match := _MOVE.fullmatch(line.strip())):
        return line
    count, source, target = match.groups()
    return "Move: " + spell(Move(_PILES[source], _PILES[target], int(count or 1)))


def _between_boards(text: str) -> Iterator[str]:
    """Unless it is asked for the moves, fc-solve prints only the board after each."""
    drawn = (part for part in _RULE.split(text) if _BOARD.search(part))
    for number, (before, after) in enumerate(pairwise(map(_position, drawn)), 1):
        move = next((move for move in legal_moves(before) if carry(before, move) == after), None)
        if move is None:
            raise NotAMove(f"board {number} to {number + 1}", number)
        yield spell(move)


def _position(board: str) -> Position:
    """With four cells. Whatever the game was, its moves are checked when they are played."""
    try:
        return read_board(board)
    except (FewerCells, MaybeOtherGame) as question:
        return question.readings[-1]
