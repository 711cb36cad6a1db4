"""Playing with no JavaScript: each button of the table posts a form."""

from contextlib import suppress

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts_local.players import player_of
from freecell.engine.cards import CARDS
from freecell.engine.log import Event, Kind
from freecell.engine.moves import Move
from freecell.engine.position import CELLS, COLUMNS, HOME, Position
from freecell.formats import events
from game import limits
from game.deals import choice, series
from game.models import Game
from game.play import advice, referee, store, unfinished
from game.play.recording import Batch
from game.races import rounds
from game.reader import commands, vocabulary
from game.reader.commands import Command, refused
from game.table import helping
from game.table.table import Table
from game.text import words

from .batches import read_batch, record_batch
from .errors import with_retry_after
from .tables import render_page

_LONGEST_GAP = 60_000  # with no script to watch the table, a longer pause counts as this
_KINDS = {"undo": Kind.UNDO, "redo": Kind.REDO, "hint": Kind.HINT, "show-me": Kind.HINT}
_QUESTIONS = {"hint": "hint", "show-me": "way"}
# Each button that asks first, and the box that it opens.
_ASKING = {"new": "new", "ask-restart": "restart", "ask-resign": "resign"}
_LEAVING = (*_ASKING, "give-up", "restart", "resign", "next")
# The question whose answer tells a screen reader what a button has done.
_TOLD_BY = {"move": "last", "redo": "last", "undo": "undo", "go-back": "back"}
# All the buttons that each mode takes.
_TAKEN = {"strict": {"move", "ask-resign", "resign"}}
_TAKEN["race"] = _TAKEN["strict"] | {"undo", "redo", "to-start"}
_LISTS = ("home", "unfinished")  # the pages that list unfinished games


def press(request: HttpRequest, uid: str) -> HttpResponse:
    player, batch = player_of(request), read_batch(request, uid)
    game = store.find(player.profile_id, uid) or referee.new_game(batch.start, uid)
    try:
        if "command" in request.POST:
            return _obey(request, game, batch)
        return _press(request, game, batch, request.POST.get("do", "move"))
    except limits.PastLimit as limit:
        table = _unchanged(request, game, str(limit))
        return with_retry_after(render_page(request, table, status=limit.status), limit.retry_after)


def _press(request: HttpRequest, game: Game, batch: Batch, action: str) -> HttpResponse:
    if action == "reader-mode":
        player = player_of(request)
        player.prefer(reader="off" if player.preferences.reader == "on" else "on")
        return redirect(_address(_unchanged(request, game), batch))
    if why := _why_not(game, action):
        return render_page(request, _unchanged(request, game, words.say(why)), status=422)
    if action == "resign" and request.POST.get("list") in _LISTS:
        return _resign_from_list(request, game, batch)
    if action in _LEAVING:
        return _leave(request, game, batch, action)
    if action == "hint" and "way_back" in request.POST and not game.hints:
        # It could only repeat the dead end that is showing, and would cost the clean win.
        return redirect(_address(_unchanged(request, game), batch))
    if action == "hint" and "told" not in request.POST and helping.has_cost_to_tell(game):
        return _with_box(_unchanged(request, game), batch, "hint-cost")
    return _play(request, game, batch, action)


def _why_not(game: Game, action: str) -> str:
    """The key of the sentence with which strict play or a race refuses a button."""
    if game.is_over or not game.start.mode or action in _TAKEN[game.start.mode]:
        return ""
    if action in ("new", "give-up", "next"):
        return "finishFirst" if game.strict else "finishRace"
    return "NotInStrictPlay" if game.strict else "NotInARace"


