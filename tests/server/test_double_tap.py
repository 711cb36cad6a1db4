"""Two taps on "Connect this device" end as one does."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.test import Client

from accounts_local.models import Profile
from game import limits
from game.player_data import merging
from tests.exports import games, profile
from tests.operations.tools import Visitor
from tests.playing import Table

SUCCESS = "Your devices now share"

pytestmark = pytest.mark.parametrize("way", ["link", "code"])


def form_for(way, invitation_page):
    """The address and the fields that the button posts."""
    if way == "link":
        return re.search(r"/transfer/[\w-]{43}/", invitation_page)[0], {}
    return "/connect/", {"code": re.search(r">(\w{4}-\w{4})</p>", invitation_page)[1]}


@pytest.fixture
def form(db, client, way):
    return form_for(way, client.post("/transfer/").text)


def test_a_second_tap_ends_on_the_success_page_and_a_third_device_does_not(client, form):
    phone = Client()
    Table(phone).play("1a")
    phone.post(*form)
    page = phone.post(*form, follow=True)
    assert (page.status_code, page.text.count(SUCCESS)) == (200, 1)
    assert games(client).count() == 1
    assert Client().post(*form).status_code == 410


def test_a_new_device_joins_though_it_dropped_the_first_reply(client, form):
    phone = Client()
    phone.get(form[0])
    before = deepcopy(phone.cookies)
    phone.post(*form)
    phone.cookies = before
    assert SUCCESS in phone.post(*form, follow=True).text
    assert profile(phone) == profile(client) == Profile.objects.get()


def test_a_tap_that_is_overtaken_during_its_merge_succeeds(client, form, monkeypatch):
    phone, merge = Client(), merging.merge
    Table(phone).play("1a")

    def merge_after_the_other_tap(*arguments, **options):
        monkeypatch.undo()
        phone.post(*form)
        return merge(*arguments, **options)

    monkeypatch.setattr(merging, "merge", merge_after_the_other_tap)
    assert SUCCESS in phone.post(*form, follow=True).text
    assert games(client).count() == 1


def test_a_join_that_really_failed_says_so_and_can_be_tried_again(form, monkeypatch):
    def busy(*arguments, **options):
        raise limits.Busy

    phone = Client()
    monkeypatch.setattr(merging, "merge", busy)
    assert phone.post(*form).status_code == 429
    monkeypatch.undo()
    assert SUCCESS in phone.post(*form, follow=True).text


@pytest.mark.sql
@pytest.mark.parametrize("has_played", [False, True])
def test_two_taps_at_the_same_moment_both_succeed(two_workers, way, has_played):
    for _ in range(5):
        host, phone = Visitor(two_workers.url), Visitor(two_workers.url)
        Table(host, "/deal/2/").play("1a")
        path, fields = form_for(way, host.post("/transfer/", {}).text)
        if has_played:
            Table(phone).play("1a")
        phone.get(path)

        # Each tap has its own copy of the cookies, so that neither sees the other's reply.
        taps = [Visitor(two_workers.url), Visitor(two_workers.url)]
        for tap in taps:
            for cookie in phone.jar:
                tap.jar.set_cookie(cookie)
        with ThreadPoolExecutor(2) as pool:
            replies = [pool.submit(tap.post, path, fields) for tap in taps]
        for tap, reply in zip(taps, replies, strict=True):
            assert SUCCESS in reply.result().text
            assert tap.get("/settings/export/").text.count('"log"') == 1 + has_played
