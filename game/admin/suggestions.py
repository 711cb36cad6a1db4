"""Deals to pick from, in a day's form."""

from typing import Any

from django.http import QueryDict

from freecell.engine import deals
from freecell.solver import Difficulty
from game import limits
from game.daily import publishing
from game.limits.searches import solver_permit
from game.text.difficulties import DIFFICULTY_NAMES

COUNT = 5
GRADES = {str(grade.value): grade for grade in Difficulty}


def context(asked: QueryDict) -> dict[str, Any]:
    """What `_suggestions.html` shows for `suggest`. It searches, so call it in no transaction."""
    if "suggest" not in asked:
        return {}
    if (wanted := GRADES.get(asked.get("suggest", ""))) is None:
        return {"refusal": f"That is not a difficulty: they run from 1 to {len(GRADES)}."}
    try:
        with solver_permit():
            found = publishing.suggest(wanted, COUNT)
    except limits.PastLimit as reason:  # an error page would lose what has been typed
        return {"refusal": str(reason)}
    return {
        "wanted": DIFFICULTY_NAMES[wanted],
        "suggestions": [(deal, rating, columns(deal)) for deal, rating in found],
    }


def columns(deal: int) -> list[str]:
    """The deal as `_deal.html` draws it: each column's cards, such as `JD KD 2S`."""
    return [" ".join(card.code for card in column) for column in deals.deal(deal).columns]
