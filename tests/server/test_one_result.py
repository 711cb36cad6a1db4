"""A game that goes two ways has one result, however its copies come together."""

import pytest
from django.test import Client

from freecell.formats import events
from game.daily import days
from game.models import Crown, DailyDeal, Game, Totals
from game.records import totals
from tests.exports import export, exported, games, invitation, profile, take, tally, upload
from tests.playing import Table, winning_line

pytestmark = pytest.mark.django_db
LINE = winning_line(1)
REST = " ".join(LINE[3:])


def score(client):
    """Wins and games played, which must be what a recount gives."""
    counted = tally(client)
    totals.recount(profile(client).pk)
    assert tally(client) == counted
    return counted.won, counted.played


class Offline:
    """A device that went offline after three moves, and played on."""

    def __init__(self, client, words, url="/deal/1/"):
        self.table = Table(client, url).play(*LINE[:3])
        self.earlier = self.table.log
        self.batch = [self.table.event(word) for word in words.split()]

    def comes_back(self, *, renamed=False):
        """A database may hold branches whose ids do not name their family."""
        table = self.table
        assert table.post(self.batch).status_code == 409
        status = table.send_whole(self.batch, self.earlier).status_code
        if renamed:
            Game.objects.filter(uid=table.uid).update(uid="unrelated")
            table.uid = "unrelated"
        return status


@pytest.mark.parametrize("elsewhere", ["undo", "give-up", "undo give-up", f"undo redo {REST}"])
def test_a_game_won_offline_is_one_win_whatever_happened_elsewhere(client, elsewhere):
    offline = Offline(client, REST)
    Table(client).play(elsewhere)
    assert offline.comes_back() == 200
    assert offline.table.game.is_won
    assert score(client) == (1, 1)


@pytest.mark.parametrize("ending", ["give-up", f"redo {REST}"])
def test_what_is_left_of_it_stays_playable_and_counts_for_nothing(client, ending):
    offline = Offline(client, REST)
    other = Table(client).play("undo")
    offline.comes_back()
    assert other.play("redo undo").data["leftover"] == "true"
    assert other.play(ending).game.is_over
    assert score(client) == (1, 1)


def test_moves_that_arrive_after_the_win_stay_playable_too(client):
    offline = Offline(client, "undo")
    Table(client).play(REST)
    assert offline.comes_back() == 200
    assert offline.table.data["leftover"] == "true"
    assert offline.table.play("undo give-up").game.depth == 1
    assert score(client) == (1, 1)


@pytest.mark.parametrize(("words", "status"), [("undo", 409), ("undo redo undo redo", 200)])
def test_a_few_stale_moves_give_way_and_more_are_kept(client, words, status):
    offline = Offline(client, words)
    Table(client).play(LINE[3])
    assert offline.comes_back() == status
    assert games(client).filter(outcome="open").count() == (2 if status == 200 else 1)


@pytest.mark.parametrize(("words", "status"), [("hint", 200), ("hint undo", 409)])
def test_a_hint_on_a_table_that_was_out_of_date_counts_once(client, words, status):
    offline = Offline(client, words)
    other, version = Table(client).play(LINE[3]), offline.table.version
    assert offline.comes_back() == status
    offline.table.version = version
    assert offline.comes_back() == status
    assert (other.game.hints, other.play(*LINE[4:]).game.is_won) == (1, True)


def test_two_copies_that_are_both_given_up_are_one_loss(client):
    offline = Offline(client, "undo redo undo redo")
    other = Table(client).play(LINE[3])
    offline.comes_back()
    other.play("give-up")
    assert not offline.table.game.leftover
    offline.table.play("give-up")
    assert score(client) == (0, 1)


def test_giving_up_offline_does_not_end_a_game_that_has_moved_on(client):
    offline = Offline(client, "give-up")
    other = Table(client).play(LINE[3])
    assert offline.comes_back() == 409
    assert (other.game.outcome, score(client)) == ("open", (0, 0))


def test_a_whole_game_that_is_sent_again_changes_nothing(client):
    offline = Offline(client, REST)
    uid = Table(client).play("undo").uid
    offline.comes_back()
    before = export(client)
    offline.table.uid, offline.table.version = uid, 3
    assert offline.comes_back() == 200
    assert export(client) == before


def test_a_browser_with_no_log_builds_on_the_servers(client):
    offline = Offline(client, REST)
    Table(client).play("undo")
    offline.earlier = "not a log"
    assert offline.comes_back() == 200
    assert score(client) == (1, 1)


def test_a_whole_game_that_breaks_the_rules_changes_nothing(client):
    offline = Offline(client, "h1 undo redo undo redo")
    Table(client).play("undo")
    assert offline.comes_back() == 409
    assert Game.objects.get().version == 4


def test_the_loss_elsewhere_does_not_spend_a_dailys_first_attempt(client):
    DailyDeal.objects.create(day=days.today(), deal=1, line="", par=39, difficulty=1)
    offline = Offline(client, REST, "/daily/")
    Table(client, "/daily/").play("give-up")
    offline.comes_back()
    assert Crown.objects.get().first_moves == len(LINE)


@pytest.mark.parametrize("renamed", [False, True])
def test_the_one_result_survives_export_and_import(client, renamed):
    offline, other = Offline(client, REST), Client()
    Table(client).play("give-up")
    offline.comes_back(renamed=renamed)
    assert take(other, export(client)) == 2
    assert score(other) == (1, 1)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("renamed", [False, True])
def test_the_one_result_survives_the_server_losing_both_copies(client, renamed, order):
    offline = Offline(client, REST)
    other = Table(client).play("give-up")
    offline.comes_back(renamed=renamed)
    offline.table.version = len(LINE)
    copies = [(table, table.log) for table in (offline.table, other)]
    for model in (Game, Totals):
        model.objects.all().delete()
    for table, log in copies[::order]:
        table.send_whole([], log)
    assert score(client) == (1, 1)


def test_a_family_that_is_not_one_is_refused_in_a_file(client):
    Table(client).play("1a")
    file = exported(client)
    file["games"][0] |= {"id": events.new_id(), "family": "mine"}
    assert "games[0].family" in upload(client, file).text


@pytest.mark.sql
@pytest.mark.parametrize("ending", ["give-up", f"undo redo {REST}"])
@pytest.mark.parametrize("by", ["import", "link"])
def test_copies_that_meet_in_a_merge_have_one_result(client, by, ending):
    table, other = Table(client).play(*LINE[:3]), Client()
    take(other, export(client))
    Table(other).play(REST)
    table.play(ending)
    take(client, export(other)) if by == "import" else other.post(invitation(client))
    assert (games(client).count(), score(client)) == (2, (1, 1))
