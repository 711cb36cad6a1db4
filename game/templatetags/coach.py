from django import template

from freecell.engine.position import Position
from game.coach import viewer
from game.coach.viewer import Mark
from game.models import Game
from game.records import challenges

register = template.Library()
register.filter("headline", challenges.headline)


@register.inclusion_tag("coach/_diagram.html")
def diagram(
    position: Position, mark: Mark | None = None, better: Mark | None = None
) -> dict[str, object]:
    """A position that can't be played on, perhaps with a move marked, and a better one."""
    return {"places": viewer.places(position), "mark": mark, "better": better}


@register.inclusion_tag("coach/_comparison.html")
def comparison(game: Game, *, link: bool = False) -> dict[str, object]:
    rival = challenges.find(game.rival, game.start)
    if rival is None:
        return {}
    rows = challenges.compare(game, rival)
    beaten = challenges.is_beaten(game, rival)
    return {"rows": rows, "beaten": beaten, "link": link, "uid": game.uid}
