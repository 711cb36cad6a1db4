"""A race's page, which is its lobby, its countdown and its result; and watching a racer's game."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from freecell import solver
from freecell.engine.position import MAX_CELLS
from freecell.formats import events
from game.coach import viewer
from game.coach.steps import course_of
from game.deals.finding import find_deal
from game.limits.searches import solver_permit
from game.models import Finish, Racer, Round
from game.models.starts import Start
from game.races import lobbies, rounds
from game.races.rounds import Standing
from game.table.table import title
from game.text.difficulties import DIFFICULTY_NAMES
from game.views.fragments import HtmxRequest, digest, go_to, render_page_or_part
from game.views.groups.access import refuse
from game.views.groups.joining import invitation_to

from .access import for_racers

_MOST_ROUNDS = 2**31 - 1


@require_safe
@for_racers
def race(request: HtmxRequest, racer: Racer) -> HttpResponse:
    """An open page asks again with what it has `seen`, and is left alone if nothing is new.
    Another of its pages, `watching` some round, asks only whether the next has been called."""
    if watched := request.GET.get("watching"):
        is_current = watched == str(racer.race.rounds)
        return (
            HttpResponse(status=204)
            if is_current
            else go_to(request, racer.race.get_absolute_url())
        )
    latest = rounds.latest(racer.race)
    if latest is None:
        lobbies.note_presence(racer)
    started = latest if latest and rounds.has_started(latest) else None
    everyone = rounds.standings(racer.race_id, started)
    if started and _is_to_play(racer, everyone, started):
        return go_to(request, Start(started.deal, race=True).url())
    context = _result(racer, everyone, started) if started else _lobby(racer, everyone, latest)
    context["seen"] = seen = digest(context)
    if request.htmx and request.GET.get("seen") == seen:
        return HttpResponse(status=204)
    grade = racer.race.difficulty
    context |= invitation_to(request, racer.race) | {
        "race": racer.race,
        "racer": racer,
        "difficulty": DIFFICULTY_NAMES[solver.Difficulty(grade)] if grade else _("Any deal"),
        "left": latest.starts_at - events.now() if latest and not started else 0,
    }
    return render_page_or_part(request, "races/race.html", "races/_race.html", context)


@require_POST
@for_racers
def start(request: HtmxRequest, racer: Racer) -> HttpResponse:
    """The form names the round that it starts, so that a second press starts no other."""
    race, number = racer.race, racer.race.rounds + 1
    if request.POST.get("round", str(number)) == str(number) and _may_start(racer):
        grade = solver.Difficulty(race.difficulty) if race.difficulty else None
        with solver_permit():
            deal = find_deal(MAX_CELLS, grade)
            par = solver.par(deal) if deal else None
        if not (deal and par):
            why = _("No such deal was found. Try again, or choose another kind.")
            return refuse(request, 503, why, "races")
        rounds.start(race.pk, number, deal, par)
    return go_to(request, race.get_absolute_url())


@require_safe
@for_racers
def watch(request: HtmxRequest, racer: Racer, number: int, racer_id: int) -> HttpResponse:
    """The game is found by its racer and round, so its id is never told."""
    round_ = rounds.find(racer.race_id, number) if number < _MOST_ROUNDS else None
    everyone = rounds.standings(racer.race_id, round_)
    theirs = next((each for each in everyone if each.number == racer_id), None)
    if not (round_ and theirs) or _is_to_play(racer, everyone, round_):
        raise Http404
    finish = Finish.objects.select_related("game").filter(round=round_, racer=racer_id).first()
    if finish is None or finish.game is None:
        raise Http404
    context = viewer.context(course_of(finish.game), request.GET.get("step", ""))
    context |= {"race": racer.race, "round": round_, "theirs": theirs}
    return render(request, "races/watch.html", context | {"title": title(finish.game.start)})


def _is_to_play(racer: Racer, everyone: list[Standing], round_: Round) -> bool:
    return any(s.number == racer.pk and s.is_playing for s in rounds.in_round(everyone, round_))


def _may_start(racer: Racer) -> bool:
    """A rematch is not only the maker's to call, so that one who walks away blocks nobody."""
    latest = rounds.latest(racer.race)
    if latest is None:
        lobbies.note_presence(racer)
        starter = rounds.starter(rounds.standings(racer.race_id, None))
        return starter is not None and starter.number == racer.pk
    everyone = rounds.standings(racer.race_id, latest)
    is_ripe = rounds.is_ripe_for_a_rematch(rounds.in_round(everyone, latest), latest)
    return is_ripe and rounds.has_started(latest) and not _is_to_play(racer, everyone, latest)


def _lobby(racer: Racer, everyone: list[Standing], coming: Round | None) -> dict[str, object]:
    """With a round coming, it is the countdown. That has nothing of the deal."""
    starter = None if coming else rounds.starter(everyone)
    present = [each for each in everyone if not each.has_left]
    return {
        "waiting": [(s.number, s.nickname, s.is_away and not coming) for s in present],
        "starter": starter and starter.nickname,
        "may_start": starter and starter.number == racer.pk,
        "coming": coming and coming.number,
        "is_alone": len(present) == 1 and not coming,
    }


def _result(racer: Racer, everyone: list[Standing], round_: Round) -> dict[str, object]:
    racing, score = rounds.in_round(everyone, round_), rounds.score(racer.race_id)
    shown = [each for each in everyone if score.get(each.number) or not each.has_left]
    return {
        "round": {"number": round_.number, "deal": round_.deal, "par": round_.par},
        "rows": [each._replace(seen_at=0, played_at=0) for each in racing],
        "winner": next((each.nickname for each in racing if each.place == 1), ""),
        "playing": sum(each.is_playing for each in racing),
        "may_start": rounds.is_ripe_for_a_rematch(racing, round_),
        "is_waiting": all(each.number != racer.pk for each in racing),
        "score": sorted(((score.get(s.number, 0), s.nickname) for s in shown), key=lambda s: -s[0]),
    }
