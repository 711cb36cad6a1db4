"""Opening a table. These are all GETs, so none of them changes a game."""

from contextlib import suppress

from django.contrib.messages import get_messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts_local.players import player_of
from freecell.engine.cards import CARDS
from freecell.engine.errors import Unreadable
from freecell.engine.moves import run_length
from freecell.engine.packing import unpack
from freecell.engine.position import HOME, MAX_CELLS
from freecell.formats import events
from freecell.formats.numbers import read_deal_number
from game import limits
from game.daily import summaries
from game.deals import choice, easy
from game.deals.series import Series
from game.models import Game
from game.models.starts import Start
from game.play import attempts, referee, store, unfinished
from game.races import strip
from game.reader import answers, commands, vocabulary
from game.records import challenges, sharing
from game.table import boxes, drawing, helping, notices
from game.table.table import Table
from game.text import local, words

from .choosing import for_sheet, refuse_number
from .errors import error_page
from .fragments import HtmxRequest, signed

_PAGES = {
    "": "table/page.html",
    "practice": "train/practice.html",
    "strict": "train/strict.html",
    "race": "races/table.html",
}
_ANY_DEAL = Start(1)
_CELL_COUNTS = {str(count): count for count in range(MAX_CELLS + 1)}


@require_safe
def deal(request: HtmxRequest, number: str) -> HttpResponse:
    try:
        deal_number = read_deal_number(number)
    except Unreadable:
        return refuse_number(request, number, 404)
    if (cells := _cells(request)) is None:
        return error_page(request, 404, _("A game has from 0 to 4 free cells."))
    return open_table(request, Start(deal_number, cells))


@require_safe
def earlier_win(request: HttpRequest, number: str) -> HttpResponse:
    """For a deal that the script has laid by itself. With nothing to tell, it has no content."""
    try:
        start = Start.from_key(f"deal:{number}:{_cells(request)}")
    except Unreadable as error:
        raise Http404 from error
    found = notices.earlier(Series(player_of(request).profile_id), start)
    part = render(request, "deals/_earlier.html", found) if any(found.values()) else None
    return signed(part or HttpResponse(status=204))


@require_safe
def practice(request: HttpRequest, board: str) -> HttpResponse:
    try:
        start = Start.practice(board)
    except Unreadable as error:
        raise Http404 from error
    uid, game = request.GET.get("game", ""), named_game(request)
    if not game and (events.is_id(uid) or "again" in request.GET):
        # The page's addresses name the new game, so that none of them brings up an earlier attempt.
        game = referee.new_game(start, uid if events.is_id(uid) else events.new_id())
    return open_table(request, start, game)


@require_safe
def resume(request: HttpRequest) -> HttpResponse:
    profile_id = player_of(request).profile_id
    if game := unfinished.to_continue(profile_id, player_of(request).today):
        return redirect(game.start.url())
    return redirect("daily" if unfinished.games(profile_id).exists() else "new")


def named_game(request: HttpRequest) -> Game | None:
    wanted = request.GET.get("game", "")
    return store.find(player_of(request).profile_id, wanted) if events.is_id(wanted) else None


def open_table(request: HttpRequest, start: Start, named: Game | None = None) -> HttpResponse:
    """The player's game from this start, or else a fresh one that is not yet saved."""
    player = player_of(request)
    named = named or named_game(request)
    is_named = named and named.start == start
    game = named if is_named else unfinished.at_table(player.profile_id, start)
    table = Table(game or referee.new_game(start, events.new_id()), player.preferences)
    helping.recall(table, request.GET)
    if table.game.pk and request.GET.get("look"):  # no script will ask for the long search
        with suppress(limits.PastLimit):
            helping.look(table)
    table.tells_news = table.game.is_won and bool(list(get_messages(request)))
    _pick_up(table, request.GET.get("card", ""))
    box = request.GET.get("box", "")
    if box == "hint":
        helping.repeat_hint(table, player)
    elif box == "hint-cost" and helping.has_cost_to_tell(table.game):
        table.message = words.say("hintCost")
    elif "command" in request.GET:
        history = table.game.history
        question = commands.read(request.GET["command"], history.position, auto=True)
        if question.name == "rivals" and table.game.race:
            table.message = strip.in_words(player.profile_id, table.game)
        else:
            table.message = answers.answer(question, history, start.mode)
    if not (box or "command" in request.GET):
        helping.tell_verdict(table)
    return render_page(request, table, box=box)


