from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts_local import transfers
from accounts_local.models import Profile, Transfer
from game.records import challenges
from tests.exports import badges, export, games, invitation, profile, take, tally
from tests.playing import Table

pytestmark = pytest.mark.django_db


@pytest.fixture
def phone():
    return Client()


def test_the_link_asks_before_it_acts(client, phone):
    Table(client).win()
    link = invitation(client)
    assert "Connect this device" in phone.get(link).text
    assert profile(client).devices.count() == 1
    phone.post(link)
    assert profile(phone) == profile(client)


def test_both_devices_then_play_the_same_game(client, phone):
    phone.post(invitation(client))
    Table(client).play("1a")
    Table(phone).play("2b")
    assert Table(client).version == 2


@pytest.mark.sql
def test_records_on_the_joining_device_are_merged(client, phone):
    Table(client, "/deal/2/").play("1a give-up")
    Table(client, "/deal/3/").play("1a")
    client.post("/settings/", {"theme": "dark"})
    win = Table(phone).win().game
    Table(phone, "/deal/4/").play("1a")
    phone.post("/settings/", {"theme": "contrast", "suits": "four"})

    phone.post(invitation(client))
    assert (tally(client).played, tally(client).won) == (2, 1)
    assert games(client).filter(outcome="open").count() == 2
    assert not games(client).filter(imported=True).exists()
    assert "wins-1" in badges(client)
    assert challenges.find(win.share_token, win.start) == win
    assert Profile.objects.get().preferences == {"theme": "dark", "suits": "four"}


def test_games_that_both_devices_have_count_once(client, phone):
    Table(client).win()
    take(phone, export(client))
    phone.post(invitation(client))
    assert (tally(phone).played, games(phone).get().imported) == (1, False)


def test_a_device_that_shared_the_joining_profile_comes_along(client, phone):
    tablet = Client()
    tablet.post(invitation(phone))
    phone.post(invitation(client))
    assert profile(tablet) == profile(client)


def test_a_link_works_once(client, phone):
    link, late = invitation(client), Client()
    phone.post(link)
    Table(late).play("1a")
    assert late.get(link).status_code == late.post(link).status_code == 410
    assert profile(late) != profile(client)


@pytest.mark.sql
def test_of_two_who_saw_a_live_link_only_the_first_gets_in(client, phone, monkeypatch):
    link, late = invitation(client), Client()
    Table(late).play("1a")
    phone.post(link)
    monkeypatch.setattr(transfers, "host_of", lambda token: profile(client).pk)
    assert late.post(link).status_code == 410
    assert (games(late).count(), games(client).count()) == (1, 0)


def test_a_link_expires(client, phone):
    link, now = invitation(client), timezone.now()
    with time_machine.travel(now + timedelta(minutes=9)):
        assert phone.get(link).status_code == 200
    with time_machine.travel(now + timedelta(minutes=10)):
        assert "has been used or has expired" in phone.post(link).text
    assert Profile.objects.count() == 1


def test_a_new_link_ends_the_one_before(client, phone):
    first, second = invitation(client), invitation(client)
    assert (phone.get(first).status_code, phone.get(second).status_code) == (410, 200)


def test_opening_ones_own_link_does_not_use_it_up(client, phone):
    link = invitation(client)
    assert "for your other device" in client.post(link).text
    assert phone.get(link).status_code == 200


def test_the_link_is_neither_stored_nor_cached(client):
    response = client.post("/transfer/")
    token = response.context["link"].split("/")[-2]
    assert token not in str(Transfer.objects.values().get())
    assert "no-store" in response["Cache-Control"]
    assert response.context["qr_code"].startswith("<svg viewBox=")
    assert "style" not in response.context["qr_code"]


def test_joining_needs_the_csrf_token(client):
    assert Client(enforce_csrf_checks=True).post(invitation(client)).status_code == 403


@pytest.mark.parametrize("token", ["x", "%00", "%ff%fe", "x" * 3000])
def test_a_made_up_link_is_dead(client, token):
    assert client.post(f"/transfer/{token}/").status_code == 410


def test_going_back_to_the_link_after_joining_leads_home(client, phone):
    link = invitation(client)
    phone.post(link)
    assert phone.get(link).url == "/"


def test_invite_gives_the_links_token(client, phone):
    Table(client).play("1a")
    phone.post(f"/transfer/{transfers.new_invitation(profile(client).pk).token}/")
    assert profile(phone) == profile(client)
