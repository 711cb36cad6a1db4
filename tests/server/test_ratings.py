"""The win rate by difficulty equals a plain recount with the solver's ratings."""

import re
from collections import Counter
from functools import cache

import pytest
from django.test import Client

from accounts_local import profiles
from accounts_local.models import Profile
from freecell import solver
from game.limits import searches
from game.maintenance import upkeep
from game.models import DailyDeal, Game, Merge, Totals
from game.play import ratings, resets
from game.records import totals
from game.views import records
from tests.exports import export, invitation, profile, upload
from tests.playing import Table

pytestmark = [pytest.mark.django_db, pytest.mark.sql]

_rate = cache(solver.rate)


@pytest.fixture(autouse=True)
def searched(monkeypatch):
    """The deals that the solver has been asked to rate."""
    deals = []
    monkeypatch.setattr(solver, "rate", lambda deal: deals.append(deal) or _rate(deal))
    return deals


def play(client, won=(), lost=()):
    for deal in won:
        Table(client, f"/deal/{deal}/").win()
    for deal in lost:
        Table(client, f"/deal/{deal}/").play("1a give-up")


def ask(client):
    return client.post("/statistics/ratings/", headers={"HX-Request": "true"}).text


def shown(client):
    """The wins and games at each difficulty that has any, and how many games are not rated."""
    page = client.get("/statistics/").text
    rows = re.findall(r'data-difficulty="(\d)">(.*?)</p>', page, re.S)
    counts = {int(grade): re.search(r"(\d+) of (\d+)", row) for grade, row in rows}
    unrated = re.search(r"data-unrated>(\d+)", page)
    rated = {grade: (int(found[1]), int(found[2])) for grade, found in counts.items() if found}
    return rated, int(unrated[1]) if unrated else 0


def recount(won=(), lost=()):
    wins, games = (Counter(_rate(n).difficulty for n in deals) for deals in (won, [*won, *lost]))
    return {grade: (wins[grade], count) for grade, count in games.items()}


def test_no_game_or_page_waits_for_a_rating_and_the_page_says_how_many_lack_one(client, searched):
    play(client, won=[1, 2], lost=[1, 3, 4])
    Table(client, "/deal/5/?cells=3").play("1a give-up")
    Table(client, "/deal/6/").play("1a")
    assert (shown(client), searched) == (({}, 5), [])
    assert "/statistics/ratings/" not in ask(client)
    assert shown(client) == (recount([1, 2], [1, 3, 4]), 0)
    assert sorted(searched) == [1, 2, 3, 4]
    counted = totals.read(profile(client).pk)
    totals.recount(profile(client).pk)
    assert totals.read(profile(client).pk) == counted


def test_a_game_has_the_difficulty_that_was_chosen_for_it(client):
    Table(client, client.get("/new/?difficulty=4").url).play("1a give-up")
    assert client.post("/statistics/ratings/").url == "/statistics/#difficulty"
    assert shown(client) == ({4: (0, 1)}, 0)


def test_a_daily_deal_needs_no_search(client, searched):
    Table(client, "/daily/").play("1a give-up")
    searched.clear()
    ask(client)
    assert searched == []
    assert shown(client) == (recount(lost=[DailyDeal.objects.get().deal]), 0)


def test_the_page_goes_on_asking_only_while_few_remain(client, monkeypatch):
    monkeypatch.setattr(ratings, "AT_ONCE", 1)
    monkeypatch.setattr(records, "_MOST_RATINGS_IN_A_ROW", 1)
    play(client, lost=[1, 2, 3])
    triggers = [re.findall(r'hx-trigger="(.*?)"', ask(client)) for _ in range(3)]
    assert triggers == [["submit"], ["load, submit"], []]


def test_a_player_who_has_used_up_their_searches_is_refused(client, searched):
    play(client, lost=[1])
    searches.PLAYER_SEARCHES.spend(client.cookies["freecell_profile"].value, 600)
    assert (client.post("/statistics/ratings/").status_code, searched) == (429, [])


def test_a_deal_that_the_solver_cannot_rate_is_left_out_and_not_asked_for_again(
    client, monkeypatch
):
    play(client, lost=[1])
    monkeypatch.setattr(solver, "rate", lambda deal: None)
    ask(client)
    assert shown(client) == ({}, 0)


def test_a_reset_leaves_out_earlier_games_whenever_they_are_rated(client, time_machine):
    play(client, won=[1])
    ask(client)
    play(client, lost=[2])
    time_machine.move_to(Game.objects.latest("played_at").played_at / 1000 + 60)
    resets.reset(profile(client).pk)
    time_machine.shift(3600)
    play(client, lost=[3])
    assert shown(client) == ({}, 1)
    ask(client)
    assert shown(client) == (recount(lost=[3]), 0)


def test_imported_and_merged_games_are_rated_too(client):
    exporter, linked = Client(), Client()
    play(client, won=[1])
    play(exporter, won=[2], lost=[3])
    play(linked, lost=[4])
    for each in (client, exporter, linked):
        ask(each)
    upload(client, export(exporter))
    linked.post(invitation(client))
    assert shown(client) == (recount([1], [4]), 2)
    ask(client)
    assert shown(client) == (recount([1, 2], [3, 4]), 0)


def test_two_requests_that_rate_one_game_count_it_once(client, monkeypatch):
    play(client, won=[1])

    def overtaken(deal):
        monkeypatch.setattr(solver, "rate", _rate)
        ratings.rate_some(profile(client).pk)
        return _rate(deal)

    monkeypatch.setattr(solver, "rate", overtaken)
    ask(client)
    assert shown(client) == (recount([1]), 0)


def test_a_slow_adding_up_does_not_overwrite_a_rating(client, monkeypatch):
    play(client, won=[1])
    read = totals._results

    def overtaken(profile_id):
        monkeypatch.setattr(totals, "_results", read)
        results = read(profile_id)
        ratings.rate_some(profile_id)
        return results

    monkeypatch.setattr(totals, "_results", overtaken)
    totals.recount(profile(client).pk)
    assert shown(client) == (recount([1]), 0)


def test_the_upkeep_rates_everyones_games_and_mends_their_totals(client, monkeypatch, settings):
    settings.BACKUPS, other = 0, Client()
    monkeypatch.setattr(upkeep, "DAYS_AHEAD", 1)
    monkeypatch.setattr(ratings, "AT_ONCE", 1)
    play(client, won=[1], lost=[2])
    play(other, lost=[3])
    Totals.objects.update(ledger={})
    assert ratings.rate_everyones(seconds=0) == 0
    upkeep.run_due()
    assert (shown(client), shown(other)) == ((recount([1], [2]), 0), (recount(lost=[3]), 0))
    assert totals.stored(profile(client).pk).ledger


def test_the_upkeep_leaves_games_that_are_being_imported_or_deleted(client):
    other = Client()
    play(client, lost=[1])
    play(other, lost=[2])
    Merge.objects.create(source=profile(client))
    Profile.objects.filter(pk=profile(other).pk).update(seen_on=profiles.CLOSED)
    assert ratings.rate_everyones(seconds=60) == 0
