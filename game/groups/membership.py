"""Making, joining, managing and leaving groups.

Each change holds its group's lock, so a group always has one owner and no nickname twice. Locks
are taken in the order profile, group, member.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts_local import profiles, tokens
from game import world
from game.models import TOTALS, DayScore, Group, Handover, Member
from game.models.groups import Total

from . import (
    MAX_GROUPS,
    MAX_MEMBERS,
    first_open_monday,
    invitations,
    monday_of,
    names,
    scores,
    standings,
)


class Refused(Exception):
    """`str()` explains it to the player."""


class NicknameTaken(Refused):
    pass


class Gone(Exception):
    """The group or the race, the invitation, the member or their ownership is no more."""


@transaction.atomic
def make(profile_id: int, name: str, nickname: str, today: date) -> Group:
    """A double tap makes one group. Raises `Refused`."""
    profiles.lock(profile_id)
    same = Member.objects.filter(
        profile=profile_id, is_owner=True, nickname=nickname, group__name=name
    )
    for made in same.filter(group__made_on=today):
        if made.group.members.count() == 1:
            return made.group
    check_room(profile_id)
    group = Group.objects.create(name=name, made_on=today, code=invitations.unused_code())
    _add(group, profile_id, nickname, today, is_owner=True)
    return group


@transaction.atomic
def join(profile_id: int, token: str, nickname: str, today: date) -> Group:
    """A member who joins again stays as they are. Raises `Refused` or `Gone`."""
    profiles.lock(profile_id)
    group = Group.objects.select_for_update(no_key=True).filter(token=token).first()
    if group is None:
        raise Gone
    if not group.members.filter(profile=profile_id).exists():
        if group.members.count() >= MAX_MEMBERS:
            raise Refused(full_message())
        check_room(profile_id)
        _check_nickname(group.pk, profile_id, nickname)
        _add(group, profile_id, nickname, today)
    return group


def full_message() -> str:
    # Translators: The limit is a number of members.
    return _("This group is full. The limit is %(limit)s.") % {"limit": MAX_MEMBERS}


def change_nickname(member: Member, nickname: str) -> None:
    with acting_as(member):
        _check_nickname(member.group_id, member.profile_id, nickname)
        Member.objects.filter(pk=member.pk).update(nickname=nickname)
        for model in TOTALS:
            totals = model.objects.filter(group=member.group_id, profile=member.profile_id)
            totals.update(nickname=nickname)


def leave(member: Member) -> None:
    with acting_as(member):
        drop(member)


def rename(owner: Member, name: str) -> None:
    with acting_as(owner, is_owner=True):
        Group.objects.filter(pk=owner.group_id).update(name=name)


def renew_invitation(owner: Member) -> None:
    with acting_as(owner, is_owner=True):
        _renew(owner.group_id)
        Handover.objects.filter(maker=owner).delete()


def remove(owner: Member, member: Member) -> None:
    """The invitation is renewed too, or the member could come straight back."""
    with acting_as(owner, is_owner=True):
        if Member.objects.filter(pk=member.pk).exists():  # else a double click has done it
            drop(member)
            _renew(owner.group_id)


def former_winners(group_id: int) -> dict[int, str]:
    """The nicknames that weeks and months still bear of those who have left, by their profiles."""
    weeks, months = (totals.values_list("profile", "nickname") for totals in _former(group_id))
    return dict(sorted(weeks.union(months)))


def remove_nickname(owner: Member, profile_id: int) -> None:
    """Of someone who has left. Their weeks and months keep their points, and are nobody's."""
    with acting_as(owner, is_owner=True):
        for totals in _former(owner.group_id):
            totals.filter(profile=profile_id).update(profile=None, nickname="")


def _former(group_id: int) -> list[QuerySet[Total]]:
    members = Member.objects.filter(group=group_id).values("profile")
    named = (model.objects.filter(group=group_id).exclude(nickname="") for model in TOTALS)
    return [totals.exclude(profile__in=members) for totals in named]


def hand_on(owner: Member, heir: Member) -> None:
    with acting_as(heir):
        if Member.objects.filter(pk=heir.pk, is_owner=True).exists():
            return  # a double click has done it
        if not Member.objects.filter(pk=owner.pk, is_owner=True).update(is_owner=False):
            raise Gone
        appoint(heir)


def appoint(heir: Member) -> None:
    """The admin does this when the owner has lost their profile."""
    with acting_as(heir):
        Member.objects.filter(group=heir.group_id).update(is_owner=False)
        Member.objects.filter(pk=heir.pk).update(is_owner=True)


def disband(owner: Member) -> None:
    with acting_as(owner, is_owner=True):
        delete(owner.group_id)


@transaction.atomic
def delete(group_id: int) -> None:
    lock(group_id)
    Member.objects.filter(group=group_id).delete()  # first, to wait for scores being written
    Group.objects.filter(pk=group_id).delete()


def lock(*group_ids: int) -> None:
    groups = Group.objects.filter(pk__in=group_ids).order_by("pk")
    list(groups.select_for_update(no_key=True).values_list("pk"))


def drop(member: Member) -> None:
    """Take a member out of a locked group. Only the weeks and months that they won stay.

    An owner's place goes to whoever joined first, and the last member takes the group along.
    """
    Member.objects.filter(pk=member.pk).delete()
    rest = Member.objects.filter(group=member.group_id)
    first = rest.order_by("-is_owner", "pk").first()
    if first is None:
        return delete(member.group_id)
    rest.filter(pk=first.pk, is_owner=False).update(is_owner=True)
    theirs = {"group": member.group_id, "profile": member.profile_id}
    first_open = first_open_monday(), world.earliest_day().replace(day=1)
    for model, since in zip(TOTALS, first_open, strict=True):
        totals = model.objects.filter(**theirs)
        won = standings.winning(totals.filter(**{f"{model.SPAN}__lt": since}))
        totals.exclude(pk__in=won).delete()
    DayScore.objects.filter(**theirs).delete()
    return None


@contextmanager
def acting_as(member: Member, **more: bool) -> Iterator[None]:
    """A transaction with the group locked. Raises `Gone` if the member has changed meanwhile."""
    with transaction.atomic():
        lock(member.group_id)
        if not Member.objects.filter(pk=member.pk, profile=member.profile_id, **more).exists():
            raise Gone
        yield


def _add(
    group: Group, profile_id: int, nickname: str, today: date, *, is_owner: bool = False
) -> None:
    since = monday_of(today)
    group.members.create(profile_id=profile_id, nickname=nickname, since=since, is_owner=is_owner)
    scores.recount_open_weeks(profile_id)


def check_room(profile_id: int) -> None:
    if Member.objects.filter(profile=profile_id).count() >= MAX_GROUPS:
        message = _("You are in too many groups. The limit is %(limit)s.")
        raise Refused(message % {"limit": MAX_GROUPS})


def _check_nickname(group_id: int, profile_id: int, nickname: str) -> None:
    others = Member.objects.filter(group=group_id).exclude(profile=profile_id)
    if names.is_among(nickname, others.values_list("nickname", flat=True)):
        raise NicknameTaken(_("Someone in this group has that nickname. Choose another."))


def _renew(group_id: int) -> None:
    Group.objects.filter(pk=group_id).update(
        token=tokens.new_token(), code=invitations.unused_code()
    )
