import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts_local import codes
from freecell import solver
from game.models import Finish, Game, Race, Racer, Round
from game.races import KEPT_DAYS, MAX_RACERS, lobbies
from game.views.races import pages
from tests import exports, groups, races
from tests.dailies import at
from tests.playing import Table, winning_line
from tests.races import HTMX, homes, places, score

from .test_reader import Reader

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock(_on_the_tests_clock):
    with at("2026-11-11 12:00") as clock:
        yield clock


@pytest.fixture
def running(clock):
    race, *clients = races.lobby("Ann", "Bo", "Cy")
    races.start(clients[0], race, clock)
    return race, *clients


def page(client, race):
    return client.get(race.get_absolute_url(), follow=True)


def stat(client, name):
    found = re.search(rf'data-stat="all.{name}"[^>]*>(\d+)', client.get("/statistics/").text)
    return int(found[1]) if found else 0


def test_the_lobby_shows_who_came_by_link_and_by_code():
    race, ann, _ = races.lobby("Ann", "<Bo>")
    cy = Client()
    found = cy.post("/groups/join/", {"code": codes.grouped(race.code).lower()}, follow=True)
    assert "You are invited to a race" in found.text
    assert "Ann" not in found.text
    assert "has that nickname" in races.try_to_join(cy, race, " ann ").text
    races.try_to_join(cy, race, "Cy")
    assert homes(page(ann, race)) == {"Ann": 0, "&lt;Bo&gt;": 0, "Cy": 0}
    assert f'data-invite="http://testserver{race.invitation_url}"' in page(cy, race).text


def test_an_open_page_is_left_alone_until_something_is_new():
    race, ann = races.lobby("Ann")
    seen = {"seen": re.search(r'"seen":"(.*?)"', page(ann, race).text)[1]}
    assert ann.get(race.get_absolute_url(), seen, headers=HTMX).status_code == 204
    races.join(race, "Bo")
    assert "Bo" in homes(ann.get(race.get_absolute_url(), seen, headers=HTMX))


def test_the_strip_is_sent_again_only_when_it_would_look_different(running):
    race, ann, bo, cy = running

    def is_news(change):
        seen = re.search(r'data-seen="(\w+)"', races.strip(ann, race).text)[1]
        change()
        return races.strip(ann, race, seen).status_code == 200

    table, line = races.table(bo, race), winning_line(Round.objects.get().deal)
    assert not is_news(lambda: table.play(line[0], "undo"))
    assert is_news(lambda: table.play(*line))
    assert is_news(lambda: races.table(cy, race).play("give-up"))
    assert is_news(lambda: Race.objects.update(rounds=2))


def test_it_is_full_at_twenty_and_the_strip_costs_no_more_queries(clock):
    counts = set()
    for size in (2, MAX_RACERS):
        race, maker, *_ = races.lobby(*(f"Racer {number}" for number in range(size)))
        races.start(maker, race, clock)
        with CaptureQueriesContext(connection) as queries:
            assert len(homes(races.strip(maker, race))) == size - 1
        counts.add(len(queries))
    assert len(counts) == 1
    assert "The limit is 20" in races.try_to_join(Client(), race, "Late").text
    assert race.racers.count() == 20


def test_the_deal_is_of_the_difficulty_that_was_chosen(client, clock):
    race = races.make(client, difficulty=solver.Difficulty.HARD.value)
    races.start(client, race, clock)
    assert solver.rate(Round.objects.get().deal).difficulty is solver.Difficulty.HARD
    assert races.table(client, race).win().data["state"] == "won"


def test_nothing_tells_the_deal_before_the_start(clock, monkeypatch):
    monkeypatch.setattr(pages, "find_deal", lambda *arguments: 873_214)
    race, ann, bo = races.lobby("Ann", "Bo")
    races.press_start(ann, race)
    clock.shift(4.9)
    for client in (ann, bo):
        paths = (race.get_absolute_url(), "/", "/races/", "/settings/export/", "/offline/table/")
        shown = [races.strip(client, race), *(client.get(path, follow=True) for path in paths)]
        assert not any(re.search(rb"873,?214", each.getvalue()) for each in shown)
        assert client.get("/races/deal/873214/").url == client.get("/races/deal/5/").url
    clock.shift(0.1)
    assert races.table(bo, race).data["deal"] == "873214"


def test_the_maker_starts_it_once():
    race, ann, bo = races.lobby("Ann", "Bo")
    assert [races.press_start(client, race) for client in (bo, ann, ann)] == [0, 1, 1]


