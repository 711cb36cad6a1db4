"""What the box says at the end of a game, or at a dead end."""

from game.daily import crowns
from game.deals import series
from game.groups import standings
from game.models import Game
from game.preferences.themes import THEMES
from game.records import challenges, felix
from game.records.results import Result


def contents(box: str, result: Result) -> dict[str, object]:
    """For `table/_box.html`."""
    game = result.game
    found: dict[str, object] = {"felix": felix.greeting(box, game)}
    if box == "won":
        found |= about(result)
        if game.day and result.is_replay and crowns.first_win(game.profile_id, game.day) != game:
            found["places"] = []  # they are the first win's
    if game.is_over:
        found |= in_series(game)
    if game.is_over and game.rival:
        found["comparison"] = challenges.comparison(game, challenges.find(game.rival, game.start))
    return found


def in_series(game: Game, profile_id: int | None = None) -> dict[str, object]:
    """The deal that follows, and whether that is where the player is going."""
    upcoming, owner = series.after(game.start), profile_id or game.profile_id
    in_order = upcoming and game.deal and series.is_in_order(owner, game.deal)
    return {"next": upcoming, "is_in_order": bool(in_order)}


def about(result: Result) -> dict[str, object]:
    """What the win box has in brief, and the result's page in full."""
    game = result.game
    return {
        "places": standings.places(game.profile_id, game.day) if game.day else [],
        "par": result.par,
        "daily": result.daily,
        "news": result.news,
        "unlocked": THEMES.get(str(result.daily.get("unlocks"))),
    }


def early() -> list[dict[str, object]]:
    """The boxes that the script shows by itself, until the server's fuller one arrives."""
    kinds = ("stuck", "lost", "won", "given-up", "shown")
    return [{"box": box, "felix": felix.greeting(box, None)} for box in kinds]
