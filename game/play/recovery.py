"""Takes in a game that a browser sends whole, because it does not fit what the server has.

Either the game went another way elsewhere, or the server has lost some of it, as it does when a
backup is restored. The game becomes an ordinary batch for `recording.record`.
"""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from itertools import takewhile

from freecell.engine import log
from freecell.engine.log import Event, Kind, Outcome
from freecell.formats import events
from game import limits
from game.limits.searches import solver_permit
from game.models import Event as EventRow
from game.models import Game

from . import families, recording
from .recording import Batch


def lacking(profile_id: int | None, last_events: Sequence[tuple[str, str]]) -> list[int]:
    """The places of those pairs of a game's id and an event's that the profile does not have."""
    games = Game.objects.filter(profile=profile_id, uid__in=[game for game, _ in last_events])
    rows = EventRow.objects.filter(game__in=games, uid__in=[event for _, event in last_events])
    held = set(rows.values_list("game__uid", "uid"))
    return [place for place, pair in enumerate(last_events) if pair not in held]


def plan(
    profile_id: int | None, batch: Batch, earlier: Sequence[Event], *, erased_at: int = 0
) -> Batch:
    """The batch that keeps what the server lacks. Raises `Diverged` if it is not worth keeping.

    `earlier` is the log that the batch builds on, or empty if the browser does not have it.
    """
    first = next((event.id for event in _moves([*earlier, *batch.events])), "")
    copies = families.copies(profile_id, batch.uid, batch.start, sharing=first)
    length = len(earlier) + len(batch.events) + sum(game.length for game in copies)
    with solver_permit() if length > limits.MAX_BATCH_EVENTS else nullcontext():
        logs = {game: game.read_log() for game in copies}
        own = next((game for game in copies if game.uid == batch.uid), None)
        if len(_moves(earlier)) != batch.version:
            earlier = events.split(logs[own], batch.version)[0] if own else []
        ours = list({event.id: event for event in [*earlier, *batch.events]}.values())
        if len(_moves(earlier)) != batch.version or not _moves(ours):
            raise recording.Diverged(own)
        outcome = _outcome(batch, ours, own)
    if logs:
        return _beside(logs, batch, ours, outcome)
    if ours[0].at < erased_at:
        raise recording.Diverged(None)
    return _anew(batch, ours, outcome)


def _anew(batch: Batch, ours: list[Event], outcome: Outcome) -> Batch:
    """If its day has another deal by now, an unfinished game goes on as an ordinary one."""
    start = batch.start
    is_worth_keeping = len(_moves(ours)) > recording.FEW_MOVES
    if is_worth_keeping and recording.misses_its_day(start, is_won=outcome is Outcome.WON):
        start = start._replace(day=None)
    return batch._replace(start=start, version=0, events=ours, after="")


def _beside(
    logs: dict[Game, list[Event]], batch: Batch, ours: list[Event], outcome: Outcome
) -> Batch:
    """Carry on the copy that is nearest to ours, or part from it."""
    shared = {game: _shared(theirs, ours) for game, theirs in logs.items()}
    nearest = max(logs, key=lambda g: (shared[g], shared[g] == g.version, g.uid == batch.uid))
    version, rest = shared[nearest], events.split(ours, shared[nearest], hints_too=False)[1]
    batch = batch._replace(start=nearest.start, version=version, events=rest, after="", origin="")
    if not _moves(rest):
        return batch._replace(uid=nearest.uid, version=nearest.version, events=[])
    if version == nearest.version and not nearest.is_over:
        return batch._replace(uid=nearest.uid)
    is_worth_keeping = len(_moves(rest)) > recording.FEW_MOVES or nearest.is_won
    if outcome is Outcome.WON or (outcome is Outcome.OPEN and is_worth_keeping):
        uid = next(families.branch_ids(nearest.uid, events.steps_of(ours)))
        return batch._replace(uid=uid, origin=nearest.uid)
    raise recording.Diverged(nearest)


def _outcome(batch: Batch, ours: list[Event], own: Game | None) -> Outcome:
    try:
        return log.replay(log.begin(batch.start.position), ours).outcome
    except log.IllegalEvent:
        raise recording.Diverged(own) from None


def _shared(theirs: list[Event], ours: list[Event]) -> int:
    """The version at which two logs part."""
    pairs = zip(events.steps_of(_moves(theirs)), events.steps_of(_moves(ours)), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _moves(some: Iterable[Event]) -> list[Event]:
    """The events that a version counts."""
    return [event for event in some if event.kind is not Kind.HINT]