@pytest.mark.parametrize("leaves", [True, False], ids=["leaves", "closes the page"])
def test_a_maker_who_goes_blocks_nobody(clock, leaves):
    race, ann, bo = races.lobby("Ann", "Bo")
    ann.post(f"{race.get_absolute_url()}leave/") if leaves else clock.shift(16)
    assert 'data-action="start-race"' in page(bo, race).text
    assert races.press_start(bo, race) == 1


def test_the_strip_shows_each_rivals_cards_home(running):
    race, ann, bo, _ = running
    game = races.table(bo, race)
    game.play(*winning_line(int(game.data["deal"]))[:-1])
    home = len(re.findall(r'data-card="\w+" data-pile="h', page(bo, race).text))
    assert home
    assert homes(races.strip(ann, race)) == {"Bo": home, "Cy": 0}
    assert "aria-live" not in races.strip(ann, race).text


@pytest.mark.sql
def test_the_first_win_to_reach_the_server_is_first_whatever_its_clock_says(running, clock):
    race, ann, bo, cy = running
    slow, quick = races.table(ann, race), races.table(bo, race)
    slow.pace, quick.pace = 1_000, 1
    clock.shift(95)
    assert "You came first!" in slow.win().response.text
    clock.shift(30)
    assert "You came first!" not in quick.win().response.text
    result = page(bo, race)
    assert places(result) == places(races.strip(cy, race)) == {"Ann": 1, "Bo": 2}
    assert re.findall(r"<td>(\d+:\d\d)</td>", result.text) == ["1:35", "2:05"]
    assert f'data-figure="par">{solver.par(int(slow.data["deal"]))}<' in result.text
    assert (stat(bo, "played"), stat(bo, "won")) == (1, 1)


def test_undo_is_allowed_and_help_is_refused(running):
    race, ann, *_ = running
    game = races.table(ann, race).play("1a undo")
    for word in ("hint", "show-me:1a"):
        assert game.post([game.event(word)]).status_code == 422
    for ask in ("hint", "look"):
        assert "data-hint" not in game.post([], ask=ask).text
    assert game.game.version == 2


def test_giving_up_or_leaving_is_no_loss(running):
    race, ann, bo, cy = running
    Table(ann).win()
    races.table(ann, race).play("1a give-up")
    races.table(bo, race).play("1a")
    bo.post(f"{race.get_absolute_url()}leave/")
    Table(bo).win()
    for client in (ann, bo):
        assert (stat(client, "played"), stat(client, "won")) == (1, 1)
    assert "Gave up" in races.strip(cy, race).text
    assert set(homes(races.strip(cy, race))) == {"Ann"}


def test_one_who_gave_up_gets_no_second_try(running):
    race, ann, *_ = running
    again = races.table(ann, race)
    races.table(ann, race).play("1a give-up")
    again.uid = again.uid[::-1]
    again.win()
    assert places(page(ann, race)) == {}


def test_a_game_is_watched_only_by_racers_who_have_done(running):
    race, ann, bo, cy = running
    game = races.table(ann, race).win()
    races.table(bo, race).play("1a give-up")
    link = re.search(r'id="watch-\d+" href="(.*?)"', page(bo, race).text)[1]
    assert [each.get(link).status_code for each in (bo, cy, Client())] == [200, 404, 404]
    assert game.uid not in bo.get(link).text + page(bo, race).text


@pytest.mark.sql
def test_a_rematch_brings_everyone_along_and_keeps_the_score(running, clock):
    race, ann, bo, cy = running
    first, behind = races.table(bo, race).win(), races.table(cy, race).play("1a")
    assert races.press_start(cy, race) == 1
    dee = races.join(race, "Dee")
    assert "You will race in the rematch." in page(dee, race).text
    races.start(bo, race, clock)
    [start] = {races.table(client, race).start for client in (ann, bo, cy, dee)}
    assert start != first.start
    behind.play("undo").win()
    races.table(ann, race).win()
    assert places(page(ann, race)) == {"Ann": 1}
    assert score(page(ann, race)) == {"Ann": 1, "Bo": 1, "Cy": 0, "Dee": 0}


@pytest.mark.sql
def test_one_who_gives_up_ends_nobodys_round_and_shuts_nobody_out(running, clock):
    race, ann, bo, _ = running
    races.table(bo, race).play("1a give-up")
    assert races.table(races.join(race, "Late"), race).data["state"] == "playing"
    clock.shift(100)
    left_behind = races.table(ann, race).play("1a undo")
    clock.shift(100)
    assert 'data-action="rematch"' not in page(bo, race).text
    assert races.press_start(bo, race) == 1
    clock.shift(21)  # and now nobody has moved for two minutes
    races.start(bo, race, clock)
    assert "gone on to a rematch" in ann.get(left_behind.game.get_absolute_url()).text
    assert "gone on to a rematch" not in page(ann, race).text
    assert "You came first!" not in left_behind.win().response.text
    assert not Finish.objects.filter(place=1).exists()


