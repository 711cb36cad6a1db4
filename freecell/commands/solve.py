from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain

from freecell.engine.deals import LAST_PRO_DEAL
from freecell.engine.errors import Unreadable, excerpt
from freecell.engine.position import Position
from freecell.formats.numbers import read_range
from freecell.formats.text import read_parts
from freecell.solver import Verdict, hosts

from .base import BAD_INPUT, BadInput, CardCommand, add_cells
from .reading import read_file
from .solve_tasks import Report, Task, Tasks, run

MAX_JOBS = 256


def job_count(text: str) -> int:
    if not (text.strip().isdecimal() and 1 <= int(text) <= MAX_JOBS):
        raise ArgumentTypeError(f"'{excerpt(text)}' is not a number from 1 to {MAX_JOBS}")
    return int(text)


class Command(CardCommand):
    help = (
        "Say whether deals, a board or games in progress can be won, and how. Exits with 2 if "
        "any input is bad, after solving the rest."
    )
    failed = False

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("deals", nargs="*", metavar="N|FROM-TO", help="deals, such as 617 or 1-32000")
        add("--board", metavar="FILE", help="a board, or - for standard input")
        add("--lines", choices=("rows", "columns"), help="what the board's lines are, if unclear")
        add("--reading", type=int, metavar="N", help="which reading of the board, if it is asked")
        add("--games", metavar="FILE", help="on each line, a deal and the moves so far")
        add_cells(parser)
        add("--short", action="store_true", help="take longer, to find a short line")
        add("--jobs", type=job_count, default=1, metavar="N", help="cores to use (default: 1)")
        add("--json", action="store_true", help="print one JSON object a line")

    def run(self, options: Namespace) -> int:
        deals, board, games = options.deals, options.board, options.games
        if not deals and board is None and games is None:
            raise BadInput("give a deal, a range, --board or --games")
        if board == games == "-":
            raise BadInput("only one FILE can be standard input")
        try:
            hosts.current()
        except hosts.Unavailable as error:
            self.complain(str(error))
            return 1
        ranges = list(self.read_ranges(deals))
        boards = [] if board is None else self.read_board(board, options)
        lines: Callable[[], Iterable[tuple[int, str]]] = list
        if games is not None:
            lines = self.read_games(games)
        tasks = Tasks(options.cells, options.short, options.json)
        work = chain[Task](
            chain.from_iterable(map(tasks.for_deals, ranges)),
            (partial(tasks.board, position) for position in boards),
            (partial(tasks.game, *line) for line in lines()),
        )
        reports = run(work, options.jobs)
        if self.err.isatty():
            total = sum(map(len, [*ranges, boards])) + sum(1 for _ in lines())
            reports = with_progress(reports, total)
        self.print(reports, summary=not options.json)
        return BAD_INPUT if self.failed else 0

    def read_ranges(self, words: list[str]) -> Iterator[range]:
        for place, word in enumerate(words, 1):
            try:
                yield read_range(str(word), LAST_PRO_DEAL)
            except Unreadable as error:
                self.complain(f"argument {place} ({excerpt(str(word))}): {error}")

    def read_board(self, name: str, options: Namespace) -> list[Position]:
        # The readers take a third of the start-up, and deals do without them.
        from freecell.formats.boards import read_board_file
        from freecell.formats.boards.errors import UncertainBoard
        from freecell.formats.solutions import IllegalMove

        from .solve_files import asking, read_position

        try:
            return [read_position(read_file(name, read_board_file), options.cells, options.lines)]
        except UncertainBoard as question:
            if options.reading in range(1, len(question.readings) + 1):
                return [question.readings[options.reading - 1]]
            self.complain(f"board: {asking(question)}")
        except (BadInput, Unreadable, IllegalMove) as error:
            self.complain(f"board: {error}")
        return []

    def read_games(self, name: str) -> Callable[[], Iterable[tuple[int, str]]]:
        """Gives a way to go through the games, since a list of them could take gigabytes."""
        from .solve_files import MAX_GAMES_CHARS, game_lines

        try:
            parts = read_file(name, partial(read_parts, limit=MAX_GAMES_CHARS))
        except BadInput as error:
            self.complain(f"games: {error}")
            return list
        if not any(game_lines(parts)):
            self.complain("games: there are none; write a deal and its moves on each line")
            return list
        return partial(game_lines, parts)

    def print(self, reports: Iterable[Report], *, summary: bool) -> None:
        verdicts = Counter[str]()
        for report in reports:
            verdicts.update(report.verdicts)
            if report.error:
                self.complain(report.error)
            else:
                self.out.write("\n".join(report.lines) + "\n")
                self.out.flush()
        if summary and verdicts.total() > 1:
            self.out.write(", ".join(f"{verdicts[each]:,} {each}" for each in Verdict) + ".\n")

    def complain(self, message: str) -> None:
        self.failed = True
        self.err.write(f"{message}\n")


def with_progress(reports: Iterable[Report], total: int) -> Iterator[Report]:
    from tqdm import tqdm  # slow to import, and a pipe has no use for it

    with tqdm(total=total, unit=" games", leave=False) as bar:
        for report in reports:
            with bar.external_write_mode():  # the bar steps aside while the report is printed
                yield report
            bar.update(len(report.verdicts) or 1)
