"""A shared win. Its link holds only a token, so the result comes from the server's record."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from freecell.formats import events
from game.models import Game
from game.models.starts import Start
from game.text.words import clock_text


class Row(NamedTuple):
    """One figure of the two games."""

    label: str
    yours: str
    theirs: str
    ahead: str = ""  # "yours", "theirs" or neither


def find(token: str, start: Start) -> Game | None:
    """The win that the token stands for, if it is a win of this deal."""
    if not events.is_id(token):
        return None
    return Game.objects.filter(share_token=token, deal=start.deal, cells=start.cells).first()


def headline(game: Game) -> str:
    if not game.timed:
        return ngettext(
            "Won in %(moves)s move: can you beat it?",
            "Won in %(moves)s moves: can you beat it?",
            game.moves,
        ) % {"moves": game.moves}
    return ngettext(
        "Won in %(moves)s move, %(time)s: can you beat it?",
        "Won in %(moves)s moves, %(time)s: can you beat it?",
        game.moves,
    ) % {"moves": game.moves, "time": clock_text(game.clock)}


def comparison(game: Game, rival: Game | None) -> dict[str, object]:
    """For `coach/_comparison.html`. It is empty if the challenge has been deleted."""
    return {"rows": compare(game, rival), "beaten": is_beaten(game, rival)} if rival else {}


def compare(game: Game, rival: Game) -> list[Row]:
    """The two results side by side. Only a win can be ahead, and any help is shown."""
    won, timed = game.is_won, game.timed and rival.timed
    moves = _ahead(game.moves, rival.moves) if won else ""
    time = _ahead(game.clock // 1000, rival.clock // 1000) if won and timed else ""
    rows = [
        Row(_("Moves"), str(game.moves), str(rival.moves), moves),
        Row(_("Time"), _time(game), _time(rival), time),
    ]
    if not won:
        results = pgettext("a game’s result", "Lost"), pgettext("a game’s result", "Won")
        rows.insert(0, Row(_("Result"), *results, "theirs"))
    if game.hints or rival.hints:
        rows.append(Row(_("Hints"), str(game.hints), str(rival.hints)))
    if game.shown or rival.shown:
        # Translators: How many moves the game made for the player.
        rows.append(Row(_("Moves shown"), str(game.shown), str(rival.shown)))
    return rows


def is_beaten(game: Game, rival: Game) -> bool:
    """By a win in fewer moves, or as many in less time, and with no more help."""
    if not game.is_won or game.hints > rival.hints or game.shown > rival.shown:
        return False
    faster = game.timed and rival.timed and game.clock // 1000 < rival.clock // 1000
    return game.moves < rival.moves or (game.moves == rival.moves and faster)


def _ahead(yours: int, theirs: int) -> str:
    return "" if yours == theirs else "yours" if yours < theirs else "theirs"


def _time(game: Game) -> str:
    return clock_text(game.clock) if game.timed else "–"
