import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts_local.models import Profile
from freecell import solver
from freecell.formats import events
from game.models import Totals
from game.play import resets
from game.records import totals
from game.records.history import PAGE
from game.records.ledger import Tally
from tests.careers import DEAL, HALLOWEEN, NOW, Plan, Player, finish, line
from tests.playing import Table, winning_line

pytestmark = pytest.mark.django_db


@pytest.fixture
def player():
    with time_machine.travel(NOW):
        yield Player()


def group(player, name):
    found = player.statistics()
    figures = ("played", "won", "rate", "streak", "longest", "best-time", "fewest-moves")
    return " ".join(found[f"{name}.{figure}"] for figure in figures)


def clean(player, name="all"):
    """The clean wins, and the clean streak."""
    found = player.statistics()
    return int(found[f"{name}.clean"]), int(found[f"{name}.clean-streak"])


def win(player, deal, *first):
    return Table(player.client, f"/deal/{deal}/").play(*first, *winning_line(deal))


def listed(page):
    return re.findall(r'data-game="(.*?)"', page)


def link(page, rel):
    found = re.search(rf'rel="{rel}" href="(.*?)#', page)
    return found and f"/statistics/{found[1]}"


def test_a_newcomer_sees_empty_records_and_gets_no_profile(client):
    page = client.get("/statistics/").text
    assert 'data-stat="all.played">0<' in page
    assert 'data-stat="daily.best-time">–<' in page
    assert client.get("/achievements/").text.count('data-earned="false"') == 16
    assert not Profile.objects.exists()


def test_ordinary_and_daily_deals_are_counted_apart_and_together(player):
    player.plays("WWL", clock=192_000)
    player.plays("W", start=HALLOWEEN, clock=61_500, undos=1)
    moves = len(line(4))
    assert group(player, "all") == f"4 3 75% 1 2 1:01 {moves}"
    assert group(player, "ordinary") == f"3 2 67% 0 2 3:12 {moves}"
    assert group(player, "daily") == f"1 1 100% 1 1 1:01 {moves + 2}"


def test_games_with_fewer_cells_keep_their_own_records(player):
    player.plays("W")
    assert "Fewer free cells" not in player.client.get("/statistics/").text
    player.plays("WL", start="two cells", clock=5000)
    assert group(player, "all") == f"1 1 100% 1 1 3:20 {len(line(4))}"
    assert group(player, "cells-2") == f"2 1 50% 0 1 0:05 {len(line(2))}"
    assert f"Deal {DEAL} · 2 free cells" in player.client.get("/statistics/").text


def test_each_figure_is_in_the_page_once(player):
    player.plays("W")
    player.plays("W", start="two cells")
    stats = re.findall(r'data-stat="(.*?)"', player.client.get("/statistics/").text)
    assert len(stats) == len(set(stats)) == 4 * 10


def test_the_average_time_is_of_the_wins_that_could_set_the_best(player):
    player.finish(clock=60_999)
    player.finish(clock=121_000, start=HALLOWEEN)
    for plan in ({"clock": None}, {"partly_shown": True}, {"ending": "given up"}):
        player.finish(**plan)
    found = player.statistics()
    averages = [found[f"{name}.average-time"] for name in ("all", "ordinary", "daily")]
    assert averages == ["1:31", "1:00", "2:01"]


def test_totals_that_a_release_stored_without_times_are_added_up_again(player):
    player.finish(clock=60_000)
    ledger = Totals.objects.get().ledger
    for tally in (ledger["career"], *ledger["groups"].values()):
        del tally["timed_wins"], tally["seconds"]
    del ledger["rated"], ledger["rated_wins"]
    Totals.objects.update(ledger=ledger)
    assert player.statistics()["all.average-time"] == "1:00"
    player.finish(clock=120_000)
    assert player.statistics()["all.average-time"] == "1:30"


def test_practice_and_an_unplayed_deal_count_for_nothing(player):
    player.plays("WL", start="practice")
    player.finish(ending="unplayed")
    assert group(player, "all") == "0 0 – 0 0 – –"
    assert listed(player.client.get("/statistics/").text) == []


def test_a_game_that_was_finished_for_the_player_is_a_loss(player):
    player.finish(ending="shown")
    assert group(player, "all") == "1 0 0% 0 0 – –"


def test_a_win_that_was_partly_shown_sets_no_best(player):
    player.finish(partly_shown=True)
    assert group(player, "all") == "1 1 100% 1 1 – –"


def test_an_unknown_time_sets_no_record(player):
    player.finish(clock=None)
    assert group(player, "all") == f"1 1 100% 1 1 – {len(line(4))}"


