"""The least that passes for a browser, since it shares its cores with the server it measures."""

import asyncio
import re
import time
import zlib
from typing import NamedTuple

_HEADERS = (
    "Accept: */*\r\nAccept-Encoding: gzip, deflate, br\r\nAccept-Language: en-GB,en;q=0.9\r\n"
    "User-Agent: Mozilla/5.0 (X11; Linux x86_64) FreeCell benchmark\r\n"
)
_IDLE = 60  # seconds: less than the server keeps a connection, so that any break is a failure


class Reply(NamedTuple):
    status: int  # 0 if the connection failed
    head: str = ""
    body: bytes = b""

    def header(self, name):
        return self.head.partition(f"\n{name}: ")[2].partition("\r")[0]

    @property
    def text(self):
        packed = "Content-Encoding: gzip" in self.head
        return (zlib.decompress(self.body, 31) if packed else self.body).decode()

    def data(self, name):
        """An attribute of the board, which opens a fragment."""
        packed = "Content-Encoding: gzip" in self.head
        opening = zlib.decompressobj(31).decompress(self.body, 400) if packed else self.body
        match = re.search(f'data-{name}="([^"]*)"', opening.decode(errors="ignore"))
        return match and match[1]


class Browser:
    """One kept-alive connection, and its cookies."""

    def __init__(self, port, address=""):
        self.port, self.cookies, self.streams, self.used_at = port, {}, None, 0
        self.headers = _HEADERS + (f"X-Forwarded-For: {address}\r\n" if address else "")

    async def request(self, path, form=None):
        if time.monotonic() > self.used_at + _IDLE:
            self.close()
        self.used_at = time.monotonic()
        try:
            return await self._exchange(self._message(path, form))
        except (OSError, asyncio.IncompleteReadError):
            self.close()
            return Reply(0)

    def close(self):
        if self.streams:
            self.streams[1].close()
            self.streams = None

    def _message(self, path, form):
        host, cookies = f"127.0.0.1:{self.port}", "; ".join(map("=".join, self.cookies.items()))
        head = f"{path} HTTP/1.1\r\nHost: {host}\r\nCookie: {cookies}\r\n{self.headers}"
        if form is None:
            return f"GET {head}\r\n".encode()
        # No value here has a character that needs escaping, and `urlencode` is slow.
        body = "&".join([f"{name}={value}" for name, value in form.items()])
        token = self.cookies.get("freecell_csrf") or self.cookies["csrftoken"]  # up to 1.1.0
        return (
            f"POST {head}Origin: http://{host}\r\nHX-Request: true\r\n"
            f"X-CSRFToken: {token}\r\nContent-Length: {len(body)}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}"
        ).encode()

    async def _exchange(self, message):
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        writer.write(message)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        status, length = int(head[9:12]), head.partition("Content-Length: ")[2].partition("\r")[0]
        body = await reader.readexactly(0 if status == 204 else int(length))
        if "Set-Cookie" in head:
            self.cookies.update(re.findall(r"Set-Cookie: *(\w+)=([^;]*)", head))
        if "Connection: close" in head:
            self.close()
        return Reply(status, head, body)
