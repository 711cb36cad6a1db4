"""Choosing a deal, by its kind or its number. That changes no game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from freecell import solver
from freecell.engine.deals import random_deal
from freecell.engine.errors import Unreadable, excerpt
from freecell.formats.numbers import read_deal_number
from game.coach.choosing import find_deal
from game.coach.forms import ChoiceForm
from game.deals import choice
from game.deals.choice import Choice
from game.limits.searches import solver_permit
from game.models.starts import Start

from .deals import no_such_deal, render_deals
from .fragments import HtmxRequest, go_to
from .home import bad_deal_number


@require_safe
def new(request: HttpRequest) -> HttpResponse:
    """The kind that the address names is kept. With none, it is the kind that was kept."""
    form, wanted = ChoiceForm(request.GET), choice.of(request)
    if not form.is_valid():
        return render_deals(request, {"error": form.problems[0]}, status=400)
    cells = form.cleaned_data["cells"]
    if "difficulty" in request.GET or ("cells" in request.GET and cells != wanted.cells):
        wanted = Choice(cells, form.cleaned_data["difficulty"])
    number = random_deal() if wanted.is_any else _find(wanted)
    if number is None:
        error = _("No such deal was found. Try again, or choose another kind.")
        return render_deals(request, {"error": error})
    response = redirect(Start(number, wanted.cells).url())
    choice.keep(request, response, wanted._replace(dealt=number))
    return response


@require_safe
def by_number(request: HtmxRequest) -> HttpResponse:
    """Home's form sends a number alone, and that of the deals' page a count of cells too."""
    typed, form = request.GET.get("number", ""), ChoiceForm({"cells": request.GET.get("cells")})
    if not form.is_valid():
        return render_deals(request, {"error": form.problems[0]}, status=400)
    context = {"typed": excerpt(typed, 40), "typed_cells": form.cleaned_data["cells"]}
    try:
        start = Start(read_deal_number(typed), form.cleaned_data["cells"])
    except Unreadable:
        if "cells" not in request.GET:
            return bad_deal_number(request, typed, status=400)
        return render_deals(request, context | {"number_error": no_such_deal()}, status=400)
    if start.is_classic or not _is_lost(start):
        return go_to(request, start.url())
    error = ngettext(
        "Deal %(number)s can’t be won with %(cells)s free cell.",
        "Deal %(number)s can’t be won with %(cells)s free cells.",
        start.cells,
    ) % {"number": start.deal, "cells": start.cells}
    return render_deals(request, context | {"number_error": error, "anyway": start.url()})


def _find(wanted: Choice) -> int | None:
    with solver_permit():
        return find_deal(wanted.cells, wanted.difficulty)


def _is_lost(start: Start) -> bool:
    with solver_permit():
        return solver.judge(start.position, solver.THOROUGH) is solver.Verdict.LOST
