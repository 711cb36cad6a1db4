"""A shared win. Its link holds only a token, so the result comes from the server's record."""

from typing import NamedTuple

from django.db.models import QuerySet, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from freecell.formats import events
from game.daily import clean
from game.models import Answer, Game
from game.models.starts import Start
from game.prepared import first, prepared
from game.text.words import clock_text

MOST_ANSWERS = 100
_DAY = 86_400_000  # milliseconds


class Listed(NamedTuple):
    """An answer, as the challenge's sender sees it."""

    number: int
    friend: int  # players have no names, so they are numbered as they answer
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
    return first(_shared(token, start.deal, start.cells))


@prepared
def _shared(token: str, deal: int | None, cells: int) -> QuerySet[Game]:
    return Game.objects.filter(share_token=token, deal=deal, cells=cells)


def answer(game: Game, token: str) -> None:
    """Let a challenge's sender see a game that counts."""
    challenge = find(token, game.start)
    if challenge and challenge.profile_id != game.profile_id:
        given = Answer(challenge=challenge, game=game, at=events.now())
        Answer.objects.bulk_create([given], ignore_conflicts=True)


def answers(game: Game) -> list[Listed]:
    """The latest answers to this win's link, the newest first."""
    if not game.share_token:
        return []
    found = game.answers.standing().select_related("game")
    latest = list(found.defer("game__done", "game__undone")[:MOST_ANSWERS])
    friends = list(dict.fromkeys(each.game.profile_id for each in reversed(latest)))
    return [
        Listed(each.pk, friends.index(each.game.profile_id) + 1, each.game, winner(game, each.game))
        for each in latest
    ]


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


def against(game: Game, token: str) -> dict[str, object]:
    """For a finished game and a challenge's link. One's own link is no challenge, and one that has
    been deleted has no comparison."""
    rival = find(token, game.start)
    if rival and rival.profile_id == game.profile_id:
        return {}
    return {"is_challenged": True, "comparison": rival and comparison(game, rival)}


def comparison(yours: Game, theirs: Game) -> dict[str, object]:
    """For `coach/_comparison.html`."""
    is_outclassed = yours.is_won and clean.is_clean(theirs)
    return {
        "rows": _rows(yours, theirs),
        "winner": winner(yours, theirs),
        "flaw": clean.why_unclean(yours) if is_outclassed else None,
        "theirs": {"moves": theirs.moves, "clock": theirs.clock, "timed": theirs.timed},
        "their_flaw": "" if clean.is_clean(theirs) else _result(theirs),
    }


def winner(yours: Game, theirs: Game) -> str:
    """`you`, `friend`, or `neither` for a draw. A win beats a loss, and a clean win any other.
    Between equals, fewer moves decide, and then less time."""
    ours, other = _score(yours, theirs), _score(theirs, yours)
    return "neither" if ours == other else "you" if ours < other else "friend"


class _Score(NamedTuple):
    """The least is the best."""

    is_lost: bool
    is_unclean: bool
    moves: int
    seconds: int  # if both games were timed


def _score(game: Game, other: Game) -> _Score:
    seconds = game.clock // 1000 if game.timed and other.timed else 0
    return _Score(not game.is_won, not clean.is_clean(game), game.moves, seconds)


def _rows(yours: Game, theirs: Game) -> list[Row]:
    """The two results side by side. A loss is never ahead, and any help is shown."""
    both, both_won = (yours, theirs), yours.is_won and theirs.is_won
    pairs = zip(_score(yours, theirs), _score(theirs, yours), strict=True)
    result, cleaner, moves, time = (_ahead(*pair) for pair in pairs)
    rows = [
        Row(_("Moves"), str(yours.moves), str(theirs.moves), moves if both_won else ""),
        Row(_("Time"), _time(yours), _time(theirs), time if both_won else ""),
    ]
    if not all(map(clean.is_clean, both)):
        rows.insert(0, Row(_("Result"), _result(yours), _result(theirs), result or cleaner))
    if yours.hints or theirs.hints:
        rows.append(Row(_("Hints"), str(yours.hints), str(theirs.hints)))
    if yours.shown or theirs.shown:
        # Translators: How many moves the game made for the player.
        rows.append(Row(_("Moves made for you"), str(yours.shown), str(theirs.shown)))
    return rows


def _result(game: Game) -> str:
    if not game.is_won:
        return pgettext("a game’s result", "Lost")
    if clean.is_clean(game):
        return _("Clean win")
    # Translators: A result: a win with a hint, or with moves that the game made.
    return _("Won with help") if game.is_first else _("Not a first attempt")


def _ahead(yours: int, theirs: int) -> str:
    return "" if yours == theirs else "yours" if yours < theirs else "theirs"


def _time(game: Game) -> str:
    return clock_text(game.clock) if game.timed else "–"


def lately_answered(profile_id: int) -> Game | None:
    """Of the last month's wins, the one whose challenge was last answered, if within three days."""
    now = events.now()
    return first(_last_answered(profile_id, now - 30 * _DAY, now - 3 * _DAY))


@prepared
def _last_answered(profile_id: int, won_since: int, answered_since: int) -> QuerySet[Game]:
    wins = Game.objects.filter(Game.OVER, profile=profile_id, played_at__gt=won_since)
    lately = Answer.objects.standing().filter(challenge__in=wins, at__gt=answered_since)
    return Game.objects.filter(pk=Subquery(lately.values("challenge")[:1]))
