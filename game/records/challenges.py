"""A shared win. Its link holds only a token, so the result comes from the server's record."""

from typing import NamedTuple

from django.db.models import Window
from django.db.models.functions import RowNumber
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from freecell.formats import events
from game.models import Game
from game.models.starts import Start
from game.text.words import clock_text

MOST_ANSWERS = 100


class Answer(NamedTuple):
    friend: int  # players have no names, so they are numbered as they answer
    attempt: int  # after their first, a friend may have watched the win
    game: Game
    winner: str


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
    if rival is None:
        return {}
    return {
        "rows": compare(game, rival),
        "winner": winner(game, rival),
        "had_more_help": game.is_won and not _is_fair(game, rival),
        "theirs": {"moves": rival.moves, "clock": rival.clock, "timed": rival.timed},
    }


def winner(answer: Game, challenge: Game) -> str:
    """`answer`, `challenge`, or `neither` for a draw. A challenge stands until it is matched."""
    ours, theirs = _score(answer, challenge), _score(challenge, answer)
    if not _is_fair(answer, challenge) or ours > theirs:
        return "challenge"
    return "answer" if ours < theirs else "neither"


def answers(game: Game) -> list[Answer]:
    """The latest finished games that others played from this win's link, the newest first."""
    if not game.share_token:
        return []
    found = Game.objects.answering(game.profile_id, game.share_token)
    same_deal = found.filter(deal=game.deal, cells=game.cells).defer("done", "undone", "plan")
    attempt = Window(RowNumber(), partition_by="profile", order_by=("played_at", "pk"))
    latest = list(same_deal.annotate(attempt=attempt).order_by("-played_at", "-pk")[:MOST_ANSWERS])
    friends = list(dict.fromkeys(each.profile_id for each in reversed(latest)))
    return [
        Answer(friends.index(each.profile_id) + 1, vars(each)["attempt"], each, winner(each, game))
        for each in latest
    ]


def compare(game: Game, rival: Game) -> list[Row]:
    """The two results side by side. Only a win can be ahead, and any help is shown."""
    won, pairs = game.is_won, zip(_score(game, rival), _score(rival, game), strict=True)
    moves, time = (_ahead(*pair) if won else "" for pair in pairs)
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
    return winner(game, rival) == "answer"


def _score(game: Game, other: Game) -> tuple[int, int]:
    """Its moves, and its seconds if both games were timed."""
    return game.moves, game.clock // 1000 if game.timed and other.timed else 0


def _is_fair(game: Game, rival: Game) -> bool:
    return game.is_won and game.hints <= rival.hints and game.shown <= rival.shown


def _ahead(yours: int, theirs: int) -> str:
    return "" if yours == theirs else "yours" if yours < theirs else "theirs"


def _time(game: Game) -> str:
    return clock_text(game.clock) if game.timed else "–"
