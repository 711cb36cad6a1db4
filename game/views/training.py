"""Train, and the tables of its puzzles and drills, whose moves the browser's solver judges."""

import json

from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from accounts_local import profiles
from accounts_local.players import Player, player_of
from freecell.engine.errors import Unreadable
from freecell.engine.packing import pack
from freecell.formats import events
from freecell.formats.numbers import read_deal_number, whole_number
from freecell.solver.puzzles import LENGTHS, SEEDS
from game import limits
from game.limits.searches import brief_permit, solver_permit
from game.limits.writes import meter_for
from game.models.starts import Start
from game.player_data import erasing
from game.text import training
from game.train import drills, mistakes, progress, puzzles, strict

from .errors import error_page
from .fragments import TIME_HEADER, HtmxRequest, signed
from .records import strict_figures
from .tables import blank_context

MAX_RESULTS = 200  # in one request
_ENOUGH_DRILLS = 20  # while so many are due, no more games are searched


@require_safe
@ensure_csrf_cookie
def train(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    profile_id, seed = player.profile_id, puzzles.seed_of(player.today)
    done, figures = puzzles.progress(profile_id), strict.tally(profile_id)
    context = {
        "progress": done,
        "levels": range(1, puzzles.TOP_LEVEL + 1),
        "goal": training.goal(puzzles.moves_at(done.level)),
        "daily_goal": training.goal(puzzles.DAILY_MOVES),
        "daily_seed": seed,
        "daily_position": pack(puzzles.make(puzzles.DAILY_MOVES, seed).position),
        "daily_result": puzzles.result(profile_id, puzzles.DAILY_MOVES, seed),
        "goals": training.goals(),
        "strict_figures": strict_figures(figures),
        "strict_games": strict.latest(profile_id) if figures.played else [],
        "is_in_strict_game": bool(strict.in_play(profile_id)),
        **_mistakes(player),
    }
    return render(request, "train/page.html", context)


@require_POST
def find_drills(request: HtmxRequest) -> HttpResponse:
    if profile_id := player_of(request).profile_id:
        with solver_permit():
            mistakes.find_some(profile_id)
    if not request.htmx:
        return redirect("train")
    return signed(render(request, "train/_mistakes.html", _mistakes(player_of(request))))


@require_safe
def next_puzzle(request: HttpRequest) -> HttpResponse:
    level = puzzles.progress(player_of(request).profile_id).level
    return redirect("puzzle", puzzles.moves_at(level), puzzles.random_seed())


@require_safe
def daily_puzzle(request: HttpRequest) -> HttpResponse:
    return redirect("puzzle", puzzles.DAILY_MOVES, puzzles.seed_of(player_of(request).today))


@require_safe
def puzzle(request: HttpRequest, moves: str, seed: str) -> HttpResponse:
    player, length, number = player_of(request), whole_number(moves), whole_number(seed)
    if length is None or number is None or length not in LENGTHS or number not in SEEDS:
        return error_page(request, 404, _("There is no such puzzle. A puzzle has 2 to 6 moves."))
    with brief_permit(player):
        position = pack(puzzles.make(length, number).position)
    is_tried = bool(puzzles.result(player.profile_id, length, number))
    task = {"moves": length, "seed": number, "position": position, "isTried": is_tried}
    start = Start.practice(position)
    return _puzzle_table(request, task, start, training.goal(length), length)


@require_safe
def puzzle_shell(request: HttpRequest) -> HttpResponse:
    """With no connection, its script makes the puzzle that the address names."""
    return _puzzle_table(request, {}, Start(1), _("Puzzles"), 0)


@require_safe
def next_drill(request: HttpRequest) -> HttpResponse:
    """`?after=` is the position of the last one, whose result may still be on its way."""
    player, after = player_of(request), request.GET.get("after", "").replace("\0", "")
    found = drills.next_due(player.profile_id, player.today, but=after)
    return redirect(drills.url(found.deal, found.position) if found else "train")


@require_safe
def drill(request: HttpRequest, number: str, board: str) -> HttpResponse:
    try:
        deal, position = read_deal_number(number), progress.read_position(board)
    except Unreadable as error:
        raise Http404 from error
    context = blank_context(request, "drill", Start.practice(position), _("Your mistakes"))
    player = player_of(request)
    is_missed = drills.is_missed(player.profile_id, position, player.today)
    task = {"deal": deal, "position": position, "isMissed": is_missed}
    is_last = not drills.next_due(player.profile_id, player.today, but=position)
    return render(request, "train/drill.html", context | {"task": task, "is_last_drill": is_last})


@require_POST
def take_results(request: HttpRequest) -> HttpResponse:
    """What a browser has to tell of its puzzles and drills. It is answered with the level."""
    player, now = player_of(request), events.now()
    try:
        ahead = int(request.POST.get("now", "")) - now
        sent = [json.loads(request.POST.get(name, "[]")) for name in ("puzzles", "drills")]
        if sum(map(len, sent)) > MAX_RESULTS:
            raise limits.TooLarge
        results, tries = list(map(progress.read_puzzle, sent[0])), map(progress.read_try, sent[1])
        timed = [each._replace(at=max(min(each.at - ahead, now), 0)) for each in tries]
    except (ValueError, TypeError, RecursionError) as error:
        raise BadRequest(f"the results can't be read: {error}") from error
    for each in results:
        each.at = max(min(each.at - ahead, now), 0)
    # What was played before the device lost its profile must not come back.
    since = erased_at if (erased_at := erasing.erased_at(player)) <= now else 0
    results, timed = [r for r in results if r.at >= since], [t for t in timed if t.at >= since]
    if results or timed:
        profile_id = player.ensure_profile()
        kept = puzzles.progress(profile_id).tried + sum(
            drills.summary(profile_id, player.today)[:3]
        )
        meter_for(player)(kept, kept + len(results) + len(timed))
        with transaction.atomic():
            profiles.lock(profile_id)
            puzzles.take(profile_id, results)
            drills.note(profile_id, timed, player.zone)
    level = puzzles.progress(player.profile_id).level
    return JsonResponse({"level": level}, headers={TIME_HEADER: str(now)})


def _puzzle_table(
    request: HttpRequest, task: dict[str, object], start: Start, title: str, goal: int
) -> HttpResponse:
    level = puzzles.progress(player_of(request).profile_id).level
    context = blank_context(request, "puzzle", start, title, goal)
    return render(request, "train/puzzle.html", context | {"task": task | {"level": level}})


def _mistakes(player: Player) -> dict[str, object]:
    found = drills.summary(player.profile_id, player.today)
    is_searching = found.due < _ENOUGH_DRILLS and mistakes.are_waiting(player.profile_id)
    return {"drills": found, "is_searching": is_searching}
