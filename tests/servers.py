"""A real `freecell serve`, with a data folder of its own."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

from tests import clock

ROOT = Path(__file__).resolve().parent.parent
# The first server's static files, which take seconds to compress, are lent to the later ones.
_scratch = tempfile.TemporaryDirectory(prefix="freecell-static-")
_STATIC = Path(_scratch.name, "static")
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_holders = []
_copying = threading.Lock()  # servers that start together may share a folder


def free_port():
    """A port for a server to listen on, and to come back to after a restart.

    A socket that never listens holds it until this process ends, so the system gives it to nobody
    else. A server may still bind it by its number, since servers too set SO_REUSEADDR.
    """
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("", 0))
    _holders.append(holder)
    return holder.getsockname()[1]


def clean_environment(**settings):
    """This process's environment, with no settings for the game but these."""
    ours = ("DATABASE_URL", "DJANGO_", "FREECELL_")
    inherited = {name: v for name, v in os.environ.items() if not name.startswith(ours)}
    return inherited | {name: str(value) for name, value in settings.items()}


class Server:
    def __init__(self, data_dir, workers=1, root=ROOT, **environment):
        self.data_dir, self.workers, self.root = Path(data_dir), workers, root
        self.port, self.process = free_port(), None
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data_dir / "server.log"
        self.program = [sys.executable, Path(root, "manage.py")]
        usual = {"FREECELL_DATA_DIR": data_dir, "FREECELL_NO_UPKEEP": 1}  # it takes seconds of CPU
        self.environment = clean_environment(**usual | environment)

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    def start(self):
        command = ["serve", "--bind", f"127.0.0.1:{self.port}", "--workers", str(self.workers)]
        self.data_dir.mkdir(parents=True, exist_ok=True)
        static = self.data_dir / "static"
        self._copy_static(_STATIC, static)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, *command],
                cwd=self.root,
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), _DIRECT.open(f"{self.url}/healthz", timeout=30):
                self._copy_static(static, _STATIC)
                return self
            time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"the server did not start:\n{self.log.read_text()[-4000:]}")

    def stop(self):
        """Kill the master and its workers at once, as a crash would."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None
        while self._is_listening():  # the workers die a moment after their master
            time.sleep(0.05)

    def manage(self, *arguments, **environment):
        """Run a command against this server's data, and return what it prints."""
        command = [*self.program, *arguments]
        env = self.environment | environment
        return subprocess.run(command, env=env, check=True, capture_output=True, text=True).stdout

    def _copy_static(self, source, target):
        with _copying:
            if self.root == ROOT and source.exists() and not target.exists():
                shutil.copytree(source, target)

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class NoonServer(Server):
    """One that goes by the tests' clock, whatever the real date is."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.program = clock.command()