def test_a_win_that_is_sent_twice_counts_once(client):
    table = Table(client, "/deal/1/")
    batch = [table.event(word) for word in winning_line(1)]
    assert [table.post(batch).status_code for _ in range(2)] == [200, 200]
    assert 'data-stat="all.won">1<' in client.get("/statistics/").text


def test_streaks_follow_the_order_in_which_games_ended(player):
    games = player.plays("WWWW")
    player.finish(ending="given up", ended=games[2].played_at + 1)
    assert group(player, "all").startswith("5 4 80% 1 3 ")


@pytest.mark.parametrize(("won", "played", "rate"), [(999, 1000, 99), (1, 1000, 1), (1, 8, 13)])
def test_the_rate_is_rounded_but_never_to_all_or_nothing(won, played, rate):
    assert Tally(played, won).rate == rate


@pytest.mark.parametrize("damaged", [None, {}, [], "x", {"groups": []}])
def test_missing_or_damaged_totals_are_added_up_again(player, damaged):
    player.plays("WLW")
    expected = player.statistics()
    Totals.objects.all().delete() if damaged is None else Totals.objects.update(ledger=damaged)
    assert player.statistics() == expected
    player.plays("W")
    assert group(player, "all").startswith("4 3 75% 2 2 ")


def test_a_reset_starts_the_statistics_again_and_outlives_the_totals(player):
    player.plays("WWW", clock=1000)
    earned = player.earned()
    assert totals.cut_off(player.id) == 0
    resets.reset(player.id)
    Totals.objects.all().delete()
    player.plays("L")  # it ended before the reset, and arrives after it
    assert group(player, "all") == "0 0 – 0 0 – –"
    game = player.finish(ended=totals.cut_off(player.id) + 1)
    assert group(player, "all").startswith("1 1 100% 1 1 3:20")
    assert listed(player.client.get("/statistics/").text) == [game.uid]
    assert player.earned() == earned


