"""What is rendered only once is still right for each player."""

from unittest.mock import patch

import pytest
from django.template import engines
from django.templatetags.i18n import TranslateNode
from django.test import Client
from django.utils import translation

from tests.dailies import at, earned, win_days


def template(text):
    return engines["django"].from_string(text)


def test_a_tag_with_no_variable_runs_once_for_each_language(settings):
    settings.SITE_NAME = "Cards"  # a change empties what is remembered
    page, real, shown = template('{% translate "Rules" %}'), TranslateNode.render, []
    with patch.object(TranslateNode, "render", autospec=True, side_effect=real) as rendering:
        for language in ("en", "de", "en", "de"):
            with translation.override(language):
                shown.append(page.render())
    assert shown == ["Rules", "Regeln"] * 2
    assert rendering.call_count == 2


def test_a_tag_that_reads_or_sets_a_variable_runs_every_time():
    page = template("{% url 'deal' number %} {% url 'rules' as rules %}{{ rules }}")
    shown = [page.render({"number": number}) for number in (1, 2)]
    assert shown == ["/deal/1/ /rules/", "/deal/2/ /rules/"]


def test_a_shared_part_sees_only_what_it_is_given():
    page = template('{% shared "daily/_streak.html" days=2 %}{% shared "_face.html" %}')
    shown = page.render({"days": 9, "card": "KS"})
    assert "2 days in a row" in shown
    assert "rank-K" not in shown


@pytest.mark.django_db
def test_the_calendar_is_each_players_own_and_follows_the_date(client):
    with at("2026-11-11 12:00"):
        assert earned(client.get("/calendar/")) == []
        win_days(client, "2026-11-10")
        assert earned(client.get("/calendar/")) == ["2026-11-10"]
        assert earned(Client().get("/calendar/")) == []
    with at("2026-11-12 12:00"):
        page = client.get("/calendar/").text
    assert 'data-day="2026-11-12" data-earned="false" aria-current="date"' in page
    assert page.count('aria-current="date"') == 1


@pytest.mark.django_db
def test_the_early_boxes_follow_the_language_the_settings_and_the_lessons(client):
    client.post("/settings/", {"felix": "off"})
    assert "data-early" in Client().get("/deal/1/").text
    assert "data-early" not in client.get("/deal/1/").text
    assert "Play a real game" in Client().get("/learn/").text
    assert "Play a real game" not in Client().get("/offline/table/").text
    assert "You won!" not in Client().get("/deal/1/", headers={"Accept-Language": "de"}).text
