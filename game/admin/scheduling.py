"""What the calendar's buttons do: publish a month, and swap two days."""

from contextlib import suppress

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from freecell.engine.errors import Unreadable
from freecell.formats.numbers import read_deal_number
from game import limits
from game.daily import days, publishing, swapping
from game.models import DailyDeal

from . import months
from .forms import MonthForm, refusal_as_message


def publish_month(request: HttpRequest, dailies: admin.ModelAdmin[DailyDeal]) -> HttpResponse:
    if not dailies.has_add_permission(request):
        raise PermissionDenied
    form = MonthForm(request.POST)
    if not form.is_valid():
        messages.error(request, str(form.errors["month"][0]))
        return redirect("admin:index")
    month, stored = form.cleaned_data["month"], 0
    try:
        for day in month:  # each takes its own permit, so that players' hints get in between
            daily, is_new = publishing.publish_automatic(day)
            if is_new:
                dailies.log_addition(request, daily, f"Published the month: deal {daily.deal}.")
                stored += 1
    except limits.PastLimit:
        messages.warning(request, f"The server is busy, and stopped at {day}. Publish again.")
    else:
        kept = len(month) - stored
        messages.success(request, f"{day:%B %Y}: {stored} published, {kept} already there.")
    return redirect(months.address(day))


def swap_days(request: HttpRequest, dailies: admin.ModelAdmin[DailyDeal]) -> HttpResponse:
    if not dailies.has_change_permission(request):
        raise PermissionDenied
    with refusal_as_message(request):
        one, other = _swap(request, dailies)
        outcome = f"{one} now has deal {one.deal}, and {other} has deal {other.deal}"
        messages.success(request, f"Swapped: {outcome}.")
        warn_of_devices(request, one, other)
    with suppress(Unreadable):
        return redirect(months.address(days.read_day(request.POST.get("second", ""))))
    return redirect("admin:index")


def warn_of_devices(request: HttpRequest, *changed: DailyDeal) -> None:
    for daily in changed:
        if daily.is_on_devices:
            messages.warning(request, f"{daily} {publishing.ON_DEVICES}")


@transaction.atomic
def _swap(
    request: HttpRequest, dailies: admin.ModelAdmin[DailyDeal]
) -> tuple[DailyDeal, DailyDeal]:
    first, second = (days.read_day(request.POST.get(name, "")) for name in ("first", "second"))
    seen = {first: read_deal_number(request.POST.get("deal", ""))}
    if shown := request.POST.get(f"deal-{second}"):
        seen[second] = read_deal_number(shown)
    pair = swapping.swap(first, second, seen, request.user.get_username())
    for daily, other in (pair, pair[::-1]):
        change = f"Swapped with {other}: deal {other.deal} became {daily.deal}."
        dailies.log_change(request, daily, change)
    return pair
