"""The script's way to play: it posts its outbox, and gets the board back, or just a receipt."""

import json
import time
from collections.abc import Sequence

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts_local import profiles
from accounts_local.players import Player, player_of
from freecell.engine.errors import Unreadable
from freecell.engine.log import Event, Kind
from freecell.formats import events, log_lines
from freecell.solver.advice import Question
from game import limits
from game.daily import days, publishing
from game.deals import choice, series
from game.limits.pace import Pacer
from game.limits.writes import meter_for
from game.models import DailyDeal, Game
from game.models.starts import Start
from game.play import recording, recovery, referee, store
from game.play.recording import Batch
from game.player_data import erasing
from game.table import drawing, helping
from game.table.table import Table
from game.text import words
from game.train import strict

from .errors import out_of_date
from .fragments import TIME_HEADER

# Names the game and the version that a board shows, so that a table swaps in no other.
GAME_HEADER = "FreeCell-Game"
PACE_HEADER = "FreeCell-Pace"  # the seconds for which a table should gather its next moves

pacer = Pacer()

_MAX_AGE = 20 * 365 * 24 * 3_600_000  # of an event, in milliseconds


def receive(request: HttpRequest, uid: str) -> HttpResponse:
    if request.POST.get("release", settings.RELEASE) != settings.RELEASE:
        # Its script may mean something else by a field. It reloads, and its moves wait until then.
        return out_of_date(request, 412)
    player, began = player_of(request), time.monotonic()
    batch = read_batch(request, uid)
    response = _answer(request, player, batch)
    pace = pacer.after_batch(player.profile_id, time.monotonic() - began)
    if pace and not batch.start.race:  # rivals must see each move at once
        response[PACE_HEADER] = pace
    return response


def _answer(request: HttpRequest, player: Player, batch: Batch) -> HttpResponse:
    now = events.now()
    try:
        may_be_lost = pacer.is_busy and request.POST.get("keeps_log") == "true"
        batch = batch._replace(events=_read_events(request, now), may_be_lost=may_be_lost)
    except Unreadable:
        game = store.find(player.profile_id, batch.uid) or referee.new_game(batch.start, batch.uid)
        table = Table(game, player.preferences, _("That move could not be read."))
        return _board(request, table, 422, now, whole=True)
    earlier = _read_earlier(request, now)
    ask, plan = request.POST.get("ask", ""), helping.read_plan(request.POST)
    table, status = record_batch(player, batch, ask, earlier, plan)
    whole = status != 200 or earlier is not None
    if request.POST.get("drawn") == "true" and not (whole or ask or table.has_more_than_cards):
        return _receipt(table.game, now)
    return _board(request, table, status, now, whole=whole)


def _receipt(game: Game, now: int) -> HttpResponse:
    """For a table that has drawn its moves, and looks ahead by itself."""
    headers = {TIME_HEADER: str(now), GAME_HEADER: game.mark, "HX-Retarget": "#moves"}
    return HttpResponse(drawing.moves_figure(game.moves), headers=headers)


def _board(
    request: HttpRequest, table: Table, status: int, now: int, *, whole: bool
) -> HttpResponse:
    table.choice, table.tells_news = choice.of(request), True
    html = drawing.board(table.context(whole=whole))
    headers = {TIME_HEADER: str(now), GAME_HEADER: table.game.mark}
    return HttpResponse(html, status=status, headers=headers)


def record_batch(
    player: Player, batch: Batch, ask: str, earlier: Sequence[Event] | None = None, plan: str = ""
) -> tuple[Table, int]:
    """Record a batch and answer its question. Gives the table to show, and the HTTP status.

    With the `earlier` events, it is a whole game that did not fit the server's. The `plan`
    is the line that the page's hints have kept to.
    """
    day = batch.start.day
    if day and _may_be_new(batch, earlier) and days.has_come(day):
        publishing.on_demand(day)  # a restored backup may not have it yet
    try:
        # Answer only if the batch ends with a hint, so that help is always counted.
        if ask in ("hint", "way") and batch.events and batch.events[-1].kind is Kind.HINT:
            return _help(player, batch, "hint" if ask == "hint" else "way", plan), 200
        table = _record(player, batch, earlier)
        if ask:
            helping.look(table)
    except recording.Refused as refused:
        return Table(refused.game, player.preferences, words.explain(refused.refusal)), 422
    except recording.Diverged as diverged:
        if diverged.game:
            return Table(diverged.game, player.preferences, words.say("diverged")), 409
        why = _("The server no longer has that game, so its last moves were not saved.")
        if erasing.was_disconnected(player):
            why = _("This device was disconnected from your other one. Your games are still there.")
        return Table(_replacement_game(player, batch.start), player.preferences, why), 409
    return table, 200


