from django import template
from django.conf import settings

from game.text import local

register = template.Library()
for write in (
    local.day,
    local.short_day,
    local.day_and_month,
    local.month,
    local.number,
    local.percent,
):
    register.filter(write.__name__, write)


@register.simple_tag
def spoken_languages() -> list[tuple[str, str]]:
    """Each in its own name. Django's tag would translate the names that it knows."""
    return list(settings.LANGUAGES)
