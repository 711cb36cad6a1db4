from django import template
from django.conf import settings
from django.utils.html import format_html

from game.models import Game
from game.text import local

register = template.Library()
register.filter(local.day)
register.filter(local.short_day)
register.filter(local.day_and_month)
register.filter(local.month)
register.filter(local.number)


@register.simple_tag
def game_date(game: Game, style: str) -> str:
    """A daily game's day. Any other game is dated in UTC, which `js/game-date.js` turns into the
    device's time zone. The style is `long` or `medium`."""
    write = local.day if style == "long" else local.short_day
    if game.day:
        return write(game.day)
    element = '<game-date data-at="{}" data-style="{}">{}</game-date>'
    return format_html(element, game.played_at, style, write(game.played.date()))


@register.simple_tag
def spoken_languages() -> list[tuple[str, str]]:
    """Each in its own name. Django's tag would translate the names that it knows."""
    return list(settings.LANGUAGES)
