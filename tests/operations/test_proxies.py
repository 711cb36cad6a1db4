"""What a proxy in front may get wrong, and what stands between the game and PostgreSQL."""

import http.client
import json
import os
import shutil
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from urllib.parse import urlencode, urlsplit

import psycopg
import pytest
from django.test import Client

from freecell.server import proxy
from game import limits
from tests.conftest import require
from tests.playing import Table
from tests.servers import ROOT, Server, clean_environment, free_port

from .links import SECRETS, leaks, links
from .tools import Visitor, freecell, listening, output

SITE = "https://cards.example.org"
LOCK_TIMEOUT = (
    "from django.db import connection as c; "
    "print(*c.cursor().execute('SHOW lock_timeout').fetchone())"
)


@pytest.fixture(autouse=True)
def _nothing_warned_of(monkeypatch):
    monkeypatch.setattr(proxy, "_warned", set())


def save_a_setting(**headers):
    client = Client(enforce_csrf_checks=True, headers={"Host": "cards.example.org"} | headers)
    token = client.get("/settings/").cookies["freecell_csrf"].value
    return client.post("/settings/", {"sound": "on", "csrfmiddlewaretoken": token})


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("proxies", "headers", "mend"),
    [
        (0, {"X-Forwarded-Proto": "https"}, f"FREECELL_PROXIES=1 and FREECELL_URL={SITE}"),
        (1, {"Host": "127.0.0.1:8000", "Sec-Fetch-Site": "same-origin"}, f"FREECELL_URL={SITE}"),
        (1, {}, "X-Forwarded-Proto: https"),
    ],
)
def test_a_refusal_that_the_proxy_caused_names_the_mend(settings, caplog, proxies, headers, mend):
    settings.TRUSTED_PROXIES = proxies
    for _ in range(2):
        response = save_a_setting(Origin=SITE, **headers)
        assert (response.status_code, mend in response.text) == (403, True)
    assert caplog.text.count(mend) == 1


@pytest.mark.django_db
@pytest.mark.parametrize("origin", ["https://other.example", "null", "http://["])
def test_another_sites_form_is_refused_and_blames_no_proxy(caplog, origin):
    response = save_a_setting(Origin=origin, **{"Sec-Fetch-Site": "cross-site"})
    assert response.status_code == 403
    assert "FREECELL_" not in response.text + caplog.text


@pytest.mark.django_db
def test_a_form_works_though_the_proxy_forbids_referrers(client):
    assert save_a_setting(Origin="null", **{"Sec-Fetch-Site": "same-origin"}).status_code == 302
    for path in ("/", "/admin/login/"):  # over plain HTTP a browser sends no `Sec-Fetch-Site`
        assert '<meta name="referrer" content="same-origin">' in client.get(path).text


@pytest.mark.django_db
def test_with_no_forwarded_proto_there_is_an_explanation_and_no_loop(client, settings, caplog):
    settings.SECURE_SSL_REDIRECT = True
    for language in ("en", "de"):
        response = client.get("/", headers={"Accept-Language": language})
        assert (response.status_code, "X-Forwarded-Proto: https" in response.text) == (421, True)
    assert caplog.text.count("X-Forwarded-Proto") == 1
    assert client.get("/", headers={"X-Forwarded-Proto": "http"}).status_code == 301
    assert client.get("/healthz").status_code == 200


@pytest.mark.django_db
def test_links_have_the_sites_name_though_the_proxy_sends_no_host(client, settings):
    settings.SITE_URL = "http://cards.example.org"
    page = client.get("/deal/1/", headers={"Host": "127.0.0.1:8000", "X-Forwarded-Proto": "http"})
    assert "http://cards.example.org/deal/1/" in page.text
    assert "data-localhost" not in page.text


@pytest.mark.parametrize(("proxies", "mend"), [(2, "trusted_proxies"), (0, "FREECELL_PROXIES=1")])
def test_a_wrong_count_of_proxies_is_logged_once(rf, settings, caplog, proxies, mend):
    settings.TRUSTED_PROXIES = proxies
    for _ in range(2):
        proxy.client_network(rf.get("/", HTTP_X_FORWARDED_FOR="192.0.2.1"))
    assert caplog.text.count(mend) == 1


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("host", "is_told"),
    [
        ("localhost:8000", True),
        ("127.0.0.1", True),
        ("[::1]:80", True),
        ("192.168.1.5:8000", False),
    ],
)
def test_a_link_that_points_at_localhost_says_so(host, is_told):
    client = Client(headers={"Host": host})
    result = f"/games/{Table(client).win().uid}/result/"
    group = client.post("/groups/", {"name": "A", "nickname": "B"}, follow=True)
    pages = [
        client.post("/transfer/"),
        group,
        *map(client.get, [result, "/deal/1/", "/solve/?deal=1"]),
    ]
    assert ["data-localhost" in page.text for page in pages] == [is_told] * 5


