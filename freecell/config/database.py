"""Which database to use, and how to stay connected to it."""

import os
import select
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

SQLITE, POSTGRESQL = "django.db.backends.sqlite3", "django.db.backends.postgresql"
_QUEUED_SQLITE = "freecell.server.sqlite3"
PATIENCE = 2  # seconds to wait for a lock, before the player is told

_OPTIONS: dict[str, dict[str, Any]] = {
    SQLITE: {
        # A deferred transaction that turns into a write fails at once; an immediate one waits.
        "transaction_mode": "IMMEDIATE",
        "timeout": PATIENCE,
        # Without a size limit the log never shrinks from the size of its largest transaction.
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA journal_size_limit=67108864"
        ),
    },
    POSTGRESQL: {
        "connect_timeout": 5,
        # A host that vanishes closes nothing, and TCP's own defaults take hours to notice.
        "keepalives_idle": 30,
        "keepalives_interval": 5,
        "keepalives_count": 3,
        "tcp_user_timeout": 30_000,
    },
}


def configure(data_dir: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    default: dict[str, Any] = {"ENGINE": SQLITE, "NAME": str(data_dir / "freecell.sqlite3")}
    chosen = _read(url) if url else default
    options = _OPTIONS[chosen["ENGINE"]] | chosen.get("OPTIONS", {})
    if chosen["ENGINE"] == SQLITE:
        chosen["ENGINE"] = _QUEUED_SQLITE
    return chosen | {"OPTIONS": options, "CONN_MAX_AGE": None}


def _read(url: str) -> dict[str, Any]:
    """No message quotes the URL, which may hold a password."""
    try:
        chosen = dict[str, Any](dj_database_url.parse(url))
    except ValueError:
        chosen = {}
    if chosen.get("ENGINE") not in _OPTIONS or chosen["NAME"] in ("", ":memory:"):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME"
            " (percent-encode punctuation in the password) or sqlite:////PATH"
        )
    if chosen["ENGINE"] == POSTGRESQL and not find_spec("psycopg"):
        raise ImproperlyConfigured(
            "DATABASE_URL names PostgreSQL, which needs the `postgres` extra:"
            " pip install '.[postgres]'"
        )
    return chosen


def limit_lock_waits(connection: BaseDatabaseWrapper, **signal: object) -> None:
    """For a new connection, unless the operator has set a limit. PgBouncer refuses libpq's
    `options`, and one in `DATABASE_URL` would replace ours."""
    if connection.vendor == "postgresql":
        connection.connection.execute(
            "SELECT set_config('lock_timeout', %s, false)"
            " WHERE current_setting('lock_timeout') = '0'",
            [f"{PATIENCE}s"],
        )


def drop_dead_connection(**signal: object) -> None:
    """Before a request, let go of a connection that PostgreSQL has closed.

    An idle connection has nothing to read unless the server has said goodbye, so a look at the
    socket does the work of CONN_HEALTH_CHECKS without its round trip, which on loopback added 4% to
    the CPU time of a move.
    """
    if connection.vendor != "postgresql" or connection.connection is None:
        return
    if not connection.connection.closed:
        socket = select.poll()
        socket.register(connection.connection.fileno(), select.POLLIN)
        if not socket.poll(0):
            return
    connection.close()
