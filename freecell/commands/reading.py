"""The files that commands are given."""

import sys
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import IO, TypeVar

from freecell.engine.errors import Unreadable, excerpt
from freecell.formats import text

from .base import BadInput

Read = TypeVar("Read")


def read_text(name: str, limit: int) -> str:
    """The text of a file, or of standard input for `-`, if it has at most `limit` characters."""
    return read_file(name, partial(text.read, limit=limit))


def read_file(name: str, read: Callable[[IO[bytes]], Read]) -> Read:
    try:
        if name == "-" and sys.stdin is None:
            raise OSError("it is closed")
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            return read(file)
    except text.TooLong as error:
        cause = f"it is longer than the limit of {error.limit:,} characters"
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
    except Unreadable as error:
        cause = str(error)
    source = "standard input" if name == "-" else f"'{excerpt(name, 200)}'"
    raise BadInput(f"cannot read {source}: {cause}")
