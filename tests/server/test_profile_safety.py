"""No reply takes a profile from its browser, and no win falls between two profiles."""

from copy import deepcopy

import pytest
from django.test import Client

from accounts_local.models import Profile
from accounts_local.players import COOKIE
from game import play, store
from tests.exports import games, invitation, tally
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


def test_two_first_moves_at_once_make_one_profile(client):
    first, second = Table(client), Table(client, "/daily/")
    second.client = Client()
    second.client.cookies = deepcopy(client.cookies)
    first.play("1a")
    second.play("1a")
    assert Profile.objects.get().games.count() == 2
    assert second.client.cookies[COOKIE].value == client.cookies[COOKIE].value


@pytest.mark.parametrize("saved", [0, 3])
@pytest.mark.parametrize(("module", "name"), [(store, "find"), (play, "_referee")])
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
