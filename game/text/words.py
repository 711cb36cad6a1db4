"""Sentences that both the server and the table's script say. A page carries them to the script."""

from collections.abc import Callable, Mapping
from datetime import date

from django.utils.translation import gettext, ngettext

from freecell.engine import refusals
from freecell.engine.cards import DECK, KING, Card
from freecell.engine.moves import Move, carried
from freecell.engine.position import CELLS, COLUMNS, HOME, MAX_CELLS, Position
from freecell.solver import Reason

from . import local
from .card_names import card_name
from .difficulties import DIFFICULTY_NAMES
from .phrases import PHRASES, TRAINING


@local.per_language
def phrases() -> dict[str, str]:
    return {key: gettext(text) for key, text in (PHRASES | TRAINING).items()}


def say(key: str, **values: object) -> str:
    return fill(phrases()[key], values)


def fill(sentence: str, values: Mapping[str, object]) -> str:
    return sentence % {k: card_name(v) if isinstance(v, Card) else v for k, v in values.items()}


@local.per_language
def for_script() -> dict[str, object]:
    return {
        **{key: phrases()[key] for key in PHRASES},
        "cards": [card_name(card) for card in DECK],
        "RunTooLong": [_run_too_long(count) for count in range(2, KING + 1)],
        "goBack": every_form(_go_back),
        "wentHome": every_form(went_home),
        **choice_names(),
        "dates": for_titles()["dates"],
    }


@local.per_language
def for_titles() -> dict[str, object]:
    """For static/js/titles.js. A browser's own dates differ from ours in many languages, so it is
    given a date of each month to fill in."""
    samples = (local.short_day(date(2000, month, 28)) for month in range(1, 13))
    day = "%(paddedDay)s" if "09" in local.short_day(date(2000, 1, 9)) else "%(day)s"
    return {
        **{key: phrases()[key] for key in ("deal", "daily", "practice", "strict", "race")},
        "dates": [each.replace("2000", "%(year)s").replace("28", day) for each in samples],
    }


@local.per_language
def choice_names() -> dict[str, list[str]]:
    """Of each difficulty, and of each number of cells below four."""
    grades = [str(name) for name in DIFFICULTY_NAMES.values()]
    return {"difficulties": grades, "cells": [cells(count) for count in range(MAX_CELLS)]}


def place_name(name: str) -> str:
    return say("column" if name in COLUMNS else "cell", name=name.upper())


def cells(count: int) -> str:
    return ngettext("%(count)s free cell", "%(count)s free cells", count) % {"count": count}


def explain(refusal: refusals.Refusal) -> str:
    if isinstance(refusal, refusals.RunTooLong):
        return _run_too_long(refusal.wanted) % vars(refusal)
    return say(type(refusal).__name__, **vars(refusal))


def describe_move(position: Position, move: Move) -> str:
    """A legal move as advice."""
    cards, target = carried(position, move), move.target
    pile = position.pile(target) if target in COLUMNS else ()
    goal = "Home" if target == HOME else "Cell" if target in CELLS else "Onto" if pile else "Empty"
    start = "Run" if len(cards) > 1 else "FromCell" if move.source in CELLS else ""
    named = {"card": cards[0], "last": cards[-1], "onto": pile and pile[-1]}
    return say(f"hint{goal}{start}", name=move.source.upper(), column=target, **named)


def describe_reason(reason: Reason | None) -> str:
    return say(f"aim-{reason.aim}", card=reason.card, column=reason.column) if reason else ""


def clock_text(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _run_too_long(wanted: int) -> str:
    return ngettext(
        "That is %(wanted)s card, and there is room to move %(room)s.",
        "That is %(wanted)s cards, and there is room to move %(room)s.",
        wanted,
    )


def went_home(count: int) -> str:
    return ngettext("%(count)s card went home.", "%(count)s cards went home.", count)


def _go_back(steps: int) -> str:
    return ngettext("Go back %(steps)s move", "Go back %(steps)s moves", steps)


def every_form(sentence: Callable[[int], str]) -> dict[str, str]:
    return {name: sentence(count) for name, count in local.plural_samples().items()}
