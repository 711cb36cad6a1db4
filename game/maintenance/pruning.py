"""Deletes what is past keeping, in transactions short enough that no player waits."""

from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts_local import allowances, profiles
from accounts_local.middleware import COOKIE_AGE
from accounts_local.models import Profile, Transfer
from freecell.formats import events
from game.models import Erasure, Handover
from game.player_data import erasing
from game.races import lobbies


def unused_profiles(days: int) -> QuerySet[Profile]:
    last_kept = timezone.now().date() - timedelta(days)
    return Profile.objects.filter(seen_on__lt=last_kept).exclude(seen_on=profiles.CLOSED)


def forget_profiles(days: int) -> int:
    """Delete the profiles unused for more than this many days. Gives their number."""
    forgotten = 0
    while closed := _close_some(days):
        erasing.clear(*closed)
        forgotten += len(closed)
    if forgotten:
        erasing.clear_closed()  # and so empty SQLite's log, once
    return forgotten


def forget_expired() -> None:
    now = timezone.now()
    allowances.sweep()
    lobbies.clear_old()
    Transfer.objects.filter(expires_at__lt=now).delete()
    Handover.objects.filter(expires_at__lt=now).delete()
    Erasure.objects.filter(at__lt=events.now() - COOKIE_AGE // timedelta(milliseconds=1)).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME).delete()


def _close_some(days: int) -> list[int]:
    """A player who comes back just now keeps everything or starts afresh, never half of each."""
    with transaction.atomic():
        unused = unused_profiles(days).select_for_update().values_list("pk", flat=True)
        some = list(unused[: erasing.PROFILES_AT_ONCE])
        erasing.close_all(some)
    return some
