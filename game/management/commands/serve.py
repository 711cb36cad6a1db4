import errno
import re
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from accounts_local import allowances
from freecell.server import assets, memory, presence, schema
from freecell.server.gunicorn import Server
from freecell.solver import hosts
from game.maintenance import upkeep
from game.player_data import interrupted

MOST_WORKERS = 256
_ADDRESS = re.compile(r"(?:(?:\[(?P<ipv6>[^]]+)]|(?P<host>[^:]*)):)?(?P<port>[0-9]{1,5})")
_ELSEWHERE = ("192.0.2.1", 9)  # an address that is kept for examples


class Command(BaseCommand):
    help = "Prepare the data folder, then serve the game with gunicorn."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--bind",
            default="127.0.0.1:8000",
            metavar="HOST:PORT",
            help="where to listen (default: %(default)s); 0.0.0.0:8000 lets other devices in",
        )
        parser.add_argument(
            "--workers",
            type=int,
            default=2,
            metavar="N",
            help="processes, about one for each core (default: %(default)s)",
        )

    def handle(self, *, bind: str, workers: int, **options: Any) -> None:
        if not 1 <= workers <= MOST_WORKERS:
            raise CommandError(f"--workers must be from 1 to {MOST_WORKERS}, not {workers}")
        try:
            solver = hosts.current()  # loaded here, so that the workers share it
        except hosts.Unavailable as error:
            raise CommandError(error) from error
        # The port comes first, so that a second start changes nothing under a running server.
        with _listen(bind) as listener:
            presence.announce()
            schema.upgrade()
            interrupted.finish(is_starting=True)
            try:
                assets.collect()
            except OSError as error:
                raise CommandError(f"cannot prepare the static files: {error}") from error
            greeting = (
                f"The solver runs {solver.description}.\n"
                f"FreeCell is at {_url(listener)} (data in {settings.DATA_DIR})"
                f"{_for_other_devices(listener)}"
            )
            server = Server(
                listener,
                workers=workers,
                when_ready=lambda arbiter: self._say(greeting),
                post_worker_init=lambda worker: _start_chores(),
            )
        memory.share_one_heap()
        server.run()

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _start_chores() -> None:
    presence.keep_announcing()
    allowances.sweep_hourly()
    interrupted.keep_finishing()
    if settings.UPKEEP:
        upkeep.start()


def _listen(bind: str) -> socket.socket:
    """gunicorn would do this too, but it meets a busy port with five tries and a dozen lines."""
    address = _ADDRESS.fullmatch(bind.strip())
    if not address or int(address["port"]) > 65_535:
        raise CommandError(f"--bind must be HOST:PORT, such as 127.0.0.1:8000, not {bind!r}")
    host = address["ipv6"] or address["host"] or "127.0.0.1"
    try:
        return socket.create_server(
            (host, int(address["port"])),
            family=socket.AF_INET6 if address["ipv6"] else socket.AF_INET,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except (OSError, TypeError) as error:  # a name that cannot be encoded is a TypeError
        cause = {
            errno.EADDRINUSE: "the port is in use; choose another with --bind",
            errno.EACCES: "this user may not use that port; choose one above 1023",
        }.get(getattr(error, "errno", 0), "that is not an address of this machine")
        raise CommandError(f"cannot listen on {bind}: {cause}") from error


def _url(listener: socket.socket) -> str:
    if settings.SITE_URL:
        return f"{settings.SITE_URL}/"
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = "localhost"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _for_other_devices(listener: socket.socket) -> str:
    """A line with this machine's address on its network, if the game listens there."""
    host, port = listener.getsockname()[:2]
    if settings.SITE_URL or host not in ("0.0.0.0", "::"):
        return ""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_ELSEWHERE)  # this only looks up the route, and sends nothing
        except OSError:
            return f"\nOther devices can use any address of this machine, with port {port}."
        return f"\nA phone on the same network can open http://{probe.getsockname()[0]}:{port}/"
