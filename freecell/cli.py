"""The `freecell` command, which is also `manage.py`."""

import os
import sys
from importlib import import_module

# These need no site, so they skip Django's start-up and never touch the data folder.
STANDALONE = ("deal", "puzzle", "replay", "solve")


def main() -> None:
    try:
        status = _run(*sys.argv)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except KeyboardInterrupt:
        status = 130
    sys.exit(status)


def _run(program: str, command: str = "help", *arguments: str) -> int:
    if command == "help" and arguments and arguments[0] in STANDALONE:
        command, arguments = arguments[0], ("--help",)
    if command in STANDALONE:
        return int(import_module(f"freecell.commands.{command}").Command.main(command, arguments))
    from .server.managing import manage

    manage(program, command, *arguments)
    return 0
