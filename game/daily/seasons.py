"""The weeks in which a day's crown is something else, and unlocks a theme."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from game.models import Season
from game.prepared import prepared


class Prize(NamedTuple):
    image: str  # among the static files
    name: StrOrPromise


class Row(NamedTuple):
    first: tuple[int, int]  # month and day, until an admin changes them
    last: tuple[int, int]
    prize: Prize


# Translators: The prize for winning a daily deal.
CROWN = Prize("img/crown.svg", _("Crown"))

# A season's slug is also the name of the theme that it unlocks.
SEASONS = {
    # Translators: The prize for winning a daily deal in Halloween week.
    "halloween": Row((10, 26), (11, 1), Prize("img/pumpkin.svg", _("Pumpkin"))),
    # Translators: A gift: the prize for winning a daily deal in Christmas week.
    "christmas": Row((12, 21), (12, 27), Prize("img/present.svg", _("Present"))),
}


def prize(slug: str) -> Prize:
    return SEASONS[slug].prize if slug in SEASONS else CROWN


def current() -> list[Season]:
    """Every season, with its dates as they stand."""
    stored = {season.slug: season for season in _stored()}
    return [stored.get(slug) or _default(slug) for slug in SEASONS]


def slug_of(day: date, seasons: Iterable[Season]) -> str:
    return next((season.slug for season in seasons if season.holds(day)), "")


def store_defaults() -> None:
    """Give each season a row for the admin to edit."""
    Season.objects.bulk_create(map(_default, SEASONS), ignore_conflicts=True)


@prepared
def _stored() -> QuerySet[Season]:
    return Season.objects.all()


def _default(slug: str) -> Season:
    season, row = Season(slug=slug), SEASONS[slug]
    season.first_month, season.first_day = row.first
    season.last_month, season.last_day = row.last
    return season
