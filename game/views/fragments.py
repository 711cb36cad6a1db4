"""Answers to htmx: a part of a page in place of the whole."""

import hashlib
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from freecell.formats import events

# Our clock, on every answer to a script. A proxy's error page or a hotel's login page lacks it.
TIME_HEADER = "FreeCell-Time"


asks_then_acts = require_http_methods(["GET", "HEAD", "POST"])


class HtmxRequest(HttpRequest):
    """For type checkers: a request that has passed django-htmx's middleware."""

    htmx: HtmxDetails


def render_page_or_part(
    request: HtmxRequest,
    page: str,
    part: str,
    context: dict[str, Any],
    status: int = 200,
    for_page: Callable[[], dict[str, Any]] = dict,
) -> HttpResponse:
    """`for_page` gathers what the part does not show."""
    if request.htmx:
        response = signed(render(request, part, context, status=status))
    else:
        response = render(request, page, context | for_page(), status=status)
    patch_vary_headers(response, ["HX-Request"])
    return response


def digest(shown: object) -> str:
    """Of what a page shows, so that it can ask whether there is anything new."""
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def go_to(request: HttpRequest, to: str, *arguments: str) -> HttpResponse:
    """A `redirect` that leaves the page, where htmx would follow it and swap the answer in."""
    url = resolve_url(to, *arguments)
    response = signed(HttpResponseClientRedirect(url)) if HtmxDetails(request) else redirect(url)
    patch_vary_headers(response, ["HX-Request"])
    return response


def signed(response: HttpResponse) -> HttpResponse:
    """static/js/fragments.js swaps in nothing else."""
    response[TIME_HEADER] = events.now()
    return response
