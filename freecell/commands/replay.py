from argparse import ArgumentParser, Namespace
from contextlib import suppress

from freecell.engine.cards import DECK
from freecell.engine.deals import LAST_PRO_DEAL, deal
from freecell.engine.errors import Unreadable
from freecell.engine.notation import write_board
from freecell.formats.english import counted
from freecell.formats.numbers import read_deal_number
from freecell.formats.own_output import named_deal
from freecell.formats.solutions import IllegalMove, follow
from freecell.formats.solutions.script import MAX_SOLUTION_CHARS

from .base import BadInput, CardCommand, add_cells
from .reading import read_text

UNFINISHED = 1  # the exit status


class Command(CardCommand):
    help = (
        "Play a solution of a numbered deal. Exits with 0 if it wins, 1 if it is legal but "
        "unfinished, and 2 if it is illegal or unreadable."
    )

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("number", metavar="N", help=f"the deal, from 1 to {LAST_PRO_DEAL:,}")
        parser.add_argument("file", metavar="FILE", help="the moves, or - for standard input")
        add_cells(parser)

    def run(self, options: Namespace) -> int:
        chosen = read_deal_number(options.number, LAST_PRO_DEAL)
        text = read_text(options.file, MAX_SOLUTION_CHARS)
        try:
            reading = follow(deal(chosen, options.cells), text)
        except (Unreadable, IllegalMove) as error:
            raise BadInput(f"{error}{_other_deal(text, chosen)}") from error
        moves = counted(len(reading.moves), "move")
        if reading.won:
            self.out.write(f"Deal {chosen} is won in {moves}.\n")
            return 0
        left = counted(len(DECK) - sum(reading.position.foundations), "card")
        self.out.write(f"Deal {chosen} is unfinished after {moves}, with {left} left.\n")
        self.out.write(write_board(reading.position))
        return UNFINISHED


def _other_deal(text: str, chosen: int) -> str:
    """A note, if the solution says that it is for another deal."""
    with suppress(Unreadable):
        if (named := named_deal(text)) != chosen:
            return f" (the text names deal {named}, not {chosen})"
    return ""
