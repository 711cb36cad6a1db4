"""Dates and numbers as the player's language writes them.

They come from the Unicode CLDR, through Babel: Django has no formats for several of our languages.
"""

from collections.abc import Callable
from datetime import date
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from babel import Locale, dates, lists, numbers
from babel.core import get_global
from django.utils.translation import get_language, to_locale

Arguments = ParamSpec("Arguments")
T = TypeVar("T")


def per_language(work: Callable[Arguments, T]) -> Callable[Arguments, T]:
    """Remembers its latest results for each language. Give it its arguments by position."""
    compute: Callable[..., T] = work
    cached = lru_cache(4_096, typed=True)(lambda language, *arguments: compute(*arguments))

    @wraps(work)
    def remembered(*arguments: Any) -> T:
        return cached(get_language(), *arguments)

    return remembered  # type: ignore[return-value]


@per_language
def day(value: date) -> str:
    """Such as "25 December 2026"."""
    return dates.format_date(value, "long", _locale())


@per_language
def short_day(value: date) -> str:
    """Such as "25 Dec 2026"."""
    return dates.format_date(value, "medium", _locale())


@per_language
def day_and_month(value: date) -> str:
    return dates.format_skeleton("MMMMd", value, locale=_locale())


@per_language
def month(value: date) -> str:
    """With its year."""
    return dates.format_skeleton("yMMMM", value, locale=_locale())


@per_language
def months(first: date, last: date) -> str:
    """Such as "October - November 2026", or one month if they are the same."""
    return dates.format_interval(first, last, "yMMMM", locale=_locale())


def weekdays(first: int) -> list[tuple[str, str]]:
    """The shortest and the full name of each day, from `first` on."""
    names = _locale().days["stand-alone"]
    return [(names["narrow"][day % 7], names["wide"][day % 7]) for day in range(first, first + 7)]


def first_weekday() -> int:
    """0 is Monday."""
    return _locale().first_week_day


@per_language
def number(value: float) -> str:
    return numbers.format_decimal(value, locale=_locale())


@per_language
def percent(value: float) -> str:
    """From a number out of 100."""
    return numbers.format_percent(value / 100, locale=_locale())


def listed(items: list[str]) -> str:
    """Such as "8, 9, and 10"."""
    return lists.format_list(items, locale=_locale())


@per_language
def plural_samples() -> dict[str, int]:
    """A number of each plural category, by the names that a script's `Intl.PluralRules` gives."""
    return {_locale().plural_form(count): count for count in range(120, 0, -1)}


@per_language
def _locale() -> Locale:
    """With the country where it is most spoken, which is what says when a week starts."""
    name, likely = to_locale(get_language() or "en"), get_global("likely_subtags")
    return Locale.parse(likely.get(name) or likely[name.partition("_")[0]])
