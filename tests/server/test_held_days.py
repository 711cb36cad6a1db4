"""The coming days' deals that devices hold, and what follows for standings and for the admin."""

import json
import re
from datetime import date
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from game import limits, world
from game.daily import choosing, days
from game.models import Crown, DailyDeal, Game
from game.offline import held_days
from tests.dailies import at, earned, open_day, store_day, win_days
from tests.playing import Table, winning_line

pytestmark = pytest.mark.django_db
ADMIN = "/admin/game/dailydeal/"
WEEK = [f"2026-11-{day}" for day in range(16, 24)]
LINE = winning_line(1)


@pytest.fixture(autouse=True)
def _quick_choices_on_a_fixed_day(monkeypatch):
    choice = choosing.Choice(1, choosing.rate(1))
    monkeypatch.setattr(choosing, "choose", lambda day, taken: choice)
    with at("2026-11-16 09:00"):
        yield


def hold(**headers):
    return Client().get("/offline/days/", headers=headers).json()


def test_a_device_gets_the_published_past_today_and_seven_days_more():
    store_day("2026-11-02", 2)
    store_day("2026-11-18", 3, note="Mind the kings")
    store_day("2026-11-24", 4)
    held = hold(accept_language="de")
    assert sorted(held["days"]) == ["2026-11-02", *WEEK]
    assert (held["today"], held["complete"], held["language"]) == (WEEK[0], True, "de")
    chosen = held["days"]["2026-11-18"]
    assert (chosen["deal"], chosen["note"]) == (3, "Mind the kings")
    assert "18. November" in chosen["about"]


def test_each_held_day_comes_with_the_prize_that_it_earns():
    store_day("2026-11-01", 2)
    prizes = [hold()["days"][day]["prize"] for day in ("2026-11-01", WEEK[0])]
    assert [prize["alt"] for prize in prizes] == ["Pumpkin", "Crown"]
    assert prizes[0]["src"].endswith("/img/pumpkin.svg")


def test_the_workers_calendar_has_the_months_of_the_held_days_with_those_days_open(client):
    win_days(client, "2026-10-31", WEEK[0])
    with at("2026-12-28 12:00"):
        page = client.get("/calendar/?held=1")
    months = re.findall(r'<template id="held-(.*?)"', page.text)
    assert months == ["2026-10", "2026-11", "2026-12", "2027-01"]
    assert max(re.findall(r'<a id="day-([\d-]+)"', page.text)) == "2027-01-04"
    young = [each.split() for each in re.findall(r'data-shown-on="(.*?)"', page.text)]
    assert young == [["2027-01-01", "2027-01-02"], ["2027-01-03", "2027-01-04"]]
    assert earned(page) == ["2026-10-31", WEEK[0]]


def test_no_page_that_a_visitor_or_an_installing_worker_waits_for_publishes_ahead(client):
    app = json.loads(re.match(r"const APP = (.*);", client.get("/sw.js").text)[1])
    for url in ("/daily/", app["shell"], app["notice"], *app["pages"]):
        client.get(url)
    assert [str(daily) for daily in DailyDeal.objects.all()] == WEEK[:1]


def test_a_second_device_does_not_wait_for_the_days_that_the_first_has_published():
    store_day(WEEK[0])
    with held_days._publishing:
        held = hold()
    assert (list(held["days"]), held["complete"]) == (WEEK[:1], False)
    assert hold()["complete"]


def test_a_busy_solver_leaves_the_rest_for_the_next_time(monkeypatch):
    def choose(day, taken):
        if day > date(2026, 11, 17):
            raise limits.Busy
        return choosing.Choice(1, choosing.rate(1))

    monkeypatch.setattr(choosing, "choose", choose)
    held = hold()
    assert (sorted(held["days"]), held["complete"]) == (WEEK[:2], False)


def test_the_server_opens_no_held_day_early(client):
    hold()
    assert client.get(f"/daily/{WEEK[1]}/").status_code == 404


@pytest.mark.parametrize(("first_move", "is_clean"), [(-1, False), (0, True)])
def test_a_game_begun_before_its_day_is_crowned_but_not_compared(client, first_move, is_clean):
    table = open_day(client, WEEK[0])
    midnight = int(world.opens_at(days.today()))
    first, *rest = map(table.event, LINE)
    assert table.post([first | {"at": midnight + first_move}, *rest]).status_code == 200
    assert Crown.objects.get().first_moves == (len(LINE) if is_clean else None)


