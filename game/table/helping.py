"""Puts the solver's answer to a player's question on the table."""

from freecell.engine.packing import unpack
from freecell.solver import Verdict
from game.play import advice, verdicts
from game.text import words

from .table import Table


def answer(table: Table, question: str) -> None:
    """The question is `hint`, `way` (the whole way to a win) or `look` (all that is unknown)."""
    game, table.searched = table.game, True
    if game.is_over:
        if game.is_won:
            advice.find_par(game)
        return
    if table.preferences.help == "none":
        return
    if question == "hint":
        table.hint = advice.hint(game)
    elif question == "way":
        table.way = advice.way(game)
    else:
        advice.look_ahead(game)
        return
    table.asked = True
    if table.hint:
        table.message = words.describe_move(unpack(game.position), table.hint)
        table.reason = words.describe_reason(advice.reason(game))
    elif not table.way and (question == "way" or verdicts.known(game) is not Verdict.LOST):
        table.message = words.say("tooHard")
