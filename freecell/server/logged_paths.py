"""What a log may show of a request's path.

Some links are secrets, and one that was damaged in copying still gives its secret away, though it
matches no route. So a path shows only what is known to be harmless, and a new route is safe.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from django.apps import apps
from django.urls import Resolver404, URLResolver, get_resolver, resolve

from freecell.config import languages

HARMLESS = ("day", "number", "uid")  # routes' parameters
_PLAIN = re.compile(r"[\w.-]+")
_PATH = re.compile(r"""(?P<site>\w+://[^\s/]*|(?<![^\s'"(=]))(?P<path>/\S*?)(?=['"),.:;]*(\s|$))""")


def blanked(path: str) -> str:
    """As in `/groups/join/…/`."""
    hidden = secrets_in(path)
    return "/".join("…" if part in hidden else part for part in path.split("/"))


def secrets_in(path: str) -> set[str]:
    """The parts between slashes that are neither the routes' own words nor harmless values."""
    if not path or path.startswith("/static/"):
        return set()
    return set(path.split("/")) - {"", "?…", *_words(), *_harmless_values(path)}


def blanked_in(text: str) -> str:
    """Blank every path and link, but not the names of this machine's files."""

    def blank(found: re.Match[str]) -> str:
        is_file = not found["site"] and _is_in_a_real_folder(found["path"])
        return found[0] if is_file else found["site"] + blanked(found["path"])

    # Until then there are no routes, and no requests either.
    return _PATH.sub(blank, text) if apps.ready else text


def _is_in_a_real_folder(path: str) -> bool:
    top = path.split("/")[1]
    # `Path.is_dir` raises for a name that is too long.
    return bool(top.strip(".")) and top not in _words() and os.path.isdir(f"/{top}")  # noqa: PTH112


def _harmless_values(path: str) -> list[str]:
    with suppress(Resolver404):
        given = resolve(path.partition("?")[0]).kwargs
        values = [str(value) for name, value in given.items() if name in HARMLESS]
        return [value for value in values if _PLAIN.fullmatch(value)]
    return []


@cache
def _words() -> frozenset[str]:
    return frozenset((*_words_of(get_resolver()), *languages.NAMES))


def _words_of(resolver: URLResolver) -> Iterator[str]:
    for route in resolver.url_patterns:
        yield from filter(_PLAIN.fullmatch, str(route.pattern).strip("^$").split("/"))
        if isinstance(route, URLResolver):
            yield from _words_of(route)
