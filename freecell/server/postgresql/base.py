"""A thread keeps its connection to PostgreSQL, but gives one to a pooler back after each request.

A pooler has fewer connections than the game has threads, 20 by PgBouncer's default. If threads kept
theirs, the others would wait for minutes.
"""

import select
import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from freecell.config.database import PATIENCE

# Not in libpq's `options`, which PgBouncer refuses, and which DATABASE_URL's own would replace.
# An operator's lock timeout is kept, as is any level of commit that waits for the disk.
_FIRST_QUERY = f"""
    SELECT pg_backend_pid(),
        CASE current_setting('lock_timeout')
            WHEN '0' THEN set_config('lock_timeout', '{PATIENCE}s', false) END,
        CASE current_setting('synchronous_commit')
            WHEN 'off' THEN set_config('synchronous_commit', 'on', false) END
""".encode()


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        try:
            process = _set_up(connection, float(conn_params.get("connect_timeout", 0)))
        except BaseException:
            connection.close()
            raise
        # A pooler greets its client before it has chosen a server, so it makes up a process id.
        if process != connection.info.backend_pid:
            self.close_at = time.monotonic()  # as CONN_MAX_AGE=0 would
        return connection


def _set_up(connection: psycopg.Connection[Any], timeout: float) -> int:
    """Run the first query, and give the id of the server's process that answered.

    A full pooler accepts the connection, and then holds this query back. So it gets the timeout of
    connecting, which takes libpq's own calls.
    """
    libpq, socket = connection.pgconn, select.poll()
    socket.register(libpq.socket, select.POLLIN)
    libpq.send_query(_FIRST_QUERY)
    if not socket.poll(timeout * 1000 if timeout > 0 else None):
        raise psycopg.OperationalError(
            f"no answer in {timeout:g} s: PostgreSQL is down, or its pooler has no free connection"
        )
    answer, *_ = iter(libpq.get_result, None)
    if answer.status != psycopg.pq.ExecStatus.TUPLES_OK:
        raise psycopg.OperationalError(answer.error_message.decode(errors="replace"))
    return int(answer.get_value(0, 0) or 0)
