"""Deletes what is past keeping, in transactions short enough that no player waits."""

from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts_local import allowances
from accounts_local.middleware import COOKIE_AGE
from accounts_local.models import Device, Profile, Transfer
from freecell.formats import events
from game.models import Erasure
from game.player_data import erasing

_AT_ONCE = 100


def unused_profiles(days: int) -> QuerySet[Profile]:
    return Profile.objects.filter(seen_on__lt=timezone.now().date() - timedelta(days))


def forget_profiles(days: int) -> int:
    """Delete the profiles unused for more than this many days. Gives their number."""
    forgotten = 0
    while profiles := _lock_out_some(days):
        for profile_id in profiles:
            erasing.erase(profile_id)
        forgotten += len(profiles)
    return forgotten


def forget_expired() -> None:
    now = timezone.now()
    allowances.sweep()
    Transfer.objects.filter(expires_at__lt=now).delete()
    Erasure.objects.filter(at__lt=events.now() - COOKIE_AGE // timedelta(milliseconds=1)).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME).delete()


def _lock_out_some(days: int) -> list[int]:
    """A player who comes back just now keeps everything or starts afresh, never half of each."""
    with transaction.atomic():
        unused = unused_profiles(days).select_for_update()
        profiles = list(unused.values_list("pk", flat=True)[:_AT_ONCE])
        Device.objects.filter(profile__in=profiles).delete()
        Transfer.objects.filter(profile__in=profiles).delete()
    return profiles
