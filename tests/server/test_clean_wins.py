"""One meaning of a clean win, on every page that tells of one. 11 November 2026 is a Wednesday."""

import re

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client

from freecell.engine import deals
from freecell.engine.packing import pack
from freecell.formats import events
from freecell.server.schema import Migrate
from game.models import Answer, Crown, DayScore, Game, WeekScore
from tests import groups
from tests.dailies import at, open_day
from tests.exports import export, invitation, take
from tests.playing import Table, winning_line

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("on_a_wednesday")]
DAY = "2026-11-11"
LINE = winning_line(1)
TABLES = {
    "daily": f"/daily/{DAY}/?again=1",
    "by number": "/deal/1/",
    "fewer cells": "/deal/1/?cells=2",
    "practice": f"/practice/{pack(deals.deal(1, 3))}/",
}


class Story:
    """A member of a group, who answers a friend's long but clean win of the day."""

    def __init__(self):
        self.group, self.client = groups.family("Ann")
        self.token = groups.win(Client(), detours=20).game.share_token

    def table(self, name):
        table = Table(self.client, TABLES.get(name, name))
        table.uid, table.version, table.clock = events.new_id(), 0, 0  # as on another device
        return table

    def win(self, *before):
        """From 13:00 to 13:10."""
        with at(f"{DAY} 13:00"):
            self.won = self.table("daily").play("1a undo 1a undo", *before)
        with at(f"{DAY} 13:10"):
            self.won.play(*LINE, rival=self.token)

    def send(self, name, words, *, played, arrives):
        table = self.table(name)
        with at(f"{DAY} {played}"):
            batch = [table.event(word) | {"at": events.now()} for word in words.split()]
        with at(arrives):
            assert table.post(batch).status_code == 200
        return table

    def verdicts(self):
        """Whether the win is clean, as each page has it."""
        result = self.client.get(f"/games/{self.won.uid}/result/").text
        statistics = self.client.get("/statistics/").text
        return {
            "standing": "Not ranked" not in result,
            "challenge": "You beat your friend!" in result,
            "group": "Ann Clean win" in groups.table(self.page(), "day")[0],
            "statistics": 'data-stat="daily.clean">1<' in statistics,
            "shared text": not re.search("Not a first attempt|🟦", self.shared(result)),
        }

    def page(self):
        return groups.page(self.client, self.group, DAY)

    @staticmethod
    def shared(result):
        return re.search(r'<textarea id="share-text".*?</textarea>', result, re.S)[0]

    def assert_clean(self, is_clean):
        verdicts = self.verdicts()
        assert verdicts == dict.fromkeys(verdicts, is_clean)


@pytest.fixture
def story():
    return Story()


@pytest.mark.parametrize(
    ("before", "is_clean"),
    [("", True), ("1a 2b go-back:2", True), ("hint", False), ("show-me:1a undo", False)],
)
def test_only_a_hint_or_a_move_that_was_shown_is_help(story, before, is_clean):
    story.win(before)
    story.assert_clean(is_clean)


def test_going_back_scores_and_is_shared_as_the_same_undos_by_hand():
    told = []
    for way_back in ("go-back:4", "undo undo undo undo"):
        story = Story()
        story.win(*LINE[:4], way_back)
        result = story.client.get(f"/games/{story.won.uid}/result/").text
        told.append((groups.table(story.page(), "week"), re.findall("[🟩🟨🟦]", result)))
    assert told[0] == told[1]


@pytest.mark.parametrize("words", ["hint", "1a", "1a give-up"])
@pytest.mark.parametrize("name", TABLES)
def test_a_move_or_a_hint_in_any_other_game_of_the_cards_is_an_earlier_attempt(story, name, words):
    story.send(name, words, played="12:30", arrives=f"{DAY} 12:30")
    story.win()
    story.assert_clean(False)


@pytest.mark.parametrize("played", ["12:30", "13:09:45"], ids=["before it began", "as it ended"])
@pytest.mark.parametrize("words", ["hint", "1a 2b undo undo", "1a give-up"])
@pytest.mark.parametrize("name", TABLES)
def test_one_that_arrives_late_changes_every_page_at_once(story, name, words, played):
    story.win()
    story.send(name, words, played=played, arrives=f"{DAY} 13:10:05")
    story.assert_clean(False)


