"""The daily upkeep's turns, and what the admin sees of it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts_local.models import Profile
from game.maintenance import rotation, upkeep
from game.models import Chore, DailyDeal

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _quick(monkeypatch, settings, time_machine):
    time_machine.move_to("2027-03-01 12:00Z", tick=False)
    monkeypatch.setattr(upkeep, "DAYS_AHEAD", 2)
    settings.BACKUPS = 0


@pytest.mark.sql
def test_a_chore_is_done_once_a_day_however_many_look(monkeypatch, time_machine):
    runs = []

    def publish():
        upkeep.run_due()  # another worker, while this one is at it
        runs.append(timezone.now())
        return ""

    monkeypatch.setattr(upkeep, "_publish", publish)
    for _ in range(25):
        upkeep.run_due()
        time_machine.shift(timedelta(hours=1))
    assert [run.day for run in runs] == [1, 2]


@pytest.mark.sql
def test_it_publishes_the_coming_days_and_prunes_only_when_asked(settings):
    Profile.objects.create(seen_on="2020-01-01")
    upkeep.run_due()
    assert sorted(map(str, DailyDeal.objects.values_list("day", flat=True))) == [
        "2027-03-01",
        "2027-03-02",
    ]
    assert Profile.objects.exists()
    settings.PRUNE = True
    upkeep.run_due()
    assert not Profile.objects.exists()


@pytest.mark.sql
def test_a_run_whose_process_was_stopped_is_taken_up_an_hour_later(time_machine, admin_client):
    Chore.objects.create(name="dailies", started_at=timezone.now())
    upkeep.run_due()
    assert "Begun at 2027-03-01 12:00, and not finished" in admin_client.get("/admin/").text
    time_machine.shift(timedelta(hours=1))
    upkeep.run_due()
    assert "Published up to 2027-03-02." in admin_client.get("/admin/").text


@pytest.mark.sql
def test_chores_go_on_after_the_clock_was_ahead(time_machine):
    time_machine.move_to("2037-03-01 12:00Z", tick=False)
    upkeep.run_due()
    time_machine.move_to("2027-03-01 12:00Z", tick=False)
    upkeep.run_due()
    assert set(Chore.objects.values_list("succeeded_at", flat=True)) == {timezone.now()}


def test_a_server_whose_clock_is_a_little_behind_repeats_no_chore(time_machine):
    upkeep.run_due()
    done = timezone.now()
    time_machine.shift(timedelta(minutes=-10))
    upkeep.run_due()
    assert Chore.objects.get(name="dailies").succeeded_at == done


def test_a_failure_shows_in_the_admin_stops_no_other_chore_and_is_retried(
    admin_client, caplog, monkeypatch, settings, time_machine
):
    settings.BACKUPS, results = 7, [OSError("No space left on device"), "Saved."]

    def back_up():
        if isinstance(result := results.pop(0), Exception):
            raise result
        return result

    monkeypatch.setattr(rotation, "back_up", back_up)
    upkeep.run_due()
    page = admin_client.get("/admin/").text
    assert "Failed at 2027-03-01 12:00: No space left on device" in page
    assert "Backup failed: No space left" in caplog.text
    assert DailyDeal.objects.exists()
    time_machine.shift(timedelta(hours=1))
    upkeep.run_due()
    page = admin_client.get("/admin/").text
    assert ("<td>2027-03-01 13:00</td>" in page, "failed" in page) == (True, False)


def test_home_links_to_the_operators_contact_if_there_is_one(client, settings):
    assert "#contact" not in client.get("/").text
    settings.CONTACT = "cards@example.org"
    assert 'href="/privacy/#contact"' in client.get("/").text
    assert 'id="contact"' in client.get("/privacy/").text
