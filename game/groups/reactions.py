"""A member's reaction to another's result. With no free text, there is nothing to moderate."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet

from game.models import DayScore, Member, Reaction
from game.prepared import prepared

from . import membership


class Given(NamedTuple):
    kind: str
    by: int  # a member


def give(member: Member, other: Member, day: date, kind: Reaction.Kind | None) -> None:
    """In place of any earlier one. None takes that back. Raises `Gone`."""
    with membership.acting_as(member), membership.acting_as(other):
        result = DayScore.objects.filter(group=other.group_id, profile=other.profile_id, day=day)
        if not result.exists():
            raise membership.Gone
        Reaction.objects.filter(by=member, to=other, day=day).delete()
        if kind:
            Reaction.objects.create(by=member, to=other, day=day, kind=kind)


def of_day(group_id: int, day: date) -> dict[int, list[Given]]:
    """By the member whose result they are on."""
    found = defaultdict[int, list[Given]](list)
    for to, kind, by in _of_day(group_id, day):
        found[to].append(Given(kind, by))
    return dict(found)


def hand_over(twin: Member, member: Member) -> None:
    """Two members become one. Of two reactions that would then be alike, one is dropped."""
    copies = [
        Reaction(
            by_id=member.pk if each.by_id == twin.pk else each.by_id,
            to_id=member.pk if each.to_id == twin.pk else each.to_id,
            day=each.day,
            kind=each.kind,
        )
        for each in Reaction.objects.filter(by=twin) | Reaction.objects.filter(to=twin)
    ]
    Reaction.objects.bulk_create((r for r in copies if r.by_id != r.to_id), ignore_conflicts=True)


@prepared
def _of_day(group_id: int, day: date) -> QuerySet[Reaction, tuple[int, str, int]]:
    reactions = Reaction.objects.filter(to__group=group_id, day=day).order_by("pk")
    return reactions.values_list("to", "kind", "by")
