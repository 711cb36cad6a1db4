"""Only its player gives a game up, and only as it stood then. A game begins with its first move."""

import re

import pytest
from django.test import Client

from game.daily import days, publishing
from game.models import Crown, DailyDeal, Game
from tests.exports import export, games, invitation, take, tally
from tests.playing import Table, winning_line
from tests.server.test_buttons import Page

pytestmark = pytest.mark.django_db
LINE = winning_line(1)


@pytest.fixture
def phone(client):
    phone = Client()
    phone.post(invitation(client))
    return phone


@pytest.fixture
def daily():
    return DailyDeal.objects.create(day=days.today(), deal=1, line="", par=39, difficulty=1)


def on_home(client):
    return re.findall(r'data-game="([\w-]+)"', client.get("/").text)


def test_a_hint_in_another_deal_displaces_nothing(client):
    first = Table(client).play(*LINE[:8])
    Table(client, "/deal/617/").play("hint", ask="hint")
    assert Table(client, "/play/").data["moves"] == Table(client).data["moves"] == "8"
    assert (tally(client).played, on_home(client)) == (0, [first.uid])


@pytest.mark.parametrize("reloaded", [False, True])
def test_the_move_after_that_hint_keeps_it_and_ends_no_game(client, reloaded):
    first = Table(client).play("1a")
    second = Table(client, "/deal/617/").play("hint", ask="hint")
    second = Table(client, "/deal/617/") if reloaded else second
    second.play("1a")
    assert first.game.outcome == "open"
    assert (second.game.hints, on_home(client)) == (1, [second.uid, first.uid])


def test_a_hint_makes_nobody_a_player_of_the_day(client, daily):
    table = Table(client, "/daily/").play("hint", ask="hint")
    assert not publishing.is_played(daily.day)
    table.play("1a")
    assert publishing.is_played(daily.day)


def test_a_hint_on_a_deal_that_the_day_no_longer_has_spoils_no_first_attempt(client, daily):
    stale = Table(client, "/daily/").play("hint", ask="hint")
    DailyDeal.objects.update(deal=2)
    assert stale.post([stale.event("1a")]).status_code == 409
    won = Table(client, "/daily/").win().game
    assert Crown.objects.get().first_moves == won.moves


@pytest.mark.parametrize("url", ["/deal/2/", "/deal/1/?cells=2", "/daily/"])
@pytest.mark.parametrize("scripted", [False, True])
def test_a_move_on_another_table_ends_no_game(client, daily, url, scripted):
    first = Table(client).play(*LINE[:20])
    (Table if scripted else Page)(client, url).play("1a")
    assert (first.game.outcome, tally(client).played) == ("open", 0)
    assert on_home(client)[1:] == [first.uid]
    assert Table(client).play(*LINE[20:]).game == first.game
    assert first.game.counts


@pytest.mark.parametrize("named", ["{}", "{}.1", "not an id"])
def test_a_request_that_names_a_game_to_replace_ends_none(client, named):
    first = Table(client).play("1a")
    Table(client, "/deal/2/").play("1a", replaces=named.format(first.uid))
    assert first.game.outcome == "open"


@pytest.mark.parametrize("how", ["link", "import"])
def test_bringing_two_players_games_together_ends_none(client, daily, how):
    other = Client()
    for url in ("/deal/1/", "/deal/2/", "/daily/"):
        Table(client, url).play("1a")
        Table(other, url).play("2a")
    other.post(invitation(client)) if how == "link" else take(client, export(other))
    assert [game.outcome for game in games(client)] == ["open"] * 6


def test_an_earlier_game_is_given_up_at_its_table(client):
    first = Table(client).play("1a")
    second = Table(client, "/deal/2/").play("1a")
    page = Page(client, first.game.get_absolute_url())
    assert " hidden" not in re.search('<button id="resign".*?>', page.text)[0]
    assert is_open(page.press("ask-resign"), "resign")
    assert not first.game.is_over
    page.press("resign")
    assert (first.game.outcome, second.game.outcome) == ("given-up", "open")


def test_an_old_offline_move_does_not_take_the_place_of_a_later_game(client, phone):
    offline = Table(client, "/deal/2/")
    other = Table(phone).play(*LINE[:20])
    offline.post([offline.event("1a") | {"at": 0}], now=3_600_000)
    assert other.game.outcome == offline.game.outcome == "open"
    assert client.get("/play/").url == "/deal/1/"


def test_many_moves_on_a_second_table_of_one_deal_are_a_game_of_their_own(client, phone):
    offline = Table(client)
    other = Table(phone).play("1a")
    offline.play(*LINE[:10])
    assert set(on_home(client)) == {offline.uid, other.uid}


def is_open(page, box):
    return bool(re.search(rf'<dialog id="{box}-box"[^>]* open', page.text))


def test_every_restart_button_outside_the_question_only_asks(client):
    page = Page(client).play("1a")
    assert page.text.count('value="restart"') == 1
    assert is_open(page.press("ask-restart"), "restart")
    assert not Game.objects.get().is_over
    assert page.press("restart").data["version"] == "0"
    assert tally(client).played == 1


@pytest.mark.parametrize(("url", "words"), [("/deal/1/", ()), ("/deal/11982/", ("1a",))])
def test_with_nothing_to_lose_restart_does_not_ask(client, url, words):
    page = Page(client, url).play(*words).press("ask-restart")
    assert (is_open(page, "restart"), page.data["version"]) == (False, "0")


def test_going_back_to_the_start_is_no_loss_and_spends_no_first_attempt(client, daily):
    page = Page(client, "/daily/").play("1a", "2b", "3c")
    form = page.form("act")
    page.submit(form, do="to-start").submit(form, do="to-start")
    assert (page.data["moves"], games(client).get().depth) == ("6", 0)
    Table(client, "/daily/").win()
    assert (tally(client).played, Crown.objects.get().first_moves) == (1, 6 + len(LINE))
