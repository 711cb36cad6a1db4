import sys
from abc import ABC, abstractmethod
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import ClassVar, TextIO

from freecell.engine.errors import Unreadable
from freecell.engine.position import MAX_CELLS

BAD_INPUT = 2  # the exit status


class BadInput(Exception):
    """Stops a command. `str()` gives the cause."""


class CardCommand(ABC):
    help: ClassVar[str]

    def __init__(self, out: TextIO, err: TextIO) -> None:
        self.out, self.err = out, err

    @staticmethod
    @abstractmethod
    def add_arguments(parser: ArgumentParser) -> None: ...

    @abstractmethod
    def run(self, options: Namespace) -> int:
        """Returns the exit status."""

    @classmethod
    def main(cls, name: str, arguments: Sequence[str]) -> int:
        parser = ArgumentParser(prog=f"freecell {name}", description=cls.help)
        cls.add_arguments(parser)
        try:
            return cls(sys.stdout, sys.stderr).run(parser.parse_intermixed_args(arguments))
        except (BadInput, Unreadable) as error:
            print(f"freecell: {error}", file=sys.stderr)
            return BAD_INPUT


def add_cells(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--cells",
        type=int,
        choices=range(MAX_CELLS + 1),
        default=MAX_CELLS,
        help="how many free cells the game has (default: %(default)s)",
    )
