"""Keeps a game's analysis, so that no position is searched twice."""

from contextlib import suppress

from django.db import IntegrityError
from django.db.models import QuerySet

from game.models import Game, Review
from game.prepared import first, prepared

from .analysis import Analysis
from .steps import course_of

SLICE_STATES = 150_000  # a slice of work ends with the search that passes this


def load(game: Game) -> Analysis:
    review = first(_stored(game.pk)) or Review()
    return Analysis(course_of(game), review.found, review.searched, review.checked)


def advance(game: Game, analysis: Analysis, slices: int = 1) -> None:
    """Work on, and save what is found. Call it with a `solver_permit`."""
    analysis.search(SLICE_STATES * slices)
    fields = {"searched": analysis.searched, "found": analysis.found, "checked": analysis.checked}
    if not Review.objects.filter(game=game, searched__lt=analysis.searched).update(**fields):
        with suppress(IntegrityError):  # the game was deleted during the search
            Review.objects.get_or_create(game=game, defaults=fields)


@prepared
def _stored(game_id: int) -> QuerySet[Review]:
    return Review.objects.filter(game=game_id)
