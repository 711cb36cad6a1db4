"""Invitations for one more device to join a profile. Each works once, and not for long.

An invitation has two secrets, its link's token and a code to type. Using either uses up both.
"""

import re
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from . import codes, tokens
from .allowances import Rate
from .models import Transfer

MINUTES = 10
WRONG_CODES = Rate("wrong codes", amount=20, seconds=600)  # for each address


class DeadLink(Exception):
    """The invitation has been used, has expired or never was."""


class Invitation(NamedTuple):
    token: str
    code: str


def new_invitation(profile_id: int) -> Invitation:
    """It takes the place of the profile's earlier ones."""
    invitation, now = Invitation(tokens.new_token(), codes.new_code()), timezone.now()
    Transfer.objects.filter(Q(profile=profile_id) | Q(expires_at__lte=now)).delete()
    Transfer.objects.create(
        token_hash=tokens.digest(invitation.token),
        code_hash=codes.digest(invitation.code),
        profile_id=profile_id,
        expires_at=now + timedelta(minutes=MINUTES),
    )
    return invitation


def read_secret(typed: str) -> str:
    """The token of a pasted link, or else a typed code. Raises `NotACode`."""
    link = re.search(r"/transfer/([\w-]+)", typed)
    return link[1] if link and tokens.is_token(link[1]) else codes.read(typed)


def host_of(secret: str) -> int:
    """The profile that a token or a code invites to. Raises `DeadLink`."""
    transfer = _unexpired(secret).filter(used_at=None).first()
    if transfer is None:
        raise DeadLink
    return transfer.profile_id


def use_up(secret: str, host_id: int) -> None:
    """Of two who accept an invitation at once, one gets `DeadLink`."""
    if not _unexpired(secret).filter(profile=host_id, used_at=None).update(used_at=timezone.now()):
        raise DeadLink


def has_joined(secret: str, device_token: str) -> bool:
    """Whether the invitation has been used, and the device now opens the profile that made it."""
    used = _unexpired(secret).exclude(used_at=None)
    return used.filter(profile__devices=tokens.digest(device_token)).exists()


def _unexpired(secret: str) -> QuerySet[Transfer]:
    now = timezone.now()
    latest = now + 2 * timedelta(minutes=MINUTES)  # any later was set by a clock that was ahead
    unexpired = Transfer.objects.filter(expires_at__gt=now, expires_at__lte=latest)
    if tokens.is_token(secret):
        return unexpired.filter(token_hash=tokens.digest(secret))
    return unexpired.filter(code_hash=codes.digest(secret))
