"""Solve any position. Nothing is kept: a result's link holds its whole question."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from freecell.engine.cards import DECK, SUITS
from freecell.engine.notation import write_board
from freecell.engine.position import CELLS, COLUMNS, MAX_CELLS, Position
from freecell.formats.own_output import read_link
from game.coach import report, solving, viewer
from game.coach.forms import SolveForm
from game.coach.solving import Question
from game.limits.searches import solver_permit
from game.text import words
from game.text.card_names import card_name

from .fragments import asks_then_acts, go_to, signed

_EMPTY_TABLE = Position(((),) * len(COLUMNS), (None,) * len(CELLS))


@asks_then_acts
def solve(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = SolveForm(request.POST, request.FILES)
        if link := _pasted_link(form):
            return go_to(request, reverse("solve", query=link))
    elif request.GET.keys() & {"deal", "position", "board", "moves"}:
        form = SolveForm(request.GET)
    else:
        return _ask(request, {})
    with solver_permit():  # following a long text's moves is a search too
        if not form.is_valid():
            return _refuse(request, form)
        if request.method == "POST":
            return go_to(request, form.question.url())
        if "edit" in request.GET:
            return _ask(request, _as_typed(form.question))
        solution = solving.answer(form.question)
    return _show(request, form.question, solution)


def _pasted_link(form: SolveForm) -> dict[str, str] | None:
    """The question in one of our own links, if that is all that the form holds."""
    typed = (form.data.get(name, "").strip() for name in (form.chosen_source, "moves"))
    texts = list(filter(None, typed))
    return read_link(texts[0]) if len(texts) == 1 and not form.files else None


def _show(request: HttpRequest, question: Question, solution: solving.Solution) -> HttpResponse:
    step, played = request.GET.get("step", ""), len(question.moves)
    plays_back = solution.course.positions[played].won
    context = viewer.context(solution.course, step, opening=0 if plays_back else played) | {
        "title": words.say("deal", number=question.deal) if question.deal else "",
        "solution": solution,
        "plays_back": plays_back,
        "played": played,
        "notation": question.notation if plays_back else solution.line,
        "shortest": report.shortest_win(len(solution.line.split())) if solution.line else "",
        "link": request.build_absolute_uri(question.url()),
        "edit_url": question.url(edit="1"),
    }
    return render(request, "coach/solution.html", context)


def _refuse(request: HttpRequest, form: SolveForm) -> HttpResponse:
    typed = {name: form.data.get(name, "") for name in form.fields}
    typed["source"] = form.chosen_source
    if form.uploaded is not None:
        typed["board"] = form.uploaded
    return _ask(request, typed, form)


def _as_typed(question: Question) -> dict[str, str]:
    typed = {"cells": str(len(question.start.cells)), "moves": question.notation}
    if question.deal:
        return typed | {"deal": str(question.deal)}
    board = write_board(question.start)
    return typed | {"source": "board", "board": board, "picked": board}


def _ask(
    request: HttpRequest, typed: dict[str, str], refused: SolveForm | None = None
) -> HttpResponse:
    counts = [str(count) for count in range(MAX_CELLS, -1, -1)]
    context = {
        "typed": typed,
        "form": refused,
        "source": typed.get("source", "deal"),
        "cell_counts": counts,
        "cells": typed["cells"] if typed.get("cells") in counts else counts[0],
        "places": viewer.places(_EMPTY_TABLE),
        "deck": [
            [(card.code, card_name(card)) for card in DECK[suit :: len(SUITS)]]
            for suit in range(len(SUITS))
        ],
        "words": {key: words.phrases()[key] for key in ("empty", "holds")},
    }
    return signed(render(request, "coach/solve.html", context, status=400 if refused else 200))
