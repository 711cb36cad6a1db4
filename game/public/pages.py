"""The public pages. A row gives a page of game/urls.py its title and description, an address in
each language and a place in the sitemap. A page with no row says `noindex`."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


class Page(NamedTuple):
    route: str
    title: Promise
    description: Promise


_ROWS = (
    Page(
        "home",
        # Translators: A title in a search engine's results. Call the game what people type to
        # search for it. "Solitaire" is the family of card games for one, also called patience.
        _("FreeCell solitaire: play online, free and without ads"),
        # Translators: Shown under a title in a search engine's results.
        _(
            "Play the classic card game on a phone, tablet or computer, with a million numbered "
            "deals, a daily deal, hints and large print. No account needed."
        ),
    ),
    Page(
        "rules",
        # Translators: A title in a search engine's results.
        _("Rules of FreeCell solitaire: how to play"),
        # Translators: Shown under a title in a search engine's results.
        _(
            "The rules of FreeCell in plain words: where a card may go, what the free cells are "
            "for, and how many cards you can move at once."
        ),
    ),
    Page(
        "learn",
        # Translators: A title in a search engine's results.
        _("Learn FreeCell solitaire in five minutes"),
        # Translators: Shown under a title in a search engine's results.
        _("Short lessons for beginners. You move the cards yourself, and Felix shows you how."),
    ),
    Page(
        "daily",
        # Translators: A title in a search engine's results.
        _("Daily FreeCell solitaire: play today’s deal"),
        # Translators: Shown under a title in a search engine's results.
        _(
            "A new FreeCell deal every day, the same for everyone, and it can always be won. "
            "Win it to earn the day’s crown."
        ),
    ),
    Page(
        "solve",
        # Translators: A title in a search engine's results. A solver is a program that finds a win.
        _("FreeCell solver: the solution to your solitaire game"),
        # Translators: Shown under a title in a search engine's results.
        _(
            "Stuck in FreeCell? Enter the deal’s number or your cards to find out whether the "
            "game can be won, and see the solution move by move."
        ),
    ),
    Page(
        "train",
        # Translators: A title in a search engine's results.
        _("FreeCell solitaire puzzles and training"),
        # Translators: Shown under a title in a search engine's results.
        _(
            "Get better at FreeCell with short puzzles, drills from your own mistakes, and "
            "streaks with no undo."
        ),
    ),
    Page(
        "deals",
        # Translators: A title in a search engine's results.
        _("FreeCell solitaire deals by number, from 1 to 1,000,000"),
        # Translators: Shown under a title in a search engine's results.
        _(
            "Play any of the classic numbered FreeCell deals, try the famous ones, and keep "
            "track of those that you have won."
        ),
    ),
    Page(
        "privacy",
        # Translators: A title in a search engine's results.
        _("Privacy: FreeCell solitaire without accounts or trackers"),
        # Translators: Shown under a title in a search engine's results.
        _("What this site stores about your games, for how long, and how to delete it."),
    ),
)

PAGES = {page.route: page for page in _ROWS}
