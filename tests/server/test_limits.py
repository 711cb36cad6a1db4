"""The stated limits, and what a player is told at each."""

import itertools
import threading
from contextlib import ExitStack, nullcontext
from pathlib import Path

import pytest
from django.db import OperationalError, connection
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts_local import allowances, players
from accounts_local.models import Allowance, Device, Profile
from freecell import solver
from game import limits, player_data
from game.limits import searches, writes
from game.limits.outages import WriteBreaker
from game.models import Game
from game.play import advice, store
from tests.crowd import hard_deal
from tests.playing import Table
from tests.waiting import until

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _noon(time_machine):
    time_machine.move_to("2027-03-01 12:00Z", tick=False)


@pytest.fixture
def two_profiles_an_hour(monkeypatch):
    monkeypatch.setattr(players, "NEW_PROFILES", players.NEW_PROFILES._replace(amount=2))


def searches_take(monkeypatch, seconds):
    monkeypatch.setattr(searches.time, "thread_time", itertools.count(0, seconds).__next__)


def first_move(**meta):
    table = Table(Client(**meta))
    return table.post([table.event("2a")])


@pytest.fixture
def hard_hints(monkeypatch):
    """The brief search settles nothing, and takes no time."""
    monkeypatch.setattr(advice, "brief_permit", nullcontext)
    monkeypatch.setattr(solver.Advice, "is_settled", False)


def new_hint(client, numbers=itertools.count(2)):  # noqa: B008
    table = Table(client, f"/deal/{next(numbers)}/")
    return table.post([table.event("hint")], ask="hint")


def test_a_request_that_is_too_large_is_refused_unread(client):
    response = client.post(
        "/games/a/", headers={"HX-Request": "true"}, CONTENT_LENGTH=limits.MAX_REQUEST_BYTES + 1
    )
    assert (response.status_code, response.text) == (413, str(limits.TooLarge()))


def test_only_an_import_may_be_larger(client):
    large = {"file": "x" * limits.MAX_REQUEST_BYTES}
    assert client.post(reverse("import"), large).status_code != 413
    assert client.post(reverse("settings"), large).status_code == 413
    assert client.post("/nowhere/", large).status_code == 413
    too_large = player_data.MAX_IMPORT_BYTES + 1
    assert client.post(reverse("import"), CONTENT_LENGTH=too_large).status_code == 413


def test_what_a_proxy_gets_wrong_is_not_taken_for_a_damaged_batch(client, settings):
    settings.ALLOWED_HOSTS = ["testserver"]
    script = {"HX-Request": "true"}
    assert client.post("/games/a/", headers=script | {"Host": "other"}).status_code == 421


