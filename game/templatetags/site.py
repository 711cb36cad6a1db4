import re
from typing import Any

from django import template
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.template import defaulttags
from django.templatetags.i18n import do_translate
from django.utils.html import format_html, format_html_join, json_script
from django.utils.safestring import SafeString

from accounts_local.preferences import Preferences
from freecell.server.proxy import is_localhost
from game.offline import files
from game.records import labels
from game.table import drawing
from game.table.table import full_title, past_title
from game.table.way_back import table_left
from game.text import training, words

from .remembering import shared, static, when_constant

register = template.Library()
register.filter("clock", words.clock_text)
register.filter("move_count", labels.move_count)
register.filter("is_localhost", is_localhost)
register.filter("deal_title", full_title)
register.filter(past_title)
register.filter(table_left)
register.filter("theme_colour", files.theme_colour)
register.simple_tag(shared)
register.simple_tag(static)


class _Unescaped(DjangoJSONEncoder):
    def __init__(self, **options: Any) -> None:
        options |= {"ensure_ascii": False, "separators": (",", ":")}
        super().__init__(**options)


@register.simple_tag
def site_name() -> str:
    name: str = settings.SITE_NAME
    return name


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag
def stylesheet(*names: str) -> SafeString:
    paths = ([static(f"css/{name}.css")] for name in names)
    return format_html_join("", '<link rel="stylesheet" href="{}">', paths)


@register.simple_tag
def module(name: str) -> SafeString:
    """A module joined with its imports. Debugging, it is the sources, so that edits show."""
    path = name if settings.DEBUG else f"built/{name.replace('/', '-')}"
    return format_html('<script type="module" src="{}"></script>', static(f"js/{path}.js"))


@register.simple_tag
def preference_attributes(preferences: Preferences) -> SafeString:
    return drawing.data_attributes(preferences._asdict())


@register.filter
def json_text(value: object, element_id: str) -> SafeString:
    """`json_script` without escaping every letter outside ASCII, which compresses badly."""
    return json_script(value, element_id, encoder=_Unescaped)


@register.filter
def seconds(milliseconds: int) -> int:
    """Rounded up."""
    return -(-milliseconds // 1000)


@register.filter
def for_game(url: str, uid: str) -> str:
    """From the address for the game `GAME_UID`, since `reverse` is slow to use in each row."""
    return url.replace("GAME_UID", uid)


@register.filter(is_safe=True)
def unindented(html: str) -> str:
    """Without indents and blank lines, which take up room even when compressed."""
    return re.sub(r"\n[ \n]+", "\n", html)


@register.simple_tag
def script_words() -> SafeString:
    return json_text(words.for_script(), "words")


@register.simple_tag
def training_words() -> SafeString:
    return json_text(training.for_script(), "training-words")


@register.simple_tag
def faces(codes: str) -> SafeString:
    """Pictures of cards, on a page that has the `cards` stylesheet."""
    return SafeString("".join(shared("_face.html", card=code) for code in codes.split()))


# This library is the last of the built-in ones, so its tags take the place of Django's own.
register.tags |= {"translate": do_translate, "url": defaulttags.url}
_CONSTANT = ["translate", "url", "static", "site_name", "icon", "stylesheet", "module", "faces"]
_CONSTANT += ["script_words", "training_words"]
register.tags |= {name: when_constant(register.tags[name]) for name in _CONSTANT}
