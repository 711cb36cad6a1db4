"""Removes a profile and all that hangs on it, or takes one device out of a profile.

A profile is closed in one transaction. Its shared links and its games then go a few at a time,
because a long delete would stop every other player's moves on SQLite. If that is interrupted,
the next `clear_closed` finishes it.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from django.db import DatabaseError, connection, transaction
from django.db.models import F, QuerySet

from accounts_local import profiles
from accounts_local.models import Device, Profile
from accounts_local.players import Player
from freecell.config.database import PATIENCE
from freecell.formats import events
from game.groups import group_data
from game.models import Erasure, Game, Member, Merge, MonthScore, WeekScore
from game.play import store
from game.portions import portions
from game.prepared import first, prepared
from game.races import lobbies

from .inventory import by_length

PROFILES_AT_ONCE = 25
_GAMES_AT_ONCE = 50
_READERS_PATIENCE = 100  # milliseconds, during which nobody can write


def delete_everything(player: Player) -> int:
    """At the player's wish. Returns its time. A second try, which finds no profile, still returns
    only when all is gone."""
    old_hash = player.token_hash
    with transaction.atomic():
        player.has_moved()  # it may have joined another profile this very moment
        devices = close(player.profile_id) if player.profile_id else []
        player.start_afresh()
        at = _note([*devices, old_hash, player.token_hash], events.now())
    clear_closed()
    return at


@transaction.atomic
def disconnect(profile_id: int, token_hash: str) -> None:
    profiles.lock(profile_id)
    if Device.objects.filter(pk=token_hash, profile=profile_id).delete()[0]:
        at = _note([token_hash], events.now())
        Erasure.objects.filter(pk=token_hash).update(disconnected_at=at)


def erased_at(player: Player) -> int:
    """When this device lost its profile, if it may still hold games from before. Otherwise 0."""
    return first(_unheeded(player.token_hash)) or 0


def was_disconnected(player: Player) -> bool:
    """And has not begun a profile since."""
    rows = Erasure.objects.filter(pk=player.token_hash, disconnected_at=F("at"))
    return not player.is_new and player.profile_id is None and rows.exists()


def note_heeded(player: Player) -> None:
    Erasure.objects.filter(pk=player.token_hash).update(is_heeded=True)


def repeat(erasures: Iterable[Erasure]) -> None:
    """Delete and disconnect again what a restored backup has brought back."""
    backed_up = Erasure.objects.in_bulk()
    for erasure in erasures:
        known = backed_up.get(erasure.pk, Erasure(at=0))
        if erasure.at > known.at:
            with transaction.atomic():
                device = Device.objects.filter(pk=erasure.pk).first()
                # Whatever a device deleted after it was disconnected was not this profile.
                if device and erasure.disconnected_at > known.at:
                    device.delete()
                elif device:
                    _note(close(device.profile_id), erasure.at)
                erasure.save()
    clear_closed()


def close(profile_id: int) -> list[str]:
    """Call it in a transaction. Gives the hashes of the devices that have lost the profile."""
    with suppress(profiles.Closed):
        profiles.lock(profile_id)  # so that no device joins it meanwhile
    devices = list(Device.objects.filter(profile=profile_id).values_list("pk", flat=True))
    close_all([profile_id])
    return devices


def close_all(profile_ids: Sequence[int]) -> None:
    """Call it in a transaction, with the profiles locked."""
    arriving = Merge.objects.filter(target__in=profile_ids)
    profiles.close(*profile_ids, *arriving.values_list("source", flat=True))
    (arriving | Merge.objects.filter(source__in=profile_ids)).delete()
    members, *scorers = (
        model.objects.filter(profile__in=profile_ids).values_list("profile", flat=True)
        for model in (Member, WeekScore, MonthScore)
    )
    for profile_id in sorted(members.union(*scorers)):
        group_data.forget(profile_id)
    lobbies.forget(profile_ids)


def clear_closed() -> None:
    """Delete every closed profile that has nothing left to hand over."""
    closed = profiles.closed().filter(merge=None).values_list("pk", flat=True)
    for some in portions(closed, PROFILES_AT_ONCE):
        clear(*some)
    transaction.on_commit(_empty_sqlite_log)


def clear(*profile_ids: int) -> None:
    """Delete closed profiles. Two that do so at once do no harm."""
    games = Game.objects.filter(profile__in=profile_ids)
    shared = list(games.exclude(share_token=None).values_list("pk", flat=True))
    store.amend(shared, share_token=None)
    for some in by_length(games.order_by("pk").values_list("pk", "length"), _GAMES_AT_ONCE):
        store.delete(some)
    Profile.objects.filter(pk__in=profile_ids).delete()


@prepared
def _unheeded(token_hash: str) -> QuerySet[Erasure, int]:
    return Erasure.objects.filter(pk=token_hash, is_heeded=False).values_list("at", flat=True)


def _empty_sqlite_log() -> None:
    """Deleted rows stay readable in the write-ahead log until they happen to be overwritten.
    A long read, such as a backup, prevents this until the next time."""
    if connection.vendor != "sqlite":
        return
    with suppress(DatabaseError), connection.cursor() as cursor:
        connection.connection.execute(f"PRAGMA busy_timeout = {_READERS_PATIENCE}")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            connection.connection.execute(f"PRAGMA busy_timeout = {PATIENCE * 1000}")


def _note(token_hashes: list[str], at: int) -> int:
    """A device's erasures are told apart by their times, so each is later than its last."""
    earlier = Erasure.objects.filter(pk__in=token_hashes)
    at = max([at, *(last + 1 for last in earlier.values_list("at", flat=True))])
    Erasure.objects.bulk_create(
        [Erasure(each, at) for each in set(token_hashes)],
        update_conflicts=True,
        unique_fields=["token_hash"],
        update_fields=["at", "is_heeded"],
    )
    return at
