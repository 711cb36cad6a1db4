"""Puts the solver's answer to a player's question on the table."""

import re
from collections.abc import Mapping
from contextlib import suppress

from accounts_local.players import Player
from freecell.engine.log import Kind
from freecell.engine.packing import unpack
from freecell.solver import Verdict
from freecell.solver.advice import Question
from game import limits
from game.models import Game
from game.play import advice
from game.text import words

from .table import Table

_PLAN = re.compile(r"[\w.;\- ]{1,2000}", re.ASCII)
_VERDICTS = {Verdict.WINNABLE: "canWin", Verdict.LOST: "cannotWin", Verdict.UNKNOWN: "undecided"}


def read_plan(fields: Mapping[str, object]) -> str:
    """From a form or an address. The solver follows it only if it wins."""
    plan = str(fields.get("plan", ""))
    return plan if _PLAN.fullmatch(plan) else ""


def recall(table: Table, fields: Mapping[str, object]) -> None:
    """Take up what `Table.carried` put into the last page's forms or address."""
    table.plan, table.plays_on = read_plan(fields), bool(fields.get("plays_on"))


def has_cost_to_tell(game: Game) -> bool:
    """A daily game's first hint is given only once the player has been told what it costs."""
    return bool(game.day) and not (game.hints or game.shown or game.leftover or game.is_over)


def repeat_hint(table: Table, player: Player) -> None:
    """Show a hint only if the log ends with one, and so has counted it for this very position."""
    game = table.game
    if game.pk and game.events.filter(number=game.length, kind=Kind.HINT.value).exists():
        with suppress(limits.PastLimit):
            answer(table, player, "hint", table.plan)


def tell_verdict(table: Table) -> None:
    """Practice says after each move whether the game can still be won."""
    game, is_wanted = table.game, table.preferences.help != "none"
    if is_wanted and game.start.is_practice and game.version and not game.is_over:
        table.message = table.message or words.say(_VERDICTS[table.advice.verdict])


def look(table: Table) -> None:
    """Find what a glance does not: a hard verdict, its way back, or a win's par."""
    game = table.game
    if game.is_won:
        advice.find_par(game)
    elif not game.is_over and table.preferences.help != "none":
        table.advice = advice.look(game)
    table.searched = True


def answer(table: Table, player: Player, question: Question, plan: str) -> None:
    """The question is `hint`, or `way` for the whole way to a win."""
    game = table.game
    if game.is_over or table.preferences.help == "none":
        return
    found = table.advice = advice.ask(player, game, question, plan)
    table.plan, table.asked, table.searched = found.plan, True, True
    if found.line and question == "hint":
        table.hint = found.line[0]
        table.message = words.describe_move(unpack(game.position), table.hint)
        table.reason = words.describe_reason(found.reason)
    elif found.line:
        table.way = found.line
    elif question == "way" or found.verdict is not Verdict.LOST:
        table.message = words.say("tooHard")
