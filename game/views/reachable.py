"""A page's script asks here whether its requests get through to the game."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from .fragments import signed
from .operations import health


def reachable(request: HttpRequest) -> HttpResponse:
    """/healthz would not do: a sign-in proxy often lets that through for monitors."""
    return signed(health(request))


urlpatterns = [path("", reachable)]
