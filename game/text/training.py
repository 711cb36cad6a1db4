"""What the tables of lessons, puzzles, drills, practice, strict play and races add to `words`."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from freecell.solver.puzzles import LENGTHS

from . import local, words
from .phrases import TRAINING


def goal(moves: int) -> str:
    return _goal(moves) % {"count": moves}


def goals() -> dict[int, str]:
    return {moves: goal(moves) for moves in LENGTHS}


def streak(now: int, best: int) -> str:
    # Translators: At the top of the table in strict play: wins in a row now, and the most ever.
    # Keep it very short.
    return _("Streak %(now)s · Best %(best)s") % {"now": now, "best": best}


@local.per_language
def for_script() -> dict[str, object]:
    counted = {"goal": _goal, "task": _task, "right": _right, "sendsHome": _sends_home}
    return {key: words.phrases()[key] for key in TRAINING} | {
        key: words.every_form(sentence) for key, sentence in counted.items()
    }


def _goal(count: int) -> str:
    # Translators: The title of a puzzle, as "Mate in 3" is in chess.
    return ngettext("Win in %(count)s move", "Win in %(count)s moves", count)


def _task(count: int) -> str:
    return ngettext(
        "Send every card home in %(count)s move.", "Send every card home in %(count)s moves.", count
    )


def _right(count: int) -> str:
    # Translators: After a correct move in a puzzle.
    return ngettext("Right. %(count)s move to go.", "Right. %(count)s moves to go.", count)


def _sends_home(count: int) -> str:
    # Translators: Follows a move of a puzzle's solution, which is about to be made.
    return ngettext("That sends %(count)s card home.", "That sends %(count)s cards home.", count)
