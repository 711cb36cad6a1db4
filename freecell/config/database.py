"""Which database to use, and how to stay connected to it."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

SQLITE, POSTGRESQL = "django.db.backends.sqlite3", "django.db.backends.postgresql"
_OUR_BACKENDS = {SQLITE: "freecell.server.sqlite3", POSTGRESQL: "freecell.server.postgresql"}
PATIENCE = 2  # seconds to wait for a lock, before the player is told

_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",  # a commit is on the disk before it returns, and so before the answer
    "fullfsync=ON",  # on macOS, a plain fsync leaves it in the drive's cache
    "secure_delete=ON",  # deleted text is overwritten, which only some builds do by default
    "journal_size_limit=67108864",  # or the log never shrinks from its largest transaction's size
)
_OPTIONS: dict[str, dict[str, Any]] = {
    SQLITE: {
        # A deferred transaction that turns into a write fails at once; an immediate one waits.
        "transaction_mode": "IMMEDIATE",
        "timeout": PATIENCE,
        "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in _PRAGMAS),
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
    backend = _OUR_BACKENDS[chosen["ENGINE"]]
    kept = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    return chosen | kept | {"ENGINE": backend, "OPTIONS": options}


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