def render_page(
    request: HttpRequest, table: Table, *, box: str = "", status: int = 200
) -> HttpResponse:
    """The whole page, perhaps with a box open."""
    profile_id, game = player_of(request).profile_id, table.game
    table.choice = choice.of(request)
    context = page_context(request, table, box) | {"typed_command": request.POST.get("command", "")}
    series = Series(profile_id)
    if not game.is_over:  # else its box has told
        context |= boxes.in_series(game.start, series)
    if not game.version:
        context |= notices.before_play(series, table)
    if game.day:
        won = summaries.won_days(profile_id)
        context["crowns"] = summaries.for_script(won, player_of(request).today)
    if game.race:
        context |= strip.for_table(profile_id, game)
    template = _PAGES[game.start.mode or ("practice" if game.board else "")]
    return render(request, template, context, status=status)


def blank_context(
    request: HttpRequest, mode: str = "", start: Start = _ANY_DEAL, name: str = "", goal: int = 0
) -> dict[str, object]:
    """For a table whose script lays out a game of its own choosing. The page may be kept while
    settings change, so it has every control, and its styles hide those that are off."""
    chosen = player_of(request).preferences
    game = referee.new_game(start, events.new_id())
    table = Table(game, chosen._replace(felix="on", reader="on"), name=name, goal=goal)
    return page_context(request, table) | {
        "chosen": chosen,
        "mode": mode,
        "has_teacher": bool(mode),
        "early_boxes": _early_boxes("on", mode),
    }


def page_context(request: HttpRequest, table: Table, box: str = "") -> dict[str, object]:
    profile_id, game, start = player_of(request).profile_id, table.game, table.game.start
    token = request.GET.get("challenge", "") or game.rival
    rival = challenges.find(token, start)
    # A game in progress answers a link that is opened, so its player is told of that too.
    is_untold = not game.version or (token != game.rival and not game.is_over)
    daily = None if game.version else summaries.deal_of(game)
    context = table.context(whole=True)
    fields = render_to_string(
        "table/_address.html", {"table": table, "game": game, "start": start, "rival": rival}
    )
    return context | {
        **for_sheet(request),
        **(_for_reader(game, box) if table.preferences.reader == "on" else {}),
        "board": drawing.board(context),
        "table": table,
        "start": start,
        "is_easy": easy.holds(start),
        "address": {"path": start.url(), "fields": fields},  # for each of the many GET forms
        "today": player_of(request).today,
        # A GET of this address needs the start to find its way back to a game that is not saved.
        "form_action": reverse("game", args=[game.uid], query={"start": start.key}),
        "page_box": box,
        "rival": rival,
        "has_played_it": rival and is_untold and attempts.has_other(profile_id, game),
        "is_own_challenge": rival and rival.profile_id == profile_id,
        "tells_of_challenge": is_untold and (rival or "challenge" in request.GET),
        "preview": challenges.headline(rival) if rival else "",
        "daily_note": daily and daily.note,
        "share_url": request.build_absolute_uri(sharing.path(game)),
        "share_text": table.result.shared_text,
        "event_id": events.new_id(),
        "empty_places": drawing.empty_places(),
        "early_boxes": _early_boxes(table.preferences.felix, str(context["mode"])),
    }


def _for_reader(game: Game, box: str) -> dict[str, object]:
    return {
        "position_lines": answers.position_lines(unpack(game.position)),
        "reader_words": vocabulary.for_script(game.start.mode),
        "way_back": vocabulary.say("wayBackTyped"),
        "is_in_sheet": box not in ("", "hint", "hint-cost"),
    }


@local.per_language
def _early_boxes(felix: str, mode: str) -> str:
    """They tell of no game, so they are the same for everyone."""
    context = {"boxes": boxes.early(), "preferences": {"felix": felix}, "mode": mode}
    return render_to_string("table/_early_boxes.html", context)


def _cells(request: HttpRequest) -> int | None:
    return _CELL_COUNTS.get(request.GET.get("cells", "").strip() or str(MAX_CELLS))


def _pick_up(table: Table, code: str) -> None:
    """Without JavaScript, picking a card up is a GET."""
    card = CARDS.get(code)
    if card is None or table.game.is_over:
        return
    position = unpack(table.game.position)
    pile, count = position.find(card)
    if pile == HOME:
        table.message = words.say("StaysHome")
    elif count > run_length(position.pile(pile)):
        table.message = words.say("NotARun")
    else:
        table.held, table.message = card, words.say("pickedUp", card=card)
