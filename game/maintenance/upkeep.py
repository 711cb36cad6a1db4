"""The daily chores. Every worker looks for those that are due, and only one gets each."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import Q
from django.utils import timezone

from freecell.server import repeating
from game.daily import days, publishing
from game.models import Chore

from . import pruning, rotation

logger = logging.getLogger(__name__)

DAYS_AHEAD = 31
_EVERY = timedelta(days=1)
_AFTER_A_FAILURE = timedelta(hours=1)  # or after a run whose process was stopped
_LOOK_EVERY = 300  # seconds


class Task(NamedTuple):
    name: str
    title: str
    work: Callable[[], str]  # gives a sentence on what it did
    why_not: str = ""  # if it is turned off


def tasks() -> list[Task]:
    no_backups = "" if settings.BACKUPS else "Off, by FREECELL_BACKUPS=0."
    if connection.vendor != "sqlite":
        no_backups = "Off: PostgreSQL is backed up by its own tools, or by `freecell backup`."
    no_pruning = "" if settings.PRUNE else "Off until FREECELL_PRUNE=1 is set."
    return [
        Task("backup", "Backup", rotation.back_up, no_backups),  # before anything is deleted
        Task("dailies", "Publishing daily deals", _publish),
        Task("pruning", "Deleting unused profiles", _prune, no_pruning),
    ]


def run_due() -> None:
    for task in tasks():
        if not task.why_not and _claim(task.name):
            _run(task)


def start() -> None:
    """Call it once in each worker."""
    repeating.start("upkeep", run_due, _LOOK_EVERY)


def _claim(name: str) -> bool:
    now = timezone.now()
    Chore.objects.get_or_create(name=name)
    is_due = Q(succeeded_at=None) | Q(succeeded_at__lte=now - _EVERY)
    is_free = Q(started_at=None) | Q(started_at__lte=now - _AFTER_A_FAILURE)
    return bool(Chore.objects.filter(is_due, is_free, name=name).update(started_at=now))


def _run(task: Task) -> None:
    chore = Chore.objects.filter(name=task.name)
    try:
        report = task.work()
    except Exception as error:  # whatever it is, the admin must see it, and the other tasks run
        logger.error("%s failed: %s", task.title, error)
        chore.update(failure=str(error) or type(error).__name__)
    else:
        chore.update(succeeded_at=timezone.now(), report=report, failure="")


def _publish() -> str:
    span = days.span(max(days.today(), days.FIRST_DAY), DAYS_AHEAD)
    for day in span:
        publishing.on_demand(day)
    return f"Published up to {span[-1]}."


def _prune() -> str:
    count = pruning.forget_profiles(settings.KEEP_PROFILES_DAYS)
    pruning.forget_expired()
    return f"Profiles deleted: {count:,}."
