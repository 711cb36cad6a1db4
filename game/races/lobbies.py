"""Making, joining and leaving races, and who may start one."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts_local import profiles
from accounts_local.allowances import Rate
from freecell.formats import events
from game.groups import invitations, names
from game.groups.membership import Gone, NicknameTaken, Refused
from game.models import Finish, Race, Racer
from game.models.races import race_url
from game.prepared import first, prepared

from . import KEPT_DAYS, MAX_RACERS

NEW_RACES = Rate("races", amount=100, seconds=24 * 3_600)  # for each player

_DOUBLE_TAP = 10_000  # milliseconds, like the next three
_SEEN_EVERY = 5_000  # a lobby asks more often than that, but this is a write
_AWAY_AFTER = 15_000
_OPEN_FOR = 30 * 60_000  # to a group's members, after it was made or last started
_LISTED = 5


@transaction.atomic
def make(profile_id: int, nickname: str, difficulty: int | None, group_id: int | None) -> Race:
    """A double tap makes one race. Raises `PastLimit`."""
    profiles.lock(profile_id)
    now, chosen = events.now(), {"difficulty": difficulty, "group_id": group_id}
    recent = Race.objects.filter(**chosen, rounds=0, active_at__range=(now - _DOUBLE_TAP, now))
    for made in recent.filter(racers__profile=profile_id, racers__nickname=nickname):
        if made.racers.count() == 1:
            return made
    NEW_RACES.check(str(profile_id))
    NEW_RACES.spend(str(profile_id))
    race = Race.objects.create(**chosen, active_at=now, code=invitations.unused_code())
    race.racers.create(profile_id=profile_id, nickname=nickname, first_round=1, seen_at=now)
    return race


@transaction.atomic
def join(profile_id: int, race_id: int, nickname: str) -> None:
    """A latecomer races too, unless someone has won. Raises `Refused` or `Gone`."""
    profiles.lock(profile_id)
    race = lock(race_id)
    others = list(race.racers.exclude(profile=profile_id))
    if is_full(others):
        raise Refused(full_message())
    if names.is_among(nickname, (other.nickname for other in others)):
        raise NicknameTaken(_("Someone in this race has that nickname. Choose another."))
    is_decided = Finish.objects.filter(
        round__race=race, round__number=race.rounds, place=1
    ).exists()
    again = {"nickname": nickname, "has_left": False, "seen_at": events.now()}
    fresh = again | {"first_round": max(race.rounds + is_decided, 1)}
    race.racers.update_or_create(profile_id=profile_id, defaults=again, create_defaults=fresh)


def is_full(racers: Sequence[Racer]) -> bool:
    return sum(not racer.has_left for racer in racers) >= MAX_RACERS


def full_message() -> str:
    # Translators: The limit is a number of players.
    return _("This race is full. The limit is %(limit)s.") % {"limit": MAX_RACERS}


@transaction.atomic
def leave(racer: Racer) -> None:
    race, own = lock(racer.race_id), Racer.objects.filter(pk=racer.pk)
    own.update(has_left=True)
    own.filter(finishes=None).delete()
    if not race.racers.filter(has_left=False).exists():
        race.delete()


def lock(race_id: int) -> Race:
    """Raises `Gone`."""
    if race := Race.objects.select_for_update(no_key=True).filter(pk=race_id).first():
        return race
    raise Gone


def note_presence(racer: Racer) -> None:
    if abs((now := events.now()) - racer.seen_at) >= _SEEN_EVERY:
        racer.seen_at = now
        Racer.objects.filter(pk=racer.pk).update(seen_at=now)


def is_away(seen_at: int) -> bool:
    return events.now() - seen_at > _AWAY_AFTER


def of_player(profile_id: int | None) -> list[tuple[str, list[str]]]:
    """The address of each of their latest races, and its racers' nicknames."""
    own = Racer.objects.filter(profile=profile_id, has_left=False).order_by("-race__active_at")
    keys = list(own.values_list("race__key", flat=True)[:_LISTED]) if profile_id else []
    racers = Racer.objects.filter(race__key__in=keys, has_left=False).order_by("pk")
    rows = list(racers.values_list("race__key", "nickname"))
    return [(race_url(key), [name for of, name in rows if of == key]) for key in keys]


def open_to(group_id: int) -> str:
    """The invitation to a race that one of its members has lately made or started, if any."""
    race = first(_of_group(group_id, events.now() - _OPEN_FOR))
    return race.invitation_url if race else ""


def clear_old() -> int:
    """Returns how many. Their games stay with their players."""
    old = Race.objects.filter(active_at__lt=events.now() - KEPT_DAYS * 86_400_000)
    ids = list(old.values_list("pk", flat=True))
    for race_id in ids:  # a transaction each, so that no player waits
        old.filter(pk=race_id).delete()
    return len(ids)


def forget(profile_ids: Sequence[int]) -> None:
    """Call it in the transaction that closes the profiles."""
    Racer.objects.filter(profile__in=profile_ids).delete()


def hand_over(source_id: int, target_id: int) -> None:
    """Two racers of one race become one, who keeps the better finish of each round."""
    ours = {racer.race_id: racer for racer in Racer.objects.filter(profile=target_id)}
    for twin in Racer.objects.filter(profile=source_id, race__in=ours):
        racer, kept = ours[twin.race_id], dict[int, int]()
        both = Finish.objects.filter(racer__in=(racer, twin))
        for finish in sorted(both, key=lambda each: (not each.place, each.place)):
            kept.setdefault(finish.round_id, finish.pk)
        both.exclude(pk__in=kept.values()).delete()
        both.update(racer=racer)
        racer.has_left &= twin.has_left
        racer.first_round = min(racer.first_round, twin.first_round)
        racer.save()
        twin.delete()
    Racer.objects.filter(profile=source_id).update(profile=target_id)


@prepared
def _of_group(group_id: int, since: int) -> QuerySet[Race]:
    return Race.objects.filter(group=group_id, active_at__gt=since).order_by("-active_at")[:1]
