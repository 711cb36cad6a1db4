"""What linking devices, exporting, deleting and pruning do to a player's groups."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts_local import transfers
from game.maintenance import pruning
from game.models import DayScore, Group, Member, WeekScore
from tests.dailies import at
from tests.groups import family, give_up, items, join, make, page, table, win

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("on_a_wednesday")]


def link(guest, *, to):
    token = transfers.new_invitation(Member.objects.get(nickname=to).profile_id).token
    assert guest.post(f"/transfer/{token}/").status_code == 302


def export(client):
    return client.get("/settings/export/").getvalue()


def import_(client, content):
    file = SimpleUploadedFile("export.json", content)
    assert client.post("/settings/import/", {"file": file}).status_code == 302


def test_linked_devices_share_the_groups_and_this_weeks_wins_of_both():
    (home, phone), (work, laptop) = family("Ann"), family("Annie")
    win(phone)
    with at("2026-11-12 12:00"):
        win(laptop, hint=True)
        link(laptop, to="Ann")
        assert table(page(laptop, home), "week") == [["1", "Ann", "2", "150"]]
        assert table(page(phone, work), "week") == [["1", "Annie", "2", "150"]]
    assert work.members.get().is_owner


@pytest.mark.sql
def test_one_person_who_joined_twice_becomes_one_member_and_takes_no_past_week():
    group, laptop, bo, phone = family("Annie", "Bo", "Ann")
    win(laptop, detours=1), win(bo), give_up(phone)
    with at("2026-11-12 12:00"):
        win(phone, hint=True)
    with at("2026-11-16 12:00"):
        points = WeekScore.objects.get(nickname="Annie").points
        link(laptop, to="Ann")
        assert list(group.members.order_by("pk").values_list("nickname", "is_owner")) == [
            ("Bo", False),
            ("Ann", True),
        ]
        text = page(laptop, group, "2026-11-11")
    assert table(text, "week") == [["1", "Bo", "1", "100"], ["2", "Ann", "1", f"{points}"]]
    assert [row[-1] for row in table(text, "day")] == ["100", f"{points}"]


def test_an_export_lists_ones_groups_and_opens_none(client):
    group, _, bo = family("Ann", "Bo")
    content = export(bo)
    assert json.loads(content)["groups"] == [
        {"name": "Family", "nickname": "Bo", "since": "2026-11-09", "owner": False}
    ]
    import_(client, content)
    import_(bo, content)
    assert client.get(group.get_absolute_url()).status_code == 404
    assert Member.objects.count() == 2


def test_an_imported_win_scores_half_and_changes_no_past_week(client):
    group, ann, bo = family("Ann", "Bo")
    win(bo, hint=True, detours=5), win(client)
    with at("2026-11-16 12:00"):
        win(client)
        import_(ann, export(client))
        give_up(ann, "2026-11-11")
        text = page(ann, group)
    assert table(text, "week") == [["1", "Ann", "1", "50"]]
    assert [winner.split()[0] for winner in items(text, "winners")] == ["Bo"]


def test_resetting_statistics_leaves_the_standings():
    group, ann = family("Ann")
    win(ann)
    ann.post("/settings/reset/")
    assert table(page(ann, group), "week") == [["1", "Ann", "1", "100"]]


@pytest.mark.sql
@pytest.mark.parametrize("way", ["deletes", "leaves, then deletes", "is pruned"])
def test_a_deleted_player_leaves_no_name_and_hands_nobody_their_week(way):
    group, ann, bo = family("Ann", "Bo")
    alone = make(ann, "Just me")
    win(ann), win(bo, hint=True)
    with at("2026-11-16 12:00"):
        win(ann)
        assert "leave your groups" in ann.get("/settings/delete/").text
    with at("2026-11-20 12:00"):
        bo.get("/rules/")
        if "leaves" in way:
            ann.post(f"{group.get_absolute_url()}leave/")
        if "deletes" in way:
            ann.post("/settings/delete/")
        else:
            assert pruning.forget_profiles(days=2) == 1
        text = page(bo, group)
    assert items(text, "winners") == ["A former member 100 Week of Nov 9, 2026"]
    assert table(text, "week") == []
    assert group.members.get().is_owner
    assert not Group.objects.filter(pk=alone.pk).exists()
    assert sorted(WeekScore.objects.values_list("nickname", flat=True)) == ["", "Bo"]
    assert DayScore.objects.count() == 1


def test_a_winner_who_left_and_linked_a_device_can_still_take_their_name_away():
    group, ann, bo = family("Ann", "Bo")
    win(bo)
    with at("2026-11-16 12:00"):
        bo.post(f"{group.get_absolute_url()}leave/")
        other = join(Client(), family("Cy")[0], "Bob")
        link(bo, to="Bob")
        assert items(page(ann, group), "winners") == ["Bo 100 Week of Nov 9, 2026"]
        other.post("/settings/delete/")
        assert items(page(ann, group), "winners") == ["A former member 100 Week of Nov 9, 2026"]
