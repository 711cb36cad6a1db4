"""Joining by a typed code."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts_local import codes, transfers
from accounts_local.models import Profile, Transfer
from tests.exports import profile, tally
from tests.playing import Table

pytestmark = pytest.mark.django_db

WRONG = "2222-2222"


@pytest.fixture
def phone():
    return Client()


@pytest.fixture
def shown(client, monkeypatch):
    """What the invitation's page was made from. Its code is K7WD-5XPM."""
    monkeypatch.setattr(codes, "new_code", lambda: "K7WD5XPM")
    return client.post("/transfer/").context


def enter(client, typed, **extra):
    return client.post("/connect/", {"code": typed}, **extra)


def use_up_attempts(client):
    with_room = [enter(client, WRONG).status_code for _ in range(20)]
    assert with_room == [410] * 20


def test_the_code_on_the_page_joins_and_merges(client, phone):
    Table(client, "/deal/2/").play("1a give-up")
    Table(phone).win()
    code = re.search(r">(\w{4}-\w{4})</p>", client.post("/transfer/").text)[1]
    assert "Your devices now share" in enter(phone, code, follow=True).text
    assert profile(phone) == profile(client)
    assert (tally(client).played, tally(client).won) == (2, 1)


@pytest.mark.parametrize(
    "typed",
    [
        "k7wd5xpm",
        " K7WD  5XPM\n",
        "K7WD – 5XPM",
        "ｋ７ｗｄー５ｘｐｍ",
        "\u200fK٧WD-۵XPM\u200e",
        "K७WD\u00a0५XPM",
        "K7WD-SXPM",
        "к7wd-5хрм",
    ],
)
def test_a_code_is_read_however_it_is_typed(client, phone, shown, typed):
    enter(phone, typed)
    assert profile(phone) == profile(client)


def test_the_whole_link_may_be_pasted(client, phone, shown):
    enter(phone, f" {shown['link']} ")
    assert profile(phone) == profile(client)


@pytest.mark.sql
@pytest.mark.parametrize(
    ("typed", "status", "cause"),
    [
        ("", 400, "has eight characters"),
        ("k7wd-5xp", 400, "has eight characters"),
        ("K7WD-5XPMM", 400, "has eight characters"),
        ("K7WD-5XPo", 400, "never contains “o”"),
        ("K7WD-5XP\0", 400, "never contains “\ufffd”"),
        ("K7WD-5XPN", 410, "wrong, used or expired"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(phone, shown, typed, status, cause):
    response = enter(phone, typed)
    assert response.status_code == status
    assert cause in response.text
    assert f'value="{typed}"' in response.text
    assert Profile.objects.count() == 1


def test_the_code_and_the_link_are_one_invitation(client, phone):
    shown = client.post("/transfer/").context
    enter(phone, shown["code"])
    assert Client().post(shown["link"]).status_code == 410
    assert enter(Client(), shown["code"]).status_code == 410

    shown = client.post("/transfer/").context
    Client().post(shown["link"])
    assert enter(Client(), shown["code"]).status_code == 410
    assert profile(client).devices.count() == 3


def test_a_code_lasts_ten_minutes(phone, shown):
    now = timezone.now()
    with time_machine.travel(now + timedelta(minutes=10)):
        assert enter(phone, shown["code"]).status_code == 410
    with time_machine.travel(now + timedelta(minutes=9)):
        assert enter(phone, shown["code"]).status_code == 302


def test_entering_ones_own_code_does_not_use_it_up(client, phone, shown):
    assert "for your other device" in enter(client, shown["code"]).text
    assert enter(phone, shown["code"]).status_code == 302


def test_wrong_codes_are_limited_for_each_address(phone, shown):
    with time_machine.travel(timezone.now(), tick=False):
        use_up_attempts(phone)
        refusal = enter(Client(), shown["code"])
        assert (refusal.status_code, refusal["Retry-After"]) == (429, "6")
        assert f'value="{shown["code"]}"' in refusal.text
        assert enter(phone, shown["code"], REMOTE_ADDR="192.0.2.7").status_code == 302


def test_attempts_come_back_with_time(phone, shown):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        use_up_attempts(phone)
        clock.shift(30)
        assert enter(phone, shown["code"]).status_code == 302


def test_a_link_still_works_when_the_attempts_are_used_up(phone, shown):
    with time_machine.travel(timezone.now(), tick=False):
        use_up_attempts(phone)
        assert enter(phone, shown["link"]).status_code == 302


def test_what_is_no_code_at_all_costs_no_attempt(phone, shown):
    for _ in range(25):
        enter(phone, "K7WD")
    assert enter(phone, shown["code"]).status_code == 302


def test_a_code_does_not_work_as_a_link(phone, shown):
    link = "/transfer/K7WD5XPM/"
    assert phone.get(link).status_code == phone.post(link).status_code == 410
    assert enter(phone, link).status_code == 400


def test_a_code_is_stored_only_as_a_keyed_hash(client, shown, settings):
    assert "K7WD" not in str(Transfer.objects.values().get())
    assert transfers.host_of("K7WD5XPM") == profile(client).pk
    settings.SECRET_KEY = "another site's"
    with pytest.raises(transfers.DeadLink):
        transfers.host_of("K7WD5XPM")


def test_every_character_of_a_code_reads_as_itself():
    for char in codes.ALPHABET:
        assert codes.read(char * 8) == char * 8
