"""New deals. Finding one changes nothing: a game begins with its first move."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from freecell.engine.deals import random_deal
from freecell.engine.position import MAX_CELLS
from game.coach.choosing import find_deal
from game.coach.forms import ChoiceForm
from game.limits.searches import solver_permit
from game.models.starts import Start
from game.text.difficulties import DIFFICULTY_NAMES


@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    return _render(request)


@require_safe
@never_cache
def new(request: HttpRequest) -> HttpResponse:
    form = ChoiceForm(request.GET)
    if not form.is_valid():
        return _render(request, form.problems[0], status=400)
    cells, difficulty = form.cleaned_data["cells"], form.cleaned_data["difficulty"]
    if cells == MAX_CELLS and difficulty is None:
        return redirect("deal", random_deal())
    with solver_permit():
        number = find_deal(cells, difficulty)
    if number is None:
        return _render(request, _("No such deal was found. Try again, or choose another kind."))
    return redirect(Start(number, cells).url())


def _render(request: HttpRequest, error: str = "", status: int = 200) -> HttpResponse:
    context = {
        "error": error,
        "difficulties": [(int(grade), name) for grade, name in DIFFICULTY_NAMES.items()],
        "cell_counts": range(MAX_CELLS - 1, -1, -1),
    }
    return render(request, "coach/choose.html", context, status=status)
