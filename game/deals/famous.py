"""Deals worth knowing. A test has the solver check each figure and verdict; the rest is lore."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from game.models.starts import Start


class Famous(NamedTuple):
    start: Start
    why: StrOrPromise


FAMOUS = (
    Famous(Start(11982), _("The only one of the classic 32,000 that can’t be won.")),
    Famous(Start(617), _("Often taken for impossible. It can be won, but needs all four cells.")),
    Famous(Start(1941), _("Known as the hardest of the classics, yet 35 moves can win it.")),
    Famous(Start(164, 0), _("The first deal that can be won with no free cells.")),
    Famous(Start(169), _("The first deal that needs all four cells.")),
    Famous(Start(10913), _("A sprint: 19 moves can win it.")),
)
