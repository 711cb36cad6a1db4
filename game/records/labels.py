"""What the groups and their figures are called, and how figures are written."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.text import local
from game.text.words import cells, clock_text

NO_FIGURE = "–"


def figures() -> dict[str, str]:
    """By the name of the figure in a `Tally`."""
    return {
        "played": _("Games played"),
        "won": _("Games won"),
        "rate": _("Win rate"),
        # Translators: A streak is a number of wins in a row.
        "streak": _("Wins in a row"),
        "longest": _("Most wins in a row"),
        # Translators: Wins at the first attempt, with no help.
        "clean": _("Clean wins"),
        # Translators: How many clean wins in a row the player has now.
        "clean_streak": _("Clean wins in a row"),
        "best_time": _("Best time"),
        # Translators: How long the player's wins took, on average.
        "average_time": _("Average time"),
        "fewest_moves": _("Fewest moves"),
    }


def group(name: str) -> str:
    if name.startswith("cells-"):
        return cells(int(name.removeprefix("cells-")))
    # Translators: Ordinary deals are all those that are not daily deals.
    return {"all": _("All games"), "ordinary": _("Ordinary deals"), "daily": _("Daily deals")}[name]


def streak(count: int) -> str:
    return ngettext("%(count)s win in a row", "%(count)s wins in a row", count) % {"count": count}


def move_count(count: int) -> str:
    return ngettext("%(count)s move", "%(count)s moves", count) % {"count": count}


def written(figure: str, value: int | None) -> str:
    if value is None:
        return NO_FIGURE
    if figure in ("best_time", "average_time"):
        return clock_text(value)
    return local.percent(value) if figure == "rate" else local.number(value)
