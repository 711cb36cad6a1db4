"""Boards as people and programs write them.

A text passes through these files in turn:

1. `kpatience`, `from_json` and `tidying` rewrite the rarer shapes as plain lines.
2. `words` finds the cards in a line. `labels` and `sections` say what each of the `lines` is.
3. `readings` finds every position that the lines can stand for, with `table` and `rows` to lay out
   the columns. If there is none, it raises the one of the `errors` that names the cause.
4. `questions` takes the one reading that is left, or asks. It also asks about what a text can hide:
   `lost_spaces` and `other_games`.
"""

from typing import IO

from freecell.engine.errors import Unreadable
from freecell.engine.position import MAX_CELLS, Position
from freecell.formats.markup import unwrap
from freecell.formats.text import TooLong, read

from .errors import BrokenJSON, NotACard
from .from_json import json_lines, syntax_error_line
from .kpatience import MAX_SAVE_CHARS, is_saved_game, saved_board
from .labels import classify
from .other_games import check_name
from .questions import choose
from .readings import Reading, readings
from .sections import join_sections
from .table import Lines
from .tidying import tidied, unfolded
from .words import spellings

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
    check_name(text)
    from_json = json_lines(text)
    try:
        # The last line end closes a line: it does not open a blank one.
        found = _in_any_spelling(tidied(from_json or text.removesuffix("\n").split("\n")), lines)
    except Unreadable as error:
        if not from_json and (line := syntax_error_line(text)):
            raise BrokenJSON(line) from None
        if from_json and isinstance(error, NotACard):  # its line is not one of the text's
            line = text[: max(text.find(error.word), 0)].count("\n") + 1
            raise NotACard(line, error.word) from None
        raise
    return choose(found, text, cells, lines)


def _in_any_spelling(written: list[str], lines: Lines | None) -> list[Reading]:
    """The readings in the likeliest spellings that give any. Else the error of the first."""
    found: list[Reading] = []
    errors = []
    for equally_likely in spellings("\n".join(written)):
        for spelling in equally_likely:
            try:
                board = list(classify(unfolded(written, spelling), spelling))
                found += readings(join_sections(board, spelling), lines)
            except Unreadable as error:
                errors.append(error)
        if found:
            return found
    raise errors[0]
