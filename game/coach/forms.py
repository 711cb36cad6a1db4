"""What a player can ask of the coach."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from freecell.engine import deals
from freecell.engine.errors import Unreadable
from freecell.engine.notation import write_board
from freecell.engine.packing import pack, read_packed
from freecell.engine.position import MAX_CELLS, Position
from freecell.formats import boards, solutions
from freecell.formats.boards import errors as board_errors
from freecell.formats.numbers import read_deal_number
from freecell.formats.own_output import named_deal
from freecell.formats.solutions.script import TooManyMoves
from freecell.solver import Difficulty

from . import complaints
from .solving import MAX_MOVES, Question


class _Count(forms.IntegerField):
    """A small number, with one sentence for whatever may be wrong with it."""

    def __init__(self, least: int, most: int, error: Any) -> None:
        messages = dict.fromkeys(("invalid", "min_value", "max_value"), error)
        super().__init__(min_value=least, max_value=most, required=False, error_messages=messages)

    def to_python(self, value: Any) -> int | None:
        return super().to_python(value and value.strip())


class _WithCells(forms.Form):
    cells = _Count(0, MAX_CELLS, _("A game has from 0 to 4 free cells."))

    def clean_cells(self) -> int:
        cells: int | None = self.cleaned_data["cells"]
        return MAX_CELLS if cells is None else cells

    @property
    def problems(self) -> list[str]:
        return [str(message) for messages in self.errors.values() for message in messages]


class ChoiceForm(_WithCells):
    difficulty = _Count(1, len(Difficulty), _("Difficulty is a number from 1 to 5."))

    def clean_difficulty(self) -> Difficulty | None:
        grade = self.cleaned_data["difficulty"]
        return Difficulty(grade) if grade else None


class SolveForm(_WithCells):
    """Reads the page's form and a result's link alike. If it is valid, it has a `question`."""

    source = forms.ChoiceField(
        choices=[(name, name) for name in ("deal", "board", "picked")], required=False
    )
    deal = forms.CharField(required=False)
    board = forms.CharField(required=False, strip=False)  # spaces may stand for empty places
    file = forms.FileField(required=False, allow_empty_file=True)
    picked = forms.CharField(required=False)  # a board, as the card picker writes it
    position = forms.CharField(required=False)  # packed
    lines = forms.ChoiceField(choices=[("rows", "rows"), ("columns", "columns")], required=False)
    reading = forms.CharField(required=False)  # packed: the answer to an uncertain board
    moves = forms.CharField(required=False)

    question: Question
    # The boards to choose among, each after the field and the value that choose it.
    readings: Sequence[tuple[str, str, Position]] = ()
    has_lines = False  # whether they differ in taking lines for rows or for columns
    asks_for_cells = False  # whether they differ in their number of cells
    uploaded: str | None = None  # a file's text, to stand in the form if it is refused

    @property
    def chosen_source(self) -> str:
        if (source := self.data.get("source")) in ("deal", "board", "picked"):
            return str(source)
        return "board" if self.data.get("board") or self.files else "deal"

    @property
    def first_reading(self) -> str:
        """As the card picker writes a board, for a player who would rather correct it there."""
        return write_board(self.readings[0][2])

    def clean(self) -> None:
        if self.errors:
            return
        field = self.chosen_source
        try:
            start, deal = self._start()
            field = "moves"
            moves = solutions.follow(start, self.cleaned_data["moves"]).moves
            if len(moves) > MAX_MOVES:
                raise TooManyMoves(MAX_MOVES)
            self.question = Question(start, deal, moves)
        except (Unreadable, solutions.IllegalMove) as error:
            if isinstance(error, board_errors.AmbiguousBoard):
                self.readings = [("lines", "rows", error.rows), ("lines", "columns", error.columns)]
                self.has_lines = error.has_lines
            elif isinstance(error, board_errors.UncertainBoard):
                self.readings = [("reading", pack(each), each) for each in error.readings]
                self.asks_for_cells = isinstance(error, board_errors.FewerCells)
            self.add_error(field, forms.ValidationError(complaints.explain(error)))

    def _start(self) -> tuple[Position, int | None]:
        data, source = self.cleaned_data, self.chosen_source
        if data["position"]:
            return read_packed(data["position"]), None
        if source == "deal":
            typed, last = data["deal"], deals.LAST_PRO_DEAL
            number = read_deal_number(typed, last) if typed else named_deal(data["moves"])
            return deals.deal(number, data["cells"]), number
        written = data[source]
        if source == "board" and data["file"] is not None:
            written = self.uploaded = boards.read_board_file(data["file"])
        with suppress(Unreadable):  # a file or a paste may hold nothing but a deal's number
            number = read_deal_number(written, deals.LAST_PRO_DEAL)
            return deals.deal(number, data["cells"]), number
        try:
            return boards.read_board(written, data["cells"], data["lines"] or None), None
        except board_errors.UncertainBoard as question:
            if source == "picked":  # the player has seen where each card lies
                return question.readings[0], None
            # The text may have been changed since the question was asked.
            if data["reading"] not in map(pack, question.readings):
                raise
            return read_packed(data["reading"]), None
