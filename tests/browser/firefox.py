"""The system's Firefox, driven over Marionette, its built-in form of WebDriver.

Debian 12 has no geckodriver, which would only translate these commands from HTTP.
"""

import json
import os
import shutil
import socket
from contextlib import contextmanager
from functools import partial

from tests.conftest import require
from tests.waiting import until

from .webdriver import Window, running

_PREFERENCES = {
    "marionette.port": 0,  # any free one, which it writes into the profile
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.forceResolve": "127.0.0.1",  # so that it can't call home
    "network.proxy.type": 0,
}


@contextmanager
def launch(folder, url):
    found = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    program, profile = require(found, "Firefox"), folder / "profile"
    profile.mkdir(parents=True)
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in _PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with running(command, folder):
        note = profile / "MarionetteActivePort"
        port = int(until(lambda: note.exists() and note.read_text(), seconds=120))
        with socket.create_connection(("127.0.0.1", port), 120) as line, line.makefile("rwb") as io:
            _receive(io)  # its greeting
            _send(io, "NewSession")
            yield Window(partial(_send, io), url)


def _send(io, command, **parameters):
    message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
    io.write(b"%d:%s" % (len(message), message))
    io.flush()
    _, _, error, result = _receive(io)
    if error:
        raise RuntimeError(f"{command}: {error['message']}")
    return result and result.get("value")


def _receive(io):
    """A message is its length, a colon, and JSON."""
    length = b""
    while (byte := io.read(1)).isdigit():
        length += byte
    return json.loads(io.read(int(length)))
