"""Events as JSON, the form in which browsers queue them and export files hold them.

    {"id": "k3J9x0aQ", "kind": "move", "move": "3av1", "at": 1798200000000, "clock": 4210,
     "auto": true}

`move` goes with the kinds `move` and `show-me`, and `steps` with `go-back`. `clock` may be null.
"""

import re
import secrets
import time
from collections.abc import Iterable, Sequence

from freecell.engine.errors import Unreadable, excerpt
from freecell.engine.log import Event, Kind
from freecell.engine.notation import read_move, spell

ID = r"[A-Za-z0-9_-]{1,32}"  # of an event or a game
MAX_CLOCK = 2**31 - 1  # 24 days, and all that the column holds
MAX_TIME = 2**45  # the year 3084
_ID = re.compile(ID)
_WITH_MOVE = (Kind.MOVE, Kind.SHOW_ME)
_KINDS = {kind.value: kind for kind in Kind}

# An event without its times, which a server may have corrected.
Untimed = tuple[str, str, str, int, bool]


class NotAnEvent(Unreadable):
    def __init__(self, field: str, value: object) -> None:
        super().__init__(f"an event's {field} cannot be {excerpt(repr(value))}")


def new_id() -> str:
    return secrets.token_urlsafe(12)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def now() -> int:
    return time.time_ns() // 1_000_000


def split(
    log: Sequence[Event], version: int, *, hints_too: bool = True
) -> tuple[Sequence[Event], Sequence[Event]]:
    """The events that lead to a version, with or without the hints asked there, and the rest."""
    ends = [place + 1 for place, event in enumerate(log) if event.kind is not Kind.HINT]
    ends = [0, *ends, len(log) + 1]
    if version >= len(ends) - 1:
        return log, []
    place = ends[version + 1] - 1 if hints_too else ends[version]
    return log[:place], log[place:]


def moves_of(events: Iterable[Event]) -> list[Event]:
    """The events that a version counts: all but hints."""
    return [event for event in events if event.kind is not Kind.HINT]


def once(events: Iterable[Event]) -> list[Event]:
    """Without those whose ids have come before."""
    unique = dict[str, Event]()
    for event in events:
        unique.setdefault(event.id, event)
    return list(unique.values())


def steps_of(events: Iterable[Event]) -> list[Untimed]:
    return [(e.id, e.kind.value, spell(e.move) if e.move else "", e.steps, e.auto) for e in events]


def from_json(data: object) -> Event:
    if not isinstance(data, dict):
        raise NotAnEvent("form", data)
    uid, name, move, auto = data.get("id"), data.get("kind"), data.get("move"), data.get("auto")
    if not (isinstance(uid, str) and is_id(uid)):
        raise NotAnEvent("id", uid)
    if not (isinstance(name, str) and (kind := _KINDS.get(name))):
        raise NotAnEvent("kind", name)
    if kind in _WITH_MOVE and not isinstance(move, str):
        raise NotAnEvent("move", move)
    if not isinstance(auto, bool):
        raise NotAnEvent("auto", auto)
    return Event(
        id=uid,
        kind=kind,
        at=_whole(data, "at", MAX_TIME),
        clock=None if data.get("clock") is None else _whole(data, "clock", MAX_CLOCK),
        auto=auto,
        move=read_move(str(move)) if kind in _WITH_MOVE else None,
        steps=_whole(data, "steps", MAX_CLOCK) if kind is Kind.GO_BACK else 1,
    )


def _whole(data: dict[str, object], field: str, most: int) -> int:
    value = data.get(field)
    if type(value) is not int or not 0 <= value <= most:
        raise NotAnEvent(field, value)
    return value
