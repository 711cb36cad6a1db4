"""Safari's engine, as WebKitGTK's MiniBrowser on a virtual screen."""

import json
import shutil
import socket
import subprocess
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from tests.conftest import require
from tests.servers import free_port
from tests.waiting import until

from .webdriver import Window, running

_PATHS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
}


@contextmanager
def launch(folder, url, **environment):
    driver = require(shutil.which("WebKitWebDriver"), "WebKitWebDriver")
    program = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    options = {"binary": str(require(program, "MiniBrowser")), "args": ["--automation"]}
    with _screen() as display:
        port = free_port()
        settings = {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no GPU, and emulating one is slow
        }
        with running([driver, f"--port={port}"], folder, **settings, **environment):
            until(lambda: _is_listening(port))
            wanted = {"alwaysMatch": {"webkitgtk:browserOptions": options}}
            session = _post(port, "/session", capabilities=wanted)["sessionId"]
            yield Window(partial(_send, port, session), url)


def _send(port, session, command, **parameters):
    return _post(port, f"/session/{session}/{_PATHS[command]}", **parameters)


def _post(port, path, **parameters):
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        connection.request("POST", path, json.dumps(parameters))
        response = connection.getresponse()
        value = json.load(response)["value"]
    if response.status != 200:
        raise RuntimeError(f"{path}: {value}")
    return value


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def _screen():
    """Xvfb picks a free display, and prints its number when it is ready."""
    xvfb = require(shutil.which("Xvfb"), "Xvfb")
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1600x1400x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f":{int(process.stdout.readline())}"
        finally:
            process.terminate()
