"""A key brings a lost profile back on any browser."""

import math
import re

import pytest
from django.test import Client

from accounts_local import codes, keys
from accounts_local.models import Profile, RecoveryKey
from tests import groups
from tests.dailies import at
from tests.exports import badges, invitation, make_key, profile, tally
from tests.playing import Table
from tests.routes import rows

pytestmark = pytest.mark.django_db


def recover(key, client=None):
    client = client or Client()
    return client, client.post("/recover/", {"key": key})


def is_offered(client):
    return 'id="key-offer"' in client.get("/").text


@pytest.mark.sql
def test_it_brings_back_everything_and_keeps_what_was_played_there(client, on_a_wednesday):
    group, phone = groups.make(client), Client()
    groups.win(client)
    client.post("/settings/", {"theme": "dark"})
    key, before = make_key(client), groups.table(groups.page(client, group), "week")
    Table(phone, "/deal/2/").win()

    assert recover(key, phone)[1].url == "/"
    assert profile(phone) == profile(client) == Profile.objects.get()
    assert (tally(phone).won, profile(phone).preferences) == (2, {"theme": "dark"})
    assert "daily" in badges(phone)
    assert groups.table(groups.page(phone, group), "week") == before


def test_it_works_again_and_under_another_secret_key(client, settings):
    key = make_key(client)
    settings.SECRET_KEY = "another machine's " * 3
    assert [profile(recover(key)[0]) for _ in range(2)] == [profile(client)] * 2


def test_it_is_long_enough_shown_once_and_not_stored(client):
    key = make_key(client)
    assert len(key.replace("-", "")) * math.log2(len(codes.ALPHABET)) >= 80
    pages = "".join(client.get(url).text for url in ("/settings/key/", "/settings/", "/"))
    assert key[:9] not in pages
    assert key[:8] not in repr(rows()).replace("-", "")
    assert key.replace("-", "")[:8] not in repr(rows())


@pytest.mark.parametrize(
    "typed",
    [
        "7hkm29cdxxqp4rtvwy56",
        " 7HKM 29CD\nXXQP  4RTV\tWY56\r\n",
        "7HKM–29CD—XXQP.4RTV_WY56",
        "7HKM-Z9CD-XXQP-4RTU-WYSG",
        "７ＨＫＭ-２９ＣＤ-ＸＸＱＰ-４ＲＴＶ-ＷＹ５６",
        "7НКМ-29СD-ХХQР-4RТV-WУ56",
    ],
)
def test_typing_is_forgiven(typed):
    assert keys.read(typed) == "7HKM29CDXXQP4RTVWY56"


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("7HKM-29CD", "five groups of four"),
        ("7HKM-29CD-XXQP-4RTV-WY5O", "never contains “O”"),
        ("7HKM-29CD-XXQP-4RTV-WY56", "wrong or has been replaced"),
    ],
)
def test_a_wrong_key_is_explained_and_stays_in_its_field(typed, told):
    _, refusal = recover(typed)
    assert (refusal.status_code, Profile.objects.count()) == (400, 0)
    assert told in refusal.text
    assert f'value="{typed}"' in refusal.text


def test_guesses_are_limited_even_if_the_next_is_right(client):
    key = make_key(client)
    statuses = [recover(codes.new_code(keys.LENGTH))[1].status_code for _ in range(20)]
    assert (statuses, recover(key)[1].status_code) == ([400] * 20, 429)


def test_replacing_it_ends_the_old_one_but_a_form_sent_twice_does_not(client):
    def form():
        return {
            "replaces": re.search(r'"replaces" value="(.*?)"', client.get("/settings/key/").text)[1]
        }

    old = make_key(client, **form())
    shown = form()
    new = make_key(client, **shown)
    assert client.post("/settings/key/", shown).url == "/settings/key/"
    assert [recover(key)[1].status_code for key in (old, new)] == [400, 302]


def test_entering_ones_own_key_checks_it(client):
    recover(make_key(client), client)
    assert "Your recovery key is ready" in client.get("/").text


@pytest.mark.sql
def test_the_keys_of_two_profiles_outlast_their_merge_until_one_is_made(client):
    phone = Client()
    both = [make_key(client), make_key(phone)]
    phone.post(invitation(client))
    assert [profile(recover(key)[0]) for key in both] == [profile(client)] * 2
    make_key(phone)
    assert [recover(key)[1].status_code for key in both] == [400, 400]


def test_deleting_everything_says_that_it_ends_the_key_and_does(client):
    Table(client).play("1a")
    assert "will stop working" not in client.get("/settings/delete/").text
    key = make_key(client)
    assert "will stop working" in client.get("/settings/delete/").text
    client.post("/settings/delete/")
    assert (recover(key)[1].status_code, RecoveryKey.objects.count()) == (400, 0)


@pytest.mark.parametrize("backup_is", ["older", "newer"])
def test_after_a_restore_the_latest_key_works_and_no_other(client, backup_is):
    with at("2026-11-17 12:00"):
        old, had_old = make_key(client), keys.rings()
    new, had_new = make_key(client), keys.rings()
    backup, present = (had_old, had_new) if backup_is == "older" else (had_new, had_old)
    RecoveryKey.objects.all().delete()
    RecoveryKey.objects.bulk_create(backup[0].keys)
    keys.repeat(present)
    assert [recover(key)[1].status_code for key in (old, new)] == [400, 302]


def test_home_offers_it_after_the_third_win_until_it_is_made(client):
    Table(client, "/deal/9/").play("1a give-up")
    offered = [Table(client, f"/deal/{deal}/").win() and is_offered(client) for deal in (1, 2, 3)]
    assert offered == [False, False, True]
    make_key(client)
    assert not is_offered(client)


@pytest.mark.sql
def test_home_offers_it_on_joining_a_group_until_it_is_declined_on_any_device():
    _, _, member = groups.family("Ann", "Bo")
    assert is_offered(member)
    member.post("/settings/key/decline/")
    member.post(invitation(Client()))
    assert not is_offered(member)


def test_home_has_a_way_in_for_a_new_visitor_who_may_have_played_a_little(client):
    assert 'href="/recover/"' in client.get("/").text
    Table(client).win()
    assert 'href="/recover/"' in client.get("/").text
    make_key(client)
    assert 'href="/recover/"' not in client.get("/").text
