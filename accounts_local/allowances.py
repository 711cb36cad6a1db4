"""Limits on what a client may use over time, kept in the database so that all servers share them.

An allowance is a bucket that refills at a steady rate. One number holds its state: the time at
which it is whole again. After that time its row says nothing, and is deleted.
"""

import math
import time
from typing import NamedTuple

from django.db import connection
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from freecell.server import repeating

from .models import Allowance

_SWEEP_EVERY = 3_600  # seconds
# One statement, so that servers which spend at the same moment are both counted.
_SPEND = (
    "INSERT INTO accounts_local_allowance AS a (key, whole_at) VALUES (%(key)s, %(now)s + %(cost)s)"
    " ON CONFLICT (key) DO UPDATE SET whole_at = %(cost)s"
    " + CASE WHEN a.whole_at > %(now)s THEN a.whole_at ELSE %(now)s END"
)


class PastLimit(Exception):
    """`str()` explains it to the player."""

    status = 429
    retry_after: int | None = None  # seconds, if waiting would help


class UsedUp(PastLimit):
    def __init__(self, retry_after: int) -> None:
        super().__init__(_("That is too much at once. Wait a little, then try again."))
        self.retry_after = retry_after


class Rate(NamedTuple):
    """So much may be used at once, and as much again in each period."""

    name: str
    amount: float
    seconds: int

    def check(self, client: str) -> None:
        """Raises `UsedUp` unless the client has a hundredth of its allowance left."""
        row = Allowance.objects.filter(key=self._key(client)).values_list("whole_at", flat=True)
        wait = ((row.first() or 0) - _now()) / 1000 - 0.99 * self.seconds
        if wait > 0:
            raise UsedUp(math.ceil(wait))

    def spend(self, client: str, amount: float = 1) -> None:
        cost = math.ceil(1000 * self.seconds * amount / self.amount)
        with connection.cursor() as cursor:
            cursor.execute(_SPEND, {"key": self._key(client), "now": _now(), "cost": cost})

    def _key(self, client: str) -> str:
        """It changes daily, so the rows of two days can't be matched, even in backups."""
        salt = f"allowance {self.name} {timezone.now().date()}"
        return salted_hmac(salt, client, algorithm="sha256").hexdigest()[:32]


def sweep() -> None:
    """Delete the rows that no longer count."""
    Allowance.objects.filter(whole_at__lte=_now()).delete()


def sweep_hourly() -> None:
    """Call it once in each worker, so that no hashed address lingers on an idle server."""
    repeating.start("sweep of old allowances", sweep, _SWEEP_EVERY)


def _now() -> int:
    return time.time_ns() // 1_000_000
