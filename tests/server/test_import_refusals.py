"""A bad file is refused with its cause, and changes nothing."""

import html
import io
import json
import re
import tracemalloc

import pytest
from django.test import Client

from accounts_local.models import Profile
from game import limits, player_data
from game.models import Event, Game
from game.player_data import errors, importing, reading
from game.records import totals
from tests.exports import export, exported, take, upload
from tests.playing import Table

pytestmark = pytest.mark.django_db


@pytest.fixture
def file(monkeypatch):
    monkeypatch.setattr(importing, "_GAMES_AT_ONCE", 1)  # the first is saved before a bad second
    player = Client()
    Table(player).play("1a give-up")
    Table(player, "/deal/2/").play("1a 2b")
    player.post("/settings/", {"theme": "dark"})
    return exported(player)


def everything():
    return [list(model.objects.values()) for model in (Profile, Game, Event)]


def refusal(client, data, status=400):
    before = everything()
    response = upload(client, data)
    assert response.status_code == status
    assert everything() == before
    return html.unescape(re.search(r'role="alert">(.*?)<', response.text)[1])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_anywhere_is_called_cut_short(file, encoding):
    whole = json.dumps(file, indent=1).encode(encoding)
    for length in range(4, len(whole)):
        with pytest.raises(errors.CutShort):
            reading.read_head(io.BytesIO(whole[:length]))


def test_a_cut_file_changes_nothing(client, file):
    cause = refusal(client, json.dumps(file).encode()[:-30])
    assert cause == "The file is incomplete. Export it again. Nothing was changed."


@pytest.mark.parametrize(
    "data",
    [b"", b"7", b"[]", b"{}", b"\x89PNG\r\n\0\0", b"<html>", b'{"format": "chess", "version": 9}'],
)
def test_another_kind_of_file_is_not_an_export(client, data):
    assert "not a FreeCell export" in refusal(client, data)


def test_a_request_with_no_file_is_refused(client):
    assert client.post("/settings/import/").status_code == 400


def test_a_newer_version_is_refused_whatever_its_games_look_like(client, file):
    newer = {"games": [7]} | {"format": file["format"], "version": 2}
    assert "newer version" in refusal(client, newer)


@pytest.mark.parametrize(
    "damage", ["?", "NaN", '"\\udc00"', "[" * 100_000, "9" * 5_000], ids=lambda text: text[:8]
)
def test_damage_is_placed_by_line(client, file, damage):
    text = json.dumps(file, indent=1).replace('"version": 1', f'"version": {damage}')
    assert "damaged at line 3." in refusal(client, text.encode())


@pytest.mark.parametrize(
    ("opening", "filling"), [(b'"', b"x"), (b"", b"["), (b"", b'{"a":'), (b"[", b"[],")]
)
@pytest.mark.parametrize("place", [b'{"preferences":', b'{"unknown":', b'{"games":['])
def test_one_endless_value_is_refused_in_little_memory(place, opening, filling):
    huge = io.BytesIO(place + opening + filling * (30_000_000 // len(filling)))
    tracemalloc.start()
    try:
        with pytest.raises(errors.Damaged):
            reading.read_head(huge)
        assert tracemalloc.get_traced_memory()[1] < 15_000_000
    finally:
        tracemalloc.stop()
    assert huge.tell() < 5_000_000  # the parser's own buffer is not traced


def test_large_fields_share_one_limit(file):
    large = file | {key: {"x": "x" * 3_000_000} for key in ("preferences", "seasons")}
    with pytest.raises(errors.Damaged):
        reading.read_head(io.BytesIO(json.dumps(large).encode()))


def test_the_longest_game_is_read_however_it_is_indented(file):
    log = [f"{n:032} show-me:12v3 0 999999999 hand" for n in range(limits.MAX_GAME_EVENTS + 1)]
    file["games"] = [game | {"log": log} for game in file["games"]]
    games = reading.read_games(io.BytesIO(json.dumps(file, indent=16).encode()))
    assert [len(game.events) for game in games] == [len(log)] * 2


def test_two_files_joined_are_refused(client, file):
    assert "damaged at line 2." in refusal(client, f"{json.dumps(file)}\n".encode() * 2)


def test_an_illegal_move_is_named_and_the_legal_games_stay_out(client, file):
    Table(client, "/deal/9/").play("1a")
    file["games"][1]["log"][1] = "x c1 0 0"
    cause = refusal(client, file)
    assert "Game 2 in the file breaks the rules at step 2. There is no card there." in cause


def test_a_game_the_player_has_is_still_checked_if_the_file_alters_it(client, file):
    take(client, file)
    file["games"][0]["log"].append("x 2b 0 0")
    assert "at step 3. This game is over." in refusal(client, file)


@pytest.mark.sql
@pytest.mark.parametrize(
    "line",
    [
        *(7, None, [], "", "x 9z 0 0", "x 2b -1 0", "x 2b 0 9999999999", "x\0 2b 0 0", "\ud800"),
        *("x go-back 0 0", "x go-back:z 0 0", "x show-me 0 0", "x dance:2b 0 0", "x 2b 0 0 foot"),
        "x" * 33 + " 2b 0 0",
    ],
    ids=ascii,
)
def test_an_unreadable_event_is_placed(client, file, line):
    file["games"][1]["log"][1] = line
    assert "not valid: games[1].log[1] = " in refusal(client, file)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("id", value) for value in (None, "", "a b", "<script>")),
        *(("start", value) for value in (1, "deal:0:4", "deal:1:5", "board:x", "day:2026-09-30:1")),
        *(("log", value) for value in (None, [], "1a", ["x undo 0 0"] * 20_002)),
    ],
)
def test_an_unreadable_game_is_placed(client, file, field, value):
    file["games"][1][field] = value
    assert f"not valid: games[1].{field} = " in refusal(client, file)