def test_a_race_is_played_with_no_script(client, clock):
    race = races.make(client)
    races.press_start(client, race)
    assert '<noscript><meta http-equiv="refresh" content="5">' in page(client, race).text
    clock.shift(5)
    table = Reader(client, client.get(race.get_absolute_url()).url)
    assert table.type("rivals") == "Nobody else is in this race."
    table.press("ask-resign")
    table.press("resign")
    assert Finish.objects.get().place is None


def test_leaving_asks_first(client):
    race = races.make(client)
    assert "the race is deleted" in client.get(f"{race.get_absolute_url()}leave/").text
    assert homes(page(client, race)) == {"Ann": 0}
    client.post(f"{race.get_absolute_url()}leave/")
    assert not Race.objects.exists()


def test_rivals_can_be_asked_for_by_typing_and_only_in_a_race(running):
    race, ann, bo, cy = running
    table = Reader(ann, ann.get(race.get_absolute_url()).url)
    races.table(bo, race).win()
    assert table.type(" Rivals? ") == "Bo: Place 1. Cy: Cards home: 0"
    assert "undo, redo, give up. To listen, type: cells, home, position, rivals." in table.type("?")
    for client in (bo, cy):
        client.post(f"{race.get_absolute_url()}leave/")
    assert table.type("rivals") == "Bo: Place 1"

    elsewhere = Reader(Client())
    assert "“rivals” is not a move or a question" in elsewhere.type("rivals")
    assert "rivals" not in elsewhere.type("help")


def test_strangers_see_nothing(running):
    race, ann, *_ = running
    races.table(ann, race).win()
    stranger, url = Client(), race.get_absolute_url()
    races.make(stranger, "Other")
    racer = race.racers.get(nickname="Ann").pk
    for part in ("", "start/", "leave/", "rounds/1/rivals/", f"rounds/1/racers/{racer}/"):
        for ask in (stranger.get, stranger.post):
            real, made_up = ask(url + part), ask(f"/races/{'0' * 16}/{part}")
            assert real.status_code == made_up.status_code >= 400
            assert not any(secret in real.text for secret in ("Ann", race.token))
    assert stranger.get(f"/races/deal/{Round.objects.get().deal}/").url == "/"


def test_a_group_starts_one_and_its_members_are_shown_the_way(clock):
    group, ann, bo = groups.family("Ann", "Bo")
    url = re.search(r'href="(/races/\?group=.*?)"', groups.page(ann, group))[1]
    race = races.make(ann, url=url)
    assert race.invitation_url in groups.page(bo, group)
    assert 'value="Bo"' in bo.get(race.invitation_url).text
    assert races.make(Client(), url=url).group is None
    clock.shift(timedelta(hours=1))
    assert race.invitation_url not in groups.page(bo, group)


@pytest.mark.sql
def test_old_races_are_cleared_away_and_their_games_stay(running, clock):
    race, ann, bo, _ = running
    races.table(ann, race).win()
    unfinished = races.table(bo, race).play("1a")
    clock.shift(timedelta(days=KEPT_DAYS - 1))
    assert lobbies.clear_old() == 0
    clock.shift(timedelta(days=1))
    assert lobbies.clear_old() == 1
    assert not any(model.objects.exists() for model in (Race, Racer, Round, Finish))
    assert Table(bo, f"/races/deal/{unfinished.data['deal']}/").play("undo").win()
    assert (stat(ann, "won"), stat(bo, "won")) == (1, 1)


def test_turning_groups_off_turns_races_off(running, settings):
    race, ann, *_ = running
    settings.GROUPS = False
    for url in ("/races/", race.get_absolute_url(), race.invitation_url):
        assert ann.get(url).status_code == 404
    assert "/races/" not in ann.get("/").text


def test_deleting_your_data_takes_you_out_of_races(running):
    race, ann, bo, _ = running
    races.table(ann, race).win()
    races.table(bo, race).win()
    ann.post("/settings/delete/")
    assert "Ann" not in page(bo, race).text
    assert Game.objects.count() == 1


@pytest.mark.sql
def test_two_racers_who_link_their_devices_keep_the_better_finish(running):
    race, ann, bo, _ = running
    races.table(bo, race).win()
    races.table(ann, race).play("1a give-up")
    bo.post(exports.invitation(ann))
    assert list(places(page(bo, race)).values()) == [1]
    assert race.racers.count() == 2


def test_a_races_games_travel_in_the_export(running, client):
    race, ann, *_ = running
    races.table(ann, race).win()
    exports.take(client, exports.export(ann))
    assert stat(client, "won") == 1
    assert exports.export(client).count(b'"race:') == 1
