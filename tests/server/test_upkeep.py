from datetime import timedelta
from io import StringIO
from urllib.robotparser import RobotFileParser

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts_local.models import Profile, Transfer
from game.maintenance import pruning
from game.player_data import erasing
from tests.playing import Table

pytestmark = pytest.mark.django_db


def player(days_ago):
    client = Client()
    Table(client, "/deal/2/").win()
    profile_id = Table(client).play("3a").game.profile_id
    Profile.objects.filter(pk=profile_id).update(
        seen_on=timezone.now().date() - timedelta(days_ago)
    )
    return client


def prune(*arguments):
    call_command("prune", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue()


def census():
    models = [*apps.get_app_config("game").get_models(), Profile]
    return {model.__name__: model._base_manager.count() for model in models}


@pytest.mark.sql
def test_prune_deletes_all_of_an_unused_profile_and_none_of_another(settings):
    kept = player(days_ago=settings.KEEP_PROFILES_DAYS - 1)
    before = census()
    gone = player(days_ago=settings.KEEP_PROFILES_DAYS + 1)
    assert prune().startswith("Deleted 1 profile ")
    assert census() == before
    assert Table(kept).version == 1
    assert Table(gone).version == 0


@pytest.mark.sql
def test_prune_takes_many_profiles_at_once_and_empties_the_log_once(
    monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(erasing, "PROFILES_AT_ONCE", 4)
    asked = []
    for count in (1, 4, 9):
        for _ in range(count):
            player(days_ago=500)
        with (
            django_capture_on_commit_callbacks() as checkpoints,
            CaptureQueriesContext(connection) as queries,
        ):
            assert pruning.forget_profiles(400) == count
        assert (len(checkpoints), Profile.objects.count()) == (1, 0)
        asked.append(len(queries))
    assert asked[0] == asked[1] < asked[2]


def test_a_visit_saves_a_profile_from_pruning():
    player(days_ago=500).get("/")
    assert prune().startswith("Deleted 0 profiles")


def test_a_dry_run_only_counts():
    player(days_ago=31)
    assert prune("--dry-run", "--days=30").startswith("Would delete 1 profile ")
    assert Profile.objects.count() == 1


def test_prune_deletes_expired_transfer_links():
    profile = Profile.objects.create(seen_on=timezone.now().date())
    for hours in (-1, 1):
        expiry = timezone.now() + timedelta(hours=hours)
        Transfer.objects.create(token_hash=str(hours), profile=profile, expires_at=expiry)
    prune()
    assert Transfer.objects.get().token_hash == "1"


@pytest.mark.parametrize("days", [0, -1, 10**9])
def test_prune_refuses_days_that_make_no_sense(days):
    with pytest.raises(CommandError, match="--days must be"):
        prune(f"--days={days}")


def test_the_health_check_reads_the_database_and_sets_no_cookie(client, django_assert_num_queries):
    with django_assert_num_queries(1):
        response = client.get("/healthz")
    assert (response.status_code, response.text) == (200, "ok\n")
    assert "no-store" in response["Cache-Control"]
    assert not response.cookies


def test_crawlers_may_preview_a_deal_but_not_a_transfer_link(client):
    rules = RobotFileParser()
    rules.parse(client.get("/robots.txt").text.splitlines())
    assert rules.can_fetch("any", "/deal/1/?challenge=abc")
    assert not rules.can_fetch("any", "/transfer/abc/")
