"""The moves in a published solution, picked out from whatever is printed around them."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from freecell.engine.errors import Unreadable
from freecell.engine.moves import Move, carry, legal_moves
from freecell.engine.notation import NotAMove, read_move, spell
from freecell.engine.position import CELLS, COLUMNS, HOME

from .boards import read_board
from .text import plain_lines

MAX_SOLUTION_CHARS = 1_000_000  # fc-solve prints a whole board after each move
MAX_MOVES = 5_000

_WORD = re.compile(r"""\d{1,4}[.):](?=\s|$)|[^\s,;.:|/>→"'`“”‘’()\[\]-]+""")
_MOVE = re.compile(r"[1-8a-dh]{2}(?:v[1-9a-d])?", re.IGNORECASE)
_DEAL = re.compile(r"\b(?:deal|game|freecell|no)\W{0,3}\d[\d,]*|\d+(?:[-/.:]\d+){2}", re.IGNORECASE)
_LABEL = re.compile(
    r"\s*+(?:#\d[\d,]*:?|(?:moves?|solution|(?:deal|game) #?\d+) ?:)", re.IGNORECASE
)
_COMMENT = re.compile(r"#|//")

_FC_SOLVE = re.compile(
    r"(?:-=)+-$|This game is solveable|Total number of states checked|This scan generated"
)
_RULE = re.compile(r"={5,}")
_FC_SOLVE_BOARD = re.compile(r"H-\w+ +C-\w+ +D-\w+ +S-\w")
_FC_SOLVE_MOVE = re.compile(
    r"Move (?:a|(\d\d?)) cards? from (stack [0-7]|freecell [0-3]) "
    r"to (stack [0-7]|freecell [0-3]|the foundations)"
)
_FC_SOLVE_PILES = (
    {f"stack {place}": name for place, name in enumerate(COLUMNS)}
    | {f"freecell {place}": name for place, name in enumerate(CELLS)}
    | {"the foundations": HOME}
)


class TooManyMoves(Unreadable):
    def __init__(self, limit: int) -> None:
        self.limit = limit
        super().__init__(f"there are more moves than the limit of {limit:,}")


class Script(NamedTuple):
    words: list[str]
    moves: list[Move]
    from_fc_solve: bool


def read_script(text: str) -> Script:
    lines = plain_lines(text, MAX_SOLUTION_CHARS)
    body = [_in_notation(line) for line in lines if line.strip() and not _is_heading(line)]
    has_boards = bool(_RULE.search(text)) and any(map(_FC_SOLVE_BOARD.search, body))
    from_fc_solve = has_boards or any(_FC_SOLVE.match(line.strip()) for line in lines)
    if not has_boards:
        found = _words(body)
    elif named := [line for line in body if line.lstrip().startswith("Move:")]:
        found = _words(named)  # and not the boards, where a card such as 4C looks like a move
    else:
        found = _between_boards("\n".join(lines))
    words = list(islice(found, MAX_MOVES + 1))
    moves = [read_move(word, number) for number, word in enumerate(words, 1)]
    if len(moves) > MAX_MOVES:
        raise TooManyMoves(MAX_MOVES)
    return Script(words, moves, from_fc_solve)


def _is_heading(line: str) -> bool:
    return bool(_FC_SOLVE.match(line.strip()) or _RULE.fullmatch(line.strip()))


def _in_notation(line: str) -> str:
    if not (match := _FC_SOLVE_MOVE.fullmatch(line.strip())):
        return line
    count, source, target = match.groups()
    return "Move: " + spell(Move(_FC_SOLVE_PILES[source], _FC_SOLVE_PILES[target], int(count or 1)))


def _words(lines: list[str]) -> Iterator[str]:
    """Every word that should be a move: not titles, comments, labels or numbering."""
    lines = [bare for line in lines if _WORD.search(bare := _bare(line))]
    start = next((at for at, line in enumerate(lines) if not _is_title(line)), 0)
    count = numbered = 0
    for line in lines[start:]:
        for match in _WORD.finditer(line):
            word = match[0].rstrip(".):")
            # "12." is a move and a full stop, unless the numbering has led up to it.
            expected = (numbered + 1, count + 1) if numbered else (1,)
            if word != match[0] and int(word) in expected:
                numbered = int(word)
            else:
                count += 1
                yield word


def _bare(line: str) -> str:
    if label := _LABEL.match(line):
        rest = line[label.end() :]
        if "#" not in label[0] or ((first := _WORD.search(rest)) and _MOVE.fullmatch(first[0])):
            line = rest
    return _COMMENT.split(line, maxsplit=1)[0]


def _is_title(line: str) -> bool:
    """Whether a line has real words and no move. The 12 of "Deal 12" is no move."""
    if not re.search(r"[^\W\d]{3}|[^\W\x00-\x7f]", line):
        return False
    return not any(_MOVE.fullmatch(word[0]) for word in _WORD.finditer(_DEAL.sub(" ", line)))


def _between_boards(text: str) -> Iterator[str]:
    """Unless it is asked for the moves, fc-solve prints only the board after each."""
    drawn = (part for part in _RULE.split(text) if _FC_SOLVE_BOARD.search(part))
    for number, (before, after) in enumerate(pairwise(map(read_board, drawn)), 1):
        move = next((move for move in legal_moves(before) if carry(before, move) == after), None)
        if move is None:
            raise NotAMove(f"board {number} to {number + 1}", number)
        yield spell(move)
