"""The day on which a player's week starts.

That goes by country more than by language: it is Monday for `en-GB` and Sunday for `en-US`.
"""

from calendar import FRIDAY, MONDAY, SATURDAY, SUNDAY

from django.utils.translation import get_language

from game.text import local

# From the Unicode CLDR. Babel gives it only by loading a whole locale, and keeps each one.
_COUNTRIES = {
    FRIDAY: "MV",
    SATURDAY: "AF BH DJ DZ EG IQ IR JO KW LY OM QA SD SY",
    SUNDAY: """
        AG AS BD BR BS BT BW BZ CA CO DM DO ET GT GU HK HN ID IL IN IS JM JP KE KH KR LA MH MM MO
        MT MX MZ NI NP PA PE PH PK PR PT PY SA SG SV TH TT TW UM US VE VI WS YE ZA ZW
    """,
}
_STARTS = {country: day for day, countries in _COUNTRIES.items() for country in countries.split()}
_MAX_HEADER = 500


def first_weekday(accept_language: str) -> int:
    """0 is Monday. The browser's country decides, if it names one with the page's language."""
    language = (get_language() or "").partition("-")[0]
    for entry in accept_language[:_MAX_HEADER].lower().split(","):
        first, *rest = entry.partition(";")[0].strip().split("-")
        countries = [part for part in rest if len(part) == 2]
        if first == language and countries:
            return _STARTS.get(countries[0].upper(), MONDAY)
    return local.first_weekday()
