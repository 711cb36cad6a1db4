"""What the viewer shows. A frame is a position, with the step that leaves it marked and worded.

The page is drawn at one frame and carries all the others, so its script needs no rules.
"""

from typing import NamedTuple, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from freecell.engine.cards import DECK, SUITS, Card
from freecell.engine.log import Kind
from freecell.engine.moves import Move, carried
from freecell.engine.packing import pack
from freecell.engine.position import COLUMNS, HOME, Pile, Position
from game.models.starts import Start
from game.text import local, words
from game.text.card_names import card_name

from .steps import Course, Step

_ANY_BOARD = "BOARD"

# The first card that a move carries, and the place that it goes to: a pile, or a suit's foundation.
Mark = tuple[str, str]


class Frame(TypedDict):
    position: str
    label: str
    text: str
    mark: Mark | None
    practice: str


class Note(TypedDict, total=False):
    """What a review adds to a frame."""

    standing: str  # the position's assessment, under the name that open pages know it by
    fault: str  # "fatal" or "costly"
    judgement: str
    advice: str
    reason: str
    better: Mark
    drill: str  # its address


class Place(NamedTuple):
    name: str
    label: str
    cards: Pile


def context(course: Course, step: str, *, opening: int = 0) -> dict[str, object]:
    """For `coach/_viewer.html`, at the frame that a link asks for."""
    last, positions = len(course.steps), course.positions
    at = frame_number(course, step, opening)
    frames = _frames(course)
    return {
        "frames": frames,
        "frame": frames[at],
        "position": positions[at],
        "at": at,
        "last": last,
        "previous": max(at - 1, 0),
        "next": min(at + 1, last),
        "cut_short": course.is_cut_short,
    }


def frame_number(course: Course, step: str, opening: int = 0) -> int:
    """Links count steps from 1, as the labels do."""
    try:
        return min(max(int(step) - 1, 0), len(course.steps))
    except ValueError:
        return opening


def mark(position: Position, move: Move) -> Mark:
    card = carried(position, move)[0]
    return card.code, SUITS[card.suit] if move.target == HOME else move.target


def places(position: Position) -> dict[str, list[Place]]:
    return {
        "cells": [Place(n, words.place_name(n), position.pile(n)) for n in position.cell_names],
        "foundations": [
            Place(name, words.say(f"foundation{suit}"), position.foundation(suit))
            for suit, name in enumerate(SUITS)
        ],
        "columns": [Place(name, words.place_name(name), position.pile(name)) for name in COLUMNS],
    }


def step_label(course: Course, number: int) -> str:
    return _label(number, len(course.steps), _wording())


class _Wording(NamedTuple):
    """What most frames say. Looking a sentence up takes longer than filling it in."""

    end: str
    step: str
    played: str
    then_home: str


@local.per_language
def _wording() -> _Wording:
    return _Wording(
        # Translators: The last position of a game or of a solution.
        end=_("The end"),
        step=_("Step %(number)s of %(total)s"),
        # Translators: The move that was made in the position shown. %(move)s is a whole sentence,
        # such as "Move the 5 of hearts home."
        played=_("Next move: %(move)s"),
        # Translators: %(cards)s lists one or more cards that go to the foundations after a move.
        then_home=_("Then home: %(cards)s."),
    )


def _frames(course: Course) -> list[Frame]:
    wording, total = _wording(), len(course.steps)
    practice = Start(board=_ANY_BOARD).url_to_play()  # `reverse` is too slow to use for each frame

    def frame(number: int, position: Position, text: str, move: Move | None) -> Frame:
        packed = pack(position)
        return {
            "position": packed,
            "label": _label(number, total, wording),
            "text": text,
            "mark": mark(position, move) if move else None,
            "practice": "" if position.won else practice.replace(_ANY_BOARD, packed),
        }

    steps = enumerate(course.steps)
    frames = [frame(n, step.before, _told(step, wording), step.move) for n, step in steps]
    ending = _("All the cards are home.") if course.end.won else ""
    return [*frames, frame(total, course.end, ending, None)]


def _label(number: int, total: int, wording: _Wording) -> str:
    return wording.end if number == total else wording.step % {"number": number + 1, "total": total}


def _told(step: Step, wording: _Wording) -> str:
    """The board shows the position before the step, so no sentence says that it has happened."""
    told = words.describe_move(step.before, step.move) if step.move else _retreat(step.cost)
    sentences = [wording.played % {"move": told} if step.kind else told]
    if step.kind is Kind.SHOW_ME:
        sentences.append(_("This move was made for you."))
    if cards := _auto_played(step):
        if step.after.won:
            sentences.append(_("The rest go home by themselves."))
        else:
            sentences.append(wording.then_home % {"cards": ", ".join(map(card_name, cards))})
    return " ".join(sentences)


def _retreat(moves: int) -> str:
    sentence = ngettext("Take back %(moves)s move.", "Take back %(moves)s moves.", moves)
    return sentence % {"moves": moves}


def _auto_played(step: Step) -> list[Card]:
    """The cards that go home in a step, other than the one that is moved."""
    before, after = step.before.foundations, step.after.foundations
    if step.move is None or before == after:
        return []
    moved = carried(step.before, step.move) if step.move.target == HOME else ()
    gone = [card for card in DECK if before[card.suit] < card.rank <= after[card.suit]]
    return [card for card in gone if card not in moved]
