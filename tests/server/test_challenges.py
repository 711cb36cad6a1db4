import html
import re

import pytest
from django.test import Client

from accounts_local.models import Profile
from game.models import Game
from game.records import challenges
from tests.coaching import script_data
from tests.playing import Table, winning_line

pytestmark = pytest.mark.django_db
MOVES = len(winning_line(1))
GONE = "This challenge is no longer available."


@pytest.fixture
def first():
    """A win of deal 1 that took two moves more than it needed."""
    return Table(Client()).play("3a undo").win()


def link(table):
    return table.data["share-url"]


def answer(client, first, *words):
    return Table(client, link(first)).play(*words, rival=first.game.share_token)


def rows(response):
    table = re.search(r'<table class="comparison">.*?</table>', response.text, re.DOTALL)[0]
    found = re.findall(r"<tr>(.*?)</tr>", table, re.DOTALL)[1:]
    return [" ".join(html.unescape(re.sub("<.*?>", " ", row)).split()) for row in found]


def test_the_link_tells_the_result_and_nothing_else(client, first):
    page = client.get(link(first) + "&moves=1&time=0")
    assert link(first) == f"/deal/1/?challenge={first.game.share_token}"
    assert f"<strong>Won in {MOVES + 2} moves, 0:04: can you beat it?</strong>" in page.text
    assert first.uid not in page.text
    assert "had help" not in page.text


def test_a_plain_link_has_no_challenge(client, first):
    assert 'id="challenge"' not in client.get("/deal/1/").text
    assert "comparison" not in Table(client).win().response.text


@pytest.mark.parametrize(
    "url",
    [
        "/deal/1/?challenge={}x",
        "/deal/2/?challenge={}",
        "/deal/1/?cells=3&challenge={}",
        "/deal/1/?challenge=",
        "/deal/1/?challenge=%00",
    ],
)
def test_an_altered_link_says_so_and_still_deals(client, first, url):
    table = Table(client, url.format(first.game.share_token))
    assert GONE in table.response.text
    assert "can you beat it" not in table.response.text
    assert table.play("1a").data["moves"] == "1"


def test_the_results_stand_side_by_side(client, first):
    box = answer(client, first, *winning_line(1)).response
    assert rows(box) == [f"Moves {MOVES} {MOVES + 2}", f"Time 0:0{MOVES // 10} 0:04"]
    assert "You beat your friend!" in box.text


def test_help_is_owned_up_to_on_both_sides(client):
    opening, *rest = winning_line(1)
    first = Table(Client()).play("3a undo", f"show-me:{opening}", *rest)
    assert "Your friend had help from the game." in client.get(link(first)).text
    box = answer(client, first, "hint hint", opening, *rest).response
    assert rows(box)[2:] == ["Hints 2 0", "Moves shown 0 1"]
    assert "You beat" not in box.text


def test_a_short_game_that_was_given_up_is_not_ahead(client, first):
    box = answer(client, first, "3a give-up").response
    assert rows(box)[:2] == ["Result Lost Won", f"Moves 1 {MOVES + 2}"]
    assert "<strong>1</strong>" not in box.text
    assert "You beat" not in box.text


@pytest.mark.parametrize(
    ("moves", "clock", "timed", "beaten"),
    [
        (49, 99_000, True, True),
        (50, 59_000, True, True),
        (50, 60_100, True, False),
        (50, 1, False, False),
        (51, 1_000, True, False),
    ],
)
def test_moves_decide_and_then_time(moves, clock, timed, beaten):
    game = Game(outcome="won", moves=moves, clock=clock, timed=timed)
    assert challenges.is_beaten(game, Game(outcome="won", moves=50, clock=60_900)) is beaten


def test_a_time_that_is_not_known_is_not_claimed():
    game = Game(moves=47, clock=1, timed=False)
    assert challenges.headline(game) == "Won in 47 moves: can you beat it?"


def test_the_first_game_can_be_watched_once_the_friends_has_ended(client, first):
    table = answer(client, first, "4a")
    url = f"/games/{table.uid}/friend/"
    assert client.get(url).status_code == 404
    assert url in table.play("give-up").response.text
    page = client.get(url)
    assert len(script_data(page, "frames")) == MOVES + 3
    assert first.uid not in page.text
    assert Client().get(url).status_code == 404
    assert first.client.get(f"/games/{first.uid}/friend/").status_code == 404


def test_it_dies_when_the_player_deletes_their_data(client, first):
    table, url = answer(client, first, "4a give-up"), link(first)
    Profile.objects.filter(games=first.game).delete()
    assert GONE in Client().get(url).text
    assert GONE in client.get(table.game.get_absolute_url()).text
    watching = client.get(f"/games/{table.uid}/friend/")
    assert watching.status_code == 404
    assert GONE in watching.text
