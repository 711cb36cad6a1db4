"""Reads what a player types. static/js/reader/commands.js does the same."""

import re
import unicodedata
from typing import NamedTuple

from freecell.engine.cards import CARDS, DECK, Card
from freecell.engine.history import History
from freecell.engine.moves import Move, check
from freecell.engine.notation import read_move, spell
from freecell.engine.position import CELLS, COLUMNS, HOME, Position
from freecell.engine.refusals import Refusal
from freecell.formats.solutions.card_moves import ANY_CELL, CardMove
from game.text import local, words
from game.text.card_names import card_name

from .vocabulary import say, spellings

MAX_CHARACTERS = 2_000
MOST_TIMED = 10  # moves in one line; after more, the game's time sets no record

_SIGNS = "♣♦♥♠"
_CARD = re.compile(f"(?:10|[2-9atjqk])[cdhs{_SIGNS}]")
_MOVE = re.compile("[1-8a-dh]{2}(?:v[1-9a-d])?")
_PILES = (*COLUMNS, *CELLS, HOME)
_FILLERS = ("to", "on", "onto", "is", "the")


class Command(NamedTuple):
    """`name` is a word of the vocabulary, or else `pile`, `play` or `refused`."""

    name: str
    about: str = ""  # a pile's name, a card's code, or the sentence that says why it is refused
    moves: tuple[Move, ...] = ()
    auto: bool = False  # whether those are made with auto-play


def read(typed: str, position: Position, *, auto: bool) -> Command:
    """`auto` is the player's setting."""
    if len(typed) > MAX_CHARACTERS:
        return refused("tooLong", limit=MAX_CHARACTERS)
    text = _plain(typed).strip(" .!") or "?"
    if command := _whole_words().get(text.rstrip("?") or text):
        return command
    # What `freecell solve` prints has a sentence before its moves.
    tokens = _tokens(text)
    if ":" in text and not all(map(_MOVE.fullmatch, tokens)):
        tokens = _tokens(text.rpartition(":")[2])
    if (card := _sought(tokens, position)) is not None:
        return Command("where", card.code)
    tokens = _as_one_move(tokens, position)
    is_line = all(map(_MOVE.fullmatch, tokens))
    line = _line(tokens, position, auto) if tokens and is_line else None
    by_card = None if is_line and re.search("[,;]", text) else _card_move(tokens)
    if by_card is None:
        return line or _unreadable(typed, tokens)
    return _one_or_two(by_card, line, position, auto)


def _plain(text: str) -> str:
    """In small letters and ASCII digits, with single spaces, and no accents or unseen marks."""
    letters = unicodedata.normalize("NFKD", text.lower())
    kept = (each for each in letters if unicodedata.category(each) != "Cf")
    digits = "".join(str(unicodedata.decimal(each, each)) for each in kept)
    return " ".join(
        re.sub("[\u0300-\u036f\u064b-\u0655\ufe0f]", "", digits.replace("؟", "?")).split()
    )


@local.per_language
def _whole_words() -> dict[str, Command]:
    piles = {name: Command("pile", name) for name in (*COLUMNS, *CELLS)}
    named = {word: piles[name] for word, name in _stand_ins() if name in piles}
    spelt = {_plain(word): Command(name) for word, name in spellings().items() if name != "where"}
    return piles | named | spelt | {HOME: Command("home")}


@local.per_language
def _stand_ins() -> list[tuple[str, str]]:
    """Cards and places by name, and the words that go with a card. The longest come first."""
    cards = {_plain(card_name(c)): f"{c.code[0].lower()}{_SIGNS[c.suit]}" for c in DECK}
    wanted = {_plain(k): v for k, v in spellings().items() if v in ("where", "home", "cells")}
    places = {_plain(words.place_name(name)): name for name in (*COLUMNS, *CELLS)}
    places |= {f"cell {name}": name for name in CELLS} | {"free cell": "cells"}
    return sorted((wanted | places | cards).items(), key=lambda pair: -len(pair[0]))


