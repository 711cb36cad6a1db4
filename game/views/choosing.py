"""Choosing a deal, by its kind or its number. That changes no game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from accounts_local.players import player_of
from freecell import solver
from freecell.engine.deals import random_deal
from freecell.engine.errors import Unreadable, excerpt
from freecell.engine.position import MAX_CELLS
from freecell.formats.numbers import read_deal_number
from game.coach.forms import ChoiceForm
from game.deals import choice, easy
from game.deals.choice import Choice
from game.deals.finding import find_deal
from game.limits.searches import solver_permit
from game.models.starts import Start
from game.text.difficulties import DIFFICULTY_NAMES

from .fragments import HtmxRequest, go_to, signed

_EASY_AT_HAND = 12  # for a table that deals by itself
_OPTIONS = {
    "difficulties": tuple((int(grade), name) for grade, name in DIFFICULTY_NAMES.items()),
    "cell_counts": range(MAX_CELLS, -1, -1),
}


@require_safe
def new(request: HttpRequest) -> HttpResponse:
    """The kind that the address names is kept, unless `once`. With none, it is the kept one."""
    form, wanted = ChoiceForm(request.GET), choice.of(request)
    if not form.is_valid():
        return _page(request, {"error": form.problems[0]}, status=400)
    cells = form.cleaned_data["cells"]
    if "difficulty" in request.GET or ("cells" in request.GET and cells != wanted.cells):
        wanted = Choice(cells, form.cleaned_data["difficulty"], is_chosen=True)
    elif not wanted.is_chosen:
        wanted = wanted.for_next_deal(choice.first_wins(player_of(request).profile_id))
    number = _find(wanted)
    if number is None:
        error = _("No such deal was found. Try again, or choose another kind.")
        return _page(request, {"error": error})
    response = redirect(Start(number, wanted.cells).url())
    if "once" not in request.GET:
        choice.keep(request, response, wanted._replace(dealt=number))
    return response


@require_safe
def by_number(request: HtmxRequest) -> HttpResponse:
    """With no number, it is the choices as a page, for a browser with no script."""
    if "number" not in request.GET:
        return _page(request, {})
    typed, form = request.GET["number"], ChoiceForm({"cells": request.GET.get("cells")})
    if not form.is_valid():
        return _page(request, {"number_error": form.problems[0]}, status=400)
    cells = form.cleaned_data["cells"]
    try:
        start = Start(read_deal_number(typed), cells)
    except Unreadable:
        return refuse_number(request, typed, 400, cells)
    if start.is_classic or not _is_lost(start):
        return go_to(request, start.url())
    error = ngettext(
        "Deal %(number)s can’t be won with %(cells)s free cell.",
        "Deal %(number)s can’t be won with %(cells)s free cells.",
        start.cells,
    ) % {"number": start.deal, "cells": start.cells}
    asked = {"typed": excerpt(typed, 40), "typed_cells": cells}
    return _page(request, asked | {"number_error": error, "anyway": start.url()})


def no_such_deal() -> str:
    return _("There is no such deal. Choose a number from 1 to 1,000,000.")


def refuse_number(
    request: HttpRequest, typed: str, status: int, cells: int = MAX_CELLS
) -> HttpResponse:
    asked = {"typed": excerpt(typed, 40), "typed_cells": cells}
    return _page(request, asked | {"number_error": no_such_deal()}, status)


def for_sheet(request: HttpRequest, wins: list[str] | None = None) -> dict[str, object]:
    """What `deals/_sheet.html` shows, and what its script needs to deal to a newcomer."""
    if wins is None:
        wins = choice.first_wins(player_of(request).profile_id)
    wanted = choice.of(request).for_next_deal(wins)
    easy_deals = [] if wanted.is_chosen or wanted.is_any else easy.some(_EASY_AT_HAND)
    return _OPTIONS | {"choice": wanted, "first_wins": wins, "easy_deals": easy_deals}


def _page(request: HttpRequest, more: dict[str, object], status: int = 200) -> HttpResponse:
    return signed(render(request, "deals/choose.html", for_sheet(request) | more, status=status))


def _find(wanted: Choice) -> int | None:
    if wanted.is_any:
        return random_deal()
    if not wanted.is_chosen:
        return easy.some(1)[0]
    with solver_permit():
        return find_deal(wanted.cells, wanted.difficulty)


def _is_lost(start: Start) -> bool:
    with solver_permit():
        return solver.judge(start.position, solver.THOROUGH) is solver.Verdict.LOST
