"""Runs the samples in docs/deployment.md, changing only their names, ports and paths."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager

import pytest
from django.urls import reverse

from game import limits, player_data
from tests.conftest import require
from tests.playing import Table
from tests.servers import ROOT, Server, free_port

from .tools import Visitor, freecell, listening, output


def sample(language):
    manual = (ROOT / "docs/deployment.md").read_text()
    return re.search(rf"```{language}\n(.*?)```", manual, re.DOTALL)[1]


def sample_settings(data_dir, **changes):
    settings = dict(line.split("=") for line in sample("ini").splitlines())
    return settings | {"FREECELL_DATA_DIR": data_dir, **changes}


@contextmanager
def nginx(folder, port, upstream):
    program = require(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx")
    certify = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    name = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run(
        ["openssl", *certify.split(), *name.split()], cwd=folder, check=True, capture_output=True
    )
    site = re.sub(r" +listen \[::].*\n", "", sample("nginx"))
    for theirs, ours in {
        "/etc/letsencrypt/live/cards.example.org": folder,
        "/var/log/nginx": folder,
        "cards.example.org": "localhost",
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
    }.items():
        site = site.replace(theirs, str(ours))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch}\n{site} }}")
    command = [program, "-e", folder / "error.log", "-c", folder / "nginx.conf"]
    with listening(command, folder / "error.log", lambda: is_listening(port)):
        yield


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def site(tmp_path):
    port = free_port()
    url = f"https://localhost:{port}"
    server = Server(tmp_path / "data", **sample_settings(tmp_path / "data", FREECELL_URL=url))
    with server, nginx(tmp_path, port, server.port):
        yield server, Visitor(url, ssl.create_default_context(cafile=tmp_path / "fullchain.pem"))


def test_the_settings_that_compose_gives_start_the_game(tmp_path):
    compose = (ROOT / "compose.yaml").read_text()
    names = set(re.findall(r"(?m)^ +(FREECELL_\w+):", compose))
    given = {
        "FREECELL_HOST": "a.example",
        "FREECELL_URL": "https://a.example",
        "FREECELL_PROXIES": 1,
    }
    assert names == set(given)
    assert "no issues" in output(freecell(tmp_path, "check", **given))


def test_djangos_deployment_check_is_clean(tmp_path):
    done = freecell(tmp_path, "check", "--deploy", **sample_settings(tmp_path))
    assert output(done) == "System check identified no issues (0 silenced).\n"


@pytest.mark.slow
def test_a_game_is_won_through_nginx_and_tls(site):
    server, visitor = site
    assert Table(visitor).win().data["state"] == "won"
    assert [cookie.secure for cookie in visitor.jar] == [True, True]
    assert "max-age=31536000" in visitor.get("/").headers["Strict-Transport-Security"]
    assert visitor.get("/", headers={"Host": "other.test"}).status_code == 400

    past_the_proxy = Visitor(server.url)
    assert past_the_proxy.get("/healthz").text == "ok\n"
    past_the_proxy.opener = visitor.opener
    redirected = past_the_proxy.get("/", headers={"X-Forwarded-Proto": "http"})
    assert "Strict-Transport-Security" in redirected.headers

    large = b" " * 3 * limits.MAX_REQUEST_BYTES
    assert visitor.upload("/", "file", large).status_code == 413
    assert visitor.upload(reverse("import"), "file", large).status_code != 413


@pytest.mark.slow
def test_no_log_holds_a_secret_even_when_the_game_is_down(site, tmp_path):
    server, visitor = site
    for _ in ("up", "down"):
        for path in ("/transfer/hush/", "//%74ransfer/hush/", "/deal/1/?challenge=hush"):
            status = visitor.get(path, headers={"Referer": "/transfer/hush/"}).status_code
        server.stop()
    assert status == 502
    logs = "".join(path.read_text() for path in tmp_path.rglob("*.log"))
    assert "GET /deal/1/ 200" in logs
    assert not [secret for secret in ("hush", *visitor.cookies.values()) if secret in logs]


def test_nginx_lets_through_all_that_the_game_takes():
    sizes = [int(size) * 2**20 for size in re.findall(r"max_body_size (\d+)m", sample("nginx"))]
    assert sizes[0] > limits.MAX_REQUEST_BYTES
    assert sizes[1] > player_data.MAX_IMPORT_BYTES
