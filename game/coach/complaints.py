"""The readers' errors in a player's own language."""

from django.utils.translation import gettext as _

from freecell.engine.errors import Unreadable
from freecell.engine.notation import NotAMove
from freecell.engine.packing import NotAPosition
from freecell.engine.refusals import Refusal
from freecell.formats import board_errors, card_moves, solution_text, solutions
from freecell.formats.numbers import NotADeal
from freecell.formats.text import NotText, TooLong
from game.text import local, words
from game.text.card_names import card_name

_MAX_SINGLED_OUT = 4  # more missing cards than this make one list
_MAX_NAMED = 10  # and more than this are listed as 5H and TD


def explain(error: Unreadable | solutions.IllegalMove) -> list[str]:
    """A sentence for each thing that is wrong."""
    if isinstance(error, board_errors.WrongCards):
        # Translators: %(line)s is text to be typed as it stands, such as "Foundations: H-A".
        remedy = _("For cards that are home, add this line: %(line)s") % {"line": error.remedy}
        return _wrong_cards(error) + [remedy] * bool(error.remedy)
    if isinstance(error, solutions.IllegalMove):
        # Translators: %(text)s is a move as it was typed, such as 3a.
        where = _("Move %(number)s (%(text)s) is not legal.") % vars(error)
        return [f"{where} {_of_refusal(error.refusal)}"]
    return [_of_board(error) or _of_moves(error) or _of_text(error)]


def _of_refusal(refusal: Refusal) -> str:
    if isinstance(refusal, card_moves.NotAtColumnEnd):
        return _("The %(card)s is not at the end of a column.") % {"card": card_name(refusal.card)}
    return words.explain(refusal)


def _wrong_cards(error: board_errors.WrongCards) -> list[str]:
    twice, often = _("The %(card)s is there twice."), _("The %(card)s is there more than twice.")
    sentences = [
        (twice if times == 2 else often) % {"card": card_name(card)}
        for card, times in error.repeated.items()
    ]
    are_many = len(error.missing) > _MAX_NAMED
    missing = [str(card) if are_many else card_name(card) for card in error.missing]
    if len(missing) > _MAX_SINGLED_OUT:
        return [
            *sentences,
            _("These cards are missing: %(cards)s.") % {"cards": ", ".join(missing)},
        ]
    return sentences + [_("The %(card)s is missing.") % {"card": name} for name in missing]


def _of_board(error: Unreadable) -> str:
    match error:
        case board_errors.NoCards():
            return _("There are no cards here. Cards look like 5H, TD or 10D.")
        case board_errors.NotACard():
            sentence = _("Line %(line)s: “%(word)s” is not a card. Cards look like 5H, TD or 10D.")
            return sentence % vars(error)
        case board_errors.WrongColumns():
            return _("A board has 8 columns, and this one has %(count)s.") % vars(error)
        case board_errors.LooseCard():
            sentence = _("Line %(line)s: the %(card)s is not under a card of the row above.")
            return sentence % {"line": error.line, "card": card_name(error.card)}
        case board_errors.TooFewCells():
            return _("There are more cards in the free cells than this game has cells.")
        case board_errors.AmbiguousBoard(has_lines=True):
            return _("Each line could be a row or a column. Which board is yours?")
        case board_errors.LostSpaces():
            return _("The rows may have lost their spaces. Write - for each empty place.")
        case board_errors.UncertainBoard():
            return _(
                "The text does not show for certain where each card lies. "
                "Choose your board, or change the text."
            )
        case board_errors.BrokenJSON():
            return _("Line %(line)s: the JSON is damaged or incomplete.") % vars(error)
    return ""


def _of_moves(error: Unreadable) -> str:
    match error:
        case NotAMove():
            sentence = _(
                "Move %(number)s: “%(text)s” is not a move. Moves look like 3a, 1h or 35v2."
            )
            return sentence % vars(error)
        case solution_text.TooManyMoves():
            return _("There are too many moves. The limit is %(limit)s.") % _limit(error.limit)
        case solutions.TooManyReadings():
            return _("Say how many cards go to each empty column, as in 35v2.")
    return ""


def _of_text(error: Unreadable) -> str:
    match error:
        case TooLong():
            return _("The text has too many characters. The limit is %(limit)s.") % _limit(
                error.limit
            )
        case NotText():
            return _("That file is not plain text. Save it as UTF-8.")
        case NotADeal():
            return _("There is no such deal. Choose a number from 1 to 8,589,934,591.")
        case NotAPosition():
            return _("This link is damaged or incomplete.")
    return _("That request could not be read.")


def _limit(limit: int) -> dict[str, str]:
    return {"limit": local.number(limit)}
