import html
import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from accounts_local.models import Profile
from game.models import Game
from game.records import challenges
from tests.coaching import script_data
from tests.dailies import at, open_day, store_day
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


def result(table, **query):
    return table.client.get(f"/games/{table.uid}/result/", query)


def answers(table):
    found = re.findall(r"<li data-answer.*?</li>", result(table).text, re.DOTALL)
    return [" ".join(strip_tags(each).split()) for each in found]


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


def test_a_sender_who_opens_their_own_link_is_led_to_its_result(client, first):
    own, theirs = first.client.get(link(first)).text, client.get(link(first)).text
    assert "This is your own challenge." in own
    assert f"/games/{first.uid}/result/" in own
    assert "your own challenge" not in theirs
    assert first.uid not in theirs


def test_a_plain_link_has_no_challenge(client, first):
    assert 'id="challenge"' not in client.get("/deal/1/").text
    assert "comparison" not in result(Table(client).win()).text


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
    page = result(answer(client, first, *winning_line(1)))
    assert rows(page) == [f"Moves {MOVES} {MOVES + 2}", f"Time 0:0{MOVES // 10} 0:04"]
    assert "You beat your friend!" in page.text


def test_help_is_owned_up_to_on_both_sides(client):
    opening, *rest = winning_line(1)
    first = Table(Client()).play("3a undo", f"show-me:{opening}", *rest)
    assert "Your friend had help from the game." in client.get(link(first)).text
    page = result(answer(client, first, "hint hint", opening, *rest))
    assert rows(page)[0] == "Result Won with help Won with help"
    assert rows(page)[3:] == ["Hints 2 0", "Moves made for you 0 1"]


def test_a_short_game_that_was_given_up_is_not_ahead(client, first):
    page = result(answer(client, first, "3a give-up"))
    assert rows(page)[:2] == ["Result Lost Clean win", f"Moves 1 {MOVES + 2}"]
    assert "<strong>1</strong>" not in page.text
    assert "You beat" not in page.text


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
    assert (challenges.winner(game, Game(outcome="won", moves=50, clock=60_900)) == "you") is beaten


def test_a_friend_who_has_won_the_deal_by_its_number_cannot_beat_a_clean_win(client, first):
    warning = "You have played this deal before, so a win will not be clean."
    assert warning not in client.get(link(first)).text
    Table(client).win()
    assert warning in client.get(link(first)).text
    table = answer(client, first, *winning_line(1))
    assert "Your friend wins: this was not your first attempt." in table.response.text
    assert rows(result(table))[0] == "Result Not a first attempt Clean win"
    assert "You beat your friend! Not a first attempt" in answers(first)[0]


@pytest.mark.parametrize(
    ("earlier", "before", "told"),
    [("", "hint", "had help from the game"), ("1a give-up", "", "had played this deal before")],
)
def test_a_longer_clean_win_beats_a_challenge_that_was_not_clean(client, earlier, before, told):
    first = Table(Table(Client()).play(earlier).client).play(before).win()
    assert f"Your friend {told}." in client.get(link(first)).text
    table = answer(client, first, "3a undo", *winning_line(1))
    assert "You beat your friend!" in table.response.text
    assert "Your friend wins." in answers(first)[0]


def test_a_game_in_progress_is_told_that_it_will_be_seen_until_it_has_been_played_on(client, first):
    seen = "Your friend will see your result, and can watch your game."
    Table(client).play("3a")
    table = Table(client, link(first))
    assert seen in table.response.text
    table.play("3b", rival=first.game.share_token)
    assert seen not in client.get("/play/", follow=True).text


def test_ones_own_link_is_no_challenge(first):
    again = answer(first.client, first, *winning_line(1))
    for page in (again.response, result(again), result(again, challenge=first.game.share_token)):
        assert not re.search(f"[Yy]our friend|{GONE}", page.text.partition("<template")[0])
    assert answers(first) == []
    assert first.client.get(f"/games/{again.uid}/friend/").status_code == 404


def test_the_sender_can_watch_a_finished_answer_and_no_other_game(client, first):
    table = answer(client, first, "3a 3b give-up")
    url = re.search(r'href="([^"]*/friend/\?answer=\d+)"', result(first).text)[1]
    page = first.client.get(url)
    assert len(script_data(page, "frames")) == 3
    assert "You beat your friend!" in page.text
    assert table.uid not in page.text
    stranger = Table(Client()).win()
    assert stranger.client.get(url.replace(first.uid, stranger.uid)).status_code == 404


