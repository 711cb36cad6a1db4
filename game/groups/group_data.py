"""What becomes of a player's groups when their profile is exported, merged or deleted."""

from datetime import date

from game.daily import days
from game.models import TOTALS, DayScore, Member, MonthScore, WeekScore

from . import membership, monday_of, reactions, scores


def exported(profile_id: int) -> list[dict[str, object]]:
    """A record for the player alone: no invitation, and nothing of other members."""
    members = Member.objects.filter(profile=profile_id).select_related("group").order_by("pk")
    return [
        {
            "name": member.group.name,
            "nickname": member.nickname,
            "since": member.since.isoformat(),
            "owner": member.is_owner,
        }
        for member in members
    ]


def forget(profile_id: int) -> None:
    """Leave every group, and take the nickname off the weeks and months that were won. Call it in
    the transaction that closes the profile."""
    members = Member.objects.filter(profile=profile_id)
    membership.lock(*members.values_list("group", flat=True))
    for member in members:
        membership.drop(member)
    for model in TOTALS:
        model.objects.filter(profile=profile_id).update(profile=None, nickname="")


def hand_over(source_id: int, target_id: int, **only: int) -> None:
    """Give one profile's groups to another, or `only` one `group`. Call it with both locked, and
    then recount the open weeks."""
    both = Member.objects.filter(profile__in=(source_id, target_id), **only)
    membership.lock(*both.values_list("group", flat=True))
    ours = {member.group_id: member for member in both.filter(profile=target_id)}
    for twin in both.filter(profile=source_id, group__in=ours):
        _become_one(ours[twin.group_id], twin)
    _keep_better_weeks(source_id, target_id, only)
    shared = _keep_better_months(source_id, target_id, only)
    for model in (Member, DayScore, WeekScore, MonthScore):
        model.objects.filter(profile=source_id, **only).update(profile=target_id)
    for member in both:
        for totals in TOTALS:
            named = totals.objects.filter(profile=target_id, group=member.group_id)
            named.update(nickname=member.nickname)
        scores.recount_months([member], (m for group, m in shared if group == member.group_id))


def _become_one(member: Member, twin: Member) -> None:
    reactions.hand_over(twin, member)
    twin.delete()
    member.since, member.is_owner = min(member.since, twin.since), member.is_owner or twin.is_owner
    member.save(update_fields=["since", "is_owner"])


def _keep_better_weeks(source_id: int, target_id: int, only: dict[str, int]) -> None:
    """Where both played in a group's week, one's days and total stay whole. Adding the two up
    could take a past week from its winner."""
    theirs, ours = (_points_by_week({"profile": each, **only}) for each in (source_id, target_id))
    for group, monday in theirs.keys() & ours.keys():
        worse = target_id if theirs[group, monday] > ours[group, monday] else source_id
        WeekScore.objects.filter(profile=worse, group=group, monday=monday).delete()
        DayScore.objects.filter(profile=worse, group=group, day__in=days.span(monday, 7)).delete()


def _keep_better_months(
    source_id: int, target_id: int, only: dict[str, int]
) -> list[tuple[int, date]]:
    """Returns each group and month in which both scored, whose days are then to be added up."""
    both = MonthScore.objects.filter(profile__in=(source_id, target_id), **only).order_by("points")
    rows = list(both.values_list("pk", "group", "month"))
    better = {(group, month): pk for pk, group, month in rows}
    worse = [row for row in rows if row[0] != better[row[1:]]]
    both.filter(pk__in=[row[0] for row in worse]).delete()
    return [row[1:] for row in worse]


def _points_by_week(whose: dict[str, int]) -> dict[tuple[int, date], int]:
    played = DayScore.objects.filter(**whose).values_list("group", "day")
    scored = WeekScore.objects.filter(**whose).values_list("group", "monday", "points")
    points = {(group, monday_of(day)): 0 for group, day in played}
    return points | {(group, monday): total for group, monday, total in scored}
