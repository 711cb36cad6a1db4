"""Positions from real play, and the many ways in which people and programs write them."""

import json
import re
from functools import cache
from itertools import zip_longest

from freecell.engine.autoplay import play
from freecell.engine.cards import card_of
from freecell.engine.deals import deal
from freecell.engine.moves import legal_moves
from freecell.engine.notation import read_moves
from freecell.solver.bulk import find
from tests.data import careless_games

COURTS = ["JQK", "VDR", "BDK", "BVH", "WDK", "FDR", "ВДК", ("Kn", "D", "K"), ("11", "12", "13")]
_games = cache(careless_games)


def played(chance):
    """A position part way through a win, a careless game, or random play with no auto-play."""
    kind = chance.choice(["win", "win", "careless", "careless", "by hand"])
    game = chance.choice(_games())
    position = deal(game["deal"] if kind == "careless" else chance.randint(1, 1_000_000))
    if kind == "by hand":
        for _ in range(chance.randint(1, 30)):
            if options := list(legal_moves(position)):
                position = play(position, chance.choice(options), auto=False)
        return position
    moves = read_moves(game["moves"] if kind == "careless" else find(position)[1])
    for move in moves[: chance.randrange(len(moves) + 1)][: len(moves) - 1]:
        position = play(position, move)
    return position


class Writer:
    """One person's habits, drawn at random. `english` keeps to the usual letters."""

    def __init__(self, position, chance, *, english=False):
        self.chance, pick = chance, chance.choice
        courts = "JQK" if english or chance.random() < 0.5 else pick(COURTS)
        ace = "1" if courts[0] == "11" else "A" if english else pick("AAA1")
        self.ranks = [ace, *"23456789", "10" if courts[0] == "11" else pick(["T", "10"]), *courts]
        self.suits = pick(["CDHS", "CDHS", "cdhs", "♣♦♥♠"])
        self.order = -1 if chance.random() < 0.2 else 1
        homes = [rank and card_of(rank, suit) for suit, rank in enumerate(position.foundations)]
        self.homes = chance.sample([self.name(card) for card in homes], 4)
        self.cells = [self.name(card) for card in position.cells]
        self.columns = [[self.name(card) for card in column] for column in position.columns]
        self.rows = [list(row) for row in zip_longest(*self.columns, fillvalue="")]
        self.pad = pick([str.rjust, str.ljust])
        self.width = pick([2, 3]) if max(map(len, self.ranks)) == 1 else pick([2, 3, 3, 3])
        self.between, self.strip = pick([" ", " ", "  "]), pick([str, str.rstrip])

    def name(self, card):
        if not card:
            return ""
        return "".join([self.ranks[card.rank - 1], self.suits[card.suit]][:: self.order])

    def row(self, words, gap=""):
        return self.between.join(self.pad(word or gap, self.width) for word in words)

    def table(self, gap=""):
        return [self.strip(self.row(row, gap)) for row in self.rows]

    def column_lines(self):
        empty = self.chance.choice(["", "-"])
        return [" ".join(column) or empty for column in self.columns]

    def under_top(self, top, gap=""):
        return [self.strip(top), *self.chance.choice([[], [""], ["-" * 30, ""]]), *self.table(gap)]


def listed(words):
    return " ".join(filter(None, words))


def top_row_with_gaps(w):
    return w.under_top(w.row(w.cells + w.homes))


def top_row_with_wide_middle(w):
    return w.under_top(w.row(w.cells) + " " * w.chance.randint(2, 6) + w.row(w.homes))


def top_row_with_placeholders(w):
    gap = w.chance.choice(["-", "--", "_", "__", "..", "[]", "*", "xx"])
    return w.under_top(w.row(w.cells + w.homes, gap), w.chance.choice(["", "--"]))


def top_row_with_bar(w):
    gap, bar = w.chance.choice(["", "_", "--"]), w.chance.choice([" | ", " || ", " │ "])
    return w.under_top(w.row(w.cells, gap) + bar + w.row(w.homes, gap))


def top_row_in_fields(w):
    return list(map(w.chance.choice(",;\t").join, [w.cells + w.homes, *w.rows]))


def top_row_in_markdown(w):
    top, *rows = (f"| {' | '.join(row)} |" for row in [w.cells + w.homes, *w.rows])
    return [top, "|" + w.chance.choice(["---|", ":-:|", " --- |"]) * 8, *rows]


