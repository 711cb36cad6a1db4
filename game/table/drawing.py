"""A position as HTML.

The templates hold the markup. Rendering one for each card would be most of a move's cost, so
each card, each empty place and the frame around the piles is rendered once and remembered.
"""

from collections.abc import Mapping
from functools import lru_cache
from html import escape
from itertools import chain

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from freecell.engine.cards import DECK, SUITS, Card, card_of
from freecell.engine.moves import Move, carried, run_length
from freecell.engine.position import CELLS, COLUMNS, HOME, Pile, Position
from game.text.words import say

_GAP = "\0"


def draw(position: Position, *, held: Card | None = None, hint: Move | None = None) -> SafeString:
    """All the piles, with a card picked up or a move marked."""
    language = _language()
    marks = _marks(position, held, hint) if held or hint else {}
    piles = [_pile(language, name, position.pile(name), marks) for name in position.cell_names]
    for suit, rank in enumerate(position.foundations):
        mark = marks.get(SUITS[suit], "") if marks else ""
        piles.append(_foundation(language, suit, rank, mark))
    piles += [_pile(language, name, position.pile(name), marks) for name in COLUMNS]
    frame = _frame(language, len(position.cells))
    return SafeString("".join(chain.from_iterable(zip(frame, [*piles, ""], strict=True))))


def plain_board(context: Mapping[str, object]) -> str:
    """What `table/_board.html` gives when there is no box, for a fraction of the cost."""
    parts = _board_frame(_language()).copy()
    parts[1::2] = [conditional_escape(str(context[name])) for name in parts[1::2]]
    return "".join(parts)


def spare_slots() -> SafeString:
    """The button of every empty place, for the script to put on the table."""
    return SafeString("".join(_slot(_language(), name, "") for name in CELLS + COLUMNS))


def data_attributes(data: dict[str, object]) -> SafeString:
    return SafeString(" ".join([f'data-{name}="{escape(str(v))}"' for name, v in data.items()]))


def place_name(name: str) -> str:
    return say("column" if name in COLUMNS else "cell", name=name.upper())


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


def _pile(language: str, name: str, cards: Pile, marks: dict[Card | str, str]) -> str:
    if not cards:
        return _slot(language, name, marks.get(name, ""))
    covered = len(cards) - run_length(cards)
    return "".join(
        [
            _card(language, card, name, place < covered, marks.get(card, ""))
            for place, card in enumerate(cards)
        ]
    )


@lru_cache(maxsize=16_384)
def _card(language: str, card: Card, pile: str, covered: bool, mark: str) -> str:
    if pile in COLUMNS:
        phrase = "covered" if covered else "inColumn"
    else:
        phrase = "atHome" if pile == HOME else "inCell"
    label = say(phrase, card=card, name=pile.upper())
    context = {"card": card.code, "pile": pile, "label": label, "covered": covered, "mark": mark}
    return render_to_string("table/_card.html", context).strip()


@lru_cache(maxsize=2_048)
def _slot(language: str, pile: str, mark: str) -> str:
    context = {"pile": pile, "label": say("empty", place=place_name(pile)), "mark": mark}
    return render_to_string("table/_slot.html", context).strip()


@lru_cache(maxsize=2_048)
def _foundation(language: str, suit: int, rank: int, mark: str) -> str:
    """Its cards, and over them the one button that takes any card that can go home."""
    place = say(f"foundation{suit}")
    label = (
        say("holds", place=place, cards=card_of(rank, suit)) if rank else say("empty", place=place)
    )
    context = {"pile": HOME, "suit": SUITS[suit], "label": label, "mark": mark}
    cards = [_card(language, card, HOME, True, "") for card in DECK[suit::4][:rank]]
    return "".join([*cards, render_to_string("table/_slot.html", context).strip()])


@lru_cache(maxsize=256)
def _board_frame(language: str) -> list[str]:
    """Markup and the names of the values that go between, by turns."""
    names = {name: _GAP + name + _GAP for name in ("data", "title", "moves", "clock", "piles")}
    return render_to_string("table/_board.html", names).split(_GAP)


@lru_cache(maxsize=256)
def _frame(language: str, cells: int) -> list[str]:
    """The markup before, between and after the piles' contents."""
    context = {
        "cells": CELLS[:cells],
        "suits": SUITS,
        "columns": [(name, place_name(name)) for name in COLUMNS],
        "contents": _GAP,
    }
    return render_to_string("table/_piles.html", context).strip().split(_GAP)
