"""The themes. A new one is a row here and a block of colours in `static/css/themes.css`."""

from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from game.daily import crowns, seasons
from game.models import Season
from game.text import local


class Theme(NamedTuple):
    name: StrOrPromise
    edge_colour: str  # its `--felt-deep` in the style sheet


# A theme that has the name of a season is locked until one of the season's days is won.
TABLE = {
    # Translators: The name of a colour theme: the usual green table.
    "classic": Theme(gettext_lazy("Classic"), "#0d3d2e"),
    # Translators: The name of a colour theme.
    "dark": Theme(gettext_lazy("Dark"), "#101318"),
    "contrast": Theme(gettext_lazy("High contrast"), "#000"),
    "halloween": Theme(gettext_lazy("Halloween"), "#150d29"),
    "christmas": Theme(gettext_lazy("Christmas"), "#0d2742"),
}
THEMES = {slug: theme.name for slug, theme in TABLE.items()}
_LEAP_YEAR = 2028


class Offer(NamedTuple):
    slug: str
    name: str
    how_to_earn: str  # empty once it is the player's


def available(profile_id: int | None) -> set[str]:
    locked = seasons.SEASONS.keys() - crowns.unlocked_themes(profile_id)
    return THEMES.keys() - locked


def offers(profile_id: int | None) -> list[Offer]:
    mine = available(profile_id)
    ways = {each.slug: _how_to_earn(each) for each in seasons.current() if each.slug not in mine}
    return [Offer(slug, str(name), ways.get(slug, "")) for slug, name in THEMES.items()]


def _how_to_earn(season: Season) -> str:
    first, last = (
        local.day_and_month(date(_LEAP_YEAR, *end)) for end in (season.first, season.last)
    )
    # Translators: How to unlock a theme. The dates are a day and a month, such as "26 October".
    sentence = _("Locked. Win any daily deal from %(first)s to %(last)s.")
    return sentence % {"first": first, "last": last}