def top_row_over_columns(w):
    return [w.row(w.cells + w.homes, "--"), *w.column_lines()]


def foundations_on_the_left(w):
    if not any(w.homes):  # an ace in a cell on the right would be written just as one that is home
        return top_row_with_gaps(w)
    return w.under_top(w.row(w.homes + w.cells, w.chance.choice(["", "--"])))


def ninth_and_tenth_lines(w):
    extra = [w.row(w.cells, "-"), listed(w.homes)]
    return w.column_lines() + w.chance.sample(extra, 2)


def sections(w):
    frame = w.chance.choice(["--- {} -----", "{}:", "## {}", "[{}]", "**{}**", "{}\n====", "{}"])
    parts = [
        [frame.format("Foundations"), w.row(w.homes, w.chance.choice(["", "[]"]))],
        [frame.format(w.chance.choice(["Cells", "Free cells"])), w.row(w.cells, "[]")],
        [frame.format("Tableau"), *w.chance.choice([w.table(), w.column_lines()])],
    ]
    return [line for part in w.chance.sample(parts, 3) for line in part]


def labelled(w):
    top = [f"Foundations: {listed(w.homes)}", f"Free cells: {w.row(w.cells, '-')}"]
    numbered = [f"{n}: {' '.join(column)}" for n, column in enumerate(w.columns, 1)]
    return top + w.chance.choice([w.table(), w.table("--"), w.column_lines(), numbered])


def heading_beside_the_first_line(w):
    heading = w.chance.choice(["Tableau: ", "Board: ", "Cascades: "])
    first, *others = w.chance.choice([w.table(), w.table("--")])
    top = [f"Foundations: {listed(w.homes)}", f"Free cells: {w.row(w.cells, '-')}"]
    return [*top, heading + first, *(" " * len(heading) + line for line in others)]


def as_json(w):
    pick = w.chance.choice
    numbered = {f"col{n}": column for n, column in enumerate(w.columns, 1)}
    key, piles = pick(
        [
            *((key, w.columns) for key in ("tableau", "tableauPiles", "cascades")),
            ("columns", [" ".join(column) for column in w.columns]),
            ("columns", numbered),
            ("rows", w.rows),
        ]
    )
    empty = pick([None, ""])
    fields = [
        (key, piles),
        (pick(["freecells", "free_cells", "cells"]), [card or empty for card in w.cells]),
        (pick(["foundations", "home"]), pick([w.homes, [[c] if c else [] for c in w.homes]])),
        ("name", "as dealt"),
    ]
    board = dict(w.chance.sample(fields, len(fields)))
    value = pick([board, {"state": board}])
    text = json.dumps(value, indent=pick([None, 2]), ensure_ascii=pick([True, False]))
    return pick([text, text, repr(value)]).split("\n")


TOP_ROWS = [
    top_row_with_gaps,
    top_row_with_wide_middle,
    top_row_with_placeholders,
    top_row_with_bar,
    top_row_in_fields,
    top_row_in_markdown,
]
FORMS = [
    *TOP_ROWS,
    top_row_over_columns,
    foundations_on_the_left,
    ninth_and_tenth_lines,
    sections,
    labelled,
    heading_beside_the_first_line,
    as_json,
]
WRAPPERS = {
    "plain": lambda text: text + "\n",
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n",
    "mail": lambda text: (
        "On Monday, Ann <ann@example.org> wrote:\n"
        + re.sub("(?m)^", "> ", f"Can this be won?\n{text}")
        + "\nI think so.\n-- \nBo\n"
    ),
    "forum": "Stuck here, any ideas?\n[code]{}[/code]\nThanks!".format,
    "web page": lambda text: (
        "<pre>" + text.replace(" ", "&nbsp;").replace("\n", "<br>\n") + "</pre>"
    ),
    "fence": "```text\n{}\n```\n".format,
    "indented": lambda text: re.sub("(?m)^", "    ", text),
}


def write(form, position, chance, **habits):
    lines = form(Writer(position, chance, **habits))
    wrapper = chance.choice([*["plain"] * 4, *WRAPPERS])
    return WRAPPERS[wrapper]("\n".join(lines))