def _obey(request: HttpRequest, game: Game, batch: Batch) -> HttpResponse:
    """The screen reader mode's field. The next page's address asks what there is to tell."""
    preferences, typed = player_of(request).preferences, request.POST["command"]
    command = commands.read(typed, game.history.position, auto=preferences.home == "auto")
    if command.name == "back" and "way_back" not in request.POST:
        command = refused("noDeadEnd")
    if command.name == "hint" and preferences.help == "none" and not game.start.mode:
        command = refused("noHints")
    if game.is_over and command.name in ("play", "moves", "resign", "refused"):
        command = refused("GameOver", "dealAgain")
    if command.name == "resign" and not (game.is_at_stake or game.race):
        command = refused("dealAgain") if game.has_begun else refused("noMoveYet", "dealAgain")
    if command.name == "refused":
        return render_page(request, _unchanged(request, game, command.about), status=422)
    if command.name == "play":
        return _play(request, game, batch, "move", command)
    if command.name in vocabulary.ACTIONS:
        return _press(request, game, batch, vocabulary.ACTIONS[command.name])
    return redirect(_address(_unchanged(request, game), batch, command=typed))


def _play(
    request: HttpRequest, game: Game, batch: Batch, action: str, typed: Command | None = None
) -> HttpResponse:
    uid = _event_id(request, _KINDS.get(action))
    later = store.find(game.profile_id, game.uid, [uid]) if game.version != batch.version else None
    if later and later.logged:
        return redirect(_address(_unchanged(request, game), batch))  # the second of a double click
    player = player_of(request)
    batch = batch._replace(
        events=_line(request, game, typed) if typed else _events(request, game, action)
    )
    plan = helping.read_plan(request.POST)
    table, status = record_batch(player, batch, _QUESTIONS.get(action, ""), plan=plan)
    plan = table.plan or plan
    if table.way:
        table, status = record_batch(player, batch._replace(events=[_step(request, table)]), "")
    table.plan, table.plays_on = plan, action == "keep-playing" or "plays_on" in request.POST
    if status != 200:
        return render_page(request, table, status=status)
    if action in _QUESTIONS and table.preferences.help != "none":
        return _with_box(table, batch, "hint" if table.asked else "showing")
    if table.game.is_won:  # by which the next page knows that the win is news
        messages.success(request, _("You won!"))
        with suppress(limits.PastLimit):
            advice.find_par(table.game)
    is_told = table.preferences.reader == "on" and batch.events
    return redirect(_address(table, batch, command=_TOLD_BY.get(action, "") if is_told else ""))


def _step(request: HttpRequest, table: Table) -> Event:
    """The first of the way to a win: going back, or else a move."""
    back = table.advice.back
    step = _stamp(request, table.game, Kind.GO_BACK if back else Kind.SHOW_ME)
    step = step._replace(id=events.new_id(), auto=True)
    return step._replace(steps=back) if back else step._replace(move=table.way[0])


def _address(table: Table, batch: Batch, *, command: str = "") -> str:
    game = table.game
    if not game.pk:
        return batch.start.url_to_play(challenge=batch.rival, command=command)
    query = table.carried | ({"look": "1"} if not game.is_over and table.has_more_to_find else {})
    query |= {"command": command} if command else {}
    return game.start.url(game=game.uid, **query) if query else unfinished.shortest_url(game)


def _with_box(table: Table, batch: Batch, box: str) -> HttpResponse:
    """A redirect, so that the page can be reloaded or revisited without pressing anything again."""
    game = table.game
    return redirect(game.start.url(game=game.uid, challenge=batch.rival, box=box, **table.carried))


def _unchanged(request: HttpRequest, game: Game, message: str = "") -> Table:
    table = Table(game, player_of(request).preferences, message)
    helping.recall(table, request.POST)
    return table


def _resign_from_list(request: HttpRequest, game: Game, batch: Batch) -> HttpResponse:
    if game.has_begun and not game.is_over:
        giving_up = batch._replace(events=[_stamp(request, game, Kind.GIVE_UP)])
        if record_batch(player_of(request), giving_up, "")[1] != 200:
            messages.info(request, words.say("notGivenUp"))
    return redirect(request.POST["list"])


