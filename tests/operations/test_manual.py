"""Follows the manual's links, and runs its samples, changing only their names, ports and paths."""

import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager
from ipaddress import ip_network
from urllib.parse import urlsplit

import pytest
from django.urls import is_valid_path, reverse

from freecell import solver
from game import limits, player_data
from tests.conftest import require
from tests.playing import Table
from tests.servers import ROOT, Server, free_port

from .links import leaks, some_damaged_links
from .tools import Visitor, freecell, listening, output

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def anchors(page):
    """The ids that GitHub gives to the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each relative link."""
    urls = map(urlsplit, re.findall(r"]\(([^)\s]+)\)", prose(page)))
    return [
        ((page.parent / url.path).resolve() if url.path else page, url.fragment)
        for url in urls
        if not url.scheme
    ]


def broken_links(page):
    return [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_page_and_a_heading(page):
    assert broken_links(page) == []


def test_a_broken_link_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# It's here\n```sh\n# comment\n```\n"
        "[a](#its-here) [b](page.md#comment) [c](gone.md) [d](https://example.org/)"
    )
    assert broken_links(page) == [("page.md", "comment"), ("gone.md", "")]


def test_the_readme_leads_to_every_page():
    readme = ROOT / "README.md"
    assert set(ROOT.glob("docs/*.md")) <= {file for file, _ in links(readme)}


def test_every_promised_route_exists():
    routes = re.findall(r"`(/[^`?]*)", prose(ROOT / "docs/interfaces.md"))
    assert "/healthz" in routes
    assert [route for route in routes if not is_valid_path(re.sub(r"<\w+>", "1", route))] == []


def test_the_solvers_python_is_as_shown():
    command = [sys.executable, "-c", sample("python", "solver")]
    printed = subprocess.check_output(command, cwd=ROOT, text=True)
    assert re.fullmatch(r"winnable \d+\n", printed)
    functions = re.findall(r"`(\w+)\(", prose(ROOT / "docs/solver.md"))
    assert "judge" in functions
    assert [name for name in functions if not hasattr(solver, name)] == []


def sample(language, page="deployment"):
    manual = (ROOT / f"docs/{page}.md").read_text()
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


def test_compose_gives_the_proxy_ipv6_so_that_it_sees_each_visitors_address():
    compose = (ROOT / "compose.yaml").read_text()
    assert "networks:\n  default:\n    enable_ipv6: true\n" in compose
    assert ip_network(re.findall(r"subnet: (.+)", compose)[0]).subnet_of(ip_network("fd00::/8"))


def test_no_page_has_a_shell_write_dot_env_which_powershell_would_do_in_utf_16():
    assert [page.name for page in PAGES if re.search(r"> *\.env", page.read_text())] == []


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
    for link in some_damaged_links():
        visitor.get(link, headers={"Referer": link})
    logs = "".join(path.read_text() for path in tmp_path.rglob("*.log"))
    assert "GET /deal/1/ 200" in logs
    assert "GET /groups 502" in logs
    assert leaks(logs) == []
    assert not [secret for secret in ("hush", *visitor.cookies.values()) if secret in logs]


def test_nginx_lets_through_all_that_the_game_takes():
    sizes = [int(size) * 2**20 for size in re.findall(r"max_body_size (\d+)m", sample("nginx"))]
    assert sizes[0] > limits.MAX_REQUEST_BYTES
    assert sizes[1] > player_data.MAX_IMPORT_BYTES
