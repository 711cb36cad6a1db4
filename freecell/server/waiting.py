"""Keeps slow and silent clients off a worker's few threads.

gunicorn gives a connection a thread before its request has arrived, and waits in its main loop for
the client to close. Here a connection does both kinds of waiting in the poller, which holds up
nobody. gunicorn closes it if it is still there after the keep-alive time.
"""

import re
import selectors
import socket
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from itertools import islice
from typing import Any

from gunicorn.workers.gthread import ThreadWorker

MOST_BUFFERED = 2**17  # bytes: a thread reads a larger request as it comes
MOST_WAITING = 1_000  # connections, which bounds what is buffered. The oldest make way.
STALL = 20  # seconds that a thread waits for its client to send or take more
_GRACE = 2  # seconds left to those that wait, when the worker is full or stopping

_BLANK_LINE = b"\r\n\r\n"
_LENGTH = re.compile(rb"(?i)\r\ncontent-length:[ \t]*(\d{1,20})")


def needs_thread(received: bytes) -> bool:
    """Whether a request is whole, or is no use waiting for. gunicorn judges if it is valid."""
    head, has_head, body = received.partition(_BLANK_LINE)
    if len(received) >= MOST_BUFFERED:
        return True
    if not has_head:
        return False
    head = head.lower()
    if b"\r\nexpect:" in head:  # the client sends its body only when it is told to
        return True
    if b"\r\ntransfer-encoding:" in head:
        return _BLANK_LINE in body
    length = int(found[1]) if (found := _LENGTH.search(head)) else 0
    return len(body) >= length or length > MOST_BUFFERED


class TimedSocket(socket.socket):
    def setblocking(self, flag: bool) -> None:
        """gunicorn asks for this in a thread, and would then wait for ever."""
        self.settimeout(STALL if flag else 0)

    def recv(self, size: int, flags: int = 0) -> bytes:
        try:
            return super().recv(size, flags)
        except TimeoutError:
            # Django would answer 400, which a browser does not soon try again.
            self.shutdown(socket.SHUT_RDWR)
            raise


class PatientWorker(ThreadWorker):  # type: ignore[misc]
    def enqueue_req(self, conn: Any) -> None:
        """gunicorn calls it for a new connection, and when an old one begins its next request."""
        if not conn.initialized:
            conn.sock = TimedSocket(fileno=conn.sock.detach())
            conn.init()
        conn.sock.setblocking(False)
        if _receive(conn):
            super().enqueue_req(conn)
        else:
            self._wait(conn, until=_receive, then=super().enqueue_req)

    def handle_request(self, req: Any, conn: Any) -> Any:
        with suppress(TimeoutError):  # the client's fault, which needs no traceback
            return super().handle_request(req, conn)
        return False

    def finish_request(self, conn: Any, fs: Future[bool]) -> None:
        if fs.cancelled() or fs.exception() or fs.result():
            super().finish_request(conn, fs)
            return
        # To close with bytes unread would reset the connection, and could lose the answer.
        try:
            conn.sock.setblocking(False)
            conn.sock.shutdown(socket.SHUT_WR)
        except OSError:
            self._close(conn)
        else:
            self._wait(conn, until=lambda conn: _read(conn) is None, then=self._close)

    def murder_pending(self) -> None:
        for conn in islice(self.pending_conns, max(len(self.pending_conns) - MOST_WAITING, 0)):
            conn.timeout = 0
        if not self.alive or self.nr_conns >= self.worker_connections:
            soon = time.monotonic() + _GRACE
            for conn in self.pending_conns:
                conn.timeout = min(conn.timeout, soon)
        super().murder_pending()

    def _wait(self, conn: Any, until: Callable[[Any], bool], then: Callable[[Any], None]) -> None:
        def on_readable(client: socket.socket) -> None:
            if until(conn):
                self.poller.unregister(client)
                self.pending_conns.remove(conn)
                then(conn)

        conn.set_timeout()
        self.pending_conns.append(conn)
        self.poller.register(conn.sock, selectors.EVENT_READ, on_readable)

    def _close(self, conn: Any) -> None:
        self.nr_conns -= 1
        conn.close()


def _receive(conn: Any) -> bool:
    """Put what has arrived where gunicorn's parser will find it. Says if a thread is needed."""
    unreader = conn.parser.unreader
    received = unreader.take_buffered()
    if not needs_thread(received):  # a client may send several requests at once
        more = _read(conn)
        if more is None:
            return True  # half a request is dropped, and the thread finds only the end
        received += more
    unreader.unread(received)
    return needs_thread(received)


def _read(conn: Any) -> bytes | None:
    """What has arrived, if anything, or None once the client has gone."""
    try:
        return conn.sock.recv(2**16) or None
    except BlockingIOError:
        return b""
    except OSError:
        return None
