"""A group's months, its members' records against each other, and their reactions."""

import random
import re
from collections import defaultdict
from datetime import UTC, date, datetime, time
from fractions import Fraction
from zoneinfo import ZoneInfo

import pytest
from django.test import Client

from game.daily import days
from game.models import Reaction
from tests import exports, groups
from tests.dailies import at, living_in, store_day
from tests.groups import about, family, page, table, win
from tests.playing import Table, winning_line

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("on_a_wednesday")]
OCTOBER = days.of_month(date(2026, 10, 1))  # Sydney's clocks go forward on the 4th
HOMES = {"Ann": "Australia/Sydney", "Bo": "America/Los_Angeles", "Cy": "Australia/Sydney"}
HOURS = [time(0, 5), time(9), time(11, 30), time(19), time(23, 55)]


def month(client, group, which="2026-11"):
    return client.get(f"{group.get_absolute_url()}month/", {"month": which}).text


def grid(text):
    """For each member, their points of the month and of each day that has any."""
    rows = re.findall(r'<tr data-member="(\w+)" data-points="(\d+)".*?</th>(.*?)</tr>', text)
    cells = {name: re.findall(r"<td>(?:<b>)?(\d*)", row) for name, _, row in rows}
    return {
        name: (int(total), {n: int(own) for n, own in enumerate(cells[name], 1) if own})
        for name, total, _ in rows
    }


def champion(text):
    found = re.search(r'id="champion".*?data-closed="(\w+)".*?<strong>(.*?)</strong>', text, re.S)
    return found[1] == "true", re.findall(r"Ann|Bo|Cy", found[2])


def a_month_of_visits():
    """Each member plays on most of their own days, at an hour of their own."""
    chance = random.Random(32)
    return sorted(
        (
            datetime.combine(day, chance.choice(HOURS), ZoneInfo(zone)).astimezone(UTC),
            day,
            name,
            how,
        )
        for day in OCTOBER
        for name, zone in HOMES.items()
        if chance.random() < 0.85
        for how in [(chance.randrange(3), chance.random() < 0.2)]
    )


@pytest.mark.sql
def test_a_month_in_sydney_and_california_equals_a_recount():
    """The recount reads only the story that the test tells."""
    for day in OCTOBER:
        store_day(day.isoformat(), day.day)
    with at("2026-10-01 00:00"):
        group, *clients = family(*HOMES)
    clients, points = dict(zip(HOMES, clients, strict=True)), defaultdict(dict)
    for name, client in clients.items():
        living_in(client, HOMES[name])
    for moment, day, name, (detours, hint) in a_month_of_visits():
        with at(f"{moment:%F %R}"):
            game = Table(clients[name], "/daily/")
            assert game.start == f"day:{day}:{day.day}"
            game.play(*groups.line(detours, hint, day.day))
        par = len(winning_line(day.day))
        share = Fraction((50 if hint else 100) * par, par + 2 * detours)
        points[name][day.day] = int(share + Fraction(1, 2))
    totals = {name: sum(own.values()) for name, own in points.items()}
    best, ann = max(totals, key=totals.get), clients["Ann"]

    with at("2026-11-01 11:59"):
        assert champion(month(ann, group, "2026-10")) == (False, [best])
        assert 'id="champions"' not in month(ann, group)
    with at("2026-11-01 12:00"):
        text = month(ann, group, "2026-10")
        assert grid(text) == {name: (totals[name], points[name]) for name in HOMES}
        assert champion(text) == (True, [best])
        assert re.search(rf'id="champions".*{best}.*October 2026', month(ann, group), re.S)
        for monday in (5, 12, 19):
            week = table(page(clients["Bo"], group, f"2026-10-{monday}"), "week")
            assert {row[1]: int(row[3]) for row in week} == {
                name: sum(own.get(day, 0) for day in range(monday, monday + 7))
                for name, own in points.items()
            }
        number = group.members.get(nickname="Ann").pk
        record = table(ann.get(f"{group.get_absolute_url()}members/{number}/").text, "record")
    ours = points.pop("Ann")
    assert {name: list(map(int, counts)) for name, *counts in record} == {
        name: [sum(d > 0 for d in ahead), ahead.count(0), sum(d < 0 for d in ahead)]
        for name, theirs in points.items()
        for ahead in [[ours[day] - theirs[day] for day in ours.keys() & theirs.keys()]]
    }


@pytest.mark.sql
def test_a_champion_who_leaves_keeps_the_month_until_they_delete_their_data():
    group, ann, bo = family("Ann", "Bo")
    win(ann, hint=True), win(bo)
    with at("2026-12-01 12:00"):
        bo.post(f"{group.get_absolute_url()}leave/")
        assert champion(month(ann, group)) == (True, ["Bo"])
        bo.post("/settings/delete/")
        assert champion(month(ann, group)) == (True, [])
        assert not re.search(r"\bBo\b", month(ann, group))


@pytest.mark.parametrize("which", ["2026-10", "2026-12", "soon"])
def test_the_months_run_from_the_groups_first_to_this_one(which):
    group, ann = family("Ann")
    assert "There is no such date." in month(ann, group, which)


def react(client, group, nickname, kind):
    return client.post(about(group, nickname, "games/2026-11-11/react"), {"reaction": kind})


def shown(client, group):
    return re.findall(r'data-reaction="(\w+)"', page(client, group))


@pytest.mark.sql
def test_a_member_has_one_reaction_on_a_result_and_can_take_it_back():
    group, ann, bo, cy = family("Ann", "Bo", "Cy")
    first, second, *_ = Reaction.Kind.values
    win(ann)
    react(bo, group, "Ann", first), react(bo, group, "Ann", second), react(cy, group, "Ann", first)
    assert sorted(shown(ann, group)) == sorted([first, second])
    react(cy, group, "Ann", "")
    assert shown(ann, group) == [second]
    bo.post(f"{group.get_absolute_url()}leave/")
    assert shown(ann, group) == []


def test_a_reaction_is_one_of_the_fixed_ones_on_anothers_result():
    group, ann, bo = family("Ann", "Bo")
    kind = Reaction.Kind.values[0]
    win(ann)
    tries = [
        (bo, "Ann", "<b>ha</b>"),
        (ann, "Ann", kind),
        (ann, "Bo", kind),
        (Client(), "Ann", kind),
    ]
    statuses = [react(client, group, *rest).status_code for client, *rest in tries]
    assert statuses == [400, 400, 404, 404]
    assert not Reaction.objects.exists()


def test_two_members_who_become_one_keep_their_reactions_but_none_on_themselves():
    group, ann, bo, cy = family("Ann", "Bo", "Cy")
    kind = Reaction.Kind.values[0]
    win(ann), win(cy)
    react(bo, group, "Ann", kind), react(bo, group, "Cy", kind), react(ann, group, "Cy", kind)
    bo.post(exports.invitation(ann))
    assert list(Reaction.objects.values_list("to__nickname", flat=True)) == ["Cy"]


def test_the_invitation_folds_away_once_someone_has_joined():
    group, ann = family("Ann")
    assert not re.search(r'<details[^>]*id="invite-', page(ann, group))
    groups.join(Client(), group, "Bo")
    assert "open" not in re.search(r'<details[^>]*id="invite-[^>]*>', page(ann, group))[0]
