"""The files that commands are given."""

import sys
from contextlib import nullcontext
from pathlib import Path

from freecell.engine.errors import Unreadable, excerpt
from freecell.formats import text

from .base import BadInput


def read_text(name: str, limit: int) -> str:
    """The text of a file, or of standard input for `-`, if it has at most `limit` characters."""
    try:
        if name == "-" and sys.stdin is None:
            raise OSError("it is closed")
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            return text.read(file, limit)
    except text.TooLong:
        cause = f"it is longer than the limit of {limit:,} characters"
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
    except Unreadable as error:
        cause = str(error)
    source = "standard input" if name == "-" else f"'{excerpt(name, 200)}'"
    raise BadInput(f"cannot read {source}: {cause}")