@contextmanager
def caddy(folder, host, upstream):
    """The project's Caddyfile, less what needs root: port 80, and trusting its own certificate."""
    program = require(shutil.which("caddy"), "Caddy")
    names = {"FREECELL_HOST": host, "CADDY_UPSTREAM": upstream}
    environment = clean_environment(**names, XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder)
    adapt = [program, "adapt", "--config", ROOT / "Caddyfile"]
    config = json.loads(
        subprocess.run(adapt, env=environment, check=True, capture_output=True).stdout
    )
    config["admin"] = {"disabled": True}
    config["apps"]["http"]["http_port"] = free_port()
    config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
    (folder / "caddy.json").write_text(json.dumps(config))
    log = folder / "caddy.log"
    command = [program, "run", "--config", folder / "caddy.json"]
    with listening(
        command, log, lambda: "certificate obtained" in log.read_text(), env=environment
    ):
        yield ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")


def post_in_chunks(visitor, tls, path, body):
    connection = http.client.HTTPSConnection(urlsplit(visitor.url).netloc, context=tls, timeout=60)
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": "; ".join(map("=".join, visitor.cookies.items())),
        "Origin": visitor.url,
        "X-CSRFToken": visitor.cookies["freecell_csrf"],
    }
    connection.request("POST", path, iter([body[:9], body[9:]]), headers)
    return connection.getresponse().status


@pytest.mark.slow
def test_a_game_is_won_through_caddy_and_tls_and_a_move_may_come_in_chunks(tmp_path):
    host = f"localhost:{free_port()}"
    server = Server(tmp_path / "data", FREECELL_URL=f"https://{host}", FREECELL_PROXIES=1)
    with server, caddy(tmp_path, host, f"127.0.0.1:{server.port}") as tls:
        visitor = Visitor(f"https://{host}", tls)
        assert Table(visitor).win().data["state"] == "won"
        assert [cookie.secure for cookie in visitor.jar] == [True, True]

        table = Table(visitor, "/deal/2/")
        move = json.dumps([table.event("1a") | {"at": 0}])
        form = urlencode({"start": table.start, "version": 0, "events": move, "now": 0}).encode()
        assert post_in_chunks(visitor, tls, f"/games/{table.uid}/", form) == 200
        assert Table(visitor, "/deal/2/").version == 1
        assert (
            post_in_chunks(visitor, tls, "/settings/", b" " * (limits.MAX_REQUEST_BYTES + 1)) == 413
        )

        server.stop()
        # All at once, since Caddy holds each while it waits for the game to come back.
        paths = ["/transfer/hush/?hush=1", *links(secrets=SECRETS[:1])]
        with ThreadPoolExecutor(len(paths)) as pool:
            replies = pool.map(lambda path: visitor.post(path, {}, {"Referer": path}), paths)
            assert {reply.status_code for reply in replies} == {502}
    logs = (tmp_path / "caddy.log").read_text() + server.log.read_text()
    assert "502" in logs
    assert leaks(logs) == []
    assert not [secret for secret in ("hush", *visitor.cookies.values()) if secret in logs]


@pytest.mark.parametrize(
    ("options", "timeout"), [("-c%20work_mem%3D8MB", "2s"), ("-c%20lock_timeout%3D7s", "7s")]
)
def test_an_operators_own_options_keep_a_lock_timeout(tmp_path, postgres, options, timeout):
    url = postgres.new_database()
    url += f"{'&' if '?' in url else '?'}options={options}"
    done = freecell(tmp_path, "shell", "-v0", "-c", LOCK_TIMEOUT, DATABASE_URL=url)
    assert output(done) == f"{timeout}\n"


@pytest.fixture
def pgbouncer(tmp_path, postgres):
    """The URL of a database behind it. Its pool is of the default size, 20."""
    program = require(shutil.which("pgbouncer", path="/usr/sbin:/usr/bin"), "PgBouncer")
    real, port = urlsplit(postgres.new_database()), free_port()
    (tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={real.hostname} port={real.port} user={real.username}"
        f" password={real.password}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = session\n"
    )
    as_another = ["--user", "nobody"] if os.geteuid() == 0 else []  # it refuses to run as root
    command, log = [program, *as_another, tmp_path / "pgbouncer.ini"], tmp_path / "pgbouncer.log"
    url = f"postgres://{real.username}@127.0.0.1:{port}{real.path}"
    with listening(command, log, lambda: "process up" in log.read_text()):
        yield url


@pytest.mark.slow
def test_through_pgbouncer_more_threads_than_it_has_connections_all_play(tmp_path, pgbouncer):
    with Server(tmp_path / "data", workers=2, DATABASE_URL=pgbouncer) as server:
        assert Table(Visitor(server.url)).win().data["state"] == "won"
        assert server.manage("shell", "-v0", "-c", LOCK_TIMEOUT) == "2s\n"

        def health(_=None):
            return Visitor(server.url).get("/healthz").status_code

        with ThreadPoolExecutor(64) as pool:
            assert set(pool.map(health, range(256))) == {200}
        with ExitStack() as others:  # an idle server keeps one, to hold restores off
            for _ in range(19):
                others.enter_context(psycopg.connect(pgbouncer)).execute("SELECT 1")
            assert health() == 503
        assert "no free connection" in server.log.read_text()
        assert health() == 200


@pytest.mark.slow
def test_with_no_pooler_a_thread_keeps_its_connection(tmp_path, postgres):
    script = (
        "from django.db import connection as c, close_old_connections as end_request; "
        "c.connect(); end_request(); print(c.connection is not None)"
    )
    done = freecell(tmp_path, "shell", "-v0", "-c", script, DATABASE_URL=postgres.url)
    assert output(done) == "True\n"
