"""Puts the solver's answer to a player's question on the table."""

from contextlib import suppress

from freecell.engine.log import Kind
from freecell.engine.packing import unpack
from freecell.solver import Verdict
from game import limits
from game.models import Game
from game.play import advice
from game.play.advice import Way
from game.text import words

from .table import Table


def has_cost_to_tell(game: Game) -> bool:
    """A daily game's first hint is given only once the player has been told what it costs."""
    return bool(game.day) and not (game.hints or game.shown or game.leftover or game.is_over)


def repeat_hint(table: Table) -> None:
    """Show a hint only if the log ends with one, and so has counted it for this very position."""
    game = table.game
    if game.pk and game.events.filter(number=game.length, kind=Kind.HINT.value).exists():
        with suppress(limits.PastLimit):
            answer(table, "hint")


def answer(table: Table, question: str) -> None:
    """The question is `hint`, `way` (the whole way to a win) or `look` (all that is unknown)."""
    game, table.searched = table.game, True
    if game.is_over:
        if game.is_won:
            advice.find_par(game)
        return
    if table.preferences.help == "none":
        return
    if question not in ("hint", "way"):
        advice.ask(game, "look")
        return
    found, table.asked = advice.ask(game, "hint" if question == "hint" else "way"), True
    if found.line and question == "hint":
        table.hint = found.line[0]
        table.message = words.describe_move(unpack(game.position), table.hint)
        table.reason = words.describe_reason(found.reason)
    elif found.line:
        table.way = Way(found.back or 0, found.line)
    elif question == "way" or found.verdict is not Verdict.LOST:
        table.message = words.say("tooHard")