@pytest.mark.parametrize(
    "change",
    [
        *({"version": value} for value in ("1", True, 0)),
        *({"games": value} for value in (None, {}, [[]])),
        *({"statistics_after": value} for value in (-1, "now", 0.5)),
        *({"seasons": value} for value in ([], {"soon": "halloween"})),
        *({"crowns": value} for value in ({}, ["soon"], [20261031])),
        *({"achievements": value} for value in ("fast", ["fats"], [None])),
        {"preferences": "dark"},
    ],
    ids=str,
)
def test_an_unreadable_field_is_named(client, file, change):
    assert f"not valid: {next(iter(change))}" in refusal(client, file | change)


@pytest.mark.parametrize("name", ["haloween", "", None, ["halloween"]])
def test_an_unknown_season_is_named_so_that_its_prize_is_not_lost(client, file, name):
    text = refusal(client, file | {"seasons": {"2026-10-31": name}})
    assert "not valid: seasons[2026-10-31] = " in text


def test_an_id_may_not_be_used_twice(client, file):
    assert "games[2].id" in refusal(client, file | {"games": file["games"] * 2})
    file["games"][1]["log"] = ["x 1a 0 0", "x 2b 0 0"]
    assert "games[1].log[1]" in refusal(client, file)


def test_the_future_is_refused(client, file):
    assert "future: statistics_after" in refusal(client, file | {"statistics_after": 10**18})
    file["games"][1]["log"][1] = "x 2b 9000000000000 0"
    assert "future: games[1].log[1]" in refusal(client, file)
    file["games"][1]["start"] = "day:2999-01-01:2"
    assert "future: games[1].start" in refusal(client, file)


def test_too_large_an_upload_is_refused_unread():
    client, length = Client(enforce_csrf_checks=True), player_data.MAX_IMPORT_BYTES + 1
    # The test client's body fails if it is read past its real end.
    response = client.post("/settings/import/", {"file": "x"}, CONTENT_LENGTH=str(length))
    assert response.status_code == 413
    assert "The file is larger than the limit of 150 MB. Nothing" in response.text


def test_too_many_games_are_refused_before_any_is_replayed(client, file):
    many = file | {"games": [0] * (player_data.MAX_IMPORT_GAMES + 1)}
    assert "The limit is 50,000." in refusal(client, many, status=413)


def test_one_import_runs_at_a_time(client, file):
    with importing._importing:
        assert upload(client, file).status_code == 429
    assert take(client, file) == 2


def test_an_address_that_has_used_its_share_must_wait(client, file):
    importing.ADDRESS_IMPORTS.spend("127.0.0.1", importing.ADDRESS_IMPORTS.amount)
    assert upload(client, file).status_code == 429


@pytest.mark.sql
def test_a_failure_at_the_last_step_undoes_the_whole_import(client, file, monkeypatch):
    Table(client, "/deal/9/").play("1a")
    before = export(client), everything()
    monkeypatch.setattr(totals, "forget", lambda profile_id: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        upload(client, file)
    assert (export(client), everything()) == before
