"""What the app takes from this release's static files."""

from fnmatch import fnmatch
from functools import cache

from django.conf import settings

from freecell.config.folders import ASSETS
from game.preferences.themes import TABLE

_STATIC = ASSETS / "static"
_KEPT = ("css/*.css", "js/*.wasm", "vendor/*.js", "img/*.svg", "img/icon-192.png")
_SCRIPTS = ("js/built/*", "js/forget.js", "js/offline/kept-settings.js")
# These serve only pages that need the server. The browser keeps the worker's own scripts itself.
_LEFT = (
    "*admin*",
    "js/*coach*",
    "js/offline/worker/*",
    "css/groups.css",
    "css/races.css",
    "js/*inviting.js",
)


@cache
def kept() -> list[str]:
    """The files that a browser keeps, so as to play with no connection."""
    names = sorted(path.relative_to(_STATIC).as_posix() for path in _STATIC.rglob("*.*"))
    wanted = _KEPT + (("js/*.js",) if settings.DEBUG else _SCRIPTS)
    return [name for name in names if _matches(name, wanted) and not _matches(name, _LEFT)]


def theme_colour(theme: str = "") -> str:
    """The colour at the edge of a theme's table, for the browser's own bars."""
    return TABLE.get(theme, TABLE["classic"]).edge_colour


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)
