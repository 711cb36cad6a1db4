from django import template

from game.models import Game
from game.records import felix, highlights, labels
from game.records.achievements import ACHIEVEMENTS
from game.records.ledger import Result
from game.table.table import full_title

register = template.Library()
register.simple_tag(felix.greeting, name="felix_greeting")
register.filter("deal_title", full_title)


@register.simple_tag
def win_news(game: Game) -> dict[str, object]:
    """The records that a win broke, its streak, and the achievements that it earned."""
    news = highlights.of(game)
    widest = Result.of(game).groups[0]
    records = [
        {"figure": figure.replace("_", "-"), "name": name}
        | {"group": "" if news.records[figure] == widest else labels.group(news.records[figure])}
        for figure, name in labels.figures().items()
        if figure in news.records
    ]
    found = {
        "records": records,
        "streak": news.streak and labels.streak(news.streak),
        "achievements": [each for each in ACHIEVEMENTS if each.slug in news.badges],
    }
    return {name: value for name, value in found.items() if value}
