"""Sentences that both the server and the table's script say. A page carries them to the script."""

from collections.abc import Callable
from functools import cache

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from freecell.engine import refusals
from freecell.engine.cards import DECK, KING, Card
from freecell.engine.moves import Move, carried
from freecell.engine.position import CELLS, HOME, MAX_CELLS, Position
from freecell.solver.reasons import Reason

from . import local
from .card_names import card_name
from .difficulties import DIFFICULTY_NAMES


def phrases() -> dict[str, str]:
    return _phrases(translation.get_language())


def say(key: str, **values: object) -> str:
    named = {k: card_name(v) if isinstance(v, Card) else v for k, v in values.items()}
    return phrases()[key] % named


def for_script() -> dict[str, object]:
    return _for_script(translation.get_language())


@cache
def _for_script(language: str) -> dict[str, object]:
    return {
        **phrases(),
        "cards": [card_name(card) for card in DECK],
        "RunTooLong": [_run_too_long(count) for count in range(2, KING + 1)],
        "goBack": _every_form(_go_back),
        "wonBefore": _every_form(_won_before),
        **choice_names(),
    }


def choice_names() -> dict[str, list[str]]:
    """Of each difficulty, and of each number of cells below four."""
    grades = [str(name) for name in DIFFICULTY_NAMES.values()]
    return {"difficulties": grades, "cells": [cells(count) for count in range(MAX_CELLS)]}


def cells(count: int) -> str:
    return ngettext("%(count)s free cell", "%(count)s free cells", count) % {"count": count}


def explain(refusal: refusals.Refusal) -> str:
    if isinstance(refusal, refusals.RunTooLong):
        return _run_too_long(refusal.wanted) % vars(refusal)
    return say(type(refusal).__name__, **vars(refusal))


def describe_move(position: Position, move: Move) -> str:
    """A legal move as advice."""
    card = carried(position, move)[0]
    if move.target == HOME:
        return say("hintHome", card=card)
    if move.target in CELLS:
        return say("hintCell", card=card)
    if column := position.pile(move.target):
        return say("hintOnto", card=card, onto=column[-1], column=move.target)
    return say("hintEmpty", card=card, column=move.target)


def describe_reason(reason: Reason | None) -> str:
    return say(f"aim-{reason.aim}", card=reason.card, column=reason.column) if reason else ""


