"""gunicorn, set up for the game."""

import gc
import logging
import os
import socket
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connections
from django.urls import reverse
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from .workers import number_worker

# In each worker: enough that moves go on while ten wait for the solver.
THREADS = 16


class _OurLogging(Logger):  # type: ignore[misc]
    """Leaves gunicorn's lines to Django's LOGGING, which takes the secrets out."""

    def setup(self, cfg: Any) -> None:
        self.cfg = cfg
        for log in (self.error_log, self.access_log):
            log.propagate = True
        self.loglevel = logging.WARNING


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
    "worker_connections": 900,  # with the database's files, under the usual limit of 1,024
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
            "accesslog": "-" if settings.LOG_REQUESTS else None,
            **options,
        }
        super().__init__()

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