@pytest.mark.sql
def test_paging_meets_each_game_once_in_both_directions(player):
    games = [
        player.finish(ending="given up", ended=events.now() // 10**7 * 10**7 + n // 4)
        for n in range(2 * PAGE + 3)
    ]
    url, pages = "/statistics/", []
    while url:
        page = player.client.get(url).text
        pages.append(listed(page))
        url = link(page, "next")
    met = [uid for each in pages for uid in each]
    ended = {game.uid: game.played_at for game in games}
    assert sorted(met) == sorted(ended)
    assert [ended[uid] for uid in met] == sorted(ended.values(), reverse=True)
    for expected in pages[-2::-1]:
        page = player.client.get(link(page, "prev")).text
        assert listed(page) == expected
    assert link(page, "prev") is None


@pytest.mark.parametrize("cursor", ["", "nothing", "\0", "x" * 5000, "é", "theirs"])
@pytest.mark.parametrize("name", ["before", "after"])
def test_a_page_that_names_no_game_of_ours_shows_our_latest(player, name, cursor):
    ours, theirs = player.plays("L"), Player().plays("LLL")
    query = {name: theirs[1].uid if cursor == "theirs" else cursor}
    assert listed(player.client.get("/statistics/", query).text) == [ours[0].uid]


def test_a_past_game_opens_its_result_which_has_its_deal_and_its_review(player):
    def links(path):
        return re.findall(r'href="(.*?)"', player.client.get(path).text)

    games = {
        f"/deal/{DEAL}/": player.finish(),
        f"/deal/{DEAL}/?cells=2": player.finish(start="two cells", ending="given up"),
        "/daily/2026-10-26/?again=1": player.finish(start=HALLOWEEN),
    }
    for again, game in games.items():
        result = f"/games/{game.uid}/result/"
        assert [link for link in links("/statistics/") if game.uid in link] == [result]
        assert {again, f"/games/{game.uid}/review/"} <= set(links(result))


def test_a_win_that_arrives_in_order_reads_no_game_of_another_deal(player):
    player.plays("WL")
    with CaptureQueriesContext(connection) as queries:
        player.plays("W")
    of_results = [q["sql"] for q in queries if re.search(r'WHERE.*"counts"', q["sql"])]
    assert all(f'"deal" = {DEAL}' in sql for sql in of_results)


@pytest.mark.parametrize("helped", ["hint", "show-me:1a undo"])
def test_a_win_with_help_is_not_clean_and_ends_the_clean_streak(player, helped):
    win(player, 1, "1a undo")
    win(player, 2, "1a go-back:1")
    assert clean(player) == (2, 2)
    win(player, 3, helped)
    assert (clean(player), player.statistics()["all.streak"]) == ((2, 0), "3")


def test_lost_totals_are_added_up_outside_any_transaction_and_still_earn(player, monkeypatch):
    first, _ = player.plays("WW")
    Totals.objects.all().delete()
    outside, depths, read = len(connection.atomic_blocks), [], totals._results
    monkeypatch.setattr(
        totals, "_results", lambda pk: depths.append(len(connection.atomic_blocks)) or read(pk)
    )
    late = player.finish(ended=first.played_at + 1)
    assert (depths, late.highlights.badges) == ([outside], ["streak-3"])
    assert Totals.objects.get().ledger["career"]["longest"] == 3


def test_a_slow_adding_up_does_not_overwrite_a_later_one(player, monkeypatch):
    first, _ = player.plays("WW")
    Totals.objects.all().delete()
    read, interruptions = totals._results, ["L"]

    def interrupted(profile_id):
        results = read(profile_id)
        while interruptions:
            player.plays(interruptions.pop())
        return results

    monkeypatch.setattr(totals, "_results", interrupted)
    player.finish(ended=first.played_at + 1)
    assert group(player, "all").startswith("4 3 75% 0 3 ")


def test_only_a_first_attempt_is_clean_however_late_the_first_arrives(player):
    first = player.finish()
    player.finish(start=HALLOWEEN, clock=50_000)
    assert (clean(player), clean(player, "daily")) == ((1, 0), (0, 0))
    player.finish(ending="given up", clock=player.time - first.started_at + 61_000)
    assert clean(player) == (0, 0)


@pytest.mark.sql
def test_the_trend_finds_each_wins_par_and_shows_the_moves_over_it(player):
    for deal, wasted in [(1, 6), (2, 4), (3, 1), (4, 0)]:
        win(player, deal, *["1a undo"] * wasted)
    Table(player.client, "/deal/5/").play("1a give-up")
    assert "/statistics/pars/" in player.client.get("/statistics/").text
    part = player.client.post("/statistics/pars/", headers={"HX-Request": "true"}).text
    over = [
        len(winning_line(n)) + 2 * w - solver.par(n) for n, w in [(1, 6), (2, 4), (3, 1), (4, 0)]
    ]
    assert re.findall(r'data-over-par="(.*?)"', part) == list(map(str, over))
    averages = dict(
        re.findall(r'data-trend="(\w+)">(.*?)<', player.client.get("/statistics/").text)
    )
    assert averages == {
        "earlier": f"{round(sum(over[:2]) / 2)}",
        "lately": f"{round(sum(over[2:]) / 2)}",
    }
    assert "/statistics/pars/" not in part


def test_the_trend_stops_asking_for_pars_that_the_solver_cannot_find(player, monkeypatch):
    player.plays("WW")
    monkeypatch.setattr(solver, "par", lambda deal, cells: None)
    part = player.client.post("/statistics/pars/", headers={"HX-Request": "true"}).text
    assert "/statistics/pars/" not in part + player.client.get("/statistics/").text


@pytest.mark.sql
def test_past_games_are_searched_by_number_and_paged(player):
    of_the_deal = {game.uid for game in player.plays("L" * (PAGE + 1))}
    other = Table(player.client, "/deal/1941/").play("1a give-up")
    assert listed(player.client.get("/statistics/?deal=%231,941").text) == [other.uid]
    page = player.client.get(f"/statistics/?deal={DEAL}").text
    older = player.client.get(html.unescape(link(page, "next"))).text
    assert sorted(listed(page) + listed(older)) == sorted(of_the_deal)
    assert "no past game of that deal" in player.client.get("/statistics/?deal=9").text
    refused = player.client.get("/statistics/?deal=x")
    assert (refused.status_code, "There is no such deal." in refused.text) == (400, True)


def test_days_in_a_row_and_wins_in_a_row_have_different_names(player):
    def names(path, pattern):
        return set(re.findall(pattern, player.client.get(path).text))

    days = names("/calendar/", r"<dt>(.*?)</dt><dd data-(?:streak|longest)")
    assert len(days) == 2
    assert not days & names("/statistics/", r"<dt>(.*?)</dt><dd data-stat")
    assert "streak" not in str(days)


@pytest.mark.sql
@pytest.mark.django_db(transaction=True)
def test_games_that_end_at_once_are_all_counted(player):
    if connection.vendor == "sqlite":
        pytest.skip("SQLite has one writer at a time")

    def end(number):
        try:
            finish(player.id, Plan(ended=player.time + number))
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(end, range(24)))
    assert group(player, "all").startswith("24 24 100% 24 24 ")
