from django.core.management import CommandParser
from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Django's, with the options that our catalogues are kept in."""

    help = "Add new messages to the catalogues in locale/, and drop old ones. Needs GNU gettext."
    # An English sentence that has changed is translated afresh, and not guessed at.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        # Locations and wrapping would change a catalogue in which no word has changed.
        parser.set_defaults(no_location=True, no_obsolete=True, no_wrap=True)
        parser.set_defaults(ignore_patterns=["build", "node_modules", "tests"])
