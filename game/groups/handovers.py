"""Giving a member's place to a new profile, for a player who has lost theirs and has no key.

The nickname and the points go along. The games do not, so an owner can see nothing new this way.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts_local import profiles, tokens
from game.models import DayScore, Group, Handover, Member

from . import group_data, membership, scores

LASTS = timedelta(days=7)


def make(owner: Member, member: Member) -> str:
    """Gives the token of a link, which takes the place of any earlier one. Raises `Gone`."""
    token, expires_at = tokens.new_token(), timezone.now() + LASTS
    with membership.acting_as(owner, is_owner=True), membership.acting_as(member):
        Handover.objects.filter(member=member).delete()
        Handover.objects.create(
            token_hash=tokens.digest(token), member=member, maker=owner, expires_at=expires_at
        )
    return token


def good() -> QuerySet[Handover]:
    """Used or not. A link is good only while its maker owns the group."""
    now = timezone.now()
    latest = now + 2 * LASTS  # any later was set by a clock that was ahead
    return Handover.objects.filter(expires_at__gt=now, expires_at__lte=latest, maker__is_owner=True)


def find(token: str) -> Handover | None:
    return good().select_related("member__group").filter(pk=tokens.digest(token)).first()


@transaction.atomic
def accept(handover: Handover, profile_id: int) -> Group:
    """A profile that is a member already becomes one with the place. Raises `Gone` or `Refused`."""
    place, group = handover.member, handover.member.group
    for each in sorted({place.profile_id, profile_id}):
        profiles.lock(each)
    with membership.acting_as(place):
        if not good().filter(pk=handover.pk, is_used=False).update(is_used=True):
            raise membership.Gone
        if place.profile_id == profile_id:
            return group
        if not group.members.filter(profile=profile_id).update(nickname=place.nickname):
            membership.check_room(profile_id)
        scored = DayScore.objects.filter(group=group, profile=place.profile_id, points__gt=0)
        scored.update(is_inherited=True)
        group_data.hand_over(place.profile_id, profile_id, group=group.pk)
        scores.recount_open_weeks(profile_id)
    return group
