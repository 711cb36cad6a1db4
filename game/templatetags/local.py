from django import template
from django.conf import settings

from game.text import local

register = template.Library()
register.filter(local.day)
register.filter(local.short_day)
register.filter(local.day_and_month)
register.filter(local.month)
register.filter(local.number)
register.filter(local.percent)


@register.simple_tag
def spoken_languages() -> list[tuple[str, str]]:
    """Each in its own name. Django's tag would translate the names that it knows."""
    return list(settings.LANGUAGES)
