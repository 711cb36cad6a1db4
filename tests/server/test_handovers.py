"""A member who has lost their profile, and has no key, gets their place in a group back."""

import re

import pytest
from django.test import Client

from game.models import Member
from tests import groups
from tests.dailies import at
from tests.exports import export, exported, profile, take

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("on_a_wednesday")]


def link_for(owner, group, nickname):
    page = owner.post(groups.about(group, nickname, "lost-device")).text
    return re.search(r"/groups/place/.+?/", page)[0]


def week(client, group):
    return groups.table(groups.page(client, group), "week")


@pytest.mark.sql
def test_the_nickname_and_points_move_and_nothing_else():
    group, ann, bo = groups.family("Ann", "Bo")
    other, new = groups.make(bo, "Club", "Bob"), Client()
    groups.win(bo)
    before, link = week(ann, group), link_for(ann, group, "Bo")
    assert "Are you <bdi>Bo</bdi>" in new.get(link).text
    assert [new.post(link).url for _ in range(2)] == [group.get_absolute_url()] * 2
    assert week(ann, group) == before
    assert group.members.get(nickname="Bo").profile == profile(new)
    assert bo.get(group.get_absolute_url()).status_code == 404
    assert (exported(new)["games"], week(bo, other)[0][-1]) == ([], "100")
    assert Client().post(link).status_code == 410


@pytest.mark.parametrize("then", ["imports", "wins again"])
def test_this_weeks_points_are_neither_lost_nor_won_again(then):
    group, ann, bo = groups.family("Ann", "Bo")
    groups.win(bo, detours=3)
    before, new = week(ann, group), Client()
    new.post(link_for(ann, group, "Bo"))
    take(new, export(bo)) if then == "imports" else groups.win(new)
    assert week(ann, group) == before
    with at("2026-11-12 12:00"):
        groups.win(new)
        assert int(week(ann, group)[0][-1]) > int(before[0][-1])


@pytest.mark.sql
def test_someone_who_has_joined_again_becomes_one_member():
    group, ann, bo, again = groups.family("Ann", "Bo", "Bo 2")
    groups.win(bo)
    before, link = week(ann, group)[0], link_for(ann, group, "Bo")
    assert "already in this group as <bdi>Bo 2</bdi>" in again.get(link).text
    again.post(link)
    assert group.members.get(is_owner=False).profile == profile(again)
    assert week(ann, group)[0] == before


@pytest.mark.parametrize("event", ["another link", "a week", "a new owner", "a new invitation"])
def test_a_link_ends_with(event):
    group, ann, _ = groups.family("Ann", "Bo")
    link = link_for(ann, group, "Bo")
    if event == "another link":
        assert "will stop working" in ann.get(groups.about(group, "Bo", "lost-device")).text
        link_for(ann, group, "Bo")
    elif event == "a new owner":
        ann.post(groups.about(group, "Bo", "hand-on"))
    elif event == "a new invitation":
        ann.post(f"{group.get_absolute_url()}renew/")
    with at("2026-11-18 12:00" if event == "a week" else "2026-11-18 11:59"):
        assert Client().post(link).status_code == 410


def test_only_the_owner_makes_one():
    group, _, bo = groups.family("Ann", "Bo")
    assert bo.post(groups.about(group, "Ann", "lost-device")).status_code == 403


@pytest.mark.sql
def test_the_admin_appoints_an_owner_who_can_take_their_old_place(admin_client):
    group, _, again = groups.family("Ann", "Ann 2")
    outsider = groups.make(Client(), "Club").members.get()
    url = f"/admin/game/group/{group.pk}/change/"
    assert admin_client.post(url, {"owner": outsider.pk}).status_code == 200
    admin_client.post(url, {"owner": group.members.get(nickname="Ann 2").pk})
    link = link_for(again, group, "Ann")
    assert "If you use it yourself" in again.get(link).text
    again.post(link)
    ann = Member.objects.get(group=group)
    assert (ann.nickname, ann.is_owner, ann.profile) == ("Ann", True, profile(again))


def test_a_link_that_was_made_while_the_clock_was_ahead_does_not_last_the_year():
    group, ann, _ = groups.family("Ann", "Bo")
    with at("2027-11-11 12:00"):
        link = link_for(ann, group, "Bo")
    assert Client().post(link).status_code == 410
