"""A group's days and weeks, as its pages show them. 9 November 2026 is a Monday."""

import json
import re

import pytest
from django.test import Client

from freecell.formats import events
from tests.dailies import at
from tests.groups import PAR, about, family, give_up, items, join, line, new_game, page, table, win
from tests.playing import Table

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("on_a_wednesday")]
HTMX = {"HX-Request": "true"}


def without_times(rows):
    return [(place, who, moves, points) for place, who, moves, _, points in rows]


def send_late(game, words, played):
    """Send a game that was played with no connection."""
    with at(played):
        batch = [game.event(word) | {"at": events.now()} for word in words]
    assert game.post(batch).status_code == 200


@pytest.mark.sql
def test_a_days_table():
    group, ann, bo, cy, di, ed, _ = family("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
    give_up(ann)
    win(bo, hint=True)
    win(cy, detours=PAR // 2 + 1)
    new_game(di, "2026-11-11", pace=2_000).play(*line())
    give_up(ed), win(ed)
    long = PAR + 2 * (PAR // 2 + 1)
    text = page(ann, group)
    assert without_times(table(text, "day")) == [
        ("1", "Di Clean win", f"{PAR}", "100"),
        ("2", "Ed Won, for half points", f"{PAR}", "50"),  # a little faster
        ("2", "Bo Won, for half points", f"{PAR}", "50"),
        ("4", "Cy Clean win", f"{long}", f"{round(100 * PAR / long)}"),
        ("", "Ann Lost", "", ""),
        ("", "Flo No result", "", ""),
    ]
    assert table(text, "day")[0][3] == f"{2 * PAR // 60}:{2 * PAR % 60:02}"
    assert re.findall(r'data-member="(\w+)"[^>]* data-moves', text) == ["Di", "Ed", "Bo", "Cy"]


def test_a_replay_changes_nothing():
    group, ann = family("Ann")
    win(ann, detours=3)
    before = page(ann, group)
    with at("2026-11-11 13:00"):
        assert win(ann).game.moves == PAR
    with at("2026-11-12 13:00"):
        give_up(ann, "2026-11-11")
        after = page(ann, group, "2026-11-11")
    assert [table(after, name) for name in ("day", "week")] == [
        table(before, name) for name in ("day", "week")
    ]


def test_only_a_win_on_its_day_scores_however_late_it_arrives():
    group, ann, bo = family("Ann", "Bo")
    offline, slow = new_game(ann, "2026-11-11"), new_game(bo, "2026-11-11")
    with at("2026-11-12 19:00"):
        send_late(offline, line(), played="2026-11-12 11:59:59")
        send_late(slow, line(), played="2026-11-12 12:00:00")
        text = page(ann, group, "2026-11-11")
    assert without_times(table(text, "day")) == [
        ("1", "Ann Clean win", f"{PAR}", "100"),
        ("", "Bo Won on another day", f"{PAR}", ""),
    ]
    assert table(text, "week") == [["1", "Ann", "1", "100"]]


def test_an_earlier_ordinary_game_of_the_deal_that_arrives_late_halves_the_win():
    group, ann = family("Ann")
    ordinary = Table(ann, "/deal/1/")
    win(ann)
    send_late(ordinary, ["1a", "give-up"], played="2026-11-11 08:00")
    assert table(page(ann, group), "week") == [["1", "Ann", "1", "50"]]


def test_a_win_on_a_replaced_deal_has_no_standing():
    group, ann = family("Ann")
    game = new_game(ann, "2026-11-11")
    game.start = "day:2026-11-11:2"
    assert game.win().game.is_won
    assert table(page(ann, group), "day") == [["", "Ann No result", "", "", ""]]


@pytest.mark.sql
def test_a_week_closes_once_sunday_has_ended_everywhere_and_a_late_arrival_can_still_win_it():
    group, ann, bo = family("Ann", "Bo")
    win(ann), win(bo, hint=True)
    with at("2026-11-16 11:59"):
        offline = new_game(bo, "2026-11-15")
        assert items(page(ann, group), "winners") == []
    with at("2026-11-16 12:00"):
        text = page(ann, group)
        assert (table(text, "week"), items(text, "winners")) == (
            [],
            ["Ann 100 Week of Nov 9, 2026"],
        )
        send_late(offline, line(deal=5), played="2026-11-15 20:00")
        assert items(page(ann, group), "winners") == ["Bo 150 Week of Nov 9, 2026"]
        assert table(page(ann, group, "2026-11-15"), "week") == [
            ["1", "Bo", "2", "150"],
            ["2", "Ann", "1", "100"],
        ]


def test_a_newcomer_brings_this_week_and_takes_no_past_one(client):
    group, ann = family("Ann")
    win(ann, hint=True), win(client)
    with at("2026-11-16 12:00"):
        win(client)
    with at("2026-11-17 12:00"):
        text = page(join(client, group, "Bo"), group)
        assert table(text, "week") == [["1", "Bo", "1", "100"]]
        assert items(text, "winners") == ["Ann 50 Week of Nov 9, 2026"]
        assert ">Bo<" not in page(ann, group, "2026-11-11")
        assert ann.get(about(group, "Bo", "games/2026-11-11")).status_code == 404


def test_a_past_week_keeps_winners_who_leave_or_are_removed():
    group, ann, bo, cy, di = family("Ann", "Bo", "Cy", "Di")
    win(ann, hint=True), win(bo), win(cy), win(di, detours=1)
    with at("2026-11-16 12:00"):
        win(bo)
        for leaver in (bo, di):
            leaver.post(f"{group.get_absolute_url()}leave/")
        ann.post(about(group, "Cy", "remove"))
        text = page(ann, group)
        assert items(text, "winners") == ["Bo · Cy 100 Week of Nov 9, 2026"]
        assert table(text, "week") == []
        week = table(page(ann, group, "2026-11-11"), "week")
        assert [row[:2] for row in week] == [["1", "Bo"], ["1", "Cy"], ["3", "Ann"]]


@pytest.mark.parametrize(
    ("day", "status"),
    [("2026/11/9", 200), ("2026-11-08", 404), ("2026-11-13", 404), ("soon", 404)],
)
def test_the_days_run_from_the_groups_first_monday_to_today(day, status):
    group, ann = family("Ann")
    assert ann.get(group.get_absolute_url(), {"day": day}).status_code == status


@pytest.mark.parametrize("finish", [win, give_up])
def test_a_game_can_be_watched_once_ones_own_attempt_is_over(finish):
    group, ann, bo = family("Ann", "Bo")
    theirs, url = win(bo, detours=2).game, about(group, "Bo", "games/2026-11-11")
    for _ in ("before a move", "after one"):
        assert url not in page(ann, group)
        assert ann.get(url).status_code == 403
        new_game(ann, "2026-11-11").play("1a undo")
    finish(ann)
    assert url in page(ann, group)
    text = ann.get(url).text
    assert f"<dd>{PAR + 4}</dd>" in text
    assert 'id="viewer"' in text
    assert theirs.uid not in text
    assert theirs.share_token not in text
    assert bo.get(about(group, "Ann", "games/2026-11-11")).status_code == 200


def test_an_open_page_is_refreshed_only_with_news_and_reloads_once_closed_to_its_reader():
    group, ann, bo = family("Ann", "Bo")
    url, seen = re.search(r"hx-get=\"(\S+)\" hx-vals='(.*?)'", page(bo, group)).groups()

    def refresh():
        return bo.get(url, json.loads(seen), headers=HTMX)

    assert refresh().status_code == 204
    with at("2026-11-12 00:00"):
        assert "November 12" in refresh().text
    win(ann)
    assert f'data-moves="{PAR}"' in refresh().text
    assert "<html" not in refresh().text
    ann.post(about(group, "Bo", "remove"))
    assert (refresh()["HX-Refresh"], refresh().text) == ("true", "")


@pytest.mark.sql
def test_home_and_the_win_box_say_where_one_stands():
    group, ann, bo, _ = family("Ann", "Bo", "Cy")
    assert "your-groups" not in Client().get("/").text
    assert items(ann.get("/").text, "your-groups") == ["Family"]
    win(ann)
    with at("2026-11-12 12:00"):
        win(bo, detours=1)
        assert items(ann.get("/").text, "your-groups") == [
            "Family 1 has won today This week · Place 1 of 2"
        ]
        box = win(ann, hint=True).response.text
        assert group.get_absolute_url() in box
        assert "Place 2 of 2" in box
        assert items(ann.get("/groups/", headers=HTMX).text, "your-groups") == [
            "Family Today · Place 2 of 2 This week · Place 1 of 2"
        ]
