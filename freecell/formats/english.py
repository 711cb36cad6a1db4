"""Cards and refusals in English, for the command line. The pages have their own, translated."""

from dataclasses import dataclass

from freecell.engine import refusals
from freecell.engine.cards import Card
from freecell.engine.refusals import Refusal


# Besides the engine's, these refuse a move that is named by its card.
@dataclass(frozen=True)
class Nowhere(Refusal):
    """There is no free cell, or no empty column, for the card."""

    card: Card


@dataclass(frozen=True)
class NotAtColumnEnd(Refusal):
    card: Card


_RANKS = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
_SUITS = ("clubs", "diamonds", "hearts", "spades")
_REASONS: dict[type[Refusal], str] = {
    refusals.NoSuchCell: "this game has no cell {cell}",
    refusals.StaysHome: "a card that is home stays there",
    refusals.SamePile: "it starts and ends on the same pile",
    refusals.NothingThere: "there is no card to move",
    refusals.NotARun: "those cards are not a run",
    refusals.OneCardOnly: "only one card at a time goes to a cell or home",
    refusals.CellTaken: "that cell is taken",
    refusals.NotNextHome: "{card} is not the next of its suit to go home",
    refusals.DoesNotFit: "{card} does not fit on {onto}",
    refusals.RunTooLong: "the run has {wanted} cards and there is room to move only {room}",
    refusals.NothingToUndo: "there is nothing to undo",
    refusals.NothingToRedo: "there is nothing to redo",
    refusals.GameOver: "the game is over",
    Nowhere: "there is no such place free for {card}",
    NotAtColumnEnd: "{card} is not at the end of a column",
}


def card_name(card: Card) -> str:
    return f"the {_RANKS[card.rank - 1]} of {_SUITS[card.suit]}"


def reason(refusal: Refusal) -> str:
    details = {
        name: card_name(value) if isinstance(value, Card) else value
        for name, value in vars(refusal).items()
    }
    return _REASONS[type(refusal)].format_map(details)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
