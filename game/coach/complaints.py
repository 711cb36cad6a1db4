"""The readers' errors in a player's own language."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext_lazy as _

from freecell.engine.errors import Unreadable
from freecell.engine.notation import NotAMove
from freecell.engine.packing import NotAPosition
from freecell.formats import solutions
from freecell.formats.boards import errors as boards
from freecell.formats.numbers import NotADeal, PySolDeal
from freecell.formats.solutions.script import TooManyMoves
from freecell.formats.text import NotText, TooLong
from game.text import local, words
from game.text.card_names import card_name

_MAX_SINGLED_OUT = 4  # more missing cards than this make one list
_MAX_NAMED = 10  # and more than this are listed as 5H and TD


_UNCERTAIN = _(
    "The text does not show for certain where each card lies. "
    "Choose your board, or change the text."
)
# The first that fits is taken, and filled in from the error's fields.
_SENTENCES = {
    boards.NoCards: _("There are no cards here. Cards look like 5H, TD or 10D."),
    boards.NotACard: _("Line %(line)s: “%(word)s” is not a card. Cards look like 5H, TD or 10D."),
    boards.WrongColumns: _("A board has 8 columns, and this one has %(count)s."),
    boards.LooseCard: _("Line %(line)s: the %(card)s is not under a card of the row above."),
    boards.TooFewCells: _("There are more cards in the free cells than this game has cells."),
    boards.TooManyCells: _("FreeCell has at most 4 free cells, and this board has %(count)s."),
    boards.OtherGame: _(
        # Translators: %(name)s is the name of a card game, such as Seahaven Towers.
        "This board is from another game (%(name)s). Only FreeCell is solved here."
    ),
    # Translators: KPatience is the name of a program.
    boards.BrokenSave: _("This KPatience file is damaged or too old. Its deal number is %(deal)s."),
    boards.FewerCells: _("The text seems to show fewer free cells. How many does your game have?"),
    boards.MaybeOtherGame: _(
        # Translators: ForeCell and Baker's Game are card games whose rules differ from FreeCell's.
        "This looks like another game, such as ForeCell or Baker’s Game. "
        "Choose the board only if your game is FreeCell."
    ),
    boards.UnbrokenDeck: _UNCERTAIN,
    boards.AmbiguousBoard: _("Each line could be a row or a column. Which board is yours?"),
    boards.LostSpaces: _("The rows may have lost their spaces. Write - for each empty place."),
    boards.UncertainBoard: _UNCERTAIN,
    boards.BrokenJSON: _("Line %(line)s: the JSON is damaged or incomplete."),
    NotAMove: _("Move %(number)s: “%(text)s” is not a move. Moves look like 3a, 1h or 35v2."),
    TooManyMoves: _("There are too many moves. The limit is %(limit)s."),
    solutions.TooManyReadings: _("Say how many cards go to each empty column, as in 35v2."),
    TooLong: _("The text has too many characters. The limit is %(limit)s."),
    NotText: _("That file is not plain text. Save it as UTF-8."),
    # Translators: PySolFC is the name of a program.
    PySolDeal: _("That number is one of PySolFC’s own deals. Paste its board instead."),
    NotADeal: _("There is no such deal. Choose a number from 1 to 8,589,934,591."),
    NotAPosition: _("This link is damaged or incomplete."),
    Unreadable: _("That request could not be read."),
}
_WRITERS: dict[str, Callable[[Any], str]] = {"card": card_name, "limit": local.number}


def explain(error: Unreadable | solutions.IllegalMove) -> list[str]:
    """A sentence for each thing that is wrong."""
    if isinstance(error, boards.WrongCards):
        # Translators: %(line)s is text to be typed as it stands, such as "Foundations: H-A".
        remedy = _("For cards that are home, add this line: %(line)s") % {"line": error.remedy}
        return _wrong_cards(error) + [remedy] * bool(error.remedy)
    if isinstance(error, boards.LostSpaces):
        return [str(_UNCERTAIN), _of_unreadable(error)]
    if isinstance(error, solutions.IllegalMove):
        # Translators: %(text)s is a move as it was typed, such as 3a.
        where = _("Move %(number)s (%(text)s) is not legal.") % vars(error)
        return [f"{where} {words.explain(error.refusal)}"]
    return [_of_unreadable(error)]


def _wrong_cards(error: boards.WrongCards) -> list[str]:
    twice, often = _("The %(card)s is there twice."), _("The %(card)s is there more than twice.")
    sentences = [
        (twice if times == 2 else often) % {"card": card_name(card)}
        for card, times in error.repeated.items()
    ]
    are_many = len(error.missing) > _MAX_NAMED
    missing = [str(card) if are_many else card_name(card) for card in error.missing]
    if len(missing) > _MAX_SINGLED_OUT:
        listed = _("These cards are missing: %(cards)s.") % {"cards": ", ".join(missing)}
        return [*sentences, listed]
    return sentences + [_("The %(card)s is missing.") % {"card": name} for name in missing]


def _of_unreadable(error: Unreadable) -> str:
    sentence = next(words for kind, words in _SENTENCES.items() if isinstance(error, kind))
    values = {k: _WRITERS.get(k, str)(value) for k, value in vars(error).items()}
    return sentence % values
