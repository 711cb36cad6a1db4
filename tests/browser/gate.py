"""A proxy in front of a test's server, which may demand a sign-in or fail in other ways."""

import json
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

SIGN_IN_PAGE = b"<h1>Sign in</h1>"
_HOP_BY_HOP = {"connection", "transfer-encoding", "content-length", "date", "server"}


class Gate(ThreadingHTTPServer):
    """`fault` meets the requests whose paths start with `where`. It is a status; `here` or
    `elsewhere`, for a redirect to a sign-in page; `drop`; `hang`; or `cut`, for half an answer.
    With a `pace`, the server's answers seem to ask for moves to be gathered for so many seconds."""

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.port, self.fault, self.where, self.posts = server.port, None, "/", []
        self.pace, self.batches = 0, []  # each is a game's id, and how many events it had
        self.url, self.closed = f"http://127.0.0.1:{self.server_port}", threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *error):
        self.closed.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    """It speaks HTTP/1.0, so no browser sends a request again for a connection that was kept."""

    def handle(self):
        with suppress(OSError):
            super().handle()

    def do_POST(self):
        self.server.posts.append(self.path)
        self.do_GET()

    def do_GET(self):
        gate, body = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        is_met = self.path.startswith(gate.where) and self.path != "/healthz"
        fault = gate.fault if is_met else None
        if self.path == "/sign-in/":
            self.answer(200)
        elif isinstance(fault, int):
            self.answer(fault)
        elif fault in ("here", "elsewhere"):
            origin = f"http://localhost:{gate.server_port}" if fault == "elsewhere" else ""
            self.answer(302, [("Location", f"{origin}/sign-in/")])
        elif fault == "hang":
            gate.closed.wait()
        elif fault != "drop":
            self.pass_on(body, is_cut=fault == "cut")

    def pass_on(self, body, is_cut):
        headers = dict(self.headers) | {"Accept-Encoding": "identity"}
        with closing(HTTPConnection("127.0.0.1", self.server.port, timeout=60)) as upstream:
            upstream.request(self.command, self.path, body, headers)
            reply = upstream.getresponse()
            content = reply.read()
        kept = [each for each in reply.getheaders() if each[0].lower() not in _HOP_BY_HOP]
        if game := reply.getheader("FreeCell-Game"):
            kept += [("FreeCell-Pace", self.server.pace)] if self.server.pace else []
            events = json.loads(parse_qs(body.decode()).get("events", ["[]"])[0])
            self.server.batches.append((game.partition(".")[0], len(events)))
        self.answer(reply.status, kept, content[: len(content) // 2] if is_cut else content)

    def answer(self, status, headers=(("Content-Type", "text/html"),), content=SIGN_IN_PAGE):
        self.send_response(status)
        for name, value in (*headers, ("Content-Length", len(content)), ("Connection", "close")):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass
