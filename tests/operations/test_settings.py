import os
import re
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from freecell.config import database, environment, folders
from freecell.server.proxy import client_network
from tests.servers import ROOT


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://cards.example.org", "https://cards.example.org"),
        (" HTTPS://Cards.Example.org:443/ \r", "https://cards.example.org"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
        ("https://kärten.example", "https://xn--krten-gra.example"),
    ],
)
def test_the_address_is_read_as_a_browser_writes_it(monkeypatch, typed, origin):
    monkeypatch.setenv("FREECELL_URL", typed)
    assert environment.site().origin == origin


@pytest.mark.parametrize(
    "typed",
    ["example.org", "ftp://a.org", "https://a.org/cards", "https://", "http://a:b", "http://u@a.b"],
)
def test_an_address_that_cannot_be_served_is_refused(monkeypatch, typed):
    monkeypatch.setenv("FREECELL_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="FREECELL_URL must be"):
        environment.site()


@pytest.mark.parametrize(("typed", "value"), [("1", True), (" True", True), ("OFF", False)])
def test_a_flag_takes_the_usual_words(monkeypatch, typed, value):
    monkeypatch.setenv("FREECELL_DEBUG", typed)
    assert environment.flag("DEBUG") is value


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Harbour \t Card\nClub\r", "Harbour Card Club"),
        ("Cafe\u0301" * 15, "Café" * 15),
        ("باشگاه ورق\u200cبازی", "باشگاه ورق\u200cبازی"),
        ("  ", ""),
    ],
)
def test_a_sites_name_is_one_line_in_any_script(monkeypatch, typed, name):
    monkeypatch.setenv("FREECELL_SITE_NAME", typed)
    assert environment.site_name() == name


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("x" * 61, "at most 60 characters, not 61"),
        ("Club\x1b[0m", "no control characters"),
        ("\u202eClub", "no control characters"),
        ("Caf\udce9", "UTF-8"),
        ("\u200b \u200b", "can be seen"),
    ],
    ids=["long", "escape", "override", "Latin-1", "invisible"],
)
def test_an_absurd_name_is_refused_with_the_reason(monkeypatch, typed, reason):
    monkeypatch.setenv("FREECELL_SITE_NAME", typed)
    with pytest.raises(ImproperlyConfigured, match=f"FREECELL_SITE_NAME must be .*{reason}"):
        environment.site_name()


def test_only_a_near_miss_counts_as_a_misspelling(monkeypatch):
    monkeypatch.setenv("FREECELL_SERVICE_HOST", "set by a container platform")
    environment.refuse_misspellings()
    monkeypatch.setenv("FREECELL_DATADIR", "/srv")
    with pytest.raises(ImproperlyConfigured, match="did you mean FREECELL_DATA_DIR"):
        environment.refuse_misspellings()


def test_the_manual_lists_every_setting_and_no_other():
    manual = (ROOT / "docs/deployment.md").read_text()
    assert set(re.findall(r"(?m)^\| `FREECELL_(\w+)`", manual)) == set(environment.NAMES)


def test_the_data_folder_may_have_any_name(monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    assert database.configure(Path("/a b?#%41"))["NAME"] == "/a b?#%41/freecell.sqlite3"


def test_the_url_s_own_parameters_win(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql:///cards?sslmode=require&connect_timeout=9")
    options = database.configure(Path())["OPTIONS"]
    assert (options["sslmode"], options["connect_timeout"]) == ("require", 9)


def test_the_secret_key_is_made_once_and_kept_private(monkeypatch, tmp_path):
    monkeypatch.setenv("FREECELL_DATA_DIR", str(tmp_path / "new"))
    key = folders.secret_key()
    assert len(key) >= 50
    assert folders.secret_key() == key
    assert (tmp_path / "new/secret_key").stat().st_mode & 0o077 == 0


def test_a_key_file_left_empty_by_a_crash_is_filled(monkeypatch, tmp_path):
    monkeypatch.setenv("FREECELL_DATA_DIR", str(tmp_path))
    (tmp_path / "secret_key").touch()
    assert len(folders.secret_key()) >= 50


@pytest.mark.skipif(os.geteuid() == 0, reason="root can write anywhere")
def test_a_read_only_data_folder_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("FREECELL_DATA_DIR", str(tmp_path))
    tmp_path.chmod(0o500)
    with pytest.raises(ImproperlyConfigured, match="permission denied"):
        folders.make_data_dir()


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1", "192.0.2.1"),
        (1, "192.0.2.66, 192.0.2.1", "192.0.2.1"),
        (1, '"x, 192.0.2.1', "192.0.2.1"),
        (2, "192.0.2.66, 192.0.2.1,192.0.2.2", "192.0.2.1"),
        (2, "192.0.2.1", "127.0.0.1"),
        (1, "", "127.0.0.1"),
        (1, "unknown\0", "127.0.0.1"),
        (1, "192.0.2.1:4711", "192.0.2.1"),
        (1, "[2001:DB8:0:7::1]:4711", "2001:db8:0:7::"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
    ],
)
def test_only_our_own_proxies_say_who_the_client_is(rf, settings, proxies, forwarded, address):
    settings.TRUSTED_PROXIES = proxies
    assert client_network(rf.get("/", HTTP_X_FORWARDED_FOR=forwarded)) == address


def test_an_ipv6_client_is_counted_by_its_network(rf):
    assert client_network(rf.get("/", REMOTE_ADDR="2001:db8:0:7:1:2:3:4")) == "2001:db8:0:7::"


@pytest.mark.parametrize(("typed", "meant"), [("PROXY", "PROXIES"), ("ULR", "URL")])
def test_a_short_name_that_is_misspelt_is_caught(monkeypatch, typed, meant):
    monkeypatch.setenv(f"FREECELL_{typed}", "1")
    with pytest.raises(ImproperlyConfigured, match=f"did you mean FREECELL_{meant}"):
        environment.refuse_misspellings()
