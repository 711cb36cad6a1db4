import sys
from argparse import ArgumentParser, Namespace
from typing import Any, TextIO, cast

from django.core.management import BaseCommand, CommandError

from freecell.commands.base import BAD_INPUT, BadInput, CardCommand
from freecell.engine.errors import Unreadable


class Adapter(BaseCommand):
    """Shows one of `freecell.commands` to Django, for `freecell help` and `call_command`."""

    command: type[CardCommand]
    requires_system_checks = []

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.help = self.command.help

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.command.add_arguments(parser)

    def handle(self, **options: Any) -> None:
        command = self.command(cast(TextIO, self.stdout), cast(TextIO, self.stderr))
        try:
            if status := command.run(Namespace(**options)):
                sys.exit(status)
        except (BadInput, Unreadable) as error:
            raise CommandError(error, returncode=BAD_INPUT) from error
