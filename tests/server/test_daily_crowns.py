import re
from datetime import date

import pytest
from django.test import Client
from django.utils.html import strip_tags

from game.daily import crowns, days, seasons, standing, summaries
from game.models import Crown, DailyDeal, Game, Season
from tests.dailies import at, earned, open_day, win_days
from tests.playing import Table, winning_line

pytestmark = pytest.mark.django_db
DAY = "2026-11-15"
LINE = winning_line(1)


@pytest.fixture(autouse=True)
def clock():
    with at("2029-01-10 12:00"):
        yield


def profile():
    return Game.objects.latest("pk").profile_id


def test_a_game_won_after_midnight_crowns_the_day_it_was_dealt_for(client):
    with at("2026-10-31 23:58"):
        table = open_day(client, "2026-10-31").play(*LINE[:3])
    with at("2026-11-01 00:03"):
        table.play(*LINE[3:])
        assert earned(client.get("/")) == []
        assert earned(client.get("/calendar/?month=2026-10")) == ["2026-10-31"]


def test_a_daily_game_leaves_the_ordinary_game_in_hand(client):
    ordinary = Table(client, "/deal/2/").play("1a")
    win_days(client, DAY)
    assert Table(client, "/deal/2/").uid == ordinary.uid


@pytest.mark.parametrize(
    "words", [["1a", "give-up"], [*LINE[:-1], f"show-me:{LINE[-1]}"]], ids=["given up", "shown"]
)
def test_only_a_win_earns_a_crown(client, words):
    open_day(client, DAY).play(*words)
    assert not Crown.objects.exists()


def test_the_best_moves_and_the_best_time_are_kept_apart(client):
    first = open_day(client, DAY, pace=300).play("1a undo").win()
    shortest = open_day(client, DAY, pace=200).win()
    fastest = open_day(client, DAY, pace=50).play("1a undo").win()
    crown = Crown.objects.get()
    assert (crown.best_moves, crown.best_time) == (len(LINE), 50 * (len(LINE) + 2))
    square = client.get("/calendar/?month=2026-11").text.partition(f'data-day="{DAY}"')[2]
    assert f"Fewest moves {len(LINE)} · Best time 0:02" in strip_tags(square.partition("</td>")[0])
    result = client.get(f"/games/{first.uid}/result/").text
    links = re.findall(r'href="([^"]*\?result=\w+)".*?</span> (.*?)<', result)
    assert [(figure, client.get(link).url) for link, figure in links] == [
        (f"{len(LINE)}", f"/games/{shortest.uid}/result/"),
        ("0:02", f"/games/{fastest.uid}/result/"),
    ]


def test_a_partly_shown_win_is_crowned_but_sets_no_best(client):
    open_day(client, DAY).play(f"show-me:{LINE[0]}", *LINE[1:])
    assert list(Crown.objects.values_list("best_moves", "best_time")) == [(None, None)]


def test_an_unknown_time_sets_no_best_time(client):
    table = open_day(client, DAY)
    table.post([table.event(word) | {"clock": None} for word in LINE])
    assert list(Crown.objects.values_list("best_moves", "best_time")) == [(len(LINE), None)]


@pytest.mark.parametrize(
    ("won", "today", "streak", "longest"),
    [
        ("2026-10-30 2026-10-31 2026-11-01", "2026-11-01", 3, 3),
        ("2026-10-30 2026-10-31 2026-11-01", "2026-11-02", 3, 3),
        ("2026-10-30 2026-10-31 2026-11-01", "2026-11-03", 0, 3),
        ("2027-01-01 2026-12-30 2026-12-31", "2027-01-01", 3, 3),
        ("2027-02-28 2027-03-01", "2027-03-01", 2, 2),
        ("2027-02-28 2027-03-01", "2027-02-27", 2, 2),
        ("2028-02-27 2028-02-28 2028-03-01", "2028-03-01", 1, 2),
        ("2028-02-28 2028-03-01 2028-02-29", "2028-03-01", 3, 3),
    ],
)
def test_a_streak_is_crowned_days_in_a_row(client, won, today, streak, longest):
    win_days(client, *won.split())
    crowned = summaries.won_days(profile())
    assert crowns.streak_in(crowned, date.fromisoformat(today)) == streak
    assert crowns.longest_in(crowned) == longest


@pytest.mark.parametrize("last_won", [0, 0.5, 1], ids=["first", "middle", "last"])
@pytest.mark.parametrize("length", [31, 32, 33, 300])
def test_a_long_streak_is_counted_whole(client, length, last_won):
    span = days.span(days.FIRST_DAY, length)
    win = open_day(client, span.pop(round(last_won * (length - 1))).isoformat()).win().game
    theirs = {"profile_id": win.profile_id}
    Game.objects.bulk_create(Game(uid=str(day), day=day, outcome="won", **theirs) for day in span)
    Crown.objects.bulk_create(Crown(day=day, **theirs) for day in span)
    assert crowns.streak_made_by(win) == length


