"""Boards as people and programs write them.

Every reading of the text that gives one whole deck is worked out. If the text and the rules of the
game leave more than one, the writer is asked.
"""

from typing import IO

from freecell.engine.cards import DECK
from freecell.engine.errors import Unreadable
from freecell.engine.position import MAX_CELLS, Position

from .board_choice import choose
from .board_doubts import FAR_FETCHED, doubt, is_reachable
from .board_errors import (
    BrokenJSON,
    LooseCard,
    NoCards,
    NotACard,
    TooFewCells,
    WrongCards,
    WrongColumns,
)
from .board_games import check_cells, check_game
from .board_json import json_lines, syntax_error_line
from .board_layout import Lines
from .board_lines import classify
from .board_ranks import spellings
from .board_readings import Reading, readings
from .board_rewrites import tidied, unfolded
from .board_sections import join_sections
from .kpatience import MAX_SAVE_CHARS, is_saved_game, saved_board
from .markup import unwrap
from .text import TooLong, read

MAX_BOARD_CHARS = 10_000


def read_board_file(file: IO[bytes]) -> str:
    """The text of a file for `read_board`. Only a saved game may be longer than a board."""
    try:
        return read(file, MAX_SAVE_CHARS)
    except TooLong:
        raise TooLong(MAX_BOARD_CHARS) from None


def read_board(text: str, cells: int = MAX_CELLS, lines: Lines | None = None) -> Position:
    """Read a board, or raise an `Unreadable`. `lines` answers an `AmbiguousBoard`."""
    if not 0 <= cells <= MAX_CELLS:
        raise ValueError(f"a game has 0 to {MAX_CELLS} cells, not {cells}")
    if is_saved_game(text) and len(text) <= MAX_SAVE_CHARS:
        text = saved_board(text)
    text = unwrap(text, MAX_BOARD_CHARS)
    check_game(text)
    from_json = json_lines(text)
    # The last line end closes a line: it does not open a blank one.
    written = tidied(from_json or text.removesuffix("\n").split("\n"))
    results: list[Reading | Unreadable] = []
    for equally_likely in spellings("\n".join(written)):
        for spelling in equally_likely:
            board = join_sections(list(classify(unfolded(written, spelling), spelling)), spelling)
            check_cells(board)
            results += readings(board, lines)
        found = [each for each in results if isinstance(each, Reading)]
        if sound := list(filter(_is_sound, found)):
            return choose(
                sound, [each for each in found if not _is_sound(each)], text, cells, lines
            )
    if not from_json and (line := syntax_error_line(text)):
        raise BrokenJSON(line)
    error = _likeliest_fault([result for result in results if isinstance(result, Unreadable)])
    if from_json and isinstance(error, NotACard):
        raise NotACard(text[: max(text.find(error.word), 0)].count("\n") + 1, error.word)
    raise error


def _is_sound(reading: Reading) -> bool:
    """A far-fetched guess at the cells and foundations must at least be a real game."""
    return not reading.inferred or is_reachable(reading) or doubt(reading) < FAR_FETCHED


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
    nearest = min(errors, key=distance)
    # With half the deck wrong, no guess at which cards are home is worth anything.
    is_far = isinstance(nearest, WrongCards) and distance(nearest)[0] > len(DECK) / 2
    return errors[0] if is_far else nearest
