"""Which pages a device keeps, and the addresses at which it shows each of them."""

import re
from functools import cache

from django.conf import settings
from django.urls import reverse

from game.public.pages import PAGES

_DETAIL = "DETAIL"  # stands for the part of an address that names a deal, a day or a game

_FIXED_PAGES = ("learn", "rules", "train")
_PAGES_OF_RECORDS = ("home", "deals", "statistics", "achievements", "settings")


@cache
def of_tables() -> dict[str, str]:
    """A pattern for each route whose game static/js/offline/table.js can lay out."""
    plain, detailed = (
        ("play", "new", "choose-number", "daily", "strict"),
        ("deal", "day", "practice", "result", "races:table"),
    )
    return {name: _pattern(name) for name in plain} | {
        name: _pattern(name, _DETAIL) for name in detailed
    }


def for_worker() -> dict[str, object]:
    """static/js/offline/worker/app.d.ts describes it."""
    shell, calendar = reverse("shell"), reverse("calendar", query={"held": 1})
    pages = {_pattern(name): reverse(name) for name in (*_FIXED_PAGES, *_PAGES_OF_RECORDS)}
    pages[_pattern("calendar")] = calendar
    puzzles = [
        _pattern("next-puzzle"),
        _pattern("daily-puzzle"),
        _pattern("puzzle", *[_DETAIL] * 2),
    ]
    pages |= dict.fromkeys(puzzles, reverse("puzzle-shell"))
    return {
        "shell": shell,
        "notice": reverse("no-connection"),
        "home": reverse("home"),
        "calendar": calendar,
        "pages": list(dict.fromkeys(pages.values())),
        "records": [shell, *map(reverse, _PAGES_OF_RECORDS)],
        "standIns": pages | dict.fromkeys(of_tables().values(), shell),
        "resume": reverse("play"),
        "offersGames": [_pattern("home"), _pattern("daily"), _pattern("day", _DETAIL)],
        "solving": [_pattern("solve"), _pattern("review", _DETAIL), _pattern("watch", _DETAIL)],
        "passedBy": [*map(reverse, ("admin:index", "export", "health")), settings.STATIC_URL],
    }


def _pattern(name: str, *details: str) -> str:
    """A regular expression for the route's path, with or without its last slash. A public page's
    copy, which is in the player's language, stands in at the address of any language too."""
    codes = "|".join(code for code, _name in settings.LANGUAGES)
    language = f"(?:/(?:{codes}))?" if name in PAGES else ""
    return f"^{language}{re.escape(reverse(name, args=details))}?$".replace(_DETAIL, "([^/]+)")
