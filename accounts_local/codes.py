"""Short codes that a player reads on one device and types on another."""

import secrets
import textwrap
import unicodedata

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from freecell.formats.text import visible

ALPHABET = "23456789CDFHJKMNPQRTVWXY"  # no two look alike, and with no vowels they spell nothing
LENGTH = 8
MAX_TYPED = 500  # characters, which is room for a pasted link

# Latin, Cyrillic and Greek letters that no code has, and the characters that they pass for.
_LOOK_ALIKES = str.maketrans("BGSUZ" + "СНКМРТХУ" + "ΗΚΜΝΡΤΧΥ", "865V2" + "CHKMPTXY" + "HKMNPTXY")
_SEPARATORS = ".,_/\u2212\u30fc"  # with the minus sign, and what a Japanese dash key types


class NotACode(Exception):
    """`str()` explains it to the player."""


class WrongCharacter(NotACode):
    def __init__(self, char: str) -> None:
        self.shown = char if char.isprintable() else "\ufffd"
        # Translators: A code connects two devices. %(character)s is one letter, digit or sign.
        message = _("A code never contains “%(character)s”. Check it and try again.")
        super().__init__(message % {"character": self.shown})


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _place in range(length))


def grouped(code: str) -> str:
    return "-".join(textwrap.wrap(code, 4))


def digest(code: str) -> str:
    """Keyed, since whoever had a copy of the database could try every code against a plain hash."""
    return salted_hmac("transfer code", code, algorithm="sha256").hexdigest()


def read(typed: str) -> str:
    """Raises `NotACode`."""
    code = characters(typed)
    if len(code) != LENGTH:
        # Translators: A code connects two devices. Shown when too few or too many were typed.
        raise NotACode(_("A code has eight characters. Check it and try again."))
    return code


def characters(typed: str) -> str:
    """What was meant, whatever its case, width, spacing and script of digits. Raises `NotACode`."""
    return "".join(_read_character(char) for char in visible(typed) if not _is_separator(char))


def _read_character(char: str) -> str:
    meant = str(unicodedata.decimal(char, char)).upper().translate(_LOOK_ALIKES)
    if len(meant) != 1 or meant not in ALPHABET:
        raise WrongCharacter(char)
    return meant


def _is_separator(char: str) -> bool:
    return char.isspace() or char in _SEPARATORS or unicodedata.category(char) == "Pd"
