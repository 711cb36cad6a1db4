from django import template

from freecell.engine.position import Position
from game.coach import viewer
from game.coach.viewer import Mark

register = template.Library()


@register.inclusion_tag("coach/_diagram.html")
def diagram(
    position: Position, mark: Mark | None = None, better: Mark | None = None
) -> dict[str, object]:
    """A position that can't be played on, perhaps with a move marked, and a better one."""
    card, target = mark or ("", "")
    better_card, better_target = better or ("", "")
    return {
        "places": viewer.places(position),
        "card": card,
        "target": target,
        "better_card": better_card,
        "better_target": better_target,
    }
