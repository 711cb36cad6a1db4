"""The rows of a group's tables. A template's loop would take several times as long over 200."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from html import escape

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from game.groups.standings import DayRow, WeekRow
from game.models import DayScore, Member
from game.text.words import clock_text

from .reacting import Reacting
from .site import icon

register = template.Library()

_KINDS = {
    # Translators: A first attempt at a deal, won with no help from the game.
    DayScore.Kind.CLEAN.value: _("Clean win"),
    # Translators: Beside a member whose win was not clean, and so scores half.
    DayScore.Kind.WON.value: _("Won, for half points"),
    DayScore.Kind.OFF_DAY.value: _("Won on another day"),
    DayScore.Kind.LOST.value: pgettext_lazy("a game’s result", "Lost"),
    # Translators: Beside a member of a group who has not finished that day's deal.
    "": _("No result"),
}
# Translators: Stands for the name of someone who has deleted their data, or was removed.
_NAMELESS = _("A former member")
# Translators: A link beside a friend's name. It replays their game.
_WATCH = _("Watch")


@register.filter
def isolated(name: str) -> SafeString:
    """A name whose direction stays out of the sentence around it."""
    return format_html("<bdi>{}</bdi>", name or _NAMELESS)


@register.filter
def isolated_text(name: str) -> str:
    """The same for a title or an attribute, which can hold no markup."""
    return f"\u2068{name}\u2069"


@register.filter
def kind_name(kind: str) -> str:
    return str(_KINDS[kind])


@register.filter
def sunday_of(monday: date) -> date:
    return monday + timedelta(days=6)


def for_member(url: str, number: object) -> str:
    """From the address for member 0, since `reverse` is too slow to use for each of 200."""
    return url.replace("/0/", f"/{number}/")


@register.simple_tag(takes_context=True)
def day_rows(context: Context, rows: Sequence[DayRow], reader: Member, day: date) -> SafeString:
    kinds = {kind: escape(str(name)) for kind, name in _KINDS.items()}
    url = reverse("groups:watch", args=[reader.group.key, 0, day.isoformat()])
    watch, play = f'<span class="unseen">{escape(str(_WATCH))} </span>', icon("play")
    reacting, drawn = Reacting(context, reader, day, rows), []
    for number, profile_id, nickname, place, kind, moves, clock, points in rows:
        nickname, is_link = escape(nickname), context["may_watch"] and kind
        who = f"<bdi>{nickname}</bdi><small>{play if is_link else ''}{kinds[kind]}</small>"
        link = f'<a id="watch-{number}" href="{for_member(url, number)}">{watch}{who}</a>'
        who = link if is_link else f"<div>{who}</div>"
        may_react = bool(kind) and number != reader.pk
        won = f' data-moves="{moves}"' if points else ""
        time = clock_text(clock) if clock else "–" if moves else ""
        drawn.append(
            f'<tr data-member="{nickname}" data-kind="{kind}"{won}{mark(profile_id, reader)}>'
            f'{_place(place)}<th scope="row"><div>{who}'
            f"{reacting.opener(number, nickname) if may_react else ''}</div>"
            f"{reacting.given(number)}</th><td>{moves or ''}</td>"
            f"<td>{time}</td><td>{points or ''}</td></tr>"
            f"{reacting.choices(number) if may_react else ''}"
        )
    return SafeString("".join(drawn))


@register.simple_tag
def week_rows(rows: Iterable[WeekRow], reader: Member) -> SafeString:
    nameless = str(_NAMELESS)
    drawn = (
        f"<tr{mark(profile_id, reader)}>{_place(place)}"
        f'<th scope="row"><bdi>{escape(nickname or nameless)}</bdi></th>'
        f"<td>{wins}</td><td>{points}</td></tr>"
        for profile_id, nickname, place, wins, points in rows
    )
    return SafeString("".join(drawn))


@register.simple_tag
def member_rows(rows: Iterable[tuple[int, str, bool]], reader: Member, **labels: str) -> SafeString:
    """Each row is a member's number and nickname, and whether they are the owner."""
    say = {key: conditional_escape(label) for key, label in labels.items()}
    lost, hand_on, remove = (
        reverse(f"groups:{name}", args=[reader.group.key, 0])
        for name in ("lost-device", "hand-on", "remove")
    )
    drawn = []
    for number, nickname, is_owner in rows:
        who = f'<span><bdi id="member-{number}">{escape(nickname)}</bdi></span>'
        if is_owner:
            drawn.append(f'<li class="row">{who} <small>{say["owner"]}</small></li>')
        elif reader.is_owner:
            drawn.append(
                f'<li><details class="fold"><summary class="row">{who}</summary>'
                f'<a class="button asks" {_about(lost, number)}>{say["lost"]}</a> '
                f'<a class="button asks" {_about(hand_on, number)}>{say["hand_on"]}</a> '
                f'<a class="button danger asks" {_about(remove, number)}>{say["remove"]}</a>'
                "</details></li>"
            )
        else:
            drawn.append(f'<li class="row">{who}</li>')
    return SafeString("".join(drawn))


def _place(place: int | None) -> str:
    return '<td><b class="first">1</b></td>' if place == 1 else f"<td>{place or ''}</td>"


def _about(url: str, number: int) -> str:
    return f'href="{for_member(url, number)}" aria-describedby="member-{number}"'


def mark(profile_id: int | None, reader: Member) -> str:
    return ' aria-current="true"' if profile_id == reader.profile_id else ""