@pytest.mark.parametrize("year", [2026, 2028])
@pytest.mark.parametrize(
    ("day", "season", "image"),
    [
        ("10-25", "", "crown"),
        ("10-26", "halloween", "pumpkin"),
        ("11-01", "halloween", "pumpkin"),
        ("11-02", "", "crown"),
        ("12-20", "", "crown"),
        ("12-21", "christmas", "present"),
        ("12-27", "christmas", "present"),
        ("12-28", "", "crown"),
    ],
)
def test_a_season_goes_by_the_day_dealt_even_if_played_late(client, year, day, season, image):
    table = open_day(client, f"{year}-{day}").win()
    assert crowns.unlocked_themes(profile()) == {season} - {""}
    assert f'img/{image}.svg" alt="{image.capitalize()}"' in table.response.text


def test_a_theme_stays_unlocked_when_its_season_moves(client):
    win_days(client, "2026-10-26")
    Season.objects.filter(slug="halloween").update(first_day=30)
    win_days(client, "2026-10-26", "2026-10-27")
    crowns.rebuild(profile())
    assert [crown.season for crown in Crown.objects.order_by("day")] == ["halloween", ""]


def test_a_season_may_span_new_year():
    Season.objects.filter(slug="christmas").update(last_month=1, last_day=6)
    edges = [date(2026, 12, 20), date(2026, 12, 31), date(2027, 1, 6), date(2027, 1, 7)]
    slugs = [seasons.slug_of(day, seasons.current()) for day in edges]
    assert slugs == ["", "christmas", "christmas", ""]


@pytest.mark.sql
def test_rebuilding_gives_the_crowns_that_play_gave(client):
    open_day(client, DAY).play("1a give-up")
    win_days(client, DAY, "2026-12-25")
    columns = ("day", "season", "best_moves", "best_time", "first_moves")
    played = set(Crown.objects.values_list(*columns))
    Crown.objects.all().delete()
    crowns.rebuild(profile())
    assert len(played) == 2
    assert set(Crown.objects.values_list(*columns)) == played


def test_an_imported_win_crowns_a_day_unpublished_here_but_is_not_compared(client):
    table = open_day(client, DAY).win()
    Game.objects.update(imported=True)
    Crown.objects.all().delete()
    DailyDeal.objects.all().delete()
    crowns.rebuild(table.game.profile_id)
    assert list(Crown.objects.values_list("best_moves", "first_moves")) == [(len(LINE), None)]


@pytest.mark.sql
def test_merging_keeps_every_crown_and_season(client):
    win_days(client, "2026-10-26", DAY)
    source = profile()
    Season.objects.filter(slug="halloween").update(first_day=30)
    win_days(Client(), "2026-10-26")
    crowns.hand_over(source, profile())
    assert [crown.season for crown in crowns.of(profile()).order_by("day")] == ["halloween", ""]


def test_carrying_on_an_earlier_attempt_does_not_make_a_later_win_the_first(client):
    with at(f"{DAY} 10:00"):
        earlier, later = open_day(client, DAY), open_day(client, DAY)
        earlier.play(LINE[0])
    with at(f"{DAY} 11:00"):
        later.win()
    with at(f"{DAY} 12:00"):
        earlier.play("give-up")
    assert Crown.objects.get().first_moves is None


def test_a_deal_that_was_played_before_it_moved_to_another_day_is_no_first_attempt(client):
    open_day(client, "2026-11-14").play("1a give-up")
    DailyDeal.objects.update(deal=2)
    win_days(client, DAY)
    assert Crown.objects.get().first_moves is None


@pytest.mark.sql
@pytest.mark.parametrize("moves", [1, 40, 47, 5000])
def test_the_bars_hold_every_win_once_and_the_players_own(moves):
    for detours in (0, 0, 1, 4, 9, 30):
        open_day(Client(), DAY).play(*["1a undo"] * detours).win()
    bars = standing.of(date.fromisoformat(DAY), profile(), moves).bars
    assert sum(bar.wins for bar in bars) == 6
    assert sum(bar.holds(moves) for bar in bars) == 1


def test_a_shared_result_links_to_its_day(client):
    link = open_day(client, DAY).win().data["share-url"]
    assert link.startswith(f"/daily/{DAY}/?challenge=")
    assert Table(Client(), link).start == f"day:{DAY}:1"
