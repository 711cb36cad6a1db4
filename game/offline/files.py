"""What the app takes from this release's static files."""

from fnmatch import fnmatch
from functools import cache

from django.conf import settings

from freecell.config.folders import ASSETS
from game.preferences.themes import TABLE

_STATIC = ASSETS / "static"
_KEPT = ("css/*.css", "js/*.js", "js/*.wasm", "vendor/*.js", "img/*.svg", "img/icon-192.png")
# These serve only pages that need the server. The browser keeps the worker's own scripts itself.
_LEFT = ("*admin*", "js/coach/*", "js/offline/worker/*", "css/groups.css", "js/groups/inviting.js")
# A table takes these from `js/built/`, unless it is being debugged.
_BUILT_IN = (
    *("js/table/*", "js/felix*", "js/offline/table.js", "js/results/table.js"),
    *("js/results/text.js", "js/solver/advice.js", "js/solver/verdicts.js"),
    *("js/solver/reasons.js", "js/solver/finding.js", "js/deals/earlier.js", "js/learn/*"),
)


@cache
def kept() -> list[str]:
    """The files that a browser keeps, so as to play with no connection."""
    names = sorted(path.relative_to(_STATIC).as_posix() for path in _STATIC.rglob("*.*"))
    left = _LEFT if settings.DEBUG else _LEFT + _BUILT_IN
    return [name for name in names if _matches(name, _KEPT) and not _matches(name, left)]


def theme_colour(theme: str = "") -> str:
    """The colour at the edge of a theme's table, for the browser's own bars."""
    return TABLE.get(theme, TABLE["classic"]).edge_colour


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)