def _help(player: Player, batch: Batch, question: Question, plan: str) -> Table:
    """The hint is logged last, so if the solver has no time, only the moves are saved."""
    table = _record(player, batch._replace(events=batch.events[:-1]))
    helping.answer(table, player, question, plan)
    table.game = _record(player, batch).game
    return table


def _record(player: Player, batch: Batch, earlier: Sequence[Event] | None = None) -> Table:
    """The device may be linked to another profile while its request is being answered."""
    while True:
        try:
            return Table(_record_once(player, batch, earlier), player.preferences)
        except (recording.Diverged, profiles.Closed):
            if not player.has_moved():
                raise


def _record_once(player: Player, batch: Batch, earlier: Sequence[Event] | None) -> Game:
    erased_at = erasing.erased_at(player) if _may_be_new(batch, earlier) else 0
    if earlier is not None:
        batch = recovery.as_batch(player.profile_id, batch, earlier, erased_at=erased_at)
    # An erasure in the future was dated by a clock that was ahead, and says nothing of new games.
    if batch.events and not batch.version and batch.events[-1].at < erased_at <= events.now():
        raise recording.Diverged(None)
    if batch.start.strict and _may_be_new(batch, earlier):
        _check_strict(player, batch)
    profile_id = player.ensure_profile() if batch.events else player.profile_id
    game = recording.record(profile_id, batch, meter=meter_for(player))
    if batch.events and not (batch.version or batch.family):
        series.follow(game, by_next=batch.by_next)
    return game


def _check_strict(player: Player, batch: Batch) -> None:
    """A strict game begins only as the server has dealt it."""
    is_known = store.find(player.profile_id, batch.uid)
    if not (is_known or strict.is_next(player, batch.start, batch.uid)):
        raise recording.Diverged(strict.in_play(player.profile_id))


def _may_be_new(batch: Batch, earlier: Sequence[Event] | None) -> bool:
    return earlier is not None or bool(batch.events and not batch.version)


def read_batch(request: HttpRequest, uid: str) -> Batch:
    """All of a batch but its events."""
    form = request.POST
    rival, after = form.get("rival", ""), form.get("after", "")
    try:
        start, version = Start.from_key(form.get("start", "")), int(form.get("version", ""))
    except ValueError as error:
        raise BadRequest("a batch needs a start and a version") from error
    are_ids = all(events.is_id(value) for value in (rival, after) if value)
    if version < 0 or not are_ids:
        raise BadRequest("a batch has a malformed version or id")
    return Batch(uid, start, version, (), rival, form.get("by_next") == "true", after)


def _read_earlier(request: HttpRequest, now: int) -> list[Event] | None:
    """The acknowledged events, whose times are ours already. A damaged log is as good as none."""
    if "earlier" not in request.POST:
        return None
    lines = request.POST["earlier"].split(",")
    try:
        log = log_lines.read_all(lines if len(lines) <= limits.MAX_WHOLE_EVENTS else [])
        return [event._replace(at=min(event.at, now)) for event in log]
    except Unreadable:
        return []


def _read_events(request: HttpRequest, now: int) -> list[Event]:
    """The events, with their times moved from the browser's clock to ours."""
    try:
        sent, sent_at = json.loads(request.POST.get("events", "")), int(request.POST.get("now", ""))
    except (ValueError, RecursionError) as error:
        raise Unreadable("the events are not JSON") from error
    if not isinstance(sent, list):
        raise Unreadable("the events are not a list")
    limits.check_batch_length(len(sent))
    read = events.once(map(events.from_json, sent))
    return [event._replace(at=now - min(max(sent_at - event.at, 0), _MAX_AGE)) for event in read]


def _replacement_game(player: Player, start: Start) -> Game:
    """A new game in place of one that the server does not have."""
    if start.strict:
        return strict.current(player)
    if start.day:
        daily = DailyDeal.objects.open().filter(day=start.day).first()
        start = start._replace(deal=daily.deal) if daily else start._replace(day=None)
    return referee.new_game(start, events.new_id())
