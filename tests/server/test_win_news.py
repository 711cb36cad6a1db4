"""What a win's box and its page say of records and achievements, and the box's cue to Felix."""

import re

import pytest
import time_machine
from django.utils.html import strip_tags

from accounts_local.models import Profile
from freecell.engine.moves import carried, check
from freecell.engine.notation import read_move
from tests.careers import HALLOWEEN, NOW, Player
from tests.playing import Table, winning_line

pytestmark = pytest.mark.django_db
FIRST_WINS = ["wins-1", "fast", "few-moves", "no-undo", "no-hint"]


@pytest.fixture
def player():
    with time_machine.travel(NOW):
        yield Player()


def box(player, game):
    """As it comes in answer to the game's last move."""
    board = Table(player.client, game.get_absolute_url()).play().response.text
    return re.search(r'<dialog id="box".*?</dialog>', board, re.S)[0]


def news(player, game):
    page = player.client.get(f"/games/{game.uid}/result/").text
    lines = re.search(r'<div class="news">.*?</div>', page, re.S)[0]
    items = re.findall(r'<p(?! id="against-par").*?</p>', lines, re.S)
    items += re.findall(r"<li data-new-achievement.*?<small>", page)
    return [strip_tags(item).strip() for item in items]


def headline(player, game):
    return " ".join(
        strip_tags(re.search(r'<div id="win-news".*?</div>', box(player, game), re.S)[0]).split()
    )


def broken(player, game):
    return [line for line in news(player, game) if line.startswith("New record")]


def pose(player, game):
    found = re.search(r'data-pose="(.*?)"', box(player, game))
    return found and found[1]


def test_a_first_win_announces_its_achievements_and_breaks_no_record(player):
    first, second = player.plays("WW", undos=50, hinted=True)
    assert news(player, first) == ["First win"]
    assert news(player, second) == ["2 wins in a row"]


def test_the_box_has_every_achievement_or_else_the_rarest_news(player):
    games = [*player.plays("WW"), player.finish(clock=190_000), player.finish(clock=185_000)]
    games.append(player.finish(start=HALLOWEEN, clock=1000))
    assert [headline(player, game) for game in games] == [
        "Achievements earned: First win, Shortcut, No looking back, and All by yourself.",
        "2 wins in a row",
        "Achievement earned: Hat trick.",
        "New record: Best time",
        "Theme unlocked: Halloween Achievements earned: On a roll, Crowned, and Quick hands.",
    ]
    assert {"Theme unlocked: Halloween", "New record: Best time", "Crowned", "On a roll"} <= set(
        news(player, games[-1])
    )


def test_a_record_must_be_beaten_as_the_clock_shows_it(player):
    player.finish(clock=200_900, undos=1)
    assert broken(player, player.finish(clock=200_100, undos=1)) == []
    assert broken(player, player.finish(clock=199_999, undos=2)) == ["New record: Best time"]
    assert broken(player, player.finish(clock=None)) == ["New record: Fewest moves"]


def test_a_win_that_was_partly_shown_breaks_no_record(player):
    player.finish(undos=1)
    assert broken(player, player.finish(clock=1000, partly_shown=True)) == []


def test_a_record_among_daily_deals_alone_says_so(player):
    player.finish(clock=1000)
    player.finish(start=HALLOWEEN, clock=9000)
    game = player.finish(start=HALLOWEEN, clock=8000)
    assert broken(player, game) == ["New record: Best time · Daily deals"]


def test_fewer_cells_have_records_of_their_own_to_break(player):
    player.finish(clock=1000)
    player.finish(start="two cells", clock=9000)
    game = player.finish(start="two cells", clock=8000)
    assert news(player, game) == ["New record: Best time", "2 wins in a row"]


def test_a_streak_is_a_record_once_it_passes_an_earlier_one(player):
    *_, equal, longer = player.plays("WWLWWW")
    assert broken(player, equal) == []
    assert broken(player, longer) == ["New record: Most wins in a row"]


def test_a_win_that_arrives_late_does_not_claim_the_current_streak(player):
    first, *_ = player.plays("LWW")
    assert news(player, player.finish(ended=first.played_at - 1)) == []


def told(response):
    return re.findall(r'data-new-achievement="(.*?)"', response.text)


def test_a_retry_tells_the_same_news_and_a_reload_none(client):
    table = Table(client, "/deal/1/")
    batch = [table.event(word) for word in winning_line(1)]
    assert told(table.post(batch)) == told(table.post(batch)) == FIRST_WINS
    assert told(client.get(table.game.get_absolute_url())) == []
    assert told(client.get(f"/games/{table.uid}/result/")) == FIRST_WINS


def test_with_no_script_the_news_is_told_once(client):
    *opening, last = winning_line(1)
    table = Table(client, "/deal/1/").play(*opening)
    move, position = read_move(last), table.game.history.position
    form = {"start": table.start, "version": table.version, "event": "e", "slot": move.target}
    form["held"] = carried(position, check(position, move))[0].code
    address = client.post(f"/games/{table.uid}/", form).url
    assert [told(client.get(address)) for _ in range(2)] == [FIRST_WINS, []]
    assert "data-flash" not in client.get("/").text


def test_felix_has_a_cheer_for_each_kind_of_win(player):
    games = [*player.plays("WWW"), player.finish(start=HALLOWEEN), player.finish(clock=1000)]
    assert [pose(player, game) for game in games] == ["cheer", "cheer", "streak", "daily", "record"]


@pytest.mark.parametrize("ending", ["shown", "given up"])
def test_felix_does_not_cheer_a_loss(player, ending):
    assert pose(player, player.finish(ending=ending)) is None


def test_felix_can_be_turned_off(player):
    game = player.finish()
    Profile.objects.update(preferences={"felix": "off"})
    assert "data-pose" not in player.client.get(game.get_absolute_url()).text
