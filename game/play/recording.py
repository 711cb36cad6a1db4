"""Takes a batch of events into a game: read, referee, write.

No transaction is open until the write, which succeeds only if the log has not grown meanwhile. If
it has, the batch is taken again from the read.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Q

from accounts_local import profiles
from freecell.engine.log import Event, Kind
from freecell.engine.refusals import Refusal
from freecell.formats import events
from game import limits
from game.daily import days
from game.limits.writes import Meter
from game.models import DailyDeal, Game
from game.models.starts import Start
from game.records import totals

from . import attempts, copies, endings, families, referee, store
from .copies import Copy, Fate

_ATTEMPTS = 5


class Batch(NamedTuple):
    """Events that a table has not had acknowledged, and what it built them on."""

    uid: str
    start: Start
    version: int
    events: Sequence[Event]
    rival: str = ""
    by_next: bool = False  # Next led to this game
    after: str = ""  # the id of the event that made `version`, if the table knows it
    family: str = ""  # only for a new branch, whose whole log the events are
    may_be_lost: bool = False  # its table would send it again, and the disk has too much to do


class Diverged(Exception):
    """The game went another way. `game` is the server's, if it has one to show."""

    def __init__(self, game: Game | None) -> None:
        self.game = game


class Refused(Exception):
    """An event broke the rules. Those before it are saved."""

    def __init__(self, game: Game, refusal: Refusal) -> None:
        self.game, self.refusal = game, refusal


def record(profile_id: int | None, batch: Batch, *, meter: Meter | None = None) -> Game:
    """Add to the log those events that it lacks. Only an empty batch needs no profile.

    Raises `Diverged`, `Refused`, `PastLimit` or `profiles.Closed`.
    """
    for _ in range(_ATTEMPTS):
        with suppress(store.Overtaken, IntegrityError):
            return _record_once(profile_id, batch, meter)
    raise limits.Busy


def keep_hints(game: Game, dropped: Sequence[Event]) -> Game:
    """The player has seen them, whatever becomes of the moves that they came with."""
    hints = [event for event in dropped if event.kind is Kind.HINT]
    if not hints or game.is_over:
        return game
    return record(game.profile_id, Batch(game.uid, game.start, game.version, hints))


def is_wrong_daily_deal(start: Start, *, is_won: bool) -> bool:
    """A daily game needs its day's deal. Though the day may have another by now, a win is kept,
    and so is any game of a day that devices held."""
    if not start.day or (is_won and days.has_come(start.day)):
        return False
    assert start.deal
    fitting = Q(deal=start.deal) | Q(held=True)
    return not DailyDeal.objects.open().filter(fitting, day=start.day).exists()


def _record_once(profile_id: int | None, batch: Batch, meter: Meter | None) -> Game:
    stored = store.find(profile_id, batch.uid, [batch.after, *(each.id for each in batch.events)])
    game = stored or _new_game(profile_id, batch)
    had_begun = game.has_begun
    fresh = _unlogged(game, batch) if stored else batch.events
    applied, refusal = _referee(game, batch, fresh)
    begins = game.has_begun and not had_begun and not batch.family
    is_new = not (stored or batch.family)
    if (begins or is_new) and is_wrong_daily_deal(game.start, is_won=game.is_won):
        raise Diverged(None)

    if meter:
        meter(game.length - len(applied), game.length)
    if applied:
        try:
            _write(game, applied, begins=begins, may_be_lost=batch.may_be_lost)
        except Diverged as diverged:
            raise Diverged(diverged.game and keep_hints(diverged.game, applied)) from None
    if refusal:
        raise Refused(game, refusal)
    return game


def _new_game(profile_id: int | None, batch: Batch) -> Game:
    if batch.version:
        raise Diverged(None)
    game = referee.new_game(batch.start, batch.uid)
    if batch.events:
        assert profile_id
        game.profile_id, game.family = profile_id, batch.family or families.named_by(game.uid)
    return game


def _unlogged(game: Game, batch: Batch) -> list[Event]:
    """The events that the log lacks. Raises `Diverged` unless they carry on from its end."""
    repeats = sum(event.id in game.logged and event.kind is not Kind.HINT for event in batch.events)
    is_same_line = game.start == batch.start and (not batch.after or batch.after in game.logged)
    if not is_same_line or game.version not in (batch.version, batch.version + repeats):
        raise Diverged(game)
    return [event for event in batch.events if event.id not in game.logged]


def _referee(
    game: Game, batch: Batch, fresh: Sequence[Event]
) -> tuple[list[Event], Refusal | None]:
    if fresh and fresh[0].kind is not Kind.GIVE_UP:
        limits.check_game_length(game.length + len(fresh))
    game.rival = batch.rival or game.rival
    return referee.apply(game, fresh)


def _write(game: Game, applied: Sequence[Event], *, begins: bool, may_be_lost: bool) -> None:
    arrives = begins or game.pk is None
    if not (arrives or game.is_over):  # only those touch the player's other games
        has_hint = any(event.kind is Kind.HINT for event in applied)  # no table would miss one
        store.save(game, applied, is_synced=has_hint or not may_be_lost)
        return
    with transaction.atomic():
        profiles.lock(game.profile_id)
        is_alone = attempts.settle_if_alone(game)
        if begins and game.deal and not (game.is_over or is_alone):
            _give_way(game, applied)
        store.save(game, applied)
        stale = endings.count(game, is_alone=is_alone)
    if stale:
        totals.catch_up(stale, ended=game if game.counts else None)


def _give_way(game: Game, applied: Sequence[Event]) -> None:
    """A second table on the same deal is shown the game that the first has begun."""
    others = Game.objects.filter(profile=game.profile_id, version__gt=0, **game.start._asdict())
    last = others.exclude(uid=game.uid).order_by("played_at", "pk").last()
    if last and not last.is_over:
        stored, ours = {last: Copy(store.steps_of(last.pk))}, Copy(events.steps_of(applied))
        if copies.reconcile(stored, ours, from_table=True).fate is Fate.DROPPED:
            raise Diverged(last)
