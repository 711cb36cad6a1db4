"""Continue, the lists of unfinished games, and giving one up from a list."""

import re

import pytest

from tests.dailies import at, open_day, store_day, win_days
from tests.exports import tally
from tests.playing import Table

pytestmark = pytest.mark.django_db
YESTERDAY, TODAY = "2026-11-15", "2026-11-16"


@pytest.fixture(autouse=True)
def _today():
    with at(f"{TODAY} 12:00"):
        store_day(TODAY)
        yield


def listed(client, url="/"):
    return re.findall(
        r'<li>\s*<a class="row" href="[^"]*" data-game="([\w-]+)"', client.get(url).text
    )


def continued(client):
    """The game on Home's button, which must be the one that it opens."""
    named = re.search(r'<a id="continue"[^>]* data-game="([\w-]+)"', client.get("/").text)
    if named:
        assert Table(client, "/play/").uid == named[1]
    return named and named[1]


def form_for(table, url="/"):
    page = table.client.get(url).text
    form = re.search(
        rf'<form method="post" action="(/games/{table.uid}/)">(.*?)</form>', page, re.S
    )
    return form[1], dict(re.findall(r'name="(\w+)" value="(.*?)"', form[2]))


def test_an_old_days_game_waits_until_todays_deal_is_won(client):
    old = open_day(client, YESTERDAY).play("1a")
    assert (continued(client), listed(client)) == (None, [old.uid])
    assert client.get("/play/").url == "/daily/"
    win_days(client, TODAY)
    assert (continued(client), listed(client)) == (old.uid, [])


@pytest.mark.sql
@pytest.mark.parametrize("url", ["/deal/2/", "/daily/"])
def test_until_then_continue_opens_the_last_played_of_the_others(client, url):
    other = Table(client, url).play("1a")
    olds = [open_day(client, f"2026-11-{day:02}").play("1a").uid for day in range(1, 13)]
    assert (continued(client), listed(client)) == (other.uid, olds[::-1][:3])


def test_practice_games_are_not_listed(client):
    real = Table(client).play("2a")
    first = Table(client, f"/practice/{real.game.position}/").play("3b")
    second = Table(client, f"/practice/{first.game.position}/").play("4c")
    assert (continued(client), listed(client)) == (second.uid, [real.uid])
    last = Table(client, "/deal/2/").play("1a")
    assert (continued(client), listed(client)) == (last.uid, [real.uid])
    assert listed(client, "/unfinished/") == [last.uid, real.uid]


def test_home_stays_small_and_every_game_can_be_reached(client):
    uids = [Table(client, f"/deal/{number}/").play("1a").uid for number in range(1, 46)][::-1]
    home = client.get("/").text
    assert listed(client) == uids[1:4]
    assert sum(uid in home for uid in uids) == 10
    assert re.search(
        r'<a id="all-unfinished" class="row" href="/unfinished/"(?![^>]* hidden)', home
    )
    pages = [listed(client, f"/unfinished/?page={page}") for page in ("x", 2, 99)]
    assert [uid for page in pages for uid in page] == uids


@pytest.mark.parametrize("url", ["/", "/unfinished/"])
def test_giving_up_from_a_list_is_one_loss_and_leads_back_to_it(client, url):
    first = Table(client).play("1a")
    second = Table(client, "/deal/2/").play("1a")
    action, fields = form_for(first, url)
    assert [client.post(action, fields).url for _ in range(2)] == [url, url]
    assert (first.game.outcome, second.game.outcome) == ("given-up", "open")
    assert (tally(client).played, tally(client).won) == (1, 0)


def test_a_game_that_was_played_since_the_list_was_made_is_kept(client):
    first = Table(client).play("1a")
    Table(client, "/deal/2/").play("1a")
    form = form_for(first)
    first.play("2b")
    assert "so that game was not given up" in client.post(*form, follow=True).text
    assert first.game.outcome == "open"
