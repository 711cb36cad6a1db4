"""gunicorn, set up for the game."""

import gc
import logging
import os
import resource
import signal
import socket
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.handlers.wsgi import WSGIHandler
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connections
from django.urls import reverse
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.glogging import Logger

from . import logged_paths
from .workers import number_worker

# In each worker: enough that moves go on while ten wait for the solver.
THREADS = 16
_MOST_FILES = 10_240  # each player keeps a connection open. macOS allows no more.
_OTHER_FILES = 124  # than connections: each thread's database, uploads and static files


class _OurLogging(Logger):  # type: ignore[misc]
    """Leaves gunicorn's lines to Django's LOGGING, which takes the secrets out."""

    def setup(self, cfg: Any) -> None:
        self.cfg = cfg
        for log in (self.error_log, self.access_log):
            log.propagate = True
        self.loglevel = logging.WARNING

    def atoms(self, *request: Any) -> Any:
        """The path is decoded, so once it is in a line, nothing shows where it ends."""
        atoms = super().atoms(*request)
        return atoms | {"U": logged_paths.blanked(atoms["U"] or "")}


class _Master(Arbiter):  # type: ignore[misc]
    """Stops when its terminal closes, which gunicorn would take for an order to reload."""

    def init_signals(self) -> None:
        if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:  # as under nohup
            self.SIGNALS = [number for number in Arbiter.SIGNALS if number != signal.SIGHUP]
        super().init_signals()

    def handle_hup(self) -> None:
        self.handle_term()


def _make_room_for_connections() -> int:
    """Raise the limit on open files, which on macOS is 256, and say how many connections fit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed, possible = (
        _MOST_FILES if limit == resource.RLIM_INFINITY else min(limit, _MOST_FILES)
        for limit in (soft, hard)
    )
    if allowed < possible:
        with suppress(OSError, ValueError):  # a sandbox may forbid it
            resource.setrlimit(resource.RLIMIT_NOFILE, (possible, hard))
            allowed = possible
    if allowed < (least := _OTHER_FILES + 2 * THREADS):
        raise ImproperlyConfigured(
            f"only {allowed} files may be open, and serving needs {least}: raise `ulimit -n`"
        )
    return allowed - _OTHER_FILES


_OPTIONS = {
    # Threads, because an idle browser's open connection would block a sync worker. The timeout
    # then watches the worker and not the request, so a long import is never cut short.
    "worker_class": "freecell.server.workers.Worker",
    "pre_fork": number_worker,
    "threads": THREADS,
    "timeout": 60,
    # Longer than a proxy keeps an idle connection (60 s in nginx), or a request could be sent
    # down one that we are closing. The default, 2 s, is also just the pace of a player's moves.
    "keepalive": 75,
    "preload_app": True,
    # The workers' heartbeat is a file, and must not stall with a slow disk.
    "worker_tmp_dir": "/dev/shm" if os.access("/dev/shm", os.W_OK) else None,
    "control_socket_disable": True,  # it would lie in the home folder, shared by all servers
    "forwarder_headers": "",  # or a client could set SCRIPT_NAME through a proxy on this machine
    "logger_class": _OurLogging,
    "access_log_format": "%(m)s %(U)s %(s)s %(M)s ms",
    "proc_name": "freecell",
}


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, **options: object) -> None:
        self.options = _OPTIONS | {
            "bind": f"fd://{listener.detach()}",
            "worker_connections": _make_room_for_connections(),
            "accesslog": "-" if settings.LOG_REQUESTS else None,
            **options,
        }
        super().__init__()

    def run(self) -> None:
        _Master(self).run()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIHandler:
        """Runs once, before the workers fork, so that they share what it imports."""
        application = get_internal_wsgi_application()
        reverse("home")  # imports every view
        connections.close_all()  # a connection must not cross a fork
        gc.freeze()  # or the collector would copy the shared pages, and scan them for ever
        return application
