"""Only its player gives a game up, and only as it stood then. A game begins with its first move."""

import re

import pytest
from django.test import Client

from game.daily import days, publishing
from game.models import Crown, DailyDeal, Game
from tests.exports import games, invitation, tally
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
def test_the_move_after_that_hint_gives_up_the_game_that_was_warned_of(client, reloaded):
    first = Table(client).play("1a")
    second = Table(client, "/deal/617/").play("hint", ask="hint")
    second = Table(client, "/deal/617/") if reloaded else second
    second.play("1a")
    assert first.game.outcome == "given-up"
    assert (second.game.hints, second.game.hand) == (1, "ordinary")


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


def test_the_warning_names_the_game(client):
    Table(client).play("1a")
    assert '<b id="at-risk-game">Deal 1</b>' in client.get("/deal/2/").text


def test_the_warning_tells_two_games_of_one_deal_apart(client):
    Table(client, "/deal/1/?cells=2").play("1a")
    assert '"at-risk-game">Deal 1 · 2 free cells<' in client.get("/deal/1/").text


def test_the_warning_outlasts_a_hint_with_no_script(client):
    first = Table(client).play("1a")
    page = Page(client, "/deal/617/").press("hint")
    assert page.form("act")[1]["replaces"] == first.game.mark
    assert '"at-risk-game">Deal 1<' in page.text


def test_there_is_no_warning_of_a_game_that_would_be_no_loss(client):
    impossible = Table(client, "/deal/11982/").play("1a")
    second = Table(client, "/deal/2/").play("1a")
    assert (second.replaces, impossible.game.outcome) == ("", "open")


def test_there_is_no_warning_of_a_game_that_continue_does_not_lead_to(client):
    phone = Client()
    Table(client).play("1a")
    Table(phone, "/deal/2/").play("1a")
    phone.post(invitation(client))
    assert Table(phone, "/deal/3/").replaces == ""


def test_a_table_that_gave_no_warning_gives_nothing_up(client, phone):
    unwarned = Table(client, "/deal/2/")
    other = Table(phone).play(*LINE[:20])
    unwarned.play("1a")
    assert (other.game.outcome, tally(client).played) == ("open", 0)
    assert on_home(client) == [unwarned.uid, other.uid]
    assert Table(phone).data["moves"] == "20"
    assert other.play(*LINE[20:]).game.counts


def test_a_game_that_was_played_after_the_warning_is_kept(client, phone):
    other = Table(phone).play("1a")
    warned = Table(client, "/deal/2/")
    other.play("2b")
    warned.play("1a")
    assert other.game.outcome == "open"


@pytest.mark.parametrize(("age", "outcome"), [(0, "given-up"), (60_000, "open")])
def test_a_released_tab_gives_up_only_a_game_not_played_since_its_own_began(client, age, outcome):
    first = Table(client).play("1a")
    second = Table(client, "/deal/2/")
    second.post([second.event("1a") | {"at": 100_000 - age}], replaces=first.uid, now=100_000)
    assert (second.game.version, first.game.outcome) == (1, outcome)


def test_an_old_offline_move_does_not_take_the_place_of_a_later_game(client, phone):
    offline = Table(client, "/deal/2/")
    other = Table(phone).play(*LINE[:20])
    offline.post([offline.event("1a") | {"at": 0}], now=3_600_000)
    assert (other.game.hand, offline.game.outcome) == ("ordinary", "open")
    assert client.get("/play/").url == "/deal/1/"


def test_many_moves_on_a_second_table_of_one_deal_are_a_game_of_their_own(client, phone):
    offline = Table(client)
    other = Table(phone).play("1a")
    offline.play(*LINE[:10])
    assert set(on_home(client)) == {offline.uid, other.uid}


def test_a_second_practice_game_keeps_the_first_and_home_lists_them_all(client):
    real = Table(client).play("2a")
    first = Table(client, f"/practice/{real.game.position}/").play("3b")
    second = Table(client, f"/practice/{first.game.position}/").play("4c")
    assert on_home(client) == [second.uid, first.uid, real.uid]


def test_home_lists_any_number_of_games_in_as_many_queries(client, django_assert_max_num_queries):
    tables = [Table(client, f"/deal/{number}/") for number in range(1, 13)]
    uids = {table.play("1a").uid for table in tables}
    client.get("/")
    with django_assert_max_num_queries(13):
        assert set(on_home(client)) == uids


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
