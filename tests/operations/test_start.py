"""The first start, and each way in which a start can fail."""

import gzip
import re
import socket
import sqlite3
from contextlib import closing

import pytest

from freecell.solver import hosts
from game.management.commands import serve
from tests.playing import Table
from tests.servers import Server, free_port

from .links import SECRETS, leaks, some_damaged_links
from .tools import Visitor, complaint, freecell, output


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Started with no data folder named, through manage.py, from some other folder."""
    home = tmp_path_factory.mktemp("home")
    settings = {"FREECELL_DATA_DIR": "", "XDG_DATA_HOME": "", "XDG_RUNTIME_DIR": "", "HOME": home}
    server = Server(tmp_path_factory.mktemp("log"), FREECELL_LOG_REQUESTS="1", **settings)
    server.root = server.home = home
    with server:
        yield server


def test_with_no_settings_it_plays_under_any_name_over_plain_http(server):
    visitor = Visitor(server.url)
    assert Table(visitor).play("3a").data["moves"] == "1"
    page = visitor.get("/", headers={"Host": "kitchen.local:8000"})
    assert page.status_code == 200
    assert "Strict-Transport-Security" not in page.headers
    assert f"FreeCell is at {server.url}/" in server.log.read_text()
    assert f"The solver runs {hosts.current().description}." in server.log.read_text()


def test_listening_everywhere_it_prints_an_address_that_another_device_can_open():
    with (
        socket.create_server(("0.0.0.0", 0)) as everywhere,
        socket.create_server(("127.0.0.1", 0)) as here,
    ):
        line = serve._for_other_devices(everywhere)
        assert serve._for_other_devices(here) == ""
        assert str(everywhere.getsockname()[1]) in line
        for host, port in re.findall(r"http://(.*):(\d+)/", line):  # a machine may have no network
            assert not host.startswith(("127.", "0."))
            socket.create_connection((host, int(port)), timeout=30).close()


def test_it_writes_only_to_its_data_folder(server):
    assert [path.name for path in server.home.iterdir()] == [".local"]
    assert (server.home / ".local/share/freecell/freecell.sqlite3").exists()


def test_debugging_is_off(server):
    assert "There is no page here." in Visitor(server.url).get("/nothing/").text


def test_static_files_are_minified_compressed_and_kept_for_ever(server):
    visitor = Visitor(server.url)
    path = re.search(r"/static/\w+/css/site\.css", visitor.get("/").text)[0]
    sheet = visitor.get(path, headers={"Accept-Encoding": "gzip"})
    assert "immutable" in sheet.headers["Cache-Control"]
    styles = gzip.decompress(sheet.content)
    assert b"box-sizing" in styles
    assert b"/*" not in styles
    assert visitor.get(path.replace("css/site", "admin/css/base")).status_code == 200


def test_the_games_own_scripts_are_minified(server):
    visitor = Visitor(server.url)
    path = re.search(r"/static/\w+/js/built/page\.js", visitor.get("/").text)[0]
    script = visitor.get(path).content
    assert b"sync-news" in script
    assert b"/**" not in script
    assert b"\n  " not in script


def test_the_log_tells_of_requests_but_holds_no_secret(server):
    visitor = Visitor(server.url)
    visitor.get("/deal/1/?challenge=hush")
    visitor.get("/transfer/hush/nothing/")
    visitor.get("/healthz")
    log = server.log.read_text()
    assert "Not Found: /transfer/…" in log
    assert "gunicorn.access: GET /" in log
    assert not [secret for secret in ("hush", *visitor.cookies.values()) if secret in log]


@pytest.mark.slow
def test_nor_does_it_for_a_damaged_link_or_a_request_that_cannot_be_read(server):
    visitor = Visitor(server.url)
    for link in some_damaged_links():
        visitor.get(link)
    for start in ("GET /groups/join/ {} HTTP/1.1", "GET / HTTP/1.1\r\nReferer /{}", "{}"):
        with socket.create_connection(("127.0.0.1", server.port), timeout=60) as client:
            client.sendall(f"{start.format(SECRETS[2])}\r\n\r\n".encode())
            assert b" 400 " in client.recv(100)
    assert "GET /groups/join/…/ 404" in server.log.read_text()
    assert leaks(server.log.read_text()) == []


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"FREECELL_PROXIES": "one"}, "FREECELL_PROXIES must be a whole number"),
        ({"FREECELL_DEBUG": "maybe"}, "FREECELL_DEBUG must be 1 or 0"),
        ({"FREECELL_URL": "https://localhost"}, "needs FREECELL_PROXIES"),
        ({"FREECELL_SECRET_KEY": "hush"}, "FREECELL_SECRET_KEY must be"),
        ({"DATABASE_URL": "mysql://me:hush@localhost/cards"}, "DATABASE_URL must look like"),
        ({"DATABASE_URL": "postgres://me:hush/@localhost/cards"}, "DATABASE_URL must look like"),
        ({"FREECELL_DATA_DIR": "/dev/null/cards"}, "cannot write to the data folder"),
        ({"FREECELL_DATA_DIR": "~no-such-user/cards"}, "FREECELL_DATA_DIR must be"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_one_line(tmp_path, settings, cause):
    line = complaint(freecell(tmp_path, "serve", "--bind", "127.0.0.1:0", **settings))
    assert cause in line
    assert "hush" not in line


def test_a_database_that_does_not_answer_stops_the_start(tmp_path):
    url = f"postgres://me:hush@127.0.0.1:{free_port()}/cards"
    line = complaint(freecell(tmp_path, "serve", "--bind", "127.0.0.1:0", DATABASE_URL=url))
    assert "cannot use the database" in line
    assert "hush" not in line


def test_a_busy_port_stops_the_start_before_anything_is_migrated(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = freecell(tmp_path, "serve", "--bind", f"127.0.0.1:{taken.getsockname()[1]}")
    assert "the port is in use" in complaint(done)
    assert not (tmp_path / "freecell.sqlite3").exists()


@pytest.mark.parametrize("option", ["--bind=localhost", "--bind=:99999", "--workers=0"])
def test_a_wrong_option_is_named(tmp_path, option):
    assert f"{option.partition('=')[0]} must be" in complaint(freecell(tmp_path, "serve", option))


def test_an_admin_can_be_made_before_the_first_start(tmp_path):
    arguments = ("createsuperuser", "--noinput", "--username=keeper", "--email=")
    assert "created" in output(freecell(tmp_path / "new", *arguments))


def test_a_database_from_a_later_release_is_left_alone(tmp_path):
    output(freecell(tmp_path, "prune"))
    with closing(sqlite3.connect(tmp_path / "freecell.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'game', '9999', '2099-01-01')")
    assert "later release" in complaint(freecell(tmp_path, "serve", "--bind", "127.0.0.1:0"))


@pytest.mark.parametrize("command", ["deal 1", "solve 1", "help replay", "--version"])
def test_the_card_commands_never_touch_the_data_folder(tmp_path, command):
    assert output(freecell(tmp_path / "data", *command.split()))
    assert not (tmp_path / "data").exists()
