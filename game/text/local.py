"""Dates and numbers as the player's language writes them.

They come from the Unicode CLDR, through Babel: Django has no formats for several of our languages.
"""

from datetime import date
from functools import cache

from babel import Locale, dates, lists, numbers
from babel.core import get_global
from django.utils.translation import get_language, to_locale


def day(value: date) -> str:
    """Such as "25 December 2026"."""
    return dates.format_date(value, "long", _locale())


def short_day(value: date) -> str:
    """Such as "25 Dec 2026"."""
    return dates.format_date(value, "medium", _locale())


def day_and_month(value: date) -> str:
    return dates.format_skeleton("MMMMd", value, locale=_locale())


def month(value: date) -> str:
    """With its year."""
    return dates.format_skeleton("yMMMM", value, locale=_locale())


def weekdays(first: int) -> list[tuple[str, str]]:
    """The shortest and the full name of each day, from `first` on."""
    names = _locale().days["stand-alone"]
    return [(names["narrow"][day % 7], names["wide"][day % 7]) for day in range(first, first + 7)]


def first_weekday() -> int:
    """0 is Monday."""
    return _locale().first_week_day


def number(value: float) -> str:
    return numbers.format_decimal(value, locale=_locale())


def percent(value: float) -> str:
    """From a number out of 100."""
    return numbers.format_percent(value / 100, locale=_locale())


def listed(items: list[str]) -> str:
    """Such as "8, 9, and 10"."""
    return lists.format_list(items, locale=_locale())


def plural_samples() -> dict[str, int]:
    """A number of each plural category, by the names that a script's `Intl.PluralRules` gives."""
    return _plural_samples(get_language() or "en")


@cache
def _plural_samples(language: str) -> dict[str, int]:
    return {_parse(language).plural_form(count): count for count in range(120, 0, -1)}


def _locale() -> Locale:
    return _parse(get_language() or "en")


@cache
def _parse(language: str) -> Locale:
    """With the country where it is most spoken, which is what says when a week starts."""
    name = to_locale(language)
    likely = get_global("likely_subtags")
    return Locale.parse(likely.get(name) or likely[name.partition("_")[0]])
