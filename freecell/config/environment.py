"""The operator's settings, read from the environment. A wrong one is named in one line."""

import os
import unicodedata
from difflib import get_close_matches
from typing import NamedTuple
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

PREFIX = "FREECELL_"
NAMES = (
    "BACKUPS",
    "CONTACT",
    "DATA_DIR",
    "DEBUG",
    "HSTS_PRELOAD",
    "LOG_REQUESTS",
    "NO_GROUPS",
    "NO_UPKEEP",
    "PROXIES",
    "PRUNE",
    "SECRET_KEY",
    "SITE_NAME",
    "URL",
)
_YES, _NO = ("1", "true", "yes", "on"), ("", "0", "false", "no", "off")
_SHORTEST_KEY = 50  # what Django's own check asks for
LONGEST_SITE_NAME = 60
# The codes that set the direction of whatever follows them, and so of the text around a name.
_DIRECTION_CODES = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


class Wrong(ImproperlyConfigured):
    def __init__(self, name: str, wanted: str) -> None:
        super().__init__(f"{PREFIX}{name} must be {wanted}, not {text(name)!r}")


class Site(NamedTuple):
    """The address that players type."""

    origin: str
    host: str
    is_secure: bool


def text(name: str) -> str:
    return os.environ.get(PREFIX + name, "").strip()


def flag(name: str) -> bool:
    if text(name).lower() not in (*_YES, *_NO):
        raise Wrong(name, "1 or 0")
    return text(name).lower() in _YES


def count(name: str, default: int = 0, most: int = 10**9) -> int:
    try:
        number = int(text(name) or default)
    except ValueError:
        number = -1
    if not 0 <= number <= most:
        raise Wrong(name, f"a whole number from 0 to {most:,}")
    return number


def site() -> Site | None:
    if not text("URL"):
        return None
    wrong = Wrong("URL", "an address with no path, such as https://cards.example.org")
    try:
        url = urlsplit(text("URL").lower())
        port = "" if url.port in (None, 443 if url.scheme == "https" else 80) else f":{url.port}"
        host, _ = split_domain_port(url.netloc.encode("idna").decode())
    except ValueError:
        raise wrong from None
    if url.scheme not in ("http", "https") or not host or any((url.path.strip("/"), *url[3:])):
        raise wrong
    return Site(f"{url.scheme}://{host}{port}", host, url.scheme == "https")


def site_name() -> str:
    """One line of text in any script, or nothing."""
    name = unicodedata.normalize("NFC", " ".join(text("SITE_NAME").split()))
    if len(name) > LONGEST_SITE_NAME:
        raise ImproperlyConfigured(
            f"{PREFIX}SITE_NAME must be at most {LONGEST_SITE_NAME} characters, not {len(name):,}"
        )
    kinds = {unicodedata.category(char) for char in name}
    if "Cs" in kinds:  # how Python reads bytes that it cannot decode
        raise Wrong("SITE_NAME", "text in UTF-8")
    if "Cc" in kinds or any(unicodedata.bidirectional(c) in _DIRECTION_CODES for c in name):
        raise Wrong("SITE_NAME", "text with no control characters")
    if name and kinds <= {"Cf", "Mn", "Zs"}:
        raise Wrong("SITE_NAME", "text that can be seen")
    return name


def secret_key() -> str:
    key = text("SECRET_KEY")
    if key and (len(key) < _SHORTEST_KEY or len(set(key)) < 5):
        raise ImproperlyConfigured(
            f"{PREFIX}SECRET_KEY must be {_SHORTEST_KEY} or more random characters,"
            " such as `openssl rand -hex 32` prints"
        )
    return key


def refuse_misspellings() -> None:
    """Only near misses: container platforms set variables with our prefix for their own ends."""
    for variable in os.environ:
        name = variable.removeprefix(PREFIX)
        if name == variable or name in (*NAMES, "HOST"):  # that one is compose.yaml's
            continue
        if name == "DATABASE_URL":
            raise ImproperlyConfigured(f"{variable} is not a setting: did you mean {name}?")
        if meant := get_close_matches(name.upper(), NAMES, n=1, cutoff=0.65):
            raise ImproperlyConfigured(
                f"{variable} is not a setting: did you mean {PREFIX}{meant[0]}?"
            )
