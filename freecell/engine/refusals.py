"""Why something may not be done. These are values: whoever shows one chooses the words."""

from dataclasses import dataclass

from .cards import Card


@dataclass(frozen=True)
class Refusal:
    pass


@dataclass(frozen=True)
class NoSuchCell(Refusal):
    cell: str


class StaysHome(Refusal):
    pass


class SamePile(Refusal):
    pass


class NothingThere(Refusal):
    pass


class NotARun(Refusal):
    pass


class OneCardOnly(Refusal):
    pass


class CellTaken(Refusal):
    pass


@dataclass(frozen=True)
class NotNextHome(Refusal):
    card: Card


@dataclass(frozen=True)
class DoesNotFit(Refusal):
    card: Card
    onto: Card


@dataclass(frozen=True)
class RunTooLong(Refusal):
    wanted: int
    room: int


class NothingToUndo(Refusal):
    pass


class NothingToRedo(Refusal):
    pass


class GameOver(Refusal):
    pass
