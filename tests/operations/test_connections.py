"""Slow and silent clients, signals, and the limit on open files."""

import math
import os
import signal
import socket
from collections import deque
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse
from unittest.mock import Mock

import pytest

from freecell.server import waiting
from freecell.server.gunicorn import THREADS
from freecell.server.waiting import MOST_BUFFERED, needs_thread
from tests.faults import workers
from tests.servers import Server

from .tools import Visitor

GET = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n"
POST = b"POST /sync/ HTTP/1.1\r\nHost: localhost\r\nCookie: freecell_csrf=" + b"a" * 32 + b"\r\n"
FORM = POST + b"Content-Type: application/x-www-form-urlencoded\r\n"
# How each begins, and what it has yet to send.
UNFINISHED = [
    (b"", GET + b"\r\n"),
    (GET, b"\r\n"),
    (FORM + b"content-LENGTH: 3\r\n\r\na=", b"1"),
    (FORM + b"Transfer-Encoding: chunked\r\n\r\n3\r\na=1\r\n", b"0\r\n\r\n"),
]


@pytest.mark.parametrize(("start", "rest"), UNFINISHED)
def test_a_request_gets_a_thread_only_once_it_is_whole(start, rest):
    whole = start + rest
    assert [size for size in range(len(whole) + 1) if needs_thread(whole[:size])] == [len(whole)]


@pytest.mark.parametrize(
    "start",
    [
        POST + b"Content-Length: %d\r\n\r\n" % (MOST_BUFFERED + 1),
        POST + b"Content-Length: 3\r\nExpect: 100-continue\r\n\r\n",
        POST + b"Content-Length: many\r\n\r\n",
        b"x" * MOST_BUFFERED,
    ],
    ids=["large", "expects", "invalid", "endless"],
)
def test_or_once_it_is_no_use_waiting(start):
    assert needs_thread(start)


def test_of_too_many_that_wait_the_oldest_are_closed():
    worker = waiting.PatientWorker.__new__(waiting.PatientWorker)
    silent = [Mock(timeout=math.inf) for _ in range(waiting.MOST_WAITING + 2)]
    vars(worker).update(alive=True, nr_conns=len(silent), worker_connections=10_000)
    worker.pending_conns, worker.poller = deque(silent), Mock()
    worker.murder_pending()
    assert [conn for conn in silent if conn.close.called] == silent[:2]


def test_a_thread_hangs_up_on_a_client_that_stalls(monkeypatch):
    monkeypatch.setattr(waiting, "STALL", 0.01)
    client, accepted = socket.socketpair()
    with client, waiting.TimedSocket(fileno=accepted.detach()) as ours:
        ours.setblocking(True)
        with pytest.raises(TimeoutError):
            ours.recv(1)
        assert client.recv(1, socket.MSG_DONTWAIT) == b""


@pytest.fixture
def send():
    """Opens a connection that lasts as long as the test."""
    with ExitStack() as clients:

        def connect(server, data):
            client = socket.create_connection(("127.0.0.1", server.port), timeout=60)
            clients.enter_context(client).sendall(data)
            return client

        yield connect


def status(client):
    with closing(HTTPResponse(client)) as response:
        response.begin()
        response.read()
        return response.status


def started_after(command, folder):
    server = Server(folder)
    server.program = ["sh", "-c", f'{command}; exec "$@"', "sh", *server.program]
    return server


@pytest.mark.slow
def test_unfinished_requests_hold_up_nobody_and_are_answered_when_they_end(tmp_path, send):
    with Server(tmp_path) as server:
        slow = [(send(server, start), rest) for start, rest in UNFINISHED * (THREADS + 1)]
        # These never close their end. If the worker waited for each, it would be killed as stuck.
        lingering = [send(server, GET + b"Connection: close\r\n\r\n") for _ in range(80)]
        assert {status(client) for client in lingering} == {200}
        assert Visitor(server.url).get("/healthz").status_code == 200
        for client, rest in slow:
            client.sendall(rest)
        assert [status(client) for client, _ in slow] == [200, 200, 403, 403] * (THREADS + 1)

        two_at_once = send(server, GET + b"\r\n" + GET + b"Connection: close\r\n\r\n")
        with two_at_once.makefile("rb") as answers:
            assert answers.read().count(b"200 OK") == 2


@pytest.mark.slow
def test_closing_the_terminal_stops_it_and_only_a_request_under_way_is_waited_for(tmp_path, send):
    server = Server(tmp_path)
    server.program = ["env", "--default-signal=HUP", *server.program]  # the tests may ignore it
    with server:
        idle = [send(server, start) for start, _ in UNFINISHED]
        under_way = send(server, FORM + b"Content-Length: 3\r\nExpect: 100-continue\r\n\r\n")
        assert b"100 Continue" in under_way.recv(100)
        os.killpg(server.process.pid, signal.SIGHUP)
        # Had they been kept until the worker was killed, the last request would have no answer.
        assert [client.recv(1) for client in idle] == [b""] * len(idle)
        under_way.sendall(b"a=1")
        assert status(under_way) == 403
        assert server.process.wait(60) == 0


@pytest.mark.slow
def test_under_nohup_it_keeps_serving(tmp_path):
    with started_after("trap '' HUP", tmp_path) as server:
        before = workers(server)
        os.killpg(server.process.pid, signal.SIGHUP)
        # The master takes signals in order, so it has met the first once it obeys this one.
        server.process.send_signal(signal.SIGTTIN)
        while len(workers(server)) < 2:
            assert Visitor(server.url).get("/healthz").status_code == 200
        assert set(before) < set(workers(server))


@pytest.mark.slow
def test_a_low_limit_on_open_files_is_raised(tmp_path):
    with started_after("ulimit -S -n 256", tmp_path) as server, ExitStack() as stack:
        clients = [HTTPConnection("127.0.0.1", server.port, timeout=60) for _ in range(300)]
        for client in clients:
            stack.callback(client.close)
            client.request("GET", "/healthz")
            response = client.getresponse()
            assert (response.read(), response.will_close) == (b"ok\n", False)


@pytest.mark.slow
def test_under_a_limit_that_cannot_be_raised_silent_clients_make_way(tmp_path, send):
    with started_after("ulimit -n 256", tmp_path) as server:
        before = workers(server)
        for _ in range(300):
            send(server, b"")
        assert status(send(server, GET + b"\r\n")) == 200
        assert workers(server) == before
        assert "Too many open files" not in server.log.read_text()
