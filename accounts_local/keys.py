"""Recovery keys. A key opens its profile on any browser, again and again, until it is replaced."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from . import codes, profiles, tokens
from .allowances import Rate
from .models import Device, Profile, RecoveryKey

# 91 bits, which are too many to try against a plain hash. A keyed one, as short codes have, would
# make every key useless once a backup is restored beside another secret key.
LENGTH = 20
WRONG_KEYS = Rate("wrong keys", amount=20, seconds=600)  # for each address


class UnknownKey(Exception):
    """It has been replaced, or never was."""


@transaction.atomic
def make(profile_id: int) -> str:
    """It takes the place of the profile's earlier ones, and can never be told again."""
    profiles.lock(profile_id)
    key, today = codes.new_code(LENGTH), timezone.now().date()
    of(profile_id).delete()
    RecoveryKey.objects.create(key_hash=tokens.digest(key), profile_id=profile_id, made_on=today)
    return codes.grouped(key)


def read(typed: str) -> str:
    """Raises `NotACode`."""
    try:
        key = codes.characters(typed)
    except codes.WrongCharacter as wrong:
        # Translators: %(character)s is one letter, digit or sign.
        message = _("A recovery key never contains “%(character)s”. Check it and try again.")
        raise codes.NotACode(message % {"character": wrong.shown}) from wrong
    if len(key) != LENGTH:
        raise codes.NotACode(_("A recovery key has five groups of four characters."))
    return key


def profile_of(key: str) -> int:
    """Raises `UnknownKey`."""
    found = RecoveryKey.objects.filter(pk=tokens.digest(key)).first()
    if found is None:
        raise UnknownKey
    return found.profile_id


def of(profile_id: int | None) -> QuerySet[RecoveryKey]:
    """The newest first."""
    keys = RecoveryKey.objects.filter(profile=profile_id).order_by("-made_on", "pk")
    return keys if profile_id else keys.none()


def undecided(profile_id: int) -> QuerySet[Profile]:
    """The profile, if it has neither made a key nor declined one."""
    has_key = Exists(RecoveryKey.objects.filter(profile=OuterRef("pk")))
    return Profile.objects.filter(~has_key, pk=profile_id, declined_key=False)


def decline(profile_id: int) -> None:
    Profile.objects.filter(pk=profile_id).update(declined_key=True)


class Ring(NamedTuple):
    """A profile's keys, and the hashes of the devices by which it is known in any backup."""

    keys: list[RecoveryKey]
    devices: list[str]


def rings() -> list[Ring]:
    owners = Profile.objects.exclude(recovery_keys=None).only("pk")
    return [
        Ring(list(owner.recovery_keys.all()), [device.pk for device in owner.devices.all()])
        for owner in owners.prefetch_related("recovery_keys", "devices").iterator(500)
    ]


@transaction.atomic
def repeat(newer: Iterable[Ring]) -> None:
    """Make again, in a restored backup, the keys that players have made since. Those that they
    have replaced stop working again. The backup may turn out to have the later ones."""
    for keys, devices in newer:
        found = Device.objects.filter(pk__in=devices).values_list("profile", flat=True)
        held = RecoveryKey.objects.filter(profile__in=found)
        if found and not held.filter(made_on__gt=max(key.made_on for key in keys)).exists():
            held.exclude(pk__in=[key.pk for key in keys]).delete()
            for key in keys:  # profiles that have been merged since are apart again
                key.profile_id = key.profile_id if key.profile_id in found else min(found)
            RecoveryKey.objects.bulk_create(keys, ignore_conflicts=True)
