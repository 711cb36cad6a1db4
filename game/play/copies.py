"""What becomes of a copy of a game whose log may differ from the stored ones.

Copies meet when two devices have played one game, when a browser sends back what a restored backup
lacks, when a file is imported, and when two profiles are linked. `reconcile` decides for them all.
"""

import operator
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import Generic, NamedTuple, TypeVar

from freecell.engine.log import Kind, Outcome
from freecell.formats.events import Untimed

# So many moves on a table that was out of date are a slip. More are worth keeping.
FEW_MOVES = 3

Key = TypeVar("Key")


class Copy(NamedTuple):
    steps: Sequence[Untimed]
    outcome: Outcome = Outcome.OPEN


class Fate(Enum):
    NEW = auto()  # no copy is stored
    KNOWN = auto()  # a stored copy has all of it
    CONTINUES = auto()  # it carries on a stored copy that is unfinished
    BRANCHES = auto()  # it went another way, and is kept too: see `families`
    DROPPED = auto()  # it went another way, and is not worth keeping


class Decision(NamedTuple, Generic[Key]):
    fate: Fate
    nearest: Key | None = None  # the stored copy that shares most with it
    shared: int = 0  # how many steps that is; for a table, hints aside


def reconcile(stored: Mapping[Key, Copy], arriving: Copy, *, from_table: bool) -> Decision[Key]:
    """Of stored copies that are equally near, the first is taken.

    A table's player is told what happened, so a little may be dropped, and a hint that was taken
    in another tab is no difference. Of a file or a profile every event is kept, whatever its end.
    """
    if not stored:
        return Decision(Fate.NEW)
    steps = _moves if from_table else list
    ours, theirs = steps(arriving.steps), {key: steps(copy.steps) for key, copy in stored.items()}
    shared = {key: _shared(ours, each) for key, each in theirs.items()}
    nearest = max(stored, key=lambda key: (shared[key], shared[key] == len(theirs[key])))
    count, outcome = shared[nearest], stored[nearest].outcome
    if count == len(ours):
        fate = Fate.KNOWN
    elif count == len(theirs[nearest]) and outcome is Outcome.OPEN:
        fate = Fate.CONTINUES
    elif not from_table or _is_worth_keeping(arriving.outcome, len(ours) - count, outcome):
        fate = Fate.BRANCHES
    else:
        fate = Fate.DROPPED
    return Decision(fate, nearest, count)


def _is_worth_keeping(ours: Outcome, moves: int, theirs: Outcome) -> bool:
    """A win always is. Nobody can give up a game that has moved on, and a table is not taken from
    its player for a game that is already won."""
    if ours is Outcome.OPEN:
        return moves > FEW_MOVES or theirs is Outcome.WON
    return ours is Outcome.WON


def _moves(steps: Sequence[Untimed]) -> list[Untimed]:
    return [step for step in steps if step[1] != Kind.HINT]


def _shared(ours: Sequence[Untimed], theirs: Sequence[Untimed]) -> int:
    return sum(takewhile(bool, map(operator.eq, ours, theirs)))