def test_a_game_with_no_move_opens_nobodys(client, first):
    table = answer(client, first, "give-up")
    assert client.get(f"/games/{table.uid}/friend/").status_code == 404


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


@pytest.mark.parametrize(
    ("before", "told"),
    [
        ("", "You beat your friend!"),
        ("3a undo", "It’s a draw."),
        ("3a undo 3a undo", "Your friend wins."),
        ("hint", "Your friend wins: you had help."),
    ],
)
def test_a_friend_who_wins_is_told_who_won(client, first, before, told):
    table = answer(client, first, before, *winning_line(1))
    assert told in table.response.text
    assert f"Your friend: {MOVES + 2} moves · 0:04" in " ".join(table.response.text.split())
    assert told in result(table).text


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}], ids=["page", "notice"])
def test_a_friend_who_gives_up_gets_both_results_and_can_watch(client, first, headers):
    table = answer(client, first, "3a 3b 3c")
    form = {"start": table.start, "version": 3, "event": "last", "do": "give-up"}
    page = client.get(client.post(f"/games/{table.uid}/", form).url, headers=headers).text
    assert "Your friend wins." in page
    assert {"3", str(MOVES + 2)} <= set(strip_tags(page.replace("<", " <")).split())
    assert f'href="/games/{table.uid}/friend/"' in page


@pytest.mark.sql
def test_the_sender_sees_each_finished_answer_and_nothing_of_who_gave_it(client, first):
    assert answers(first) == []
    lost = answer(client, first, "3a give-up")
    answer(Client(), first, "hint", *winning_line(1))
    answer(client, first, *winning_line(1))
    answer(Client(), first, "3a")
    Table(Client(), "/deal/2/").play(*winning_line(2), rival=first.game.share_token)
    assert answers(first) == [
        f"Friend 1 Won · {MOVES} moves · 0:03 You beat your friend! Not a first attempt Watch",
        f"Friend 2 Won · {MOVES} moves · 0:04 You beat your friend! Hints: 1 Watch",
        "Friend 1 Lost · 1 move · 0:00 You beat your friend! Watch",
    ]
    assert lost.uid not in result(first).text


def test_home_tells_of_an_answer_for_three_days(client):
    with at("2026-11-16 12:00"):
        first = Table(Client()).win()
        told = f"/games/{first.uid}/result/#answers"
        assert told not in first.client.get("/").text
        answer(client, first, "3a give-up")
        assert "#answers" not in client.get("/").text
    for moment, is_told in [("2026-11-19 11:00", True), ("2026-11-19 13:00", False)]:
        with at(moment):
            store_day(moment[:10])
            assert (told in first.client.get("/").text) is is_told


def test_a_link_to_a_day_that_is_won_already_compares_the_two_wins(client):
    with at("2026-11-16 12:00"):
        first = open_day(Client(), "2026-11-16").play("3a undo").win()
        open_day(client, "2026-11-16").win()
        page = client.get(link(first), follow=True)
        assert rows(page)[0] == f"Moves {MOVES} {MOVES + 2}"
        watching = client.get(re.search(r'href="([^"]*/friend/[^"]*)"', page.text)[1])
        assert len(script_data(watching, "frames")) == MOVES + 3
        assert GONE in client.get(link(first) + "x", follow=True).text
        assert "comparison" not in first.client.get(link(first), follow=True).text


@pytest.mark.sql
def test_a_day_that_is_won_already_answers_each_link_once_its_page_has_said_so(client):
    with at("2026-11-16 12:00"):
        senders = [open_day(Client(), "2026-11-16").play("3a undo").win() for _ in range(2)]
        won = open_day(client, "2026-11-16").win()
    with at("2026-11-25 12:00"):
        store_day("2026-11-25", 2)
        open_day(client, "2026-11-16").play("1a")
        for first in senders:
            page = client.get(link(first), follow=True).text
            assert "Your friend will see your result, and can watch your game." in page
            assert "Send your result" in page
            assert answers(first) == []
            for _ in ("a click", "another"):
                form = {"challenge": first.game.share_token}
                page = client.post(f"/games/{won.uid}/answer/", form, follow=True).text
            assert "Send your result" not in page
        for first in senders:
            assert answers(first) == [
                f"Friend 1 Won · {MOVES} moves · 0:03 Your friend wins. Watch"
            ]
            assert "#answers" in first.client.get("/").text
