"""What Share sends."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from freecell.engine.log import Kind
from game.models import Event, Game
from game.prepared import prepared
from game.text import words

MOST_SQUARES = 10
# How a stretch of a game went. Of those that fit, it is the last.
SQUARES = {"straight": "🟩", "undoing": "🟨", "helped": "🟦"}
_MARKS = {Kind.UNDO: "undoing", Kind.SHOW_ME: "helped"}


def stretches(game: Game) -> list[str]:
    """How the game went, in up to ten equal stretches. It tells nothing of the cards. Going
    back reads as so many undos."""
    if game.is_won and not (game.undos or game.hints or game.shown):
        return ["straight"] * min(game.version, MOST_SQUARES)
    kinds = list[Kind]()
    for kind, steps in _kinds_and_steps(game.pk):
        kinds += [Kind.UNDO] * steps if kind == Kind.GO_BACK else [Kind(kind)]
    return stretches_of(kinds)


def stretches_of(kinds: Iterable[Kind]) -> list[str]:
    """A hint marks the step that follows it."""
    steps, is_hinted = list[str](), False
    for kind in kinds:
        if kind not in (Kind.HINT, Kind.GIVE_UP):
            steps.append("helped" if is_hinted else _MARKS.get(kind, "straight"))
        is_hinted = kind is Kind.HINT
    count = min(len(steps), MOST_SQUARES)
    parts = (steps[n * len(steps) // count : (n + 1) * len(steps) // count] for n in range(count))
    return [max(part, key=list(SQUARES).index) for part in parts]


def text(game: Game, *, par: int | None, streak: int, went: Iterable[str]) -> str:
    """The lines of a win that go between its title and its link. The first has the figures, and
    static/js/results/table.js replaces it if the browser has found the par."""
    figures = [
        (_("Moves"), game.moves),
        (_("Par"), par),
        (_("Time"), game.timed and words.clock_text(game.clock)),
    ]
    days = ngettext("%(days)s day in a row", "%(days)s days in a row", streak) % {"days": streak}
    lines = [
        " · ".join(f"{name} {value}" for name, value in figures if value),
        days if streak else "",
        # Translators: A remark on a result: the player had tried the same deal before.
        "" if game.is_first or game.board else _("Not a first attempt"),
        "".join(SQUARES[stretch] for stretch in went),
    ]
    return "\n".join(filter(None, lines))


def path(game: Game) -> str:
    """To the same deal, as a challenge if the game is a win that counts."""
    return game.told_start.url(challenge=game.share_token or "")


@prepared
def _kinds_and_steps(game_id: int) -> QuerySet[Event, tuple[str, int]]:
    return Event.objects.filter(game=game_id).order_by("number").values_list("kind", "steps")
