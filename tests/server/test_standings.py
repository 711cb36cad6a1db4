"""What a daily's win box and its result say of the day: the standing, the streak and the theme."""

import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from game.models import DailyDeal, Game
from tests.dailies import at, open_day, win_days
from tests.playing import Table, winning_line

pytestmark = pytest.mark.django_db
DAY = "2026-11-15"
LINE = winning_line(1)


@pytest.fixture(autouse=True)
def clock():
    with at("2026-11-20 12:00"):
        yield


def words(html):
    return " ".join(strip_tags(html).split())


def box(table):
    """As it is when the table is opened again."""
    page = table.client.get(table.game.get_absolute_url()).text
    return words(re.search(r'<dialog id="box".*?</dialog>', page, re.S)[0])


def page(table):
    return table.client.get(f"/games/{table.uid}/result/").text


def counts(table):
    return re.findall(r'data-figure="(?:winners|ranked)">(\d+)', page(table))


def win(detours=0, before=""):
    return open_day(Client(), DAY).play(before, *["1a undo"] * detours).win()


@pytest.mark.sql
def test_every_clean_winner_has_a_true_place_however_few_have_won():
    first = win(1)
    assert "The only clean win so far" in box(first)
    second, tied = win(0), win(1)
    places = [re.search(r"Place \d of \d", box(each))[0] for each in (first, second, tied)]
    assert places == ["Place 2 of 3", "Place 1 of 3", "Place 2 of 3"]
    assert "You took fewer moves than 2 of 2 other players." in page(second)


def test_the_last_of_six_is_not_told_that_they_beat_nobody():
    *_, middle, last = (win(detours) for detours in (0, 0, 1, 9, 2, 200))
    assert "Place 6 of 6" in page(last)
    assert "fewer moves" not in page(last) + box(last)
    assert "fewer moves than 2 of 5 other players" in page(middle)
    assert page(middle).count('class="yours"') == 1


def test_six_winners_are_six_though_few_are_ranked():
    *_, clean = [win(before="hint") for _ in range(5)] + [win()]
    assert counts(clean) == ["6", "1"]
    assert "The only clean win so far" in page(clean)


@pytest.mark.parametrize(
    ("before", "moves"),
    [("hint", LINE), (f"show-me:{LINE[0]}", LINE[1:])],
    ids=["hinted", "partly shown"],
)
def test_a_win_with_help_says_that_it_is_not_ranked(client, before, moves):
    win(3)
    table = open_day(client, DAY).play(before, *moves)
    for told in (words(table.response.text), words(page(table))):
        assert "Not ranked: you had help." in told
        assert not re.search(r"Place \d|fewer moves", told)
    assert counts(table) == ["2", "1"]


def test_a_replay_is_not_ranked_and_leads_to_the_win_that_is(client):
    win(1)
    first = open_day(client, DAY).play("1a undo 1a undo").win()
    with at("2026-11-20 13:00"):
        replay = open_day(client, DAY).win()
    assert "Not ranked: not your first attempt." in box(replay)
    assert "Place" not in words(page(replay))
    assert f'href="/games/{first.uid}/result/"' in page(replay)
    assert "Place 2 of 2" in box(first)


def test_a_win_of_a_deal_that_was_replaced_says_so_and_leads_to_the_new_one(client):
    table = open_day(client, DAY).play(LINE[0])
    DailyDeal.objects.update(deal=2, held=True)
    table.play(*LINE[1:])
    assert "Not ranked: this day has been given another deal." in box(table)
    link = re.search(r'href="([^"]*)">Play the new deal', page(table))[1]
    assert Table(client, link).start == f"day:{DAY}:2"


def test_a_win_that_was_begun_before_its_day_says_so():
    table = win()
    Game.objects.update(started_at=0)
    assert "Not ranked: you began it before its day." in box(table)


def test_a_win_keeps_the_streak_that_it_made_and_closing_a_gap_joins_both_sides(client):
    wins = [open_day(client, f"2026-11-{day}").win() for day in (10, 14, 15, 16, 18, 19, 20, 17)]
    streaks = [re.search(r"(\d) days? in a row", box(each))[1] for each in wins]
    assert "".join(streaks) == "11231237"
    assert "\n7 days in a row\n" in page(wins[-1])


def test_only_the_win_that_unlocked_a_theme_tells_of_it(client):
    first = open_day(client, "2026-10-28").win()
    with at("2026-11-20 13:00"):
        replay = open_day(client, "2026-10-28").win()
        assert "Theme unlocked" not in replay.response.text
        win_days(client, "2026-10-27")
    assert "Theme unlocked: Halloween" in first.response.text
    assert "Theme unlocked: Halloween" in page(first)
    assert "Theme unlocked" not in box(replay) + page(replay)


def test_the_box_and_the_page_say_where_the_win_stands_in_a_group(client):
    client.post("/groups/", {"name": "Cousins", "nickname": "Me"})
    table = open_day(client, "2026-11-20").win()
    assert "Cousins Only winner" in box(table)
    assert "Cousins Only winner" in words(page(table))
    assert "Cousins" not in page(Table(client).win())
