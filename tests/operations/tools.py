"""The `freecell` command and a browser's part in HTTP, for tests of real servers."""

import secrets
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from http.cookiejar import CookieJar
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit

from tests.servers import ROOT, clean_environment
from tests.waiting import until


def freecell(data_dir, *arguments, **settings):
    environment = clean_environment(**{"FREECELL_DATA_DIR": data_dir, **settings})
    command = [sys.executable, ROOT / "manage.py", *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


def output(done):
    assert done.returncode == 0, done.stderr
    return done.stdout


def complaint(done):
    """The one line that a failed command printed."""
    assert done.returncode != 0, done.stdout
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


@contextmanager
def listening(command, log, is_ready, **options):
    """Another program's server, for the length of the block."""
    with log.open("a") as file:
        process = subprocess.Popen(command, stdout=file, stderr=file, **options)
    try:
        until(lambda: process.poll() is not None or is_ready())
        assert process.poll() is None, log.read_text()
        yield
    finally:
        process.kill()
        process.wait()


class Visitor:
    """Keeps cookies, and stands in for Django's test client in `tests.playing.Table`."""

    def __init__(self, url, tls=None):
        self.url, self.jar = url, CookieJar()
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPSHandler(context=tls),
            urllib.request.HTTPCookieProcessor(self.jar),
        )

    @property
    def cookies(self):
        return {cookie.name: cookie.value for cookie in self.jar}

    def get(self, path, follow=True, headers=None):
        return self._send(path, None, headers or {})

    def post(self, path, form, headers=None):
        return self._send(path, urlencode(form).encode(), self._proof() | (headers or {}))

    def upload(self, path, field, content):
        edge = secrets.token_hex()
        head = f'--{edge}\r\nContent-Disposition: form-data; name="{field}"; filename="f"\r\n\r\n'
        body = head.encode() + content + f"\r\n--{edge}--\r\n".encode()
        kind = {"Content-Type": f"multipart/form-data; boundary={edge}"}
        return self._send(path, body, self._proof() | kind)

    def _proof(self):
        return {"Origin": self.url, "X-CSRFToken": self.cookies["freecell_csrf"]}

    def _send(self, path, body, headers):
        request = urllib.request.Request(self.url + path, body, headers)
        try:
            reply = self.opener.open(request, timeout=60)
        except HTTPError as error:
            reply = error
        with reply:
            content = reply.read()
        text = content.decode(errors="replace")
        return SimpleNamespace(
            status_code=reply.status,
            path=urlsplit(reply.url).path,
            headers=reply.headers,
            content=content,
            text=text,
        )
