"""The server has lost games that it acknowledged, and a browser sends them again."""

import pytest
from django.test import Client

from accounts_local.models import Profile
from freecell.formats import events
from game.daily import days
from game.models import Crown, CutOff, DailyDeal, Erasure, Game, Totals
from game.player_data import erasing
from game.records import totals
from tests.dailies import at
from tests.exports import export, games, invitation, profile, take, tally
from tests.playing import Table, board_data, winning_line

pytestmark = pytest.mark.django_db
LINE = winning_line(1)


def lose_games():
    for model in (Game, Totals, Crown):
        model.objects.all().delete()


def compare(client, *tables_and_logs, reset=0, cut_off=0, **more):
    pairs = [f"{table.uid}.{log.split(',')[-1].split()[0]}" for table, log in tables_and_logs]
    form = {"games": " ".join(pairs), "reset": reset, "cut_off": cut_off}
    return client.post("/sync/", form | more).json()


def won(client, url="/deal/1/"):
    table = Table(client, url).win()
    return table, table.log


def test_the_page_gives_the_browser_the_whole_log(client):
    table = Table(client).play("1a hint undo")
    assert board_data(client.get("/deal/1/"))["log"] == table.log
    assert table.log in client.get("/offline/table/").text


@pytest.mark.sql
def test_only_what_is_lacking_is_asked_for(client):
    first, second = won(client), won(client, "/deal/2/")
    second[0].game.delete()
    assert compare(client, first, second)["lacking"] == [1]
    assert compare(Client(), first, second)["lacking"] == [0, 1]


def test_wins_come_back_as_they_were_even_if_the_profile_is_lost(client):
    table = Table(client).play("hint", ask="hint").win()
    log, before = table.log, export(client)
    Profile.objects.all().delete()
    assert [table.send_whole([], log).status_code for _ in range(2)] == [200, 200]
    assert (export(client), tally(client).won) == (before, 1)


def test_a_game_whose_end_is_lost_is_carried_on(client):
    table = Table(client).play(*LINE[:3])
    backup = export(client)
    log = table.play(*LINE[3:20]).log
    lose_games()
    take(client, backup)
    rest = [table.event(word) for word in LINE[20:]]
    assert table.post(rest).status_code == 409
    assert table.send_whole(rest, log).status_code == 200
    assert games(client).get().is_won


def test_a_move_is_not_applied_to_another_line_of_the_same_length(client):
    table = Table(client).play("1a")
    backup, after = export(client), table.play("2b").game.read_log()[-1].id
    lose_games()
    take(client, backup)
    Table(client).play("3b")
    assert table.post([table.event("4c")], after=after).status_code == 409


def test_a_daily_win_is_kept_though_the_server_had_not_published_its_day(client):
    table, log = won(client, "/daily/")
    lose_games()
    DailyDeal.objects.all().delete()
    assert table.send_whole([], log).status_code == 200
    assert Crown.objects.get().first_moves == table.game.moves


def test_a_win_of_a_deal_that_its_day_no_longer_has_earns_a_crown_and_no_standing(client):
    DailyDeal.objects.create(day=days.today(), deal=1, line="", par=39, difficulty=1)
    table = Table(client, "/daily/")
    DailyDeal.objects.update(deal=2)
    table.win()
    assert (tally(client).won, Crown.objects.get().first_moves) == (1, None)


def test_an_unfinished_game_of_such_a_deal_goes_on_as_an_ordinary_one(client):
    DailyDeal.objects.create(day=days.today(), deal=1, line="", par=39, difficulty=1)
    table = Table(client, "/daily/")
    DailyDeal.objects.update(deal=2)
    batch = [table.event(word) for word in LINE[:10]]
    assert table.post(batch).status_code == 409
    assert table.send_whole(batch, "").status_code == 200
    assert (table.start, table.game.moves) == ("deal:1:4", 10)


@pytest.mark.sql
@pytest.mark.parametrize("where", ["here", "elsewhere"])
def test_what_was_deleted_does_not_come_back(client, where):
    other = Client()
    other.post(invitation(client))
    table, log = won(client)
    unsent = Table(client, "/deal/2/")
    (client if where == "here" else other).post("/settings/delete/")
    assert compare(client, (table, log))["erased"] > 0
    assert table.send_whole([], log).status_code == 409
    assert unsent.post([unsent.event("1a") | {"at": 0}], now=60_000).status_code == 409
    assert not Profile.objects.exists()


def test_a_win_after_the_deletion_does_come_back(client, time_machine):
    client.post("/settings/delete/")
    time_machine.move_to(events.now() / 1000 + 60)
    table, log = won(client)
    lose_games()
    assert table.send_whole([], log).status_code == 200


def test_so_does_one_that_was_begun_before_it_and_saved_after(client):
    with at("2026-11-18 12:00"):
        client.post("/settings/delete/")
    with at("2026-11-18 12:00:02"):
        table, log = won(client)
        assert table.game.started_at < compare(client)["erased"] < table.game.played_at
        lose_games()
        assert table.send_whole([], log).status_code == 200


def test_once_the_browser_has_dropped_its_copies_any_game_comes_back(client):
    other = Client()
    with at("2026-11-17 12:00"):
        table, log = won(other)
    client.post("/settings/delete/")
    erased = compare(client)["erased"]
    assert compare(client, heeded=erased - 1)["erased"] == erased
    assert compare(client, heeded=erased)["erased"] == 0
    client.post(invitation(other))
    lose_games()
    table.client = client
    assert table.send_whole([], log).status_code == 200


def test_a_restore_deletes_again_only_what_was_deleted_after_the_backup(client):
    other = Client()
    for each in (client, other):
        Table(each).win()
    hashes = [profile(each).devices.get().pk for each in (client, other)]
    Erasure.objects.create(token_hash=hashes[1], at=5)
    erasing.repeat([Erasure(each, 5) for each in hashes])
    assert list(Profile.objects.all()) == [profile(other)]


def test_a_reset_that_the_server_has_lost_is_made_again(client):
    table, log = won(client)
    client.post("/settings/reset/")
    told = compare(client)
    lose_games()
    CutOff.objects.all().delete()
    assert compare(client, reset=told["reset"], cut_off=told["cut_off"])["was_reset"]
    table.send_whole([], log)
    assert (tally(client).played, games(client).count()) == (0, 1)


def test_a_devices_reset_hides_nothing_of_the_profile_that_it_joins(client):
    phone = Client()
    Table(client).win()
    Table(phone).play("1a")
    phone.post("/settings/reset/")
    told = compare(phone)
    phone.post(invitation(client))
    assert not compare(phone, reset=told["reset"], cut_off=told["cut_off"])["was_reset"]
    assert totals.read(profile(client).pk).tally("all").won == 1


@pytest.mark.sql
@pytest.mark.parametrize("games", ["a", "a.b.c", "a.\0", " ".join(["a.b"] * 401)])
def test_a_malformed_comparison_is_refused(client, games):
    assert client.post("/sync/", {"games": games, "reset": 0, "cut_off": 0}).status_code == 400
