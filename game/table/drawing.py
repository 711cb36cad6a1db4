"""A position as HTML.

A template for each card would be most of a move's cost, and even one for the board's frame added a
tenth. So each button and heading is rendered once for each language, and a move only joins them.
"""

from collections.abc import Mapping
from functools import lru_cache
from html import escape
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from freecell.engine.cards import DECK, SUITS, Card, card_of
from freecell.engine.moves import Move, carried, run_length
from freecell.engine.position import CELLS, COLUMNS, HOME, Position
from game.text.local import per_language
from game.text.words import place_name, say


def board(context: Mapping[str, Any]) -> SafeString:
    """`#board`, from a `Table`'s context."""
    box = render_to_string("table/_box.html", context) if context["box"] else ""
    moves_label, room_label = _status_labels()
    name, dot, number = escape(context["title"]).partition(" · ")  # a daily deal has both
    return SafeString(
        f'<div id="board" class="board" data-board data-pending="0" {context["data"]}>'
        '<div id="status" class="status">'
        f'<h1 id="title" tabindex="-1">{name}<small>{dot}{number}</small></h1>'
        f'<p id="kind" class="kind">{escape(context["kind"])}</p>'
        f'<p class="room">{room_label} <b id="room">{context["room"]}</b></p>'
        f"<p>{moves_label} {moves_figure(context['moves'])}</p>"
        f'<p id="clock" role="timer">{context["clock"]}</p></div>{context["piles"]}{box}</div>'
    )


def moves_figure(moves: int) -> SafeString:
    return SafeString(f'<b id="moves">{moves}</b>')


def draw(position: Position, *, held: Card | None = None, hint: Move | None = None) -> SafeString:
    """All the piles, with a card picked up or a move marked."""
    language, marks = _language(), _marks(position, held, hint)

    cells, columns = (
        [_pile(language, name, position, marks) for name in names]
        for names in (position.cell_names, COLUMNS)
    )
    foundations = [
        _foundation(language, suit, rank, marks.get(SUITS[suit], ""))
        for suit, rank in enumerate(position.foundations)
    ]
    rows = {"cells": cells, "foundations": foundations, "columns": columns}
    return SafeString("".join(_row(language, name, piles) for name, piles in rows.items()))


def empty_places() -> SafeString:
    """The button of every empty place, for the script to put on the table."""
    return SafeString("".join(_place(_language(), name, "") for name in CELLS + COLUMNS))


def data_attributes(data: dict[str, object]) -> SafeString:
    return SafeString(" ".join([f'data-{name}="{escape(str(v))}"' for name, v in data.items()]))


def _language() -> str:
    return get_language() or settings.LANGUAGE_CODE


def _marks(position: Position, held: Card | None, hint: Move | None) -> dict[Card | str, str]:
    """Keyed by card, by an empty pile's name or by a foundation's suit."""
    marks: dict[Card | str, str] = {held: "held"} if held else {}
    if hint:
        card = carried(position, hint)[0]
        marks[card] = "source"
        if hint.target == HOME:
            marks[SUITS[card.suit]] = "target"
        else:
            cards = position.pile(hint.target)
            marks[cards[-1] if cards else hint.target] = "target"
    return marks


def _row(language: str, name: str, piles: list[str]) -> str:
    heading = _heading(language, name) if piles else ""
    return f'<section id="{name}" class="{name}">{heading}{"".join(piles)}</section>'


def _pile(language: str, name: str, position: Position, marks: dict[Card | str, str]) -> str:
    cards = position.pile(name)
    covered = len(cards) - run_length(cards)
    buttons = [
        _card(language, card, name, at < covered, position.is_next_home(card), marks.get(card, ""))
        for at, card in enumerate(cards)
    ] or [_place(language, name, marks.get(name, ""))]
    contents = _heading(language, name) + "".join(buttons)
    return f'<div id="p{name}" class="pile" data-name="{name.upper()}">{contents}</div>'


@lru_cache(maxsize=1_024)
def _heading(language: str, name: str) -> str:
    """Of a row or a column, for screen readers. A cell has none."""
    rows = {"cells": _("Free cells"), "foundations": _("Foundations"), "columns": _("Columns")}
    if name in rows:
        return format_html('<h2 class="unseen">{}</h2>', rows[name])
    return format_html('<h3 class="unseen">{}</h3>', place_name(name)) if name in COLUMNS else ""


@per_language
def _status_labels() -> tuple[str, str]:
    # Translators: Before a number: how many cards can be moved together now. Keep it short.
    return escape(_("Moves")), escape(_("Cards per move"))


@lru_cache(maxsize=16_384)
def _card(language: str, card: Card, pile: str, covered: bool, is_next: bool, mark: str) -> str:
    if pile in COLUMNS:
        phrase = "covered" if covered else "inColumn"
    else:
        phrase = "atHome" if pile == HOME else "inCell"
    label = say(phrase, card=card, name=pile.upper())
    context = {"card": card.code, "pile": pile, "label": label, "covered": covered, "mark": mark}
    return render_to_string("table/_card.html", context | {"is_next": is_next}).strip()


@lru_cache(maxsize=2_048)
def _place(language: str, pile: str, mark: str) -> str:
    context = {"pile": pile, "label": say("empty", place=place_name(pile)), "mark": mark}
    return render_to_string("table/_place.html", context).strip()


@lru_cache(maxsize=2_048)
def _foundation(language: str, suit: int, rank: int, mark: str) -> str:
    """Its cards, and over them the one button that takes any card that can go home."""
    place = say(f"foundation{suit}")
    label = (
        say("holds", place=place, cards=card_of(rank, suit)) if rank else say("empty", place=place)
    )
    context = {"pile": HOME, "suit": SUITS[suit], "label": label, "mark": mark}
    cards = [_card(language, card, HOME, True, False, "") for card in DECK[suit::4][:rank]]
    button = render_to_string("table/_place.html", context).strip()
    sign = SUITS[suit]
    return f'<div id="p{sign}-home" class="pile suit-{sign}">{"".join(cards)}{button}</div>'
