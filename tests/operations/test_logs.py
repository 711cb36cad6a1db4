"""No log line holds a secret. The tests of real servers and proxies send the same links."""

import io
import logging
from urllib.parse import unquote

import pytest
from django.http import HttpResponseNotFound
from django.test import Client
from django.utils.log import log_response

from freecell.server import logs
from game.groups import invitations

from .links import SECRETS, damaged, leaks, links

TOKEN = SECRETS[0]


@pytest.fixture
def log():
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(logs.Discreet())
    logging.root.addHandler(handler)
    yield handler.stream.getvalue
    logging.root.removeHandler(handler)


def as_logged(message, *arguments):
    record = logging.makeLogRecord({"name": "django.request", "msg": message, "args": arguments})
    return logs.Discreet().format(record).partition(": ")[2]


def test_the_walk_finds_the_secret_links():
    assert {f"/transfer/{TOKEN}/", f"/groups/join/{TOKEN}/"} <= set(links())
    assert leaks(f"a\n{TOKEN[9:15].upper()}") == [TOKEN[9:15].upper()]


def test_no_link_shows_its_secret_however_it_is_damaged():
    lines = []
    for link in links():
        for each in damaged(link, step=50 if link.startswith("/admin/") else 3):
            lines.append(as_logged("Not Found: %s", unquote(each)))
            lines.append(as_logged(f"It came from https://cards.example.org{each}"))
    assert leaks("\n".join(set(lines))) == []


def test_djangos_own_line_is_blanked_though_the_path_has_a_space(rf, log):
    request = rf.get("/groups/join/%20wqz%20jxkvb/")
    log_response("%s: %s", "Gone", request.path, response=HttpResponseNotFound(), request=request)
    assert log().endswith("Gone: /groups/join/…/\n")


@pytest.mark.django_db
def test_a_refused_referrer_is_blanked(log):
    referrer = f"https://other.example/grups/join/{SECRETS[2]}/"
    Client(enforce_csrf_checks=True).post("/settings/", secure=True, headers={"Referer": referrer})
    assert "https://other.example/…/join/…/ does not match" in log()


@pytest.mark.django_db
def test_a_traceback_keeps_its_files_and_loses_the_links_secret(log, monkeypatch):
    def fail(model, token):
        raise KeyError(token)

    monkeypatch.setattr(invitations, "by_token", fail)
    Client(raise_request_exception=False).get(f"/groups/join/{SECRETS[2]}/")
    assert f'File "{__file__}"' in log()
    assert "KeyError: '…'" in log()
    assert leaks(log()) == []


@pytest.mark.parametrize(
    ("line", "logged"),
    [
        ("Not Found: /transfer/abc/", "Not Found: /transfer/…/"),
        ("GET /?next=%2Ftransfer%2Fabc", "GET /?…"),
        ("Error handling request /deal/1/?challenge=abc", "Error handling request /deal/1/?…"),
        ("Not Found: /deal/1challenge=abc/", "Not Found: /deal/…/"),
        ("Invalid header: 'sessionid=abc; x'", "Invalid header: 'sessionid=…; x'"),
        ("'freecell_admin=abc; freecell_csrf=d'", "'freecell_admin=…; freecell_csrf=…'"),
        ("DETAIL:  Key (share_token)=(abc) already exists.", "DETAIL:  Key …"),
        (f"KeyError: '{TOKEN}'", "KeyError: '…'"),
        ("KeyError: '7HKM-29CD-XXQP-4RTV-WY36'", "KeyError: '…'"),
        (
            "Invalid request from ip=::1: Bad line: 'GET a b'",
            "Invalid request from ip=::1: Bad line",
        ),
    ],
)
def test_a_line_loses_its_secrets(line, logged):
    assert as_logged(f"Failed\n{line}") == f"Failed\n{logged}"


@pytest.mark.parametrize(
    "line",
    [
        "Conflict: /games/abc/ (why?)",
        "GET /daily/2026-03-01/ 200 4 ms",
        "Not Found: /static/0123456789/css/site.css",
        "Backup failed: [Errno 28] No space left on device: '/var/lib/freecell/backups/a.gz'",
        "half = width / 2, and/or less",
    ],
)
def test_a_line_keeps_what_is_harmless(line):
    assert as_logged(line) == line
