"""What the viewer shows. A frame is a position, with the step that leaves it marked and worded.

The page is drawn at one frame and carries all the others, so its script needs no rules.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from freecell.engine.cards import SUITS
from freecell.engine.log import Kind
from freecell.engine.moves import Move, carried, carry
from freecell.engine.packing import pack
from freecell.engine.position import COLUMNS, HOME, Pile, Position
from game.models.starts import Start
from game.table.drawing import place_name
from game.text import words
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


class Place(NamedTuple):
    name: str
    label: str
    cards: list[tuple[str, ...]]  # each one's code, the rank and suit in that, and its name


def context(course: Course, step: str, *, opening: int = 0) -> dict[str, object]:
    """For `coach/_viewer.html`, at the frame that a link asks for."""
    last, positions = len(course.steps), course.positions
    at = frame_number(course, step, opening)
    practice = Start(board=_ANY_BOARD).url_to_play()  # `reverse` is too slow to use for each frame
    frames = [_frame(course, number, each, practice) for number, each in enumerate(positions)]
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
    def place(name: str, label: str, cards: Pile) -> Place:
        return Place(name, label, [(card.code, *card.code, card_name(card)) for card in cards])

    return {
        "cells": [place(n, place_name(n), position.pile(n)) for n in position.cell_names],
        "foundations": [
            place(name, words.say(f"foundation{suit}"), position.foundation(suit))
            for suit, name in enumerate(SUITS)
        ],
        "columns": [place(name, place_name(name), position.pile(name)) for name in COLUMNS],
    }


def step_label(course: Course, number: int) -> str:
    if number == len(course.steps):
        # Translators: The last position of a game or of a solution.
        return _("The end")
    return _("Step %(number)s of %(total)s") % {"number": number + 1, "total": len(course.steps)}


def _frame(course: Course, number: int, position: Position, practice: str) -> Frame:
    step = course.steps[number] if number < len(course.steps) else None
    packed = pack(position)
    ending = _("All the cards are home.") if position.won else ""
    return {
        "position": packed,
        "label": step_label(course, number),
        "text": " ".join(_sentences(step)) if step else ending,
        "mark": mark(position, step.move) if step and step.move else None,
        "practice": "" if position.won else practice.replace(_ANY_BOARD, packed),
    }


def _sentences(step: Step) -> Sequence[str]:
    """The board shows the position before the step, so none of them says that it has happened."""
    told = words.describe_move(step.before, step.move) if step.move else _retreat(step.cost)
    # Translators: The move that was made in the position shown. %(move)s is a whole sentence, such
    # as "Move the 5 of hearts home."
    sentences = [_("Played next: %(move)s") % {"move": told} if step.kind else told]
    if step.move is None:
        return sentences
    if step.kind is Kind.SHOW_ME:
        sentences.append(_("The game made this move."))
    if step.after.won and step.after != carry(step.before, step.move):
        sentences.append(_("The rest go home by themselves."))
    elif cards := _auto_played(carry(step.before, step.move), step.after):
        # Translators: %(cards)s lists one or more cards that go to the foundations after a move.
        sentences.append(_("Then home: %(cards)s.") % {"cards": ", ".join(cards)})
    return sentences


def _retreat(moves: int) -> str:
    sentence = ngettext("Take back %(moves)s move.", "Take back %(moves)s moves.", moves)
    return sentence % {"moves": moves}


def _auto_played(before: Position, after: Position) -> list[str]:
    gone = [
        card
        for suit, rank in enumerate(before.foundations)
        for card in after.foundation(suit)[rank:]
    ]
    return [card_name(card) for card in sorted(gone, key=lambda card: card.index)]
