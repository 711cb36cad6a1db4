"""Runs Django's commands, with errors in one line."""

import os
import sys
from importlib import metadata

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

# These find their tables ready, even in a new data folder.
NEED_TABLES = ("axes_", "changepassword", "createsuperuser", "prune", "publish_daily")


def manage(program: str, command: str, *arguments: str) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "freecell.config.settings")
    if command in ("version", "--version"):
        print(version())
        return
    try:
        if not any(argument.startswith("--settings") for argument in arguments):
            wants_help = {"-h", "--help"} & {*arguments}
            _prepare(tables=command.startswith(NEED_TABLES) and not wants_help)
        execute_from_command_line([program, command, *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"freecell: {error}")
    except DatabaseError as error:
        if "--traceback" in arguments:
            raise
        sys.exit(f"freecell: cannot use the database: {_first_line(error)}")


def _prepare(*, tables: bool) -> None:
    # Left to itself, Django hides a wrong setting behind "Unknown command".
    getattr(settings, "INSTALLED_APPS")  # noqa: B009
    if tables:
        from . import schema

        django.setup()
        schema.upgrade()


def version() -> str:
    try:
        return f"FreeCell {metadata.version('freecell')}"
    except metadata.PackageNotFoundError:
        return "FreeCell, from a checkout that is not installed"


def _first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n")[0].split())
