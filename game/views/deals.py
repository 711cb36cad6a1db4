"""The map of the deals, and the marks on it."""

from django.contrib import messages
from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import reselect, retarget

from accounts_local.players import player_of
from freecell.engine.deals import LAST_DEAL
from freecell.engine.errors import Unreadable, excerpt
from freecell.formats import ranges
from freecell.formats.numbers import read_deal_number
from game.deals import elsewhere
from game.deals.famous import FAMOUS
from game.deals.forms import MAX_CHARACTERS, MarksForm
from game.deals.map import PAGE, Map, page_of
from game.deals.runs import first_ranges
from game.deals.series import Series
from game.models.deal_sets import DealSet

from .choosing import for_sheet, no_such_deal
from .fragments import HtmxRequest, asks_then_acts, go_to, render_page_or_part, signed

_RANGES_SHOWN = 12  # with a button each; any other can be typed
_LONGEST_IN_ADDRESS = 1_000  # characters of a list


@require_safe
def deals(request: HtmxRequest) -> HttpResponse:
    context = _gather(request)
    status = 400 if "map_error" in context else 200
    page, part = "deals/page.html", "deals/_map.html"
    return render_page_or_part(request, page, part, context, status, lambda: for_sheet(request))


@asks_then_acts
def mark(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("deals")
    # The answer to a question is a button of its own, so the form recalls which was pressed before.
    form = MarksForm(request.POST)
    removes = request.POST.get("do", request.POST.get("asked")) == "remove"
    if not form.is_valid():
        return _render_deals(request, {"marks_form": form, "removes": removes}, status=400)
    player, given = player_of(request), form.cleaned_data["ranges"]
    written = {"deals": excerpt(ranges.write_ranges(given, "–"), 120)}
    if removes:
        changed = elsewhere.unmark(player.profile_id, given) if player.profile_id else DealSet()
        messages.success(request, _("No longer marked: %(deals)s") % written)
    else:
        changed = elsewhere.mark(player.ensure_profile(), given)
        messages.success(request, _("Marked as won elsewhere: %(deals)s") % written)
    return _offer_undo(request, changed, "mark" if removes else "remove")


def _offer_undo(request: HttpRequest, changed: DealSet, way_back: str) -> HttpResponse:
    """Nothing is stored for Undo: the page holds the deals that it would change back."""
    listed = ranges.write_ranges(changed.ranges())
    if not 0 < len(listed) <= MAX_CHARACTERS:
        return go_to(request, "deals")
    undo = {"undo": listed, "by": way_back}
    if len(listed) <= _LONGEST_IN_ADDRESS:
        return go_to(request, reverse("deals", query=undo))
    page = _render_deals(request, {"undo": undo})
    page["HX-Reswap"] = "outerHTML show:window:top"  # Undo is at the top, outside the form
    return retarget(reselect(page, "main"), "main")


def _render_deals(request: HttpRequest, more: dict[str, object], status: int = 200) -> HttpResponse:
    """The page, with what one of its forms has to say."""
    context = _gather(request) | for_sheet(request) | more
    return signed(render(request, "deals/page.html", context, status=status))


def _gather(request: HttpRequest) -> dict[str, object]:
    series, context = Series(player_of(request).profile_id), dict[str, object]()
    found, first_not_won = Map(series), series.first_to_win(1)
    first = page_of(first_not_won.deal if first_not_won else 1)
    if typed := request.GET.get("from", "").strip():
        try:
            first = read_deal_number(typed)
        except Unreadable:
            context |= {"map_error": no_such_deal(), "map_typed": excerpt(typed, 40)}
    squares, marks = found.squares(first), first_ranges(series.marks, _RANGES_SHOWN + 1)
    return context | {
        "squares": squares,
        "span": f"{first}–{squares[-1].deal}",
        "earlier": first > 1 and reverse("deals", query={"from": page_of(first - 1)}),
        "later": page_of(first + PAGE) <= LAST_DEAL
        and reverse("deals", query={"from": page_of(first + PAGE)}),
        "totals": found.totals,
        "first_not_won": first_not_won and first_not_won.deal,
        "marks": [ranges.write_range(each) for each in marks[:_RANGES_SHOWN]],
        "has_more_marks": len(marks) > _RANGES_SHOWN,
        "undo": request.GET if get_messages(request) else None,
        "famous": FAMOUS,
    }
