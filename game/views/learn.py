from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.learn.lessons import for_script

from .tables import blank_context


@require_safe
def lessons(request: HttpRequest) -> HttpResponse:
    context = blank_context(request, "lesson") | {"lessons": for_script()}
    return render(request, "learn/page.html", context)
