from argparse import ArgumentParser, Namespace

from freecell.engine.deals import LAST_PRO_DEAL, deal
from freecell.engine.notation import write_board
from freecell.formats.numbers import read_deal_number

from .base import CardCommand


class Command(CardCommand):
    help = "Print the board of a numbered deal, a column to a line."

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("number", metavar="N", help=f"the deal, from 1 to {LAST_PRO_DEAL:,}")

    def run(self, options: Namespace) -> int:
        self.out.write(write_board(deal(read_deal_number(options.number, LAST_PRO_DEAL))))
        return 0
