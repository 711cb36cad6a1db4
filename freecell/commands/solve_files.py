"""The files that `freecell solve` is asked to solve: a board, and games in progress."""

import re
from collections.abc import Iterator
from contextlib import suppress

from freecell.engine.deals import LAST_PRO_DEAL, deal
from freecell.engine.errors import Unreadable, excerpt
from freecell.engine.history import History
from freecell.engine.notation import read_moves, write_board
from freecell.engine.packing import read_packed
from freecell.engine.position import Position
from freecell.formats.boards import read_board
from freecell.formats.boards.errors import AmbiguousBoard, UncertainBoard
from freecell.formats.boards.table import Lines
from freecell.formats.numbers import read_deal_number
from freecell.formats.own_output import is_summary, read_answer, read_link
from freecell.formats.solutions import follow
from freecell.formats.solutions.script import MAX_MOVES
from freecell.formats.text import plain_lines

MAX_GAMES_CHARS = 50_000_000

# No move has three digits, so a group of three belongs to the number.
_GAME = re.compile(
    r"(#? ?(?i:ms ?[-:#]? ?)?(?:\d{1,3}(?:[ ,.'_]\d{3})+\b|[^\s,;:|]+))[\s,;:|]*(.*)"
)
_COMMENT = re.compile(r"#(?! ?(?:ms)?\d)", re.IGNORECASE)
_NONE_OF_THESE = """\
If it is none of these, set the cards out as above: a line for the foundations, one for the
free cells with - for each empty one, and for each column ':' and its cards, the most covered
first. Give the number of cells with --cells."""


def read_position(text: str, cells: int, lines: Lines | None) -> Position:
    """A board, or the position that a link asks about. A link has its own number of cells."""
    if not (link := read_link(text)):
        return read_board(text, cells, lines)
    if "position" in link:
        start = read_packed(link["position"])
    else:
        count = link.get("cells", "4")
        if count not in tuple("01234"):
            raise Unreadable(f"a game has 0 to 4 cells, not '{excerpt(count)}'")
        start = deal(read_deal_number(link["deal"], LAST_PRO_DEAL), int(count))
    return follow(start, link.get("moves", "")).position


def game_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that should each hold a game, with their numbers."""
    for number, line in enumerate(plain_lines(text, MAX_GAMES_CHARS), 1):
        if not line[:1].isdecimal() and (answer := read_answer(line)) and answer.deal:
            line = f"{answer.deal} {answer.moves}".replace("\n", " ")
        # A spreadsheet quotes its fields, and pads short rows with separators.
        line = line.replace('"', " ").strip(" \t,;:|")
        if line.strip() and not _COMMENT.match(line) and not is_summary(line):
            yield number, line.strip()


def read_game(line: str, cells: int) -> tuple[int, History]:
    """Read a deal's number and the moves so far. Raises `Unreadable` or `IllegalMove`."""
    match = _GAME.fullmatch(line)
    name, text = match.groups() if match else (line, "")
    number = read_deal_number(name, LAST_PRO_DEAL)
    start = deal(number, cells)
    with suppress(Unreadable):
        moves = read_moves(text)
        if len(moves) <= MAX_MOVES and (history := History(start).play_all(moves)):
            return number, history
    # Not our own notation. The slower reader knows other people's, and says what is wrong.
    history = History(start).play_all(follow(start, text).moves)
    assert history, "a reading holds only legal moves"
    return number, history


def asking(question: UncertainBoard) -> str:
    """The question, and each reading under the option that chooses it."""
    options = [f"--reading {number}" for number, _ in enumerate(question.readings, 1)]
    cause = str(question)
    if isinstance(question, AmbiguousBoard):
        options, cause = ["--lines rows", "--lines columns"], question.ambiguity
    boards = zip(options, map(write_board, question.readings), strict=True)
    drawn = "".join(f"\nWith {option}:\n{board}" for option, board in boards)
    return f"{cause}; add {' or '.join(options)}\n{drawn}\n{_NONE_OF_THESE}"
