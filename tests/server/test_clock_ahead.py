"""The server's clock was once a year ahead, and has been put right."""

import pytest
from django.test import Client

from game.deals import series
from game.records import history, totals
from tests.dailies import at
from tests.exports import invitation, profile, tally
from tests.playing import Table

pytestmark = pytest.mark.django_db
AHEAD = "2027-11-18 12:00"


def counted(client):
    """The deals in the statistics."""
    profile_id = profile(client).pk
    deals = [game.deal for game in history.past(profile_id, totals.cut_off(profile_id))]
    assert tally(client).played == len(deals)
    return sorted(deals)


def test_a_player_who_deleted_everything_can_save_games(client):
    with at(AHEAD):
        old = Table(client).win()
        log = old.log
        client.post("/settings/delete/")
    Table(client, "/deal/2/").win()
    assert old.send_whole([], log).status_code == 409
    assert counted(client) == [2]


@pytest.mark.sql
def test_a_reset_hides_the_games_before_it_and_no_others(client):
    with at("2026-11-17 12:00"):
        Table(client).win()
    with at(AHEAD):
        Table(client, "/deal/2/").win()
        client.post("/settings/reset/")
    Table(client, "/deal/3/").win()
    assert counted(client) == [3]
    with at("2027-11-19 12:00"):
        Table(client, "/deal/4/").win()
        assert counted(client) == [3, 4]


def test_a_later_reset_hides_the_games_that_were_dated_ahead(client):
    with at(AHEAD):
        Table(client).win()
    client.post("/settings/reset/")
    assert counted(client) == []


def test_a_series_goes_on(client):
    with at(AHEAD):
        Table(client, "/deal/7/").play("1a", by_next="true")
    Table(client, "/deal/8/").play("1a", by_next="true")
    assert series.place_of(profile(client).pk) == 8


def test_an_invitation_does_not_last_the_year(client):
    with at(AHEAD):
        link = invitation(client)
    assert Client().post(link).status_code == 410
