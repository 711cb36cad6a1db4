"""Each card's name is a message of its own: no language's names are glued from parts."""

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from freecell.engine.cards import Card

from .local import per_language

# fmt: off
_NAMES = (
    _("ace of clubs"), _("ace of diamonds"), _("ace of hearts"), _("ace of spades"),
    _("2 of clubs"), _("2 of diamonds"), _("2 of hearts"), _("2 of spades"),
    _("3 of clubs"), _("3 of diamonds"), _("3 of hearts"), _("3 of spades"),
    _("4 of clubs"), _("4 of diamonds"), _("4 of hearts"), _("4 of spades"),
    _("5 of clubs"), _("5 of diamonds"), _("5 of hearts"), _("5 of spades"),
    _("6 of clubs"), _("6 of diamonds"), _("6 of hearts"), _("6 of spades"),
    _("7 of clubs"), _("7 of diamonds"), _("7 of hearts"), _("7 of spades"),
    _("8 of clubs"), _("8 of diamonds"), _("8 of hearts"), _("8 of spades"),
    _("9 of clubs"), _("9 of diamonds"), _("9 of hearts"), _("9 of spades"),
    _("10 of clubs"), _("10 of diamonds"), _("10 of hearts"), _("10 of spades"),
    _("jack of clubs"), _("jack of diamonds"), _("jack of hearts"), _("jack of spades"),
    _("queen of clubs"), _("queen of diamonds"), _("queen of hearts"), _("queen of spades"),
    _("king of clubs"), _("king of diamonds"), _("king of hearts"), _("king of spades"),
)
# fmt: on


@per_language
def card_name(card: Card) -> str:
    return gettext(_NAMES[card.index])
