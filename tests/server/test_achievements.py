import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib.staticfiles import finders
from django.utils.html import strip_tags

from game.models import Badge, Game, Totals
from game.play import resets
from game.records import totals
from game.records.achievements import ACHIEVEMENTS
from tests.careers import CHRISTMAS, HALLOWEEN, NOW, Player, line, week

pytestmark = pytest.mark.django_db


@pytest.fixture
def player():
    with time_machine.travel(NOW):
        yield Player()


def standing(player, slug):
    page = player.client.get("/achievements/").text
    found = re.search(rf'data-achievement="{slug}".*?class="standing">(.*?)</p>', page, re.S)
    return strip_tags(found[1]).strip()


def test_there_are_sixteen_and_each_has_a_badge():
    assert len({each.slug for each in ACHIEVEMENTS}) == 16
    assert [each.slug for each in ACHIEVEMENTS if not finders.find(each.badge)] == []


@pytest.mark.parametrize(
    ("slug", "misses", "earns"),
    [
        ("wins-1", {"ending": "given up"}, {}),
        ("daily", {}, {"start": HALLOWEEN}),
        ("fast", {"clock": 181_000}, {"clock": 180_999}),  # the clock shows 3:01, and 3:00
        ("fast", {"clock": None}, {"clock": 180_000}),
        ("fast", {"clock": 1000, "partly_shown": True}, {"clock": 1000, "hinted": True}),
        ("few-moves", {"partly_shown": True}, {}),
        ("two-cells", {"cells_used": 3}, {"cells_used": 2}),
        ("no-undo", {"undos": 1}, {"hinted": True}),
        ("no-undo", {"went_back": True}, {}),
        ("no-hint", {"hinted": True}, {"undos": 1}),
        ("no-hint", {"partly_shown": True}, {"went_back": True}),
    ],
)
def test_one_win_earns_what_another_just_misses(player, slug, misses, earns):
    player.finish(**misses)
    assert slug not in player.earned()
    player.finish(**earns)
    assert slug in player.earned()


@pytest.mark.parametrize(("moves", "is_earned"), [(100, True), (101, False)])
def test_a_hundred_moves_are_few_enough(player, moves, is_earned):
    game = player.finish(undos=50)
    Game.objects.filter(pk=game.pk).update(moves=moves)
    totals.recount(player.id)
    assert ("few-moves" in player.earned()) == is_earned


@pytest.mark.parametrize(
    "plan",
    [
        {"ending": "shown"},
        {"ending": "shown", "start": HALLOWEEN},
        {"start": "three cells"},
        {"start": "practice"},
    ],
)
def test_a_game_that_was_shown_or_is_not_classic_earns_nothing(player, plan):
    player.finish(clock=1000, cells_used=2, **plan)
    assert player.earned() == set()


@pytest.mark.parametrize(("slug", "first"), [("pumpkins", HALLOWEEN), ("presents", CHRISTMAS)])
def test_a_season_takes_three_different_days(player, slug, first):
    for day in (first - timedelta(1), first, first, first + timedelta(6)):
        player.finish(start=day)
    assert standing(player, slug) == "2 of 3"
    player.finish(start=first + timedelta(3))
    assert standing(player, slug) == "Earned"


def test_a_daily_streak_may_be_filled_in_later(player):
    days = week(CHRISTMAS)
    for day in days[:2] + days[3:]:
        player.finish(start=day)
    assert standing(player, "daily-streak") == "4 of 7"
    player.finish(start=days[2])
    assert standing(player, "daily-streak") == "Earned"


@pytest.mark.sql
def test_a_perfect_week_counts_the_longest_run_however_long_ago(player):
    for day in [*week(HALLOWEEN)[:6], NOW.date()]:
        player.finish(start=day)
    assert standing(player, "daily-streak") == "6 of 7"


def test_the_page_shows_how_far_along_each_is(player):
    player.plays("WWLW", clock=252_000, undos=50)
    assert standing(player, "wins-10") == "3 of 10"
    assert standing(player, "streak-3") == "1 of 3"
    assert standing(player, "fast") == "Best so far: 4:12"
    assert standing(player, "few-moves") == f"Best so far: {len(line(4)) + 100}"
    assert standing(player, "no-undo") == "0 of 1"


def test_a_reset_keeps_progress(player):
    player.plays("WW")
    resets.reset(player.id)
    assert standing(player, "wins-10") == "2 of 10"


def test_a_loss_that_arrives_late_takes_no_achievement_away(player):
    first, *_ = player.plays("WWW")
    player.finish(ending="given up", ended=first.played_at + 1)
    Totals.objects.all().delete()
    totals.recount(player.id)
    assert player.statistics()["all.longest"] == "2"
    assert "streak-3" in player.earned()


def test_games_won_before_there_were_records_count(player):
    player.plays("WWW")
    earned = player.earned()
    Totals.objects.all().delete()
    Badge.objects.all().delete()
    assert player.earned() == earned >= {"wins-1", "streak-3"}
    assert not Totals.objects.exists()  # a GET writes nothing


@pytest.mark.parametrize("way", ["merge", "import"])
def test_a_streak_survives_being_mixed_with_another_history(player, way):
    other = Player()
    wins = other.plays("WWW")
    player.finish(ending="given up", ended=wins[0].played_at + 1)
    totals.inherit(player.id, other.id) if way == "merge" else totals.credit(player.id, wins)
    Game.objects.update(profile=player.id)
    totals.recount(player.id)
    assert player.statistics()["all.longest"] == "2"
    assert player.earned() >= {"wins-1", "streak-3"}
