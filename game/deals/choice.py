"""The kind of deal that New gives. A cookie holds it, so that a link can set it and a table with
no connection can read it (static/js/deals/choice.js)."""

import re
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts_local.middleware import COOKIE_AGE
from freecell.engine.log import Outcome
from freecell.engine.position import MAX_CELLS
from freecell.solver import Difficulty
from game.models import Game
from game.models.starts import Start
from game.prepared import prepared
from game.records import history
from game.text import words
from game.text.difficulties import DIFFICULTY_NAMES

from . import easy

COOKIE = "freecell_choice"
EASY_WINS = 3  # a player who has chosen nothing gets easy deals until they have won so many
_VALUE = re.compile(r"([0-4])\.([0-5])\.(\d{1,7})", re.ASCII)  # cells, difficulty or 0, last deal


class Choice(NamedTuple):
    cells: int = MAX_CELLS
    difficulty: Difficulty | None = None
    dealt: int = 0  # the last deal that was found for it
    is_chosen: bool = False

    @property
    def is_any(self) -> bool:
        return self.cells == MAX_CELLS and self.difficulty is None

    @property
    def name(self) -> str:
        """Empty for any deal."""
        grade = [str(DIFFICULTY_NAMES[self.difficulty])] if self.difficulty else []
        return " · ".join(grade + ([words.cells(self.cells)] if self.cells < MAX_CELLS else []))

    def url_after(self, start: Start) -> str:
        """Where New leads. With nothing chosen, a game with fewer cells is followed by its like."""
        return reverse("new") if self.is_chosen and not self.is_any else start.next_url

    def name_for(self, start: Start) -> str:
        """What is true of a table's deal, which may have been opened by its number."""
        is_dealt = (start.deal, start.cells, start.day) == (self.dealt, self.cells, None)
        grade = Difficulty.EASY if easy.holds(start) else self.difficulty if is_dealt else None
        return Choice(start.cells, grade).name if start.deal else ""

    def for_next_deal(self, wins: list[str]) -> "Choice":
        """The kind that New gives now. `wins` are the player's `first_wins`."""
        if self.is_chosen:
            return self._replace(dealt=0)
        return Choice(difficulty=Difficulty.EASY if len(wins) < EASY_WINS else None)


def of(request: HttpRequest) -> Choice:
    match = _VALUE.fullmatch(request.COOKIES.get(COOKIE, ""))
    if not match:
        return Choice()
    cells, grade, dealt = map(int, match.groups())
    return Choice(cells, Difficulty(grade) if grade else None, dealt, is_chosen=True)


def keep(request: HttpRequest, response: HttpResponse, choice: Choice) -> None:
    if choice.is_chosen:
        value = f"{choice.cells}.{choice.difficulty or 0}.{choice.dealt}"
        response.set_cookie(COOKIE, value, COOKIE_AGE, secure=request.is_secure(), samesite="Lax")
    elif COOKIE in request.COOKIES:
        response.delete_cookie(COOKIE, samesite="Lax")


def first_wins(profile_id: int | None) -> list[str]:
    """The ids of as many of the player's wins as it takes to tell whether they are a newcomer."""
    return _some_wins(profile_id) if profile_id else []


@prepared
def _some_wins(profile_id: int) -> QuerySet[Game, str]:
    wins = history.past(profile_id, 0).filter(outcome=Outcome.WON)
    return wins.values_list("uid", flat=True)[:EASY_WINS]
