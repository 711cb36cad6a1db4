"""What is kept of a browser's visits, so that a player can tell their devices apart."""

from contextlib import suppress

from django.db import OperationalError, transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from . import profiles
from .models import Device, Profile

# Marks in a User-Agent header. The first that fits decides, since most browsers name others too.
_BROWSERS = {
    "Edge": ("Edg/", "EdgA/", "EdgiOS/"),
    "Opera": ("OPR/", "OPT/"),
    "Samsung Internet": ("SamsungBrowser/",),
    "Firefox": ("Firefox/", "FxiOS/"),
    "Chrome": ("Chrome/", "CriOS/"),
    "Safari": ("Safari/",),
}
_SYSTEMS = {
    "iPhone": ("iPhone",),
    "iPad": ("iPad",),
    "Android": ("Android",),
    "Chromebook": ("CrOS",),
    "Windows": ("Windows",),
    "Mac / iPad": ("Macintosh",),  # an iPad's Safari says just the same
    "Linux": ("Linux",),
}


def name_of(request: HttpRequest) -> str:
    """Such as "Firefox · Android". It is made of our own words, never of the request's."""
    agent = request.META.get("HTTP_USER_AGENT", "")
    names = (
        next((name for name, marks in table.items() if any(mark in agent for mark in marks)), "")
        for table in (_BROWSERS, _SYSTEMS)
    )
    return " · ".join(filter(None, names))


def of(profile_id: int | None) -> QuerySet[Device]:
    """The last seen first."""
    latest = F("seen_on").desc(nulls_last=True)
    devices = Device.objects.filter(profile=profile_id).order_by(latest, "pk")
    return devices if profile_id else devices.none()


def note_visit(token_hash: str, profile_id: int, name: str) -> None:
    """It also keeps the profile from being pruned. No page fails for want of it."""
    today = timezone.now().date()
    with suppress(OperationalError), transaction.atomic():
        Profile.objects.filter(pk=profile_id).exclude(seen_on=profiles.CLOSED).update(seen_on=today)
        Device.objects.filter(pk=token_hash).update(seen_on=today, name=name)


def note_renewal(token_hash: str) -> None:
    with suppress(OperationalError), transaction.atomic():
        Device.objects.filter(pk=token_hash).update(renewed_on=timezone.now().date())