def _tokens(text: str) -> list[str]:
    stand_ins = dict(_stand_ins())
    pattern = "|".join(map(re.escape, stand_ins))
    text = re.sub(pattern, lambda found: f" {stand_ins[found[0]]} ", text)
    return [word for word in re.findall(r"[^\s,:;.?>→-]+", text) if word not in _FILLERS]


def _card(word: str) -> Card | None:
    if not _CARD.fullmatch(word):
        return None
    return CARDS[word.replace("10", "t").translate(str.maketrans(_SIGNS, "cdhs")).upper()]


def _sought(tokens: list[str], position: Position) -> Card | None:
    """A card by itself is a question, unless it is a move too, as `7h` is."""
    rest = [word for word in tokens if word != "where"]
    is_move = len(tokens) == 1 and bool(_MOVE.fullmatch(tokens[0]))
    if is_move and tokens[0][0] == "a":  # with cell A empty, `ah` can only be the ace
        is_move = "a" in position.cell_names and bool(position.pile("a"))
    return _card(rest[0]) if len(rest) == 1 and len(tokens) < 3 and not is_move else None


def _as_one_move(tokens: list[str], position: Position) -> list[str]:
    """Joins `4 a` and `4 home`, and drops any language's "to" from after a card."""
    if len(tokens) == 3 and _card(tokens[0]) and not re.search(r"\d|^[a-dh]{2}$|[♣♦♥♠]", tokens[1]):
        return tokens[::2]
    if len(tokens) != 2 or len(tokens[0]) != 1:
        return tokens
    cell = next((name for name in position.cell_names if not position.pile(name)), CELLS[0])
    return [tokens[0] + {"home": HOME, "cells": cell}.get(tokens[1], tokens[1])]


def _card_move(tokens: list[str]) -> CardMove | None:
    first = _CARD.match(tokens[0]) if len(tokens) in (1, 2) else None
    if not first or (len(tokens) == 2 and first[0] != tokens[0]):
        return None
    card, rest = _card(first[0]), "".join(tokens).removeprefix(first[0])
    places = {"home": HOME, "cells": ANY_CELL} | {name: name for name in _PILES}
    target = _card(rest) or places.get(rest)
    return CardMove(card, target) if card and target else None


def _one_or_two(by_card: CardMove, line: Command | None, position: Position, auto: bool) -> Command:
    """`7h 8c` is a card onto a card, and two moves too. The rules settle it, or else the player."""
    card, target = by_card
    if line and not (isinstance(target, Card) and card.fits_on(target)):
        return line
    move = by_card.on(position)
    move = move if isinstance(move, Refusal) else check(position, move)
    has_two = line is not None and line.name == "play"
    if isinstance(move, Refusal):
        return line if line and has_two else Command("refused", words.explain(move))
    if line and has_two:
        first, second = (spell(each)[:2] for each in line.moves)
        return refused("twoReadings", card=card, one=first + second, two=f"{first}, {second}")
    return Command("play", moves=(move,), auto=auto)


def _line(tokens: list[str], position: Position, auto: bool) -> Command:
    """All or none. The solver's wins count on auto-play, so a line that wins with it has it."""
    moves = [read_move(word) for word in tokens]
    end = History(position).play_all(moves) if len(moves) > 1 else None
    auto = auto or bool(end and end.position.won)
    history = History(position)
    for number, move in enumerate(moves, 1):
        after = history.play(move, auto=auto)
        if isinstance(after, Refusal):
            where = say("illegalMove", number=number, text=spell(move)) if len(moves) > 1 else ""
            return Command("refused", f"{where} {words.explain(after)}".strip())
        history = after
    return Command("play", moves=tuple(history.moves), auto=auto)


def _unreadable(typed: str, tokens: list[str]) -> Command:
    if len(tokens) > 1 and _MOVE.fullmatch(tokens[0]):
        number, word = next(each for each in enumerate(tokens, 1) if not _MOVE.fullmatch(each[1]))
        return refused("notAMove", number=number, text=word[:24])
    return refused("notACommand", text=typed.strip()[:24])


def refused(*keys: str, **values: object) -> Command:
    return Command("refused", " ".join(say(key, **values) for key in keys))