def clock_text(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _run_too_long(wanted: int) -> str:
    return ngettext(
        "That is %(wanted)s card, and there is room to move %(room)s.",
        "That is %(wanted)s cards, and there is room to move %(room)s.",
        wanted,
    )


def _go_back(steps: int) -> str:
    return ngettext("Go back %(steps)s move", "Go back %(steps)s moves", steps)


def _won_before(moves: int) -> str:
    return ngettext(
        "You won this deal on %(date)s, in %(moves)s move.",
        "You won this deal on %(date)s, in %(moves)s moves.",
        moves,
    )


def _every_form(sentence: Callable[[int], str]) -> dict[str, str]:
    return {name: sentence(count) for name, count in local.plural_samples().items()}


@cache
def _phrases(language: str) -> dict[str, str]:
    return _names() | _refusals() | _announcements() | _hints() | _notices()


def _names() -> dict[str, str]:
    return {
        # Translators: The title of a game. A deal is one numbered shuffle of the cards.
        "deal": _("Deal %(number)s"),
        # Translators: A button that plays the deal with the next number.
        "next": _("Next: deal %(number)s"),
        "skipped": _("Deal %(number)s can’t be won, so it is skipped."),
        "card": "%(card)s",
        "column": _("Column %(name)s"),
        # Translators: The four free cells are named A, B, C and D in every language.
        "cell": _("Free cell %(name)s"),
        # Translators: A card's name and place, as a screen reader says them.
        "inColumn": _("%(card)s, column %(name)s"),
        "covered": _("%(card)s, column %(name)s, covered"),
        "inCell": _("%(card)s, free cell %(name)s"),
        # Translators: "Home" means the foundations, where the suits are built up.
        "atHome": _("%(card)s, home"),
        # Translators: %(place)s is "Column 3", "Free cell A" or "Clubs foundation".
        "empty": _("%(place)s: empty"),
        "holds": _("%(place)s: %(cards)s"),
        "foundation0": _("Clubs foundation"),
        "foundation1": _("Diamonds foundation"),
        "foundation2": _("Hearts foundation"),
        "foundation3": _("Spades foundation"),
    }


def _refusals() -> dict[str, str]:
    """Keyed by the names of the engine's refusals."""
    return {
        "NoSuchCell": _("This game does not have that free cell."),
        "StaysHome": _("A card that is home stays there."),
        "SamePile": _("The card is already there."),
        "NothingThere": _("There is no card there."),
        "NotARun": _("That card is covered. Only a run in alternating colours moves together."),
        "OneCardOnly": _("Only one card at a time can go there."),
        "CellTaken": _("That free cell is taken."),
        "NotNextHome": _("The %(card)s can’t go home yet."),
        "DoesNotFit": _(
            "The %(card)s can’t go on the %(onto)s. "
            "It needs a card one higher, of the other colour."
        ),
        "NothingToUndo": _("There is nothing to undo."),
        "NothingToRedo": _("There is nothing to redo."),
        "GameOver": _("This game is over."),
        "Nowhere": _("The %(card)s has nowhere to go."),
    }


def _announcements() -> dict[str, str]:
    """What a screen reader says as the game goes on."""
    return {
        "pickedUp": _("Picked up the %(card)s."),
        "putBack": _("Put back."),
        "toColumn": _("Moved the %(card)s to column %(name)s."),
        "runToColumn": _("Moved the %(card)s and the cards on it to column %(name)s."),
        "toCell": _("Moved the %(card)s to free cell %(name)s."),
        "toHome": _("Moved the %(card)s home."),
        # Translators: %(cards)s is a list of one or more cards that moved by themselves.
        "autoPlayed": _("Went home: %(cards)s."),
        "undone": _("Undone: the %(card)s is back."),
        "wentBack": _("Back at the last position that can be won."),
        "atStart": _("Back at the start."),
        "dealt": _("Deal %(number)s is on the table."),
        "find": _("Type the card: its rank (A, 2–9, T, J, Q, K), then its suit (C, D, H, S)."),
        # Translators: %(count)s is a number.
        "under": _("Cards on top of it: %(count)s."),
        "tapPicks": _("A tap now picks a card up, and a second tap puts it down."),
    }


def _hints() -> dict[str, str]:
    return {
        "hintHome": _("Move the %(card)s home."),
        "hintCell": _("Move the %(card)s to a free cell."),
        "hintOnto": _("Move the %(card)s onto the %(onto)s, in column %(column)s."),
        "hintEmpty": _("Move the %(card)s to column %(column)s, which is empty."),
        # Translators: Follows a hint, and says why. The card lies under others, and is dug out.
        "aim-reach": _("The aim is to reach the %(card)s."),
        "aim-empty": _("The aim is to empty column %(column)s."),
        # Translators: Follows a hint. Room is empty cells and columns. The card heads the run.
        "aim-room": _("The aim is to make room for the run from the %(card)s."),
        # Translators: Follows a hint. This card will be put on the one that the hint moves.
        "aim-place": _("The aim is to make a place for the %(card)s."),
        "aim-cell": _("The aim is to free a cell for the %(card)s."),
        "tooHard": _("This position is too hard to decide, so there is no hint."),
    }


def _notices() -> dict[str, str]:
    return {
        "thinking": _("Thinking…"),
        "showing": _("Showing the way. Tap or press a key to take over."),
        "yourTurn": _("Your turn."),
        "hintOffline": _("Hints need a connection."),
        "diverged": _("This game moved on in another tab or on another device. Here it is now."),
        "yielded": _("A game moved on elsewhere, so the moves made here were not kept."),
        "keptApart": _("This game also moved on elsewhere. Your result is kept as its own game."),
        "bothKept": _("This game also moved on elsewhere. Both are kept, and only one will count."),
        "notGivenUp": _("A game that you gave up had moved on elsewhere, so it is kept."),
        "gone": _("The server no longer has that game, so its last moves were not saved."),
        "notDaily": _(
            "The server does not offer this daily deal now, so it counts as an ordinary game."
        ),
        "notFound": _("No such deal was found. Try again, or choose another kind."),
        "noCookies": _("Cookies are blocked, so this game can’t be saved."),
        "copied": _("Copied. Paste it to a friend."),
        "shareDeal": _("Can you win this FreeCell deal?"),
        # Translators: A remark on a result: the player had tried the same deal before.
        "replay": _("Not a first attempt"),
    }
