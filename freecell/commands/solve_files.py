"""The files that `freecell solve` is asked to solve: a board, and games in progress."""

import re
from collections.abc import Iterable, Iterator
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
from freecell.formats.solutions.script import MAX_MOVES, MAX_SOLUTION_CHARS
from freecell.formats.text import plain

MAX_GAMES_CHARS = 50_000_000

# No move has three digits, so a group of three belongs to the number.
_GAME = re.compile(
    r"(#? ?(?i:ms ?[-:#]? ?)?(?:\d{1,3}(?:[ ,.'_]\d{3})+\b|[^\s,;:|]+))[\s,;:|]*(.*)"
)
_COMMENT = re.compile(r"#(?! ?(?:ms)?\d)", re.IGNORECASE)
# Most blank lines and comments are passed over without a step in Python for each.
_WORTH_READING = re.compile(
    rf'^(?![ \t,;:|"]*+(?:$|{_COMMENT.pattern}(?!.?"))).+', re.IGNORECASE | re.MULTILINE
)
_LONGEST_LINE = MAX_SOLUTION_CHARS + 1_000  # with its deal's number
_BETWEEN_MOVES = re.compile(r"[\s,;]+")
_PADDING = re.compile(r"[\s,;]{8,}")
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


def game_lines(parts: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The lines that should each hold a game, with their numbers. There may be millions."""
    number = 1
    for text in map(plain, _whole_lines(parts)):
        counted_to = 0
        for match in _WORTH_READING.finditer(text):
            number += text.count("\n", counted_to, match.start())
            counted_to = match.start()
            if line := _game_in(match[0]):
                yield number, line
        number += text.count("\n", counted_to)


def read_game(line: str, cells: int) -> tuple[int, History]:
    """Read a deal's number and the moves so far. Raises `Unreadable` or `IllegalMove`."""
    match = _GAME.fullmatch(line)
    name, text = match.groups() if match else (line, "")
    number = read_deal_number(name, LAST_PRO_DEAL)
    start = deal(number, cells)
    with suppress(Unreadable):
        is_short = len(_BETWEEN_MOVES.split(text, MAX_MOVES)) <= MAX_MOVES
        if is_short and (history := History(start).play_all(read_moves(text))):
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


def _whole_lines(parts: Iterable[str]) -> Iterator[str]:
    """The text, cut at line ends only. Of a line too long to be read, enough is kept to say so."""
    begun, is_cut = "", False
    for part in parts:
        rest, line_end, more = part.partition("\n")
        begun += "" if is_cut else rest
        if not is_cut and len(begun) > 2 * _LONGEST_LINE:
            begun = _PADDING.sub(" ", begun)
            is_cut = len(begun) > _LONGEST_LINE
            begun += "…" * is_cut  # so that what is kept can't pass for a whole game
        if line_end:
            lines, line_end, last = f"{begun}\n{more}".rpartition("\n")
            yield lines + line_end
            begun, is_cut = last, False
    yield begun


def _game_in(line: str) -> str:
    if not line[:1].isdecimal() and (answer := read_answer(line)) and answer.deal:
        line = f"{answer.deal} {answer.moves}".replace("\n", " ")
    # A spreadsheet quotes its fields, and pads short rows with separators.
    line = line.replace('"', " ").strip(" \t,;:|")
    return "" if _COMMENT.match(line) or is_summary(line) else line.strip()
