"""What the box says at the end of a game, or at a dead end."""

from game.daily import crowns
from game.deals import easy
from game.deals.series import Series
from game.groups import standings
from game.models.starts import Start
from game.preferences.themes import THEMES
from game.races import rounds
from game.records import challenges, felix
from game.records.results import Result


def contents(box: str, result: Result, tells_news: bool, back: int | None) -> dict[str, object]:
    """For `table/_box.html`. At a dead end, Felix comes only to point to the way back."""
    game = result.game
    may_go_back = back != 0 and game.depth > 0 and not game.start.is_impossible
    has_felix = game.is_over or (may_go_back and not game.start.mode)
    found: dict[str, object] = {"felix": felix.greeting(box, game) if has_felix else None}
    if box == "won":
        found |= about(result) | {"shares_first": bool(game.day)}
        if not tells_news:
            found |= {"news": {}, "unlocked": None, "felix": felix.greeting(box, None)}
        if game.day and not game.is_first and crowns.first_win(game.profile_id, game.day) != game:
            found["places"] = []  # they are the first win's
    if game.is_over:
        found |= in_series(game.start, Series(game.profile_id))
    if game.is_over and game.race:
        found["finish"] = rounds.finish_of(game)
    if game.is_over and game.rival:
        found |= challenges.against(game, game.rival)
    return found


def in_series(start: Start, series: Series) -> dict[str, object]:
    """The deal that follows, and whether that is where the player is going."""
    upcoming = series.after(start)
    in_order = bool(upcoming and start.deal and series.is_in_order(start.deal))
    if easy.holds(start) and not in_order:
        upcoming = None  # a newcomer would take it for the next easy deal
    passed = series.passed_from(start.deal) if upcoming and start.deal else []
    for_script = {"inOrder": start.deal if in_order else 0, "done": passed}
    return {"next": upcoming, "is_in_order": in_order, "series": for_script}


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
