"""Removes a profile and all that hangs on it."""

from collections.abc import Iterable

from django.db import transaction

from accounts_local import profiles, tokens
from accounts_local.models import Device, Profile, Transfer
from accounts_local.players import Player
from freecell.formats import events
from game.groups import group_data
from game.models import Erasure, Game
from game.play import store

_GAMES_AT_ONCE = 50
_EVENTS_AT_ONCE = 2_500


def delete_everything(player: Player) -> None:
    """At the player's wish. Their devices hold copies of games, which must not come back."""
    now, profile_id, old_token = events.now(), player.profile_id, player.token
    player.start_afresh()
    if profile_id:
        erase(profile_id, deleted_at=now)
    _note([tokens.digest(old_token), tokens.digest(player.token)], now)


def erased_at(player: Player) -> int:
    """When this device's player last deleted everything, or 0."""
    rows = Erasure.objects.filter(pk=tokens.digest(player.token))
    return rows.values_list("at", flat=True).first() or 0


def repeat(erasures: Iterable[Erasure]) -> None:
    """Delete again what a restored backup has brought back."""
    known = dict(Erasure.objects.values_list("pk", "at"))
    for erasure in erasures:
        if erasure.at > known.get(erasure.pk, 0):
            if device := Device.objects.filter(pk=erasure.pk).first():
                erase(device.profile_id, deleted_at=erasure.at)
            _note([erasure.pk], erasure.at)


def erase(profile_id: int, *, deleted_at: int = 0) -> None:
    """No device opens the profile after the first transaction. Its shared links and its games then
    go a few at a time, because a long delete would stop every other player's moves on SQLite."""
    games = Game.objects.filter(profile=profile_id)
    with transaction.atomic():
        profiles.close(profile_id)
        group_data.forget(profile_id)
        devices = Device.objects.filter(profile=profile_id)
        if deleted_at:
            _note(devices.values_list("pk", flat=True), deleted_at)
        devices.delete()
        Transfer.objects.filter(profile=profile_id).delete()
    shared = list(games.exclude(share_token=None).values_list("pk", flat=True))
    store.amend(shared, share_token=None)
    for some in _portions(list(games.values_list("pk", "length"))):
        store.delete(some)
    Profile.objects.filter(pk=profile_id).delete()


def _note(token_hashes: Iterable[str], at: int) -> None:
    rows = [Erasure(token_hash, at) for token_hash in token_hashes]
    Erasure.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["token_hash"], update_fields=["at"]
    )


def _portions(games: list[tuple[int, int]]) -> list[list[int]]:
    portions, events = [list[int]()], 0
    for pk, length in games:
        if len(portions[-1]) >= _GAMES_AT_ONCE or events >= _EVENTS_AT_ONCE:
            portions.append([])
            events = 0
        portions[-1].append(pk)
        events += length
    return portions
