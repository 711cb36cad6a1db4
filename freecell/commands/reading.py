"""The files and deal numbers that commands are given."""

import sys
from pathlib import Path

from freecell.engine.deals import LAST_PRO_DEAL
from freecell.engine.errors import Unreadable, excerpt
from freecell.formats.numbers import read_deal_number
from freecell.formats.text import decode

from .base import BadInput

_WIDEST = 4  # bytes to a character, in any encoding that we read


def read_deal(text: str) -> int:
    try:
        return read_deal_number(text, LAST_PRO_DEAL)
    except Unreadable as error:
        raise BadInput(error) from error


def read_text(name: str, limit: int) -> str:
    """The text of a file, or of standard input for `-`, if it has at most `limit` characters."""
    most = _WIDEST * (limit + 1)  # with room for a byte order mark
    try:
        data = _read_bytes(name, most + 1)
        if len(data) <= most and len(text := decode(data)) <= limit:
            return text
        cause = f"it is longer than the limit of {limit:,} characters"
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
    except Unreadable as error:
        cause = str(error)
    source = "standard input" if name == "-" else f"'{excerpt(name, 200)}'"
    raise BadInput(f"cannot read {source}: {cause}")


def _read_bytes(name: str, size: int) -> bytes:
    if name != "-":
        with Path(name).open("rb") as file:
            return file.read(size)
    if sys.stdin is None:
        raise OSError("it is closed")
    return sys.stdin.buffer.read(size)
