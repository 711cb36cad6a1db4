"""Kills a request at each of its writes, and prints what is left after a restart, as JSON.

    python -m tests.operations.killed_players import|link|key|deletion SEED

Each try is a fork of this process, on a copy of one database, with the clock held still.
"""
# ruff: noqa: E402

import json
import os
import random
import shutil
import signal
import sys
from copy import deepcopy
from itertools import count
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.apps import apps
from django.db import connection
from django.test import Client

from freecell.server import schema
from game.player_data import erasing, importing, interrupted, merging
from tests import groups
from tests.dailies import at
from tests.exports import export, invitation, make_key, upload
from tests.playing import Table

FILE = Path(connection.settings_dict["NAME"])
NICKNAME = "Zebedee"
# What differs between two runs that do the same, and what only limits a rate.
RANDOM = {"share_token": bool, "token_hash": bool, "id": bool}
IGNORED = ("Allowance",)


def play(client, rng):
    for deal in rng.sample(range(2, 9), 4):
        table = Table(client, f"/deal/{deal}/")
        table.win() if rng.random() < 0.7 else table.play(rng.choice(["1a", "1a give-up"]))
    groups.win(client, detours=rng.randrange(3))
    client.post("/settings/", {rng.choice(["sound", "marks"]): "on"})


def prepare(action, rng):
    """The client that acts, and what it does."""
    host, guest = Client(), Client()
    group = groups.make(host)
    groups.join(guest, group, NICKNAME)
    for client in (host, guest):
        play(client, rng)
    link, key, file = invitation(host), make_key(host), export(host)
    return guest, {
        "import": lambda client: upload(client, file),
        "link": lambda client: client.post(link),
        "key": lambda client: client.post("/recover/", {"key": key}),
        "deletion": lambda client: client.post("/settings/delete/"),
    }[action]


def state():
    models = (
        m for app in ("game", "accounts_local") for m in apps.get_app_config(app).get_models()
    )
    return {
        model.__name__: sorted(
            repr({name: RANDOM.get(name, repr)(value) for name, value in row.items()})
            for row in model.objects.values()
        )
        for model in models
        if model.__name__ not in IGNORED
    }


def is_killed(act, at_write):
    """Act in another process, which dies just before that write or commit, if it comes to it."""
    if pid := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return bool(status)
    writes = count(1)

    def trace(sql):
        is_row_of_a_log = sql.startswith("INSERT INTO game_event")
        is_write = not (sql.startswith(("SELECT", "SAVEPOINT", "RELEASE")) or is_row_of_a_log)
        if is_write and next(writes) == at_write:
            os.kill(os.getpid(), signal.SIGKILL)

    status = 1
    try:
        connection.ensure_connection()
        connection.connection.set_trace_callback(trace)
        status = int(act().status_code >= 400)
    finally:
        os._exit(status)


def main(action, seed):
    merging._GAMES_AT_ONCE = erasing._GAMES_AT_ONCE = importing._GAMES_AT_ONCE = 2
    schema.upgrade()
    client, act = prepare(action, random.Random(seed))
    before, saved = state(), FILE.with_name("saved")
    connection.close()
    shutil.copyfile(FILE, saved)
    cookies, ends = deepcopy(client.cookies), []
    for write in count(1):
        shutil.copyfile(saved, FILE)
        was_killed = is_killed(lambda: act(client), write)
        if action == "deletion" and was_killed and write % 2:  # the player tries again instead
            act(client)
            client.cookies = deepcopy(cookies)
        else:
            interrupted.finish(is_starting=True)
        on_disk = b"".join(path.read_bytes() for path in FILE.parent.glob(f"{FILE.name}*"))
        ends.append((state(), NICKNAME.encode() in on_disk))
        connection.close()
        if not was_killed:
            break
    after = ends[-1][0]
    if action == "deletion":  # each try notes the new cookie that it would have set
        for each in (before, *(end for end, _ in ends)):
            each["Erasure"] = bool(each["Erasure"])
    names = ["before" if end == before else "after" if end == after else "other" for end, _ in ends]
    wrong = {
        name
        for end, _ in ends
        if end not in (before, after)
        for name in end
        if end[name] != after[name]
    }
    traces = [
        is_on_disk for (_, is_on_disk), name in zip(ends, names, strict=True) if name == "after"
    ]
    print(
        json.dumps({"ends": names, "wrong tables": sorted(wrong), "nickname on disk": any(traces)})
    )


if __name__ == "__main__":
    with at("2026-11-11 12:00"):
        main(sys.argv[1], int(sys.argv[2]))
