import json
import random
from argparse import ArgumentParser, Namespace

from freecell.engine.errors import excerpt
from freecell.engine.notation import write_board, write_line
from freecell.formats.numbers import whole_number
from freecell.solver import hosts, make_puzzle
from freecell.solver.puzzles import LENGTHS, SEEDS

from .base import BadInput, CardCommand


class Command(CardCommand):
    help = "Print a position that is won in so many moves and no fewer, with a solution."

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--moves", default="4", metavar="N", help="from 2 to 6 (default: %(default)s)")
        add("--seed", metavar="S", help=f"from 0 to {SEEDS[-1]:,} (default: any)")
        add("--json", action="store_true", help="print one JSON object")

    def run(self, options: Namespace) -> int:
        moves = _read("--moves", options.moves, LENGTHS)
        seed = (
            random.choice(SEEDS) if options.seed is None else _read("--seed", options.seed, SEEDS)
        )
        try:
            position, line, deal = make_puzzle(moves, seed)
        except hosts.Unavailable as error:
            self.err.write(f"{error}\n")
            return 1
        board, solution = write_board(position), write_line(position, line)
        if options.json:
            found = {"deal": deal, "seed": seed, "moves": solution, "board": board}
            self.out.write(json.dumps(found) + "\n")
        else:
            self.out.write(f"{board}Puzzle {seed} is winnable in {moves} moves: {solution}\n")
        return 0


def _read(option: str, text: object, allowed: range) -> int:
    number = whole_number(str(text))
    if number is not None and number in allowed:
        return number
    span = f"{allowed[0]} to {allowed[-1]:,}"
    raise BadInput(f"{option}: '{excerpt(str(text))}' is not a number from {span}")
