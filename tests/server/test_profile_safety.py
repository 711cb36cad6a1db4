"""No reply takes a profile from its browser, and no win falls between two profiles."""

import os
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.test import Client

from accounts_local.models import Profile
from accounts_local.players import COOKIE
from game.play import recording, store
from tests.exports import games, invitation, tally
from tests.operations.releases import records
from tests.operations.tools import Visitor
from tests.playing import Table, winning_line
from tests.routes import PLAYER_ROUTES, addresses, make_player

pytestmark = pytest.mark.django_db
LINE = winning_line(1)


def test_no_request_that_arrives_without_cookies_is_sent_a_profiles_cookie():
    player = make_player()
    for url in (url for route in PLAYER_ROUTES for url in addresses(route, player)):
        stripped = Client(enforce_csrf_checks=True)
        for ask in (stripped.get, stripped.head, stripped.post):
            stripped.cookies.clear()
            assert COOKIE not in ask(url).cookies, url


def test_the_profile_outlasts_a_get_that_arrived_without_it(client):
    Table(client).win()
    client.cookies.update(Client().get("/").cookies)
    Table(client, "/deal/2/").win()
    assert (tally(client).won, Profile.objects.count()) == (2, 1)


@pytest.mark.sql
def test_two_first_moves_at_once_make_one_profile(client):
    first, second = Table(client), Table(client, "/daily/")
    second.client = Client()
    second.client.cookies = deepcopy(client.cookies)
    first.play("1a")
    second.play("1a")
    assert Profile.objects.get().games.count() == 2
    assert second.client.cookies[COOKIE].value == client.cookies[COOKIE].value


@pytest.mark.parametrize("saved", [0, 3])
@pytest.mark.parametrize(("module", "name"), [(store, "find"), (recording, "_referee")])
def test_a_win_that_arrives_as_its_device_is_linked_counts(
    client, monkeypatch, saved, module, name
):
    phone, link, original = Client(), invitation(client), getattr(module, name)
    phone.post("/settings/", {"theme": "dark"})
    table = Table(phone).play(*LINE[:saved])

    def interrupted(*arguments):
        monkeypatch.setattr(module, name, original)
        phone.post(link)
        return original(*arguments)

    monkeypatch.setattr(module, name, interrupted)
    table.play(*LINE[saved:])
    assert (tally(client).won, games(client).count(), Profile.objects.count()) == (1, 1, 1)


@pytest.mark.sql
def test_a_win_and_a_link_that_race_at_a_real_server_both_succeed(two_workers):
    """`RACES` makes it longer. Each win starts a little earlier or later than its link."""
    chance = random.Random(1)

    def after(seconds, request, *arguments):
        time.sleep(max(seconds, 0))
        return request(*arguments)

    for _ in range(int(os.environ.get("RACES", "10"))):
        host, phone, saved = (
            Visitor(two_workers.url),
            Visitor(two_workers.url),
            chance.randint(0, 1),
        )
        Table(host, "/deal/2/").play("1a")
        link = re.search(r"/transfer/[\w-]{43}/", host.post("/transfer/", {}).text)[0]
        table, lead = Table(phone).play(*LINE[:saved]), chance.uniform(-0.02, 0.02)
        with ThreadPoolExecutor(2) as pool:
            linked = pool.submit(after, lead, phone.post, link, {})
            won = pool.submit(after, -lead, table.play, *LINE[saved:])
        assert (linked.result().status_code, won.result().data["state"]) == (200, "won")
        assert records(host)["statistics"]["all.won"] == "1"