def test_a_game_of_a_replaced_deal_goes_on_online_and_earns_a_crown_but_no_standing(client):
    hold()
    table = Table(client, "/daily/")
    DailyDeal.objects.filter(day=WEEK[0]).update(deal=2)
    table.play(*LINE[:2])
    assert Table(client, "/play/").uid == table.uid
    assert Table(Client(), "/daily/").data["deal"] == "2"
    table.play(*LINE[2:])
    assert list(Crown.objects.values_list("day", "first_moves")) == [(days.today(), None)]
    assert Table(client, f"/daily/{WEEK[0]}/?game={table.uid}").data["state"] == "won"
    assert Table(client, "/daily/").data["deal"] == "2"


@pytest.mark.parametrize("elsewhere", ["hint", LINE[0]])
def test_a_daily_is_not_clean_after_a_look_at_its_deal_in_another_game(client, elsewhere):
    table = open_day(client, WEEK[0]).play(LINE[0])
    with at(f"{WEEK[0]} 12:05"):
        Table(client, "/deal/1/").play(elsewhere)
    with at(f"{WEEK[0]} 12:10"):
        table.play(*LINE[1:])
    assert Crown.objects.get().first_moves is None


def test_a_win_that_arrives_before_its_day_is_ordinary_and_was_the_first_attempt(client):
    hold()
    table = Table(client)
    table.start, batch = f"day:{WEEK[1]}:1", [table.event(word) for word in LINE]
    assert table.post(batch).status_code == 409
    assert table.send_whole(batch, "").status_code == 200
    assert list(Game.objects.values_list("day", "outcome", "counts")) == [(None, "won", True)]
    with at(f"{WEEK[1]} 12:00"):
        win_days(client, WEEK[1])
    assert Crown.objects.get().first_moves is None


def test_playing_the_deal_again_afterwards_does_not_spoil_a_clean_win(client):
    win_days(client, WEEK[0])
    with at(f"{WEEK[0]} 13:00"):
        Table(client).win()
        win_days(client, WEEK[0])
    assert Crown.objects.get().first_moves == len(LINE)


def test_the_admin_is_told_of_a_day_on_devices_and_can_still_change_it(admin_client):
    store_day("2026-11-24", 4)
    address = f"{ADMIN}{WEEK[2]}/change/"
    hold()
    marks = re.findall(r'"field-on_devices">(.*?)<', admin_client.get(ADMIN).text)
    assert marks == ["-", *["yes"] * 8]
    assert "already on players" in admin_client.get(address).text
    assert "already on players" not in admin_client.get(f"{ADMIN}2026-11-24/change/").text
    assert "already on players" in admin_client.post(address, {"deal": "2"}, follow=True).text
    assert hold()["days"][WEEK[2]]["deal"] == 2


def test_the_admin_adds_a_day_that_only_devices_had_asked_for(admin_client):
    hold()
    page = admin_client.post(f"{ADMIN}add/", {"day": WEEK[2], "deal": "2"}, follow=True)
    assert "already on players" in page.text
    for day in (WEEK[0], WEEK[2]):
        refusal = admin_client.post(f"{ADMIN}add/", {"day": day, "deal": "3"})
        assert "published already" in refusal.text
    assert DailyDeal.objects.filter(deal=2, chosen_by="admin", held=True).count() == 1


def test_the_command_chooses_the_deal_of_such_a_day_once():
    hold()
    streams = {"stdout": StringIO(), "stderr": StringIO()}
    call_command("publish_daily", "--date", WEEK[2], "--deal", "2", **streams)
    assert "already on players" in streams["stderr"].getvalue()
    with pytest.raises(CommandError, match="already has deal 2, chosen by command line"):
        call_command("publish_daily", "--date", WEEK[2], "--deal", "3")


@pytest.mark.parametrize("url", ["/", "/calendar/", "/daily/", "/offline/table/"])
def test_a_page_tells_its_script_of_the_players_crowns(client, url):
    win_days(client, "2026-11-10", "2026-11-14", "2026-11-15")
    page = client.get(url, headers={"Accept-Language": "pl"}).text
    crowns = json.loads(re.search(r'<script id="crowns".*?>(.*?)</script>', page)[1])
    assert crowns["runs"] == [["2026-11-10", "2026-11-10"], ["2026-11-14", "2026-11-15"]]
    assert crowns["streak"].keys() == {"one", "few", "many"}
    assert crowns["streak"]["one"] != crowns["streak"]["many"]
