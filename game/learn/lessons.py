"""The lessons, in order. To add one, add a row. Its table may hold any few of the cards."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from freecell.engine.cards import CARDS
from freecell.engine.deals import deal
from freecell.engine.packing import pack
from freecell.engine.position import MAX_CELLS, Position

WHOLE_DEAL = 10913  # rated very easy, and its par is among the lowest


class Task(NamedTuple):
    card: str
    to: str  # a card, or else `cell`, `empty` (a column) or `home`
    text: StrOrPromise


class Lesson(NamedTuple):
    name: StrOrPromise
    position: Position
    steps: tuple[Task, ...] = ()  # with none, the player is free
    text: StrOrPromise = ""  # for a lesson with no steps


def _table(columns: str, cells: str = "") -> Position:
    """Columns are parted by `/`, and each ends with its free card."""
    held = [CARDS[code] for code in cells.split()]
    piles = (tuple(CARDS[code] for code in column.split()) for column in columns.split("/"))
    return Position(tuple(piles), (*held, *[None] * (MAX_CELLS - len(held))))


# fmt: off
LESSONS = (
    Lesson(
        # Translators: The name of a lesson: putting lower cards on higher ones.
        _("Building down"),
        _table("KD 9S / JC 8H / 4D QH / 5S 7C / TD 3S / KC 6D / 9D 5H / 3H JS"),
        (
            Task("8H", "9S", _("Hello, I’m Felix! You win by sorting the cards. In the columns, a "
                               "card goes on one that is one higher and of the other colour. "
                               "Tap the card, or drag it.")),
            Task("7C", "8H", _("Red on black, then black on red. "
                               "You always play from the end of a column.")),
            Task("6D", "7C", _("One more.")),
        ),
    ),
    Lesson(
        _("Free cells"),
        _table("KH 9S / 5C 8D QC / 6S 4H / TC KD / 3D 6C / 7H 4S / 9H 3C / 5S 7D"),
        (
            Task("QC", "cell", _("The queen is in the way of the 8. "
                                 "Each of the four free cells holds any one card.")),
            Task("8D", "9S", _("Now the 8 can move.")),
            Task("QC", "KD", _("Empty a cell again as soon as you can.")),
        ),
    ),
    Lesson(
        # Translators: The name of a lesson: moving cards to the foundations.
        _("Going home"),
        _table("KS 3H / 9C 2H AH / 6D JC / 4S 8D / QH 5C / TS 7D / 8C KD / JH 6S"),
        (
            Task("AH", "home", _("You win by moving every card home, to the four foundations: "
                                 "each suit in order, from ace to king.")),
            Task("3H", "home", _("The 2 followed by itself, as cards do once you no longer need "
                                 "them. You can send the others yourself.")),
        ),
    ),
    Lesson(
        _("Moving a run"),
        _table("KC TS / 4C 9H 8S / 7H JD TC 9D / QC / 8H 6S / JS 4H / QD 7S / KD", "5D KH 3S"),
        (
            Task("9H", "TS", _("Cards that are built down in alternating colours are a run. "
                               "Move its highest card, and the rest come along.")),
            Task("5D", "6S", _("A run really moves card by card, through the empty cells. "
                               "One empty cell is room for a run of two. "
                               "The jack’s run has three cards, so empty another cell.")),
            Task("JD", "QC", _("Two empty cells are room for a run of three.")),
        ),
    ),
    Lesson(
        _("Empty columns"),
        _table("8H / 4D 9C / 5S JH TS 9D 8C / 6H QC / 7D KS / JC 3H / QD 6S / TH 4C", "KH 3S 5D"),
        (
            Task("8H", "9C", _("An empty column is even better than a free cell. Make one.")),
            Task("JH", "QC", _("It doubles your room: with one empty cell, four cards can now "
                               "move together.")),
            Task("KS", "empty", _("And it takes any card, or a whole run.")),
        ),
    ),
    Lesson(
        _("Digging out an ace"),
        _table("TH 8S / JD 5C / QH AC 7H KS 4D / 6S 9D / 3C JS / KD 6H / 4S TD / 9C 3H"),
        (
            Task("4D", "5C", _("The ace of clubs is buried in column 3. "
                               "Dig it out, and use the columns before the cells.")),
            Task("KS", "cell", _("The king has nowhere else to go.")),
            Task("7H", "8S", _("One more, and the ace will go home by itself.")),
        ),
    ),
    Lesson(
        _("A whole deal"),
        deal(WHOLE_DEAL),
        # Translators: Name the "Hint" and "Undo" buttons as you translate them.
        text=_("This one is very easy. Dig out the aces first. "
               "Press Hint to see what to move and why, and Undo if you slip."),
    ),
)
# fmt: on


def for_script() -> list[dict[str, object]]:
    return [
        {
            # Translators: The title of the table during a lesson.
            "title": _("Lesson %(number)s of %(total)s")
            % {"number": number, "total": len(LESSONS)},
            "name": lesson.name,
            "position": pack(lesson.position),
            "steps": [step._asdict() for step in lesson.steps],
            "text": lesson.text,
        }
        for number, lesson in enumerate(LESSONS, 1)
    ]
