"""Help in a game, as core/advice.h gives it: the verdict, the way back, a line, and its reason."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from freecell.engine.cards import DECK, Card
from freecell.engine.history import History
from freecell.engine.moves import Move
from freecell.engine.notation import spell
from freecell.engine.packing import pack
from freecell.engine.position import Position

from .search import THOROUGH, Verdict, winning_line
from .searcher import ask_json

HORIZON = 5  # a reason comes true within so many moves, its own among them
PATIENCE = 3  # the search for a way back ends once so many positions have been too hard

Question = Literal["look", "hint", "way"]


class Reason(NamedTuple):
    """What a line goes on to do. core/reasons.h explains each aim."""

    aim: Literal["room", "reach", "empty", "place", "cell"]
    card: Card | None = None
    column: str = ""


class Known(NamedTuple):
    """Depths along the line of play, or -1."""

    winnable_to: int = -1
    lost_from: int = -1


_NOTHING = Known()


class Advice(NamedTuple):
    verdict: Verdict = Verdict.UNKNOWN
    back: int | None = None  # if it is lost: how many moves back it could be won; 0 if never
    line: tuple[Move, ...] = ()  # for a hint or the way: it wins, from `back` moves ago
    reason: Reason | None = None  # for its first move
    plan: str = ""  # to ask with next time, so that hints keep to one line
    known: Known = _NOTHING

    @property
    def is_settled(self) -> bool:
        """Whether a larger budget would find no more."""
        return self.verdict is Verdict.WINNABLE or self.back is not None


def advise(
    history: History,
    question: Question,
    known: Known = _NOTHING,
    plan: str = "",
    budget: int = THOROUGH,
    patience: int = PATIENCE,
) -> Advice:
    """`look` finds the verdict and the way back; `hint` and `way` also find a line."""
    game = f"position {pack(history.position)};{history.done}"
    reply: dict[str, Any] = {"known": known, "patience": patience}
    while reply["patience"]:
        depths = " ".join(map(str, reply["known"]))
        reply = ask_json(f"{question} {budget} {reply['patience']} {game};{depths};{plan}")
    advice = Advice(Verdict(reply["verdict"]), reply.get("back"), plan=reply.get("plan", plan))
    advice = advice._replace(known=Known(*reply["known"][:2]))
    if "reason" not in reply:
        return advice
    line = winning_line(history.at(history.depth - reply["from"]).position, reply["line"])
    return advice._replace(line=line, reason=_reason(reply["reason"]))


def way_back(history: History, *, budget: int = THOROUGH) -> int | None:
    """How many moves before a lost position the last winnable one lies.

    0 means that even the start is lost, and None that a budget ran out.
    """
    return advise(history, "look", Known(lost_from=history.depth), budget=budget).back


def reason_for(position: Position, line: Sequence[Move]) -> Reason | None:
    """Why a line makes its first move, or None if the next few moves do not show it."""
    return _reason(ask_json(f"reason position {pack(position)};{' '.join(map(spell, line))}"))


def _reason(reply: dict[str, Any] | None) -> Reason | None:
    if reply is None:
        return None
    card = DECK[reply["card"]] if "card" in reply else None
    return Reason(reply["aim"], card, reply.get("column", ""))
