"""Limits on what a client may use over time, kept in the database so that all servers share them.

An allowance is a bucket that refills at a steady rate. One number holds its state: the time at
which it is whole again. After that time its row says nothing, and is deleted.
"""

import math
import time
from collections.abc import Mapping
from typing import NamedTuple

from django.db import connection
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from freecell.server import repeating

from .models import Allowance

_SWEEP_EVERY = 3_600  # seconds
_READ = "SELECT key, whole_at FROM accounts_local_allowance WHERE key IN ({keys})"
# One statement, so that servers which spend at the same moment are both counted.
_SPEND = (
    "INSERT INTO accounts_local_allowance AS a (key, whole_at) VALUES {rows}"
    " ON CONFLICT (key) DO UPDATE SET whole_at = excluded.whole_at"
    " + CASE WHEN a.whole_at > %s THEN a.whole_at - %s ELSE 0 END"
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
        check_all({self: client})

    def spend(self, client: str, amount: float = 1) -> None:
        spend_all({self: client}, amount)

    def _key(self, client: str) -> str:
        """It changes daily, so the rows of two days can't be matched, even in backups."""
        salt = f"allowance {self.name} {timezone.now().date()}"
        return salted_hmac(salt, client, algorithm="sha256").hexdigest()[:32]


def check_all(clients: Mapping[Rate, str]) -> None:
    """`Rate.check` for each, in one query."""
    rates = {rate._key(client): rate for rate, client in clients.items()}
    with connection.cursor() as cursor:
        cursor.execute(_READ.format(keys=", ".join(["%s"] * len(rates))), list(rates))
        whole_at = dict(cursor.fetchall())
    for key, rate in rates.items():
        wait = (whole_at.get(key, 0) - _now()) / 1000 - 0.99 * rate.seconds
        if wait > 0:
            raise UsedUp(math.ceil(wait))


def spend_all(clients: Mapping[Rate, str], amount: float = 1) -> None:
    """`Rate.spend` for each, in one statement, and so with one wait for the disk."""
    now, values = _now(), list[str | int]()
    for rate, client in clients.items():
        values += rate._key(client), now + math.ceil(1000 * rate.seconds * amount / rate.amount)
    with connection.cursor() as cursor:
        sql = _SPEND.format(rows=", ".join(["(%s, %s)"] * len(clients)))
        cursor.execute(sql, [*values, now, now])


def sweep() -> None:
    """Delete the rows that no longer count."""
    Allowance.objects.filter(whole_at__lte=_now()).delete()


def sweep_hourly() -> None:
    """Call it once in each worker, so that no hashed address lingers on an idle server."""
    repeating.start("sweep of old allowances", sweep, _SWEEP_EVERY)


def _now() -> int:
    return time.time_ns() // 1_000_000
