"""A game's log as export files and browsers hold it: a line of text for each event.

A line is `ID ACTION WAIT CLOCK`, then `hand` if auto-play was off; see docs/export-format.md.
As text, an event takes a third of the room of a JSON object, and indenting it adds little.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from freecell.engine.errors import Unreadable
from freecell.engine.log import Event, Kind
from freecell.engine.moves import Move

from . import events

_LINE = re.compile(
    r"\s*([\w-]{1,32})\s+([\w-]{1,32})(?::(\w{1,10}))?\s+(\d{1,15})\s+(?:(\d{1,10})|-)(\s+hand)?\s*",
    re.ASCII,
)
_NAMED_KINDS = {kind.value for kind in Kind} - {Kind.MOVE.value}


class Row(NamedTuple):
    """An event as the database holds it."""

    uid: str
    kind: str
    move: str
    steps: int
    at: int
    clock: int | None
    auto: bool


def write_all(rows: Iterable[Row]) -> Iterator[str]:
    before = 0
    for uid, kind, move, steps, at, clock, auto in rows:
        detail = steps if kind == Kind.GO_BACK else move
        action = move if kind == Kind.MOVE else f"{kind}:{detail}" if detail else kind
        line = f"{uid} {action} {at - before} {'-' if clock is None else clock}"
        yield line if auto else f"{line} hand"
        before = at


def read_all(lines: Iterable[str]) -> Iterator[Event]:
    at = 0
    for line in lines:
        event = read(line, after=at)
        at = event.at
        yield event


def read(line: object, *, after: int) -> Event:
    """The event of a line, given the time of the one before. Raises `Unreadable`."""
    match = _LINE.fullmatch(line) if isinstance(line, str) else None
    if not match:
        raise Unreadable("this is not a line of a log")
    uid, word, detail, wait, clock, manual = match.groups()
    kind, move, steps = _action(word, detail)
    at, played = after + int(wait), int(clock) if clock else None
    if at > events.MAX_TIME or (played or 0) > events.MAX_CLOCK:
        raise Unreadable("this line's times are out of range")
    return Event(uid, kind, at, played, not manual, move, steps)


@lru_cache(maxsize=4_096)  # a file has millions of lines, and only some hundreds of actions
def _action(word: str, detail: str | None) -> tuple[Kind, Move | None, int]:
    kind, detail = (word, detail) if detail or word in _NAMED_KINDS else (Kind.MOVE.value, word)
    steps = int(detail) if detail and detail.isdecimal() else None
    event = events.from_json(
        {"id": "-", "kind": kind, "move": detail, "steps": steps, "at": 0, "auto": True}
    )
    return event.kind, event.move, event.steps
