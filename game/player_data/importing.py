"""Imports an export file. One that is refused changes nothing.

Two million events can't be written in one transaction without stopping every other player on
SQLite. So games are replayed with no transaction open and saved, a few at a time, to a scratch
profile that no device opens. That is then merged into the player's.
"""

import threading
import time
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from typing import IO

from django.db import DatabaseError, transaction
from django.utils import timezone

from accounts_local import profiles
from accounts_local.allowances import Rate
from accounts_local.models import Profile
from accounts_local.players import Player
from freecell.engine.log import Event
from freecell.formats.events import steps_of
from game import limits
from game.deals import elsewhere, series
from game.limits import searches
from game.models import Crown, DailyDeal, Game, Merge
from game.play import copies, families, referee, resets, store
from game.play.copies import Copy, Fate
from game.records import achievements, totals
from game.records.ledger import Result
from game.train import progress

from . import erasing, merging, reading
from .errors import IllegalGame, TooMany
from .inventory import Inventory
from .reading import Head, Record

MAX_UNFINISHED = 5_000  # one for each day of ten years, and more
_MAX_SECONDS = 900  # of CPU
ADDRESS_IMPORTS = Rate("address's imports", amount=_MAX_SECONDS, seconds=6 * 3_600)
_GAMES_AT_ONCE = 25
_EVENTS_AT_ONCE = 1_000

# One at a time, with an allowance of its own: a long import in the solver's queue would
# hold up every hint.
_importing = threading.Lock()


def import_file(player: Player, file: IO[bytes], *, address: str) -> int:
    """Returns how many games were added or carried on. Raises `BadFile` or `PastLimit`."""
    ADDRESS_IMPORTS.check(address)
    if not _importing.acquire(blocking=False):
        raise limits.Busy
    began = time.thread_time()
    try:
        with searches.permits_from(nullcontext):
            return _import(player, file, reading.read_head(file))
    finally:
        _importing.release()
        with suppress(DatabaseError):  # the import stands or falls without it
            ADDRESS_IMPORTS.spend(address, time.thread_time() - began)


def abandon(scratch_id: int) -> None:
    """Delete a scratch profile, unless its merge has begun."""
    with suppress(profiles.Closed):
        with transaction.atomic():
            profiles.lock(scratch_id)
            erasing.close(scratch_id)
        erasing.clear(scratch_id)


def _import(player: Player, file: IO[bytes], head: Head) -> int:
    profile_id, today = player.profile_id, timezone.now().date()
    with transaction.atomic():
        scratch_id = Profile.objects.create(seen_on=today, preferences=head.preferences).pk
        Merge.objects.create(source_id=scratch_id, target_id=profile_id)
    try:
        resets.repeat(scratch_id, resets.Reset(head.cut_off, head.cut_off))
        elsewhere.mark(scratch_id, head.won_elsewhere)
        if head.series:
            series.move(scratch_id, head.series, at=0)  # so a series of the player's own stays
        progress.keep(scratch_id, head.puzzles, head.drills)
        stage = _Stage(scratch_id, profile_id)
        stage.take(reading.read_games(file))
        families.keep_one_result_each(scratch_id, families.find_all(scratch_id))
        games = stage.games()
        wins = [game for game in games if game.is_won]
        _note_seasons(scratch_id, head, wins)
        totals.credit(scratch_id, games)
        _keep_badges(scratch_id, head, wins)
        return merging.merge(scratch_id, player.ensure_profile(), in_parts=True)
    finally:
        abandon(scratch_id)


class _Stage:
    """Replays games into the scratch profile, leaving out those that the player has."""

    def __init__(self, scratch_id: int, profile_id: int | None) -> None:
        self._scratch_id, self._profile_id = scratch_id, profile_id
        self._inventory = Inventory(profile_id) if profile_id else None
        self._deals = dict(DailyDeal.objects.open().values_list("day", "deal"))
        self._waiting = list[tuple[Game, list[Event]]]()
        self._unfinished, self._already_here = 0, set[int]()

    def take(self, file_records: Iterable[Record]) -> None:
        deadline, events = time.thread_time() + _MAX_SECONDS, 0
        for record in file_records:
            if time.thread_time() > deadline:
                raise limits.TooLarge
            if self._is_known(record):
                continue
            self._waiting.append(self._replay(record))
            events += len(record.events)
            if events >= _EVENTS_AT_ONCE or len(self._waiting) >= _GAMES_AT_ONCE:
                self._save()
                events = 0
            time.sleep(0)  # lets a thread that has a move to answer go first
        self._save()

    def games(self) -> list[Game]:
        """The file's games, new or not, as far as prizes and achievements need them."""
        games = Game.objects.only("counts", *Result._fields)
        known = games.filter(profile=self._profile_id).iterator() if self._already_here else ()
        return [
            *games.filter(profile=self._scratch_id),
            *(game for game in known if game.pk in self._already_here),
        ]

    def _is_known(self, record: Record) -> bool:
        stored = self._inventory.copies_of(record.uid, record.start) if self._inventory else {}
        if not stored:
            return False
        arriving = Copy(steps_of(record.events))
        fate, nearest, shared = copies.reconcile(stored, arriving, from_table=False)
        if nearest and fate is Fate.KNOWN and nearest.length == shared:
            self._already_here.add(nearest.pk)
        return fate is Fate.KNOWN

    def _replay(self, record: Record) -> tuple[Game, list[Event]]:
        game = referee.new_game(record.start, record.uid)
        game.profile_id, game.imported, game.family = self._scratch_id, True, record.family
        applied, refusal = referee.apply(game, record.events)
        if refusal:
            raise IllegalGame(record.number, len(applied) + 1, refusal)
        if not game.is_over:
            self._unfinished += 1
            if self._unfinished > MAX_UNFINISHED:
                raise TooMany(MAX_UNFINISHED)
            if game.day and self._deals.get(game.day, game.deal) != game.deal:
                game.day = None  # that day has another deal here, so it goes on as an ordinary game
        return game, applied

    def _save(self) -> None:
        with transaction.atomic():
            profiles.lock(self._scratch_id)
            store.add_all(self._waiting)
        self._waiting.clear()


def _note_seasons(scratch_id: int, head: Head, wins: list[Game]) -> None:
    """Seasons' dates differ between servers, so a day that was won keeps the prize that it had."""
    days = head.seasons.keys() & {game.day for game in wins if game.day}
    Crown.objects.bulk_create(
        Crown(profile_id=scratch_id, day=day, season=head.seasons[day]) for day in days
    )


def _keep_badges(profile_id: int, head: Head, wins: list[Game]) -> None:
    """A badge stays when the games no longer earn it, as after a late loss has split a streak. So
    the file is believed, if it has wins enough."""
    possible = {each.slug for each in achievements.ACHIEVEMENTS if each.rule.goal <= len(wins)}
    achievements.keep(profile_id, head.achievements & possible)
