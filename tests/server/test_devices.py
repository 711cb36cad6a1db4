"""The list of a player's devices, and the cookie that each holds."""

import re

import pytest
from django.test import Client, RequestFactory

from accounts_local import devices
from accounts_local.players import COOKIE
from game.models import Erasure
from game.player_data import erasing
from tests.dailies import at
from tests.exports import exported, invitation, profile
from tests.playing import Table

pytestmark = pytest.mark.django_db
PAGE = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
FIREFOX = "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"


@pytest.fixture
def phone(client):
    phone = Client(headers={"User-Agent": FIREFOX})
    Table(client).win()
    phone.post(invitation(client))
    return phone


def ways_to_disconnect(client):
    return re.findall(r'href="(/settings/devices/.+?)"', client.get("/settings/").text)


@pytest.mark.parametrize(
    ("agent", "name"),
    [
        (FIREFOX, "Firefox · Android"),
        (
            "Mozilla/5.0 (Linux; Android 10; K) Chrome/130.0 Mobile Safari/537.36",
            "Chrome · Android",
        ),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/130.0 Safari/537.36 Edg/130.0", "Edge · Windows"),
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Safari/604.1", "Safari · iPhone"),
        ("<script>", ""),
    ],
)
def test_a_device_is_named_by_its_browser_and_system(agent, name):
    assert devices.name_of(RequestFactory().get("/", headers={"User-Agent": agent})) == name


def test_settings_lists_the_other_devices_with_their_last_visits(client, phone):
    with at("2026-11-20 09:00"):
        phone.get("/rules/")
    with at("2026-11-25 09:00"):
        page = client.get("/settings/").text
    assert re.search(r"This device.*Firefox · Android.*Last visit: November 20", page, re.DOTALL)
    assert page.count("Last visit") == 1


@pytest.mark.sql
def test_a_disconnected_device_starts_afresh_and_cannot_bring_its_copies_along(client, phone):
    table, [url] = Table(phone, "/deal/2/").win(), ways_to_disconnect(client)
    log = table.log
    assert "Firefox" in client.get(url).text
    assert profile(client).devices.count() == 2
    assert [client.post(url).url for _ in range(2)] == ["/settings/"] * 2
    assert table.send_whole([], log).status_code == 409
    assert "was disconnected" in table.data["message"]
    assert ["was disconnected" in each.get("/").text for each in (client, phone)] == [False, True]
    assert [len(exported(each)["games"]) for each in (client, phone)] == [2, 0]


def test_only_its_players_other_devices_can_disconnect_one(client, phone):
    stranger, [url] = Table(Client()).play("1a").client, ways_to_disconnect(client)
    for each in (stranger, Client(), phone):
        each.post(url)
    assert profile(client).devices.count() == 2


@pytest.mark.parametrize("then_deletes_everything", [False, True])
def test_a_restore_disconnects_it_again_and_keeps_the_profile(
    client, phone, then_deletes_everything
):
    backed_up = list(profile(client).devices.all())
    client.post(*ways_to_disconnect(client))
    if then_deletes_everything:
        phone.post("/settings/delete/")
    erasures = list(Erasure.objects.all())
    Erasure.objects.all().delete()
    for device in backed_up:
        device.save()
    erasing.repeat(erasures)
    assert [len(exported(each)["games"]) for each in (client, phone)] == [1, 0]


def test_the_cookie_is_renewed_only_by_the_first_page_that_is_opened_each_day(client):
    def renews(**headers):
        return COOKIE in client.get("/rules/", headers=headers).cookies

    table = Table(client).play("1a")  # which has set it, from the background
    assert [renews(Accept="*/*"), renews(**PAGE), renews(**PAGE)] == [False, True, False]
    with at("2026-11-19 09:00"):
        assert COOKIE not in table.play("2b").response.cookies
        assert [renews(Accept="*/*"), renews(**PAGE), renews(**PAGE)] == [False, True, False]
