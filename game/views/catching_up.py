"""A browser compares what it remembers with what the server has, which may be an old backup."""

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_POST

from accounts_local.players import player_of
from freecell.formats import events
from game.play import recovery, resets
from game.player_data import erasing

from .fragments import TIME_HEADER

MAX_GAMES = 400


class Remembered(forms.Form):
    # Each game's id and its last event's.
    games = forms.RegexField(
        rf"\A{events.ID}\.{events.ID}( {events.ID}\.{events.ID}){{0,{MAX_GAMES - 1}}}\Z",
        required=False,
    )
    reset = forms.IntegerField(min_value=0, max_value=events.MAX_TIME)
    cut_off = forms.IntegerField(min_value=0, max_value=events.MAX_TIME)
    heeded = forms.IntegerField(required=False)  # the last `erased` that it has acted on


@require_POST
def compare(request: HttpRequest) -> JsonResponse:
    form, player = Remembered(request.POST), player_of(request)
    if not form.is_valid():
        raise BadRequest(form.errors.as_text())
    sent, erased_at = form.cleaned_data, erasing.erased_at(player)
    if erased_at and sent["heeded"] == erased_at:
        erasing.note_heeded(player)
        erased_at = 0
    reset = resets.last(player.profile_id)
    was_reset = max(reset.at, erased_at) < sent["reset"] <= events.now()
    if was_reset:
        reset = resets.Reset(sent["reset"], min(sent["cut_off"], sent["reset"]))
        resets.repeat(player.ensure_profile(), reset)
    lacking = recovery.lacking(
        player.profile_id, [tuple(pair.split(".")) for pair in sent["games"].split()]
    )
    answer = {"lacking": lacking, "erased": erased_at, "was_reset": was_reset}
    answer |= {"reset": reset.at, "cut_off": reset.cut_off}
    return JsonResponse(answer, headers={TIME_HEADER: str(events.now())})
