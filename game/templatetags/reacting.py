"""The reactions in a group's table of a day. Only one row at a time shows the choices."""

from collections.abc import Iterable
from datetime import date
from html import escape

from django.template import Context
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game.groups.reactions import Given
from game.groups.standings import DayRow
from game.models import Member, Reaction
from game.text import local

from .site import icon

_NAMES = {
    # Translators: One of four short reactions to a friend's result.
    Reaction.Kind.BRAVO.value: _("Bravo!"),
    # Translators: One of four short reactions to a friend's result.
    Reaction.Kind.WOW.value: _("Wow!"),
    # Translators: One of four short reactions to a friend's result.
    Reaction.Kind.CLOSE_CALL.value: _("So close!"),
    # Translators: One of four short reactions to a friend's result.
    Reaction.Kind.BAD_LUCK.value: _("Bad luck!"),
}
# Translators: A button beside a friend's result. It offers a few reactions, such as "Bravo!".
_REACT = _("React")
_MOST_NAMED = 2  # of those who gave one reaction; more are counted


class Reacting:
    def __init__(self, context: Context, reader: Member, day: date, rows: Iterable[DayRow]) -> None:
        self._context, self._reader, self._day = context, reader, day
        self._given: dict[int, list[Given]] = context["reactions"]
        self._nicknames = {row.member_id: row.nickname for row in rows}
        self._label, self._icon = escape(str(_REACT)), icon("react")
        self._url = f"{reader.group.get_absolute_url()}?day={day}"

    def opener(self, number: int, nickname: str) -> str:
        """The nickname is escaped already."""
        is_open = number == self._context["reacting_to"]
        url = self._url if is_open else f"{self._url}&amp;react={number}"
        return (
            f'<a id="react-{number}" class="react" href="{url}" hx-get="{url}" data-action="react"'
            f' aria-expanded="{str(is_open).lower()}" aria-label="{self._label}: {nickname}">'
            f"{self._icon}</a>"
        )

    def given(self, number: int) -> str:
        if number not in self._given:
            return ""
        drawn = []
        for kind, name in _NAMES.items():
            if by := [each.by for each in self._given[number] if each.kind == kind]:
                names = [f"<bdi>{escape(self._nicknames.get(each, ''))}</bdi>" for each in by]
                who = " · ".join(names) if len(by) <= _MOST_NAMED else local.number(len(by))
                words = f"{icon(kind)}<span><b>{escape(str(name))}</b> {who}</span>"
                drawn.append(f'<span data-reaction="{kind}">{words}</span>')
        return f'<p class="reactions">{"".join(drawn)}</p>'

    def choices(self, number: int) -> str:
        if number != self._context["reacting_to"]:
            return ""
        own = (each.kind for each in self._given.get(number, ()) if each.by == self._reader.pk)
        context = {
            "action": reverse("groups:react", args=[self._reader.group.key, number, self._day]),
            "token": self._context["csrf_token"],
            "nickname": self._nicknames[number],
            "kinds": _NAMES.items(),
            "given": next(own, None),
        }
        return render_to_string("groups/_react.html", context)
