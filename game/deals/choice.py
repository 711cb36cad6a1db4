"""The kind of deal that New gives. A cookie holds it, so that a link can set it and a table with
no connection can read it (static/js/deals/choice.js)."""

import re
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts_local.middleware import COOKIE_AGE
from freecell.engine.position import MAX_CELLS
from freecell.solver import Difficulty
from game.models.starts import Start
from game.text import words
from game.text.difficulties import DIFFICULTY_NAMES

COOKIE = "freecell_choice"
_VALUE = re.compile(r"([0-4])\.([0-5])\.(\d{1,7})", re.ASCII)  # cells, difficulty or 0, last deal


class Choice(NamedTuple):
    cells: int = MAX_CELLS
    difficulty: Difficulty | None = None
    dealt: int = 0  # the last deal that was found for it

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
        return start.next_url if self.is_any else reverse("new")

    def name_for(self, start: Start) -> str:
        """What is true of a table's deal, which may have been opened by its number."""
        is_dealt = (start.deal, start.cells, start.day) == (self.dealt, self.cells, None)
        return Choice(start.cells, self.difficulty if is_dealt else None).name if start.deal else ""


def of(request: HttpRequest) -> Choice:
    match = _VALUE.fullmatch(request.COOKIES.get(COOKIE, ""))
    if not match:
        return Choice()
    cells, grade, dealt = map(int, match.groups())
    return Choice(cells, Difficulty(grade) if grade else None, dealt)


def keep(request: HttpRequest, response: HttpResponse, choice: Choice) -> None:
    if not choice.is_any:
        value = f"{choice.cells}.{choice.difficulty or 0}.{choice.dealt}"
        response.set_cookie(COOKIE, value, COOKIE_AGE, secure=request.is_secure(), samesite="Lax")
    elif COOKIE in request.COOKIES:
        response.delete_cookie(COOKIE, samesite="Lax")
