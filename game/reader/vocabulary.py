"""The words that can be typed, and the sentences that only the screen reader mode says."""

from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_noop as _

from game.text import local, words

_PHRASES = {
    # Translators: %(help)s is the word to type for help.
    "notACommand": _("“%(text)s” is not a move or a question. For a list, type: %(help)s"),
    "notAMove": _("Move %(number)s: “%(text)s” is not a move. Moves look like 3a, 1h or 35v2."),
    "illegalMove": _("Move %(number)s (%(text)s) is not legal."),
    "tooLong": _("The text has too many characters. The limit is %(limit)s."),
    # Translators: %(one)s and %(two)s are things to type, such as 7h8c and "7h, 8c".
    "twoReadings": _(
        "That can be one move or two. For the %(card)s, type %(one)s. For two moves, type %(two)s."
    ),
    # Translators: After a whole list of moves was typed. %(count)s is a number.
    "played": _("Moves made: %(count)s."),
    "noMoveYet": _("No move has been made yet."),
    # Translators: %(places)s is a list, such as "Free cell A, Column 3".
    "anyCard": _("Any card that is not covered can go to: %(places)s."),
    "noMoves": _("No more moves"),
    "allHome": _("All the cards are home."),
    "noDeadEnd": _("You can go back when there is no way to win. To undo one move, type: %(undo)s"),
    "noHints": _("Hints are turned off in Settings."),
    # Translators: Said after "No way to win". Each placeholder is a word to type.
    "wayBackTyped": _("Type “%(back)s”, or “%(undo)s”."),
    # Translators: Said after a game has ended.
    "dealAgain": _("For a new deal, type: %(new)s"),
    # Translators: Said when a lesson is finished.
    "nextLesson": _("For the next lesson, type: %(next)s"),
    "cellsLine": _("Free cells"),
    "homeLine": _("Foundations"),
    "nothing": _("empty"),
    "help": _(
        # Translators: Placeholders are words to type. Leave 4a, 35v2 and 7h 8s as they are.
        "To move, type from and to, as in 4a or 35v2, or a card and its place, as in 7h 8s. "
        "Columns are 1 to 8, free cells are a to d, and h is home. "
        "Several moves can go in one line. A number from 1 to 8 reads that column. "
        "To play, type: %(play)s. To listen, type: %(listen)s. "
        "“%(where)s 7h” finds a card. “%(moves)s” lists the legal moves. "
        "“%(last)s” repeats the last move. “%(next)s” finds the next cards for home."
    ),
}
# The commands that act, and the button that each stands for.
ACTIONS = {name: name for name in ("undo", "redo", "hint", "new")} | {
    "back": "go-back",
    "restart": "ask-restart",
    "resign": "ask-resign",
}
# Those that `help` lists, by `Start.mode`.
_TO_PLAY = {
    "": ("undo", "redo", "hint", "back", "new", "restart", "resign"),
    "race": ("undo", "redo", "resign"),
    "strict": ("resign",),
}

# These work in every language, after its own words. `;` is the Greek question mark.
_ALWAYS = {
    "go back": "back",
    "new deal": "new",
    "give up": "resign",
    "cell": "cells",
    "free cells": "cells",
    "foundation": "home",
    "foundations": "home",
    "legal moves": "moves",
    "?": "help",
    ";": "help",
}


@local.per_language
def commands() -> dict[str, str]:
    return {
        # Translators: This and the other "typed" messages are words that a blind player types.
        # Each must be short, in small letters, easy to type, and unlike all the others.
        "undo": pgettext("typed", "undo"),
        "redo": pgettext("typed", "redo"),
        "hint": pgettext("typed", "hint"),
        # Translators: Returns to the last position that can be won.
        "back": pgettext("typed", "back"),
        # Translators: Starts a new deal.
        "new": pgettext("typed", "new"),
        "restart": gettext("Restart").lower(),
        "resign": gettext("Give up").lower(),
        # Translators: Reads out the free cells.
        "cells": pgettext("typed", "cells"),
        # Translators: Reads out the foundations. After a card, it sends that card there.
        "home": pgettext("typed", "home"),
        # Translators: Reads out the whole table.
        "position": pgettext("typed", "position"),
        # Translators: With a card, says where that is.
        "where": pgettext("typed", "where"),
        # Translators: Lists the moves that can be made.
        "moves": pgettext("typed", "moves"),
        # Translators: Repeats the last move.
        "last": pgettext("typed", "last"),
        # Translators: Says where the next cards for the foundations lie.
        "next": pgettext("typed", "next"),
        "rivals": gettext("Rivals").lower(),
        # Translators: Lists what can be typed.
        "help": pgettext("typed", "help"),
    }


@local.per_language
def spellings() -> dict[str, str]:
    """The command that each word stands for. The English words work in every language."""
    spoken = {phrases()["cellsLine"]: "cells", phrases()["homeLine"]: "home"}
    own = {word: name for name, word in commands().items()}
    return {name: name for name in commands()} | _ALWAYS | spoken | own


@local.per_language
def phrases() -> dict[str, str]:
    return {key: gettext(text) for key, text in _PHRASES.items()}


def say(key: str, **values: object) -> str:
    """Any phrase of the table's or of these. It can name a command by its placeholder."""
    return (
        words.fill(phrases()[key], commands() | values)
        if key in _PHRASES
        else words.say(key, **values)
    )


def help_for(mode: str) -> str:
    to_listen = ("cells", "home", "position", *(["rivals"] if mode == "race" else []))
    play, listen = (", ".join(commands()[n] for n in each) for each in (_TO_PLAY[mode], to_listen))
    return say("help", play=play, listen=listen)


@local.per_language
def for_script(mode: str = "") -> dict[str, object]:
    return {**phrases(), "help": help_for(mode), "commands": commands(), "spellings": spellings()}