def test_a_hint_before_the_win_counts_though_the_first_move_came_after(story):
    other = story.send("by number", "hint", played="12:30", arrives=f"{DAY} 12:30")
    story.win()
    with at(f"{DAY} 14:00"):
        other.play("1a give-up")
    story.assert_clean(False)


@pytest.mark.parametrize(
    ("name", "words", "played"),
    [
        *((name, "hint 1a", "13:11") for name in TABLES),
        ("/deal/2/", "hint 1a", "12:30"),
        (f"/practice/{pack(deals.deal(2))}/", "hint 1a", "12:30"),
        ("by number", "give-up", "12:30"),
    ],
)
def test_a_later_game_other_cards_and_an_untouched_game_spoil_nothing(story, name, words, played):
    story.win()
    story.send(name, words, played=played, arrives=f"{DAY} 14:00")
    story.assert_clean(True)


@pytest.mark.sql
@pytest.mark.parametrize("way", ["import", "link"])
def test_an_earlier_attempt_may_come_from_another_profile(story, way):
    other = Client()
    Table(other).play("1a")
    story.win()
    take(story.client, export(other)) if way == "import" else other.post(invitation(story.client))
    story.assert_clean(False)


def test_a_week_that_has_closed_keeps_its_points(story):
    story.win()
    before = groups.table(story.page(), "week")
    story.send("by number", "1a give-up", played="12:30", arrives="2026-11-16 12:00")
    assert groups.table(story.page(), "week") == before
    assert Crown.objects.get(profile=story.won.game.profile).first_moves is None


def test_an_imported_win_is_clean_but_not_ranked(client):
    take(client, export(open_day(Client(), DAY).win().client))
    assert 'data-stat="daily.clean">1<' in client.get("/statistics/").text
    assert "Not ranked: this game was imported." in client.get("/daily/", follow=True).text


def test_any_second_win_of_a_deal_is_shared_as_one(client):
    first = Table(client).win()
    with at(f"{DAY} 13:00"):
        second = Table(client).win()
    pages = [client.get(f"/games/{each.uid}/result/").text for each in (first, second)]
    assert ["Not a first attempt" in Story.shared(page) for page in pages] == [False, True]


@pytest.mark.sql
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("upgraded", "is_closed"), [(f"{DAY} 18:00", False), ("2026-11-16", True)])
def test_an_upgrade_judges_stored_wins_again_but_leaves_closed_weeks(upgraded, is_closed):
    went_back, hinted_first, practised = stories = [Story() for _ in range(3)]
    other = hinted_first.send("by number", "hint", played="12:30", arrives=f"{DAY} 12:30")
    practised.send("practice", "1a", played="12:30", arrives=f"{DAY} 12:30")
    for story in stories:
        story.win("1a go-back:1")
    with at(f"{DAY} 14:00"):
        other.play("1a")
    scores = DayScore.objects.order_by("pk").values_list("kind", "points")
    weeks = WeekScore.objects.order_by("pk").values_list("points", flat=True)
    answers = Answer.objects.order_by("pk").values_list("challenge", "game")
    (clean, unclean, _), answered = list(scores), list(answers)

    # As the release before had them: each win judged the other way round.
    Game.objects.filter(uid=other.uid).update(started_at=other.game.played_at)
    for story, (kind, points) in zip(stories, [unclean, clean, clean], strict=True):
        game = story.won.game
        theirs = {"profile": game.profile}
        Crown.objects.filter(**theirs).update(first_moves=game.moves if kind == "clean" else None)
        DayScore.objects.filter(**theirs).update(kind=kind, points=points)
        WeekScore.objects.filter(**theirs).update(points=points)
    call_command(Migrate(), "game", "0009", verbosity=0)
    assert "game_answer" not in connection.introspection.table_names()
    with at(upgraded):
        call_command(Migrate(), verbosity=0)

    wanted = [unclean, clean, clean] if is_closed else [clean, unclean, unclean]
    assert (list(scores.all()), list(weeks)) == (wanted, [points for _, points in wanted])
    assert list(answers.all()) == answered != []
    for story in stories:
        verdicts = story.verdicts()
        del verdicts["group"]
        assert set(verdicts.values()) == {story is went_back}
        crown = Crown.objects.get(profile=story.won.game.profile)
        assert bool(crown.first_moves) is (story is went_back)