def test_a_batch_that_is_too_long_is_refused_whole_and_arrives_in_parts(client):
    table = Table(client).play("2a")
    batch = [table.event(w) for w in ["ab", "ba"] * (limits.MAX_BATCH_EVENTS // 2) + ["ab"]]
    assert (table.post(batch).status_code, table.game.length) == (413, 1)
    assert table.post(batch[:-1]).status_code == 200
    assert table.post(batch[-1:], version=table.game.version).status_code == 200
    assert table.game.length == len(batch) + 1


def test_a_game_that_is_too_long_can_still_be_left(client, monkeypatch):
    monkeypatch.setattr(limits, "MAX_GAME_EVENTS", 3)
    table = Table(client).play("2a ab ba")
    assert table.post([table.event("ab")]).status_code == 413
    assert table.play("give-up").game.is_over


@pytest.mark.sql
@pytest.mark.usefixtures("two_profiles_an_hour")
def test_a_move_refused_for_too_many_profiles_is_saved_after_the_wait(client, time_machine):
    assert [first_move().status_code for _ in range(2)] == [200, 200]
    table = Table(client)
    batch = [table.event("2a")]
    refusal = table.post(batch)
    assert (refusal.status_code, refusal["Content-Type"]) == (429, "text/plain; charset=utf-8")
    time_machine.shift(int(refusal["Retry-After"]) - 1)
    assert table.post(batch).status_code == 429
    time_machine.shift(1)
    assert (table.post(batch).status_code, Profile.objects.count()) == (200, 3)


@pytest.mark.usefixtures("two_profiles_an_hour")
def test_the_limit_on_profiles_holds_back_neither_old_players_nor_other_addresses(client):
    table = Table(client).play("2a")
    assert [first_move().status_code for _ in range(2)] == [200, 429]
    assert first_move(REMOTE_ADDR="192.0.2.7").status_code == 200
    assert table.play("3b").game.version == 2


@pytest.mark.usefixtures("two_profiles_an_hour")
@pytest.mark.parametrize(
    ("proxies", "forwarded", "last_status"),
    [
        (1, "192.0.2.{}", 200),
        (1, "198.51.100.{}, 192.0.2.1", 429),  # the client wrote the first
        (1, "2001:db8::{}", 429),  # one network
        (0, "192.0.2.{}", 429),
    ],
)
def test_behind_a_proxy_the_clients_address_counts(settings, proxies, forwarded, last_status):
    settings.TRUSTED_PROXIES = proxies
    answers = [first_move(HTTP_X_FORWARDED_FOR=forwarded.format(n)) for n in (1, 2, 3)]
    assert [answer.status_code for answer in answers] == [200, 200, last_status]


def test_a_classroom_plays_and_takes_hints_from_one_address(monkeypatch):
    searches_take(monkeypatch, 5)  # far more than any hint does
    assert {new_hint(Client()).status_code for _ in range(40)} == {200}


def test_solver_work_is_charged_to_the_player_whose_moves_are_still_saved(client, monkeypatch):
    searches_take(monkeypatch, searches.PLAYER_SEARCHES.amount / 2)
    assert [new_hint(client).status_code for _ in range(3)] == [200, 200, 429]
    table = Table(client)
    refusal = table.post([table.event("2a"), table.event("hint")], ask="hint")
    assert (refusal.status_code, refusal["Retry-After"], table.game.version) == (429, "6", 1)
    assert table.game.hints == 0
    assert Table(client).play("3b").game.version == 2
    assert new_hint(Client()).status_code == 200


@pytest.mark.usefixtures("hard_hints")
def test_new_cookies_do_not_escape_the_limit_on_an_address(monkeypatch):
    searches_take(monkeypatch, searches.ADDRESS_SEARCHES.amount / 2)
    assert [new_hint(Client()).status_code for _ in range(3)] == [200, 200, 429]
    assert new_hint(Client(REMOTE_ADDR="192.0.2.7")).status_code == 200


def test_a_look_at_what_is_known_needs_no_allowance(client, monkeypatch):
    searches_take(monkeypatch, searches.PLAYER_SEARCHES.amount)
    table = Table(client).play("hint", ask="hint")
    assert table.play("1a", ask="look").data["verdict"] == "winnable"


@pytest.mark.parametrize(("seconds", "rows"), [(searches.FREE_SEARCH / 2, 0), (1, 2)])
def test_a_turn_is_charged_once_and_a_short_one_not_at_all(monkeypatch, seconds, rows):
    searches_take(monkeypatch, seconds)
    request = RequestFactory().get("/")
    with searches.permit_for(request), searches.solver_permit():
        pass
    assert Allowance.objects.count() == rows


@pytest.mark.usefixtures("hard_hints")
def test_moves_are_saved_while_the_solver_is_full(client):
    table = Table(client).play("2a")
    with ExitStack() as crowd:
        for number in range(searches._queue.places):
            crowd.enter_context(searches._queue._place(f"other {number}", f"192.0.2.{number}"))
        assert table.play("3b").game.version == 2
        busy = table.post([table.event("hint")], ask="hint")
        assert (busy.status_code, busy["Retry-After"]) == (429, "2")
    assert "data-hint" in table.play("hint", ask="hint").response.text


def test_an_ordinary_hint_is_answered_whatever_others_at_its_address_ask(client, monkeypatch):
    searches.ADDRESS_SEARCHES.spend("127.0.0.1", searches.ADDRESS_SEARCHES.amount)
    monkeypatch.setattr(searches, "_queue", None)
    assert "data-hint" in Table(client).play("2a hint", ask="hint").response.text
    hard = Table(client, f"/deal/{hard_deal()}/?cells=3")
    assert hard.post([hard.event("hint")], ask="hint").status_code == 429


def test_someone_who_asks_now_and_then_goes_before_those_who_keep_asking():
    queue, order = searches.SearchQueue(places=4, places_each=1, patience=60, eager_places=2), []

    def search(player):
        with queue.turn(player, "192.0.2.1"):
            order.append(player)

    for player in ("eager", "too eager"):
        search(player)
    waiting = [threading.Thread(target=search, args=[player]) for player in ("eager", "modest")]
    with queue.turn("first", "192.0.2.1"):
        for number, thread in enumerate(waiting, 2):
            thread.start()
            until(lambda number=number: len(queue._taken) == number)
        with pytest.raises(limits.Busy):
            search("too eager")
    for thread in waiting:
        thread.join()
    assert order[2:] == ["modest", "eager"]


@pytest.mark.sql
@pytest.mark.parametrize(
    ("rate", "other"), [("PLAYER_BLOCKS", {}), ("ADDRESS_BLOCKS", {"REMOTE_ADDR": "192.0.2.7"})]
)
def test_writing_flat_out_is_refused_until_the_allowance_refills(
    client, monkeypatch, time_machine, rate, other
):
    monkeypatch.setattr(writes, rate, getattr(writes, rate)._replace(amount=2))
    table = Table(client).play("2a", *["hint"] * (2 * writes.BLOCK - 2)).play("ab")
    batch = [table.event("ba")]
    refusals = [table.post(batch) for _ in range(2)]
    assert [refusal.status_code for refusal in refusals] == [429, 429]
    assert table.game.length == 2 * writes.BLOCK
    another = Table(client, "/deal/2/")
    assert another.post([another.event("1a")]).status_code == 429
    assert not table.game.is_over
    assert first_move(**other).status_code == 200
    time_machine.shift(int(refusals[0]["Retry-After"]))
    assert table.post(batch).status_code == 200


def test_no_player_takes_every_place_at_the_solver_or_waits_for_ever():
    queue = searches.SearchQueue(places=3, places_each=1, patience=0)
    with queue.turn("greedy"):
        with pytest.raises(limits.Busy), queue._place("greedy", ""):
            pass
        with pytest.raises(limits.Busy), queue.turn("impatient"):
            pass
    assert not queue._taken


@pytest.mark.sql
def test_tokens_and_addresses_are_kept_only_as_hashes_and_addresses_not_for_long(time_machine):
    client = Client(REMOTE_ADDR="192.0.2.7")
    Table(client).play("2a")
    kept = repr([list(model.objects.values()) for model in (Allowance, Device, Profile, Game)])
    assert "192.0.2.7" not in kept
    assert client.cookies[players.COOKIE].value not in kept
    allowances.sweep()
    assert Allowance.objects.count() == 3
    time_machine.shift(3_600)
    allowances.sweep()
    assert not Allowance.objects.exists()


def test_a_crawl_of_deal_links_touches_no_table_and_starts_no_long_search(monkeypatch):
    budgets, judge = [], solver.judge
    monkeypatch.setattr(solver, "judge", lambda *given: budgets.append(given[1]) or judge(*given))
    monkeypatch.setattr(searches, "_queue", None)
    with CaptureQueriesContext(connection) as queries:
        for number, cells in itertools.product((1, 11982, 1_000_000), ("", "0", "3")):
            assert Client().get(f"/deal/{number}/", {"cells": cells}).status_code == 200
    assert [query["sql"] for query in queries if not query["sql"].startswith("SELECT")] == []
    assert set(budgets) == {solver.GLANCE}


def test_a_failing_database_is_a_plain_sentence(client, monkeypatch):
    def fail(*arguments, **options):
        raise OperationalError("database or disk is full")

    table = Table(client).play("2a")
    monkeypatch.setattr(store, "save", fail)
    response = table.post([table.event("3b")])
    assert (response.status_code, response["Retry-After"]) == (503, "3")
    assert response.text.startswith("The server can’t reach its saved games")


def test_pages_open_when_the_days_visit_cannot_be_noted(client, time_machine):
    def read_only(execute, sql, *rest):
        if not sql.startswith("SELECT"):
            raise OperationalError("database is locked")
        return execute(sql, *rest)

    Table(client).play("2a")
    time_machine.shift(24 * 3_600)
    with connection.execute_wrapper(read_only):
        assert Table(client).version == 1
    client.get("/")
    assert str(Profile.objects.get().seen_on) == "2027-03-02"


def test_after_a_write_fails_only_one_waits_and_reads_go_on():
    breaker, waiting, unlocked = WriteBreaker(), threading.Event(), threading.Event()

    def locked(sql):
        raise OperationalError("database is locked")

    with pytest.raises(OperationalError, match="locked"):
        breaker(locked, "BEGIN IMMEDIATE")
    first = threading.Thread(
        target=breaker, args=[lambda sql: (waiting.set(), unlocked.wait(60)), "UPDATE"]
    )
    first.start()
    waiting.wait()
    with pytest.raises(OperationalError, match="still waiting"):
        breaker(str, "INSERT")
    assert breaker(str, "SELECT") == "SELECT"
    unlocked.set()
    first.join()
    assert breaker(lambda sql: breaker(str, sql), "INSERT") == "INSERT"


def test_the_manual_states_each_limit():
    manual = (Path(__file__).parents[2] / "docs/limits.md").read_text()
    for figure in (
        f"{limits.MAX_REQUEST_BYTES >> 20} MiB",
        f"{player_data.MAX_IMPORT_BYTES >> 20} MiB",
        f"| {limits.MAX_BATCH_EVENTS:,} |",
        f"| {limits.MAX_GAME_EVENTS:,} |",
        f"{players.NEW_PROFILES.amount:,} in an hour",
        *(
            f"{rate.amount:,} blocks in {rate.seconds // 3600} hours"
            for rate in (writes.PLAYER_BLOCKS, writes.ADDRESS_BLOCKS)
        ),
        *(
            f"{rate.amount} s of CPU in {rate.seconds // 60} minutes"
            for rate in (searches.PLAYER_SEARCHES, searches.ADDRESS_SEARCHES)
        ),
    ):
        assert figure in manual
