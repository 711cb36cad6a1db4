"""Takes a batch of events into a game: read, referee, write.

No transaction is open until the write, which succeeds only if the log has not grown meanwhile. If
it has, the batch is taken again from the read.
"""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Q

from accounts_local import profiles
from freecell import solver
from freecell.engine.log import Event, Kind
from freecell.engine.refusals import Refusal
from freecell.formats import events
from game import limits
from game.daily import days
from game.limits.searches import solver_permit
from game.limits.writes import Meter
from game.models import DailyDeal, Game
from game.models.starts import Start
from game.records import totals

from . import endings, families, referee, slots, store, verdicts

# Up to so many moves made on an out-of-date table are dropped. More become a game of their own.
FEW_MOVES = 3
_ATTEMPTS = 5


class Batch(NamedTuple):
    """Events that a table has not had acknowledged, and what it built them on."""

    uid: str
    start: Start
    version: int
    events: Sequence[Event]
    origin: str = ""  # the game that this one parted from at `version`
    rival: str = ""
    quiet: bool = False  # the player has dismissed "No way to win"
    by_next: bool = False  # Next led to this game
    after: str = ""  # the id of the event that made `version`, if the table knows it


class Diverged(Exception):
    """The game went another way. `game` is the server's, if it has one to show."""

    def __init__(self, game: Game | None) -> None:
        self.game = game


class Refused(Exception):
    """An event broke the rules. Those before it are saved."""

    def __init__(self, game: Game, refusal: Refusal) -> None:
        self.game, self.refusal = game, refusal


def record(
    profile_id: int | None, batch: Batch, *, look_ahead: bool = False, meter: Meter | None = None
) -> Game:
    """Add to the log those events that it lacks. Only an empty batch needs no profile.

    Raises `Diverged`, `Refused`, `PastLimit` or `profiles.Closed`.
    """
    for _ in range(_ATTEMPTS):
        with suppress(store.Overtaken, IntegrityError):
            return _record_once(profile_id, batch, look_ahead, meter)
    raise limits.Busy


def misses_its_day(start: Start, *, is_won: bool) -> bool:
    """A daily game needs its day's deal. Though the day may have another by now, a win is kept,
    and so is any game of a day that devices held."""
    if not start.day or (is_won and days.has_come(start.day)):
        return False
    assert start.deal
    fitting = Q(deal=start.deal) | Q(held=True)
    return not DailyDeal.objects.open().filter(fitting, day=start.day).exists()


def _record_once(
    profile_id: int | None, batch: Batch, look_ahead: bool, meter: Meter | None
) -> Game:
    stored = store.find(profile_id, batch.uid, [batch.after, *(each.id for each in batch.events)])
    origin = None if stored else _origin(profile_id, batch)
    game = stored or _new_game(profile_id, batch)
    version_was = game.version

    # A small request can ask for a long origin to be replayed.
    with solver_permit() if origin and batch.version > limits.MAX_BATCH_EVENTS else nullcontext():
        fresh = _unlogged(game, batch) if stored else _with_inherited(origin, batch)
        applied, refusal = _referee(game, batch, fresh, look_ahead)
    if refusal and origin:  # half a copy must not stand beside its original
        raise Refused(origin, refusal)
    begins = game.has_begun and not version_was and not origin
    if (begins or not (stored or origin)) and misses_its_day(game.start, is_won=game.is_won):
        raise Diverged(None)

    if meter:
        meter(game.length - len(applied), game.length)
    if applied or (stored and batch.quiet and not game.is_over):
        _write(game, applied, begins=begins, origin=origin)
    if refusal:
        raise Refused(game, refusal)
    return game


def _origin(profile_id: int | None, batch: Batch) -> Game | None:
    """The game that a new one parted from. It needs one unless it comes from its start."""
    origin = store.find(profile_id, batch.origin) if batch.events and batch.origin else None
    if origin and origin.start == batch.start and origin.version >= batch.version:
        return origin
    if batch.version:
        raise Diverged(None)
    return None


def _new_game(profile_id: int | None, batch: Batch) -> Game:
    """It stays aside until its first move, since a hint displaces no other game."""
    game = referee.new_game(batch.start, batch.uid)
    if batch.events:
        assert profile_id
        game.profile_id, game.hand = profile_id, slots.new_aside()
        game.family = families.named_by(game.uid)
    return game


def _unlogged(game: Game, batch: Batch) -> list[Event]:
    """The events that the log lacks. Raises `Diverged` unless they carry on from its end."""
    repeats = sum(event.id in game.logged and event.kind is not Kind.HINT for event in batch.events)
    is_same_line = game.start == batch.start and (not batch.after or batch.after in game.logged)
    if not is_same_line or game.version not in (batch.version, batch.version + repeats):
        raise Diverged(game)
    return [event for event in batch.events if event.id not in game.logged]


def _with_inherited(origin: Game | None, batch: Batch) -> list[Event]:
    """A new game's events, after those that it shares with its origin."""
    sent = {event.id for event in batch.events}
    shared, _ = events.split(origin.read_log() if origin else [], batch.version)
    return [*(event for event in shared if event.id not in sent), *batch.events]


def _referee(
    game: Game, batch: Batch, fresh: Sequence[Event], look_ahead: bool
) -> tuple[list[Event], Refusal | None]:
    if fresh and fresh[0].kind is not Kind.GIVE_UP:
        limits.check_game_length(game.length + len(fresh))
    game.quiet |= batch.quiet
    game.rival = batch.rival or game.rival
    applied, refusal = referee.apply(game, fresh)
    if look_ahead and not game.is_over:
        verdicts.look(game, solver.GLANCE)
    return applied, refusal


def _write(
    game: Game, applied: Sequence[Event], *, begins: bool = False, origin: Game | None = None
) -> None:
    arrives = begins or game.pk is None
    if not (arrives or game.is_over):  # only those touch the player's other games
        store.save(game, applied)
        return
    with transaction.atomic():
        profiles.lock(game.profile_id)
        if begins and not game.is_over:
            _take_slot(game)
        store.save(game, applied)
        if origin:
            families.add(game, origin=origin)
        stale = endings.count(game)
    if stale:
        totals.catch_up(stale, ended=game if game.counts else None)


def _take_slot(game: Game) -> None:
    """A second table on the same deal is shown the game that the first has begun. A practice
    position may be tried afresh."""
    occupant = slots.current(game.profile_id, game.start)
    if occupant and occupant.version and occupant.start == game.start:
        if occupant.uid == game.uid:
            raise store.Overtaken
        if game.version <= FEW_MOVES and not game.board:
            raise Diverged(occupant)
    slots.take(game, occupant=occupant)
