"""Takes in a game that a browser sends whole, because it does not fit what the server has.

Either the game went another way elsewhere, or the server has lost some of it, as it does when a
backup is restored. The game becomes an ordinary batch for `recording.record`.
"""

from collections.abc import Sequence
from contextlib import nullcontext

from freecell.engine import log
from freecell.engine.log import Event, Outcome
from freecell.formats import events
from game import limits
from game.limits.searches import solver_permit
from game.models import Event as EventRow
from game.models import Game

from . import copies, families, recording
from .copies import Copy, Fate
from .recording import Batch, Diverged


def lacking(profile_id: int | None, last_events: Sequence[tuple[str, str]]) -> list[int]:
    """The places of those pairs of a game's id and an event's that the profile does not have."""
    games = Game.objects.filter(profile=profile_id, uid__in=[game for game, _ in last_events])
    rows = EventRow.objects.filter(game__in=games, uid__in=[event for _, event in last_events])
    held = set(rows.values_list("game__uid", "uid"))
    return [place for place, pair in enumerate(last_events) if pair not in held]


def as_batch(
    profile_id: int | None, batch: Batch, earlier: Sequence[Event], *, erased_at: int = 0
) -> Batch:
    """The batch that keeps what the server lacks. Raises `Diverged` if it is not worth keeping.

    `earlier` is the log that the batch builds on, or empty if the browser does not have it.
    """
    first = next((event.id for event in events.moves_of([*earlier, *batch.events])), "")
    games = families.members(profile_id, batch.uid, batch.start, sharing=first)
    length = len(earlier) + len(batch.events) + sum(game.length for game in games)
    with solver_permit() if length > limits.MAX_BATCH_EVENTS else nullcontext():
        logs = {game: game.read_log() for game in games}
        ours, outcome = _whole(batch, earlier, logs)
    stored = {game: Copy(events.steps_of(logs[game]), Outcome(game.outcome)) for game in games}
    arriving = Copy(events.steps_of(ours), outcome)
    fate, nearest, shared = copies.reconcile(stored, arriving, from_table=True)

    batch = batch._replace(version=0, events=ours, after="")
    if nearest is None:
        if earlier and earlier[-1].at < erased_at:  # so it was here, and was deleted
            raise Diverged(None)
        return _as_new(batch, outcome)
    batch = batch._replace(uid=nearest.uid, start=nearest.start, version=nearest.version)
    common, rest = events.split(ours, shared, hints_too=False)
    logged = {event.id for event in logs[nearest]}
    rest = [*(each for each in common if each.id not in logged), *rest]
    if fate is Fate.CONTINUES:
        return batch._replace(events=rest)
    if fate is Fate.BRANCHES and nearest.strict:  # another way from the same game is an undo
        fate = Fate.DROPPED
    if fate is Fate.BRANCHES:
        uid = next(families.branch_ids(nearest.uid, arriving.steps))
        whole = events.once([*events.split(logs[nearest], shared)[0], *rest])
        return batch._replace(uid=uid, version=0, events=whole, family=families.store_key(nearest))
    nearest = recording.keep_hints(nearest, ours)
    if fate is Fate.DROPPED:
        raise Diverged(nearest)
    return batch._replace(events=[])


def _whole(
    batch: Batch, earlier: Sequence[Event], logs: dict[Game, list[Event]]
) -> tuple[list[Event], Outcome]:
    """The browser's log and how it ends. If it lacks the beginning, the server's stands in."""
    own = next((game for game in logs if game.uid == batch.uid), None)
    if len(events.moves_of(earlier)) != batch.version:
        earlier = events.split(logs[own], batch.version)[0] if own else []
    ours = events.once([*earlier, *batch.events])
    if len(events.moves_of(earlier)) != batch.version or not events.moves_of(ours):
        raise Diverged(own)
    try:
        return ours, log.replay(log.begin(batch.start.position), ours).outcome
    except log.IllegalEvent:
        raise Diverged(own) from None


def _as_new(batch: Batch, outcome: Outcome) -> Batch:
    """If its day has another deal by now, an unfinished game goes on as an ordinary one."""
    is_a_slip = len(events.moves_of(batch.events)) <= copies.FEW_MOVES
    if not is_a_slip and recording.is_wrong_daily_deal(batch.start, is_won=outcome is Outcome.WON):
        return batch._replace(start=batch.start._replace(day=None))
    return batch
