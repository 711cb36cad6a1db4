"""The catalogues in locale/, and the messages that they should have."""

import shutil
from contextlib import chdir

from babel.messages.pofile import read_po
from django.core.management import call_command
from django.test import override_settings
from django.utils.translation import to_locale

from freecell.config.languages import NAMES
from tests.servers import ROOT

LANGUAGES = sorted(set(NAMES) - {"en"})


def path_of(language, root=ROOT):
    return root / "locale" / to_locale(language) / "LC_MESSAGES" / "django.po"


def read(language, root=ROOT):
    with path_of(language, root).open("rb") as file:
        return read_po(file, abort_invalid=True)


def messages(scratch):
    """Every message that the source marks. It works on a copy, since `makemessages` writes."""
    for folder in ("freecell", "game", "accounts_local", "templates", "locale/de"):
        shutil.copytree(ROOT / folder, scratch / folder, ignore=shutil.ignore_patterns("*.pyc*"))
    with chdir(scratch), override_settings(LOCALE_PATHS=[]):
        call_command("makemessages", locale=["de"], verbosity=0)
    return read("de", scratch)