def _leave(request: HttpRequest, game: Game, batch: Batch, action: str) -> HttpResponse:
    """Resign, restart, or deal another, which keeps a daily or practice game for later."""
    restarts, resigns = action.endswith("restart"), action.endswith("resign")
    ends_it = restarts or resigns or game.leftover or game.start.is_ordinary
    if ends_it and (game.has_begun or game.start.mode) and not game.is_over:
        box = _ASKING.get(action, "") if game.is_at_stake or game.race else ""
        giving_up = [] if box else [_stamp(request, game, Kind.GIVE_UP)]
        table, status = record_batch(player_of(request), batch._replace(events=giving_up), "")
        if status != 200:
            return render_page(request, table, status=status)
        if box:
            return _with_box(_unchanged(request, game), batch._replace(rival=""), box)
        if game.strict:
            return redirect("review" if game.has_begun else "result", game.uid)
        if not game.race and (resigns or (game.rival and not restarts)):
            return redirect("result", game.uid)
    if game.start.mode:
        return redirect(game.start.url())  # which leads on to the next deal, or the race's result
    if resigns:  # the game is over already, or has not begun
        return redirect(game if game.pk else game.again_url)
    profile_id = player_of(request).profile_id
    if action == "next" and (upcoming := series.Series(profile_id).after(game.start)):
        if profile_id:
            series.move(profile_id, upcoming.deal, at=events.now())
        return redirect("deal", upcoming.deal)
    return redirect(game.again_url if restarts else choice.of(request).url_after(game.start))


def _events(request: HttpRequest, game: Game, action: str) -> list[Event]:
    if action == "move":
        move = _move(request, game.history.position)
        return [_stamp(request, game, Kind.MOVE)._replace(move=move)] if move else []
    if action == "go-back":
        return [_stamp(request, game, Kind.GO_BACK)._replace(steps=advice.look(game).back or 1)]
    if action == "to-start":
        undo = _stamp(request, game, Kind.UNDO)
        return [undo._replace(id=events.new_id()) if n else undo for n in range(game.depth)]
    if action in _KINDS:
        return [_stamp(request, game, _KINDS[action])]
    if action == "keep-playing":
        return []
    raise BadRequest("no such button")


def _line(request: HttpRequest, game: Game, typed: Command) -> list[Event]:
    first = _stamp(request, game, Kind.MOVE)._replace(auto=typed.auto, move=typed.moves[0])
    later = [first._replace(id=events.new_id(), move=move) for move in typed.moves[1:]]
    is_timed = len(typed.moves) <= commands.MOST_TIMED
    return [first if is_timed else first._replace(clock=None), *later]


def _stamp(request: HttpRequest, game: Game, kind: Kind) -> Event:
    uid, now = _event_id(request, kind), events.now()
    if kind is Kind.HINT and game.version:
        now = game.played_at  # a hint has no clock, so the next move's gap must span it
    gap = min(max(now - game.played_at, 0), _LONGEST_GAP) if game.version else 0
    if entry := rounds.entry_of(player_of(request).profile_id, game.deal) if game.race else None:
        gap = max(now - entry.starts_at - game.clock, 0)
    clock = min(game.clock + gap, events.MAX_CLOCK)
    return Event(uid, kind, now, clock, player_of(request).preferences.home == "auto")


def _event_id(request: HttpRequest, kind: Kind | None) -> str:
    """A hint leaves the page's form valid, so it must not use up the form's id."""
    uid = request.POST.get("event", "")
    if not events.is_id(uid):
        raise BadRequest("the form has no event id")
    return f"h{uid[:31]}" if kind is Kind.HINT else uid


def _move(request: HttpRequest, position: Position) -> Move | None:
    """From the held card to the pressed card or place. None puts the card back."""
    held, pressed = (CARDS.get(request.POST.get(name, "")) for name in ("held", "card"))
    target = position.find(pressed)[0] if pressed else request.POST.get("slot", "")
    if held is None or target not in (*COLUMNS, *CELLS, HOME):
        raise BadRequest("a move needs a held card and a target")
    source, count = position.find(held)
    return None if source == target else Move(source, target, count)
