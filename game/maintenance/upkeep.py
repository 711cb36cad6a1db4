"""The daily chores. Every worker looks for those that are due, and only one gets each."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Max, Q
from django.utils import timezone

from freecell.server import repeating
from game.daily import days, publishing
from game.models import Chore
from game.play import ratings
from game.races import lobbies

from . import damage, pruning, rotation

logger = logging.getLogger(__name__)

DAYS_AHEAD = 31
_EVERY = timedelta(days=1)
_AFTER_A_FAILURE = timedelta(hours=1)  # or after a run whose process was stopped
_OVERDUE = _EVERY + 2 * _AFTER_A_FAILURE  # one failure that the next try mends is no alarm
_CLOCKS_DIFFER = timedelta(hours=1)  # at most, between servers
_RATE_FOR = _AFTER_A_FAILURE / 2  # at most, so that no other worker takes it for stopped
_LOOK_EVERY = 300  # seconds


class Task(NamedTuple):
    name: str
    title: str
    work: Callable[[], str]  # gives a sentence on what it did
    why_not: str = ""  # if it is turned off


def tasks() -> list[Task]:
    no_backups = "" if settings.BACKUPS else "Off, by FREECELL_BACKUPS=0."
    is_unchecked = no_backups and connection.vendor == "sqlite"  # a backup is a check too
    no_pruning = "" if settings.PRUNE else "Off until FREECELL_PRUNE=1 is set."
    return [
        Task("backup", "Backup", rotation.back_up, no_backups),  # before anything is deleted
        *([Task("check", "Checking for damage", _check)] if is_unchecked else []),
        Task("dailies", "Publishing daily deals", _publish),
        Task("races", "Deleting old races", _clear_races),
        Task("pruning", "Deleting unused profiles", _prune, no_pruning),
        Task("ratings", "Rating finished games", _rate),  # last, since it may take long
    ]


def run_due() -> None:
    if connection.vendor == "sqlite":
        damage.review()
    for task in tasks():
        if not task.why_not and _claim(task.name):
            _run(task)


def start() -> None:
    """Call it once in each worker."""
    repeating.start("upkeep", run_due, _LOOK_EVERY)


def is_backup_overdue() -> bool:
    chore = Chore.objects.filter(name="backup").first()
    # A server that does no upkeep still watches the backups of another that does.
    if not settings.BACKUPS or not (settings.UPKEEP or chore):
        return False
    since = chore.succeeded_at if chore else None
    if not since:  # a new site has as long for its first backup, unless that has failed
        if chore and chore.failure:
            return True
        since = MigrationRecorder(connection).migration_qs.aggregate(at=Max("applied"))["at"]
    return abs(timezone.now() - since) > _OVERDUE


def _claim(name: str) -> bool:
    now = timezone.now()
    Chore.objects.get_or_create(name=name)
    # A time in the future was written while the clock was wrong, and is not waited for.
    future = now + _CLOCKS_DIFFER
    is_done = Q(succeeded_at__gt=now - _EVERY, succeeded_at__lt=future)
    is_taken = Q(started_at__gt=now - _AFTER_A_FAILURE, started_at__lt=future)
    return bool(Chore.objects.filter(~is_done, ~is_taken, name=name).update(started_at=now))


def _run(task: Task) -> None:
    chore = Chore.objects.filter(name=task.name)
    try:
        report = task.work()
    except Exception as error:  # whatever it is, the admin must see it, and the other tasks run
        damage.notice(error)
        logger.error("%s failed: %s", task.title, error)
        chore.update(failure=str(error) or type(error).__name__)
    else:
        chore.update(succeeded_at=timezone.now(), report=report, failure="")


def _check() -> str:
    damage.check()
    return "None found."


def _publish() -> str:
    span = days.span(max(days.today(), days.FIRST_DAY), DAYS_AHEAD)
    for day in span:
        publishing.on_demand(day)
    return f"Published up to {span[-1]}."


def _clear_races() -> str:
    return f"Races deleted: {lobbies.clear_old():,}."


def _prune() -> str:
    count = pruning.forget_profiles(settings.KEEP_PROFILES_DAYS)
    pruning.forget_expired()
    return f"Profiles deleted: {count:,}."


def _rate() -> str:
    return f"Games rated: {ratings.rate_everyones(_RATE_FOR.total_seconds()):,}."
