"""What the box says at the end of a game, or at a dead end."""

from game.daily import summaries
from game.models import Game
from game.preferences.themes import THEMES
from game.records import challenges, felix, highlights


def contents(box: str, game: Game) -> dict[str, object]:
    """For `table/_box.html`."""
    found: dict[str, object] = {"felix": felix.greeting(box, game)}
    if box == "won" and game.counts:
        found["news"] = highlights.news(game)
        if game.day:
            daily = summaries.of_win(game)
            found |= {"daily": daily, "unlocked": THEMES.get(str(daily["unlocks"]))}
    if game.is_over and game.rival:
        found["comparison"] = challenges.comparison(game, challenges.find(game.rival, game.start))
    return found


def early() -> list[dict[str, object]]:
    """The boxes that the script shows by itself, until the server's fuller one arrives."""
    kinds = ("stuck", "lost", "won", "given-up", "shown")
    return [{"box": box, "felix": felix.greeting(box, None)} for box in kinds]
