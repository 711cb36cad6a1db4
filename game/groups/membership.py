"""Making, joining, managing and leaving groups.

Each change holds its group's lock, so a group always has one owner and no nickname twice. Locks
are taken in the order profile, group, member.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts_local import codes, profiles, tokens
from game.daily import days
from game.models import DayScore, Group, Handover, Member, WeekScore

from . import MAX_GROUPS, MAX_MEMBERS, monday_of, names, scores, standings


class Refused(Exception):
    """`str()` explains it to the player."""


class NicknameTaken(Refused):
    def __init__(self) -> None:
        super().__init__(_("Someone in this group has that nickname. Choose another."))


class Gone(Exception):
    """The group, the invitation, the member or their ownership is no more."""


@transaction.atomic
def make(profile_id: int, name: str, nickname: str) -> Group:
    """A double tap makes one group. Raises `Refused`."""
    profiles.lock(profile_id)
    same = Member.objects.filter(
        profile=profile_id, is_owner=True, nickname=nickname, group__name=name
    )
    for made in same.filter(group__made_on=days.today()):
        if made.group.members.count() == 1:
            return made.group
    check_room(profile_id)
    group = Group.objects.create(name=name, made_on=days.today(), code=_unused_code())
    _add(group, profile_id, nickname, is_owner=True)
    return group


@transaction.atomic
def join(profile_id: int, token: str, nickname: str) -> Group:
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
        _add(group, profile_id, nickname)
    return group


def full_message() -> str:
    # Translators: The limit is a number of members.
    return _("This group is full. The limit is %(limit)s.") % {"limit": MAX_MEMBERS}


def change_nickname(member: Member, nickname: str) -> None:
    with acting_as(member):
        _check_nickname(member.group_id, member.profile_id, nickname)
        Member.objects.filter(pk=member.pk).update(nickname=nickname)
        weeks = WeekScore.objects.filter(group=member.group_id, profile=member.profile_id)
        weeks.update(nickname=nickname)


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


def former_winners(group_id: int) -> QuerySet[WeekScore]:
    """The weeks that still bear the nickname of someone who has left."""
    members = Member.objects.filter(group=group_id).values("profile")
    return (
        WeekScore.objects.filter(group=group_id).exclude(nickname="").exclude(profile__in=members)
    )


def remove_nickname(owner: Member, profile_id: int | None) -> None:
    """Of someone who has left. Their weeks keep their points, and are nobody's."""
    with acting_as(owner, is_owner=True):
        former_winners(owner.group_id).filter(profile=profile_id).update(profile=None, nickname="")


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
    """Take a member out of a locked group. Of their scores, only the past weeks that they won stay.

    An owner's place goes to whoever joined first, and the last member takes the group along.
    """
    Member.objects.filter(pk=member.pk).delete()
    rest = Member.objects.filter(group=member.group_id)
    first = rest.order_by("-is_owner", "pk").first()
    if first is None:
        return delete(member.group_id)
    rest.filter(pk=first.pk, is_owner=False).update(is_owner=True)
    theirs = {"group": member.group_id, "profile": member.profile_id}
    weeks = WeekScore.objects.filter(**theirs)
    won = standings.winning(weeks.filter(monday__lt=monday_of(days.today())))
    weeks.exclude(pk__in=won).delete()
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


def _add(group: Group, profile_id: int, nickname: str, *, is_owner: bool = False) -> None:
    since = monday_of(days.today())
    group.members.create(profile_id=profile_id, nickname=nickname, since=since, is_owner=is_owner)
    scores.recount_this_week(profile_id)


def check_room(profile_id: int) -> None:
    if Member.objects.filter(profile=profile_id).count() >= MAX_GROUPS:
        message = _("You are in too many groups. The limit is %(limit)s.")
        raise Refused(message % {"limit": MAX_GROUPS})


def _check_nickname(group_id: int, profile_id: int, nickname: str) -> None:
    others = Member.objects.filter(group=group_id).exclude(profile=profile_id)
    if names.folded(nickname) in map(names.folded, others.values_list("nickname", flat=True)):
        raise NicknameTaken


def _renew(group_id: int) -> None:
    Group.objects.filter(pk=group_id).update(token=tokens.new_token(), code=_unused_code())


def _unused_code() -> str:
    while Group.objects.filter(code=(code := codes.new_code())).exists():
        pass
    return code
