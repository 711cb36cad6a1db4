"""The parts of pages that are the same for everyone are rendered once for each language."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

from django.core.signals import setting_changed
from django.dispatch import receiver
from django.template import Context, Node
from django.template.base import Parser, Token
from django.template.loader import render_to_string
from django.templatetags.static import static as find_static
from django.utils.safestring import SafeString
from django.utils.translation import get_language

Tag = Callable[[Parser, Token], Node]

_HAS_NO_VARIABLE = re.compile(r"""\w+(\s+("[^"]*"|'[^']*'|context))*""")
_outputs = defaultdict[str | None, dict[str, str]](dict)  # by language, then by the tag's text


def when_constant(tag: Tag) -> Tag:
    """For a tag whose output follows from its arguments and the language. Where a template gives
    it only quoted strings, as in `{% url 'home' %}`, it runs once."""

    def compile_tag(parser: Parser, token: Token) -> Node:
        node = tag(parser, token)
        return _Once(node, token.contents) if _HAS_NO_VARIABLE.fullmatch(token.contents) else node

    return compile_tag


def shared(name: str, /, **values: Hashable) -> SafeString:
    """Like `{% include name with … only %}`, for values of which there are few. The template sees
    nothing else, not even the request, so it can't show one player what is another's."""
    return _rendered(name, get_language(), **values)


@lru_cache(maxsize=1_024)
def static(path: str) -> str:
    return find_static(path)


class _Once(Node):
    def __init__(self, node: Node, source: str) -> None:
        self.node, self.source = node, source

    def render(self, context: Context) -> str:
        # Asking for the language takes longer than the rest, so a page asks once. `{% language %}`
        # therefore has no effect on these tags.
        of_page: dict[Any, Any] = context.render_context.dicts[0]
        if (outputs := of_page.get(_Once)) is None:
            outputs = of_page[_Once] = _outputs[get_language()]
        output: str | None = outputs.get(self.source)
        if output is None:
            output = outputs[self.source] = self.node.render(context)
        return output


@lru_cache(maxsize=4_096, typed=True)
def _rendered(name: str, language: str | None, /, **values: Hashable) -> SafeString:
    return render_to_string(name, values)


@receiver(setting_changed)
def _forget(**details: object) -> None:
    """Only tests change a setting."""
    _outputs.clear()
    _rendered.cache_clear()
    static.cache_clear()
