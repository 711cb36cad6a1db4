from html import escape

from django import template
from django.utils.safestring import SafeString

from freecell.engine.cards import DECK, SUITS
from freecell.engine.position import Position
from game.coach import viewer
from game.coach.viewer import Mark, Place
from game.text import local
from game.text.card_names import card_name

register = template.Library()


@register.inclusion_tag("coach/_diagram.html")
def diagram(
    position: Position, mark: Mark | None = None, better: Mark | None = None
) -> dict[str, object]:
    """A position that can't be played on, perhaps with a move marked, and a better one."""
    card, target = mark or ("", "")
    better_card, better_target = better or ("", "")
    places = {
        kind: [(place.name, place.label, _cards(place, card, better_card)) for place in piles]
        for kind, piles in viewer.places(position).items()
    }
    return {"places": places, "target": target, "better_target": better_target}


def _cards(place: Place, marked: str, better: str) -> SafeString:
    """A template's loop over the 52 cards would take as long as the rest of the page."""
    names, drawn = _escaped_names(), []
    for card in place.cards:
        code, rank, suit = card.code, card.code[0], card.code[1]
        marks = (" from" if code == marked else "") + (" better-from" if code == better else "")
        is_covered = place.name in SUITS and card is not place.cards[-1]
        hidden = ' aria-hidden="true"' if is_covered else ""
        drawn.append(
            f'<span class="card rank-{rank} suit-{suit}{marks}" role="img"'
            f' aria-label="{names[card.index]}" data-face="{code}"{hidden}>'
            '<i class="paper"></i><b class="index"></b></span>'
        )
    return SafeString("".join(drawn))


@local.per_language
def _escaped_names() -> list[str]:
    return [escape(card_name(card)) for card in DECK]
