"""The position and its moves in words. static/js/reader/answers.js gives the same answers."""

from collections.abc import Callable

from freecell.engine.cards import CARDS, DECK, KING, Card, card_of
from freecell.engine.history import History
from freecell.engine.moves import Move, carried, check
from freecell.engine.position import COLUMNS, HOME, Position
from freecell.engine.refusals import Refusal
from game.text import words
from game.text.card_names import card_name

from .commands import Command
from .vocabulary import commands, help_for, say

_MOST_NAMED = 2  # of the cards that go home by themselves; more are counted


def answer(question: Command, history: History, mode: str = "") -> str:
    """It changes nothing: `undo` and `back` only tell of what has been done."""
    position, about = history.position, question.about
    answers: dict[str, Callable[[], str]] = {
        "pile": lambda: _pile(position, about),
        "where": lambda: _where(position, CARDS[about]),
        "cells": lambda: position_lines(position)[0],
        "home": lambda: position_lines(position)[1],
        "position": lambda: ". ".join(position_lines(position)),
        "moves": lambda: _legal_moves(position),
        "last": lambda: _last_move(history),
        "next": lambda: _next_for_home(position),
        "help": lambda: help_for(mode),
        "rivals": lambda: say("notACommand", text=commands()["rivals"]),  # outside a race
        "undo": lambda: _last_undo(history),
        "back": lambda: say("wentBack"),
    }
    return answers[question.name]() if question.name in answers else about


def position_lines(position: Position) -> list[str]:
    """The free cells, the foundations and the eight columns."""
    held = {name.upper(): position.pile(name) for name in position.cell_names}
    cells = [f"{name} {_names(cards) or say('nothing')}" for name, cards in held.items()]
    tops = tuple(card_of(rank, suit) for suit, rank in enumerate(position.foundations) if rank)
    return [
        say("holds", place=say("cellsLine"), cards=", ".join(cells) or "0"),
        say("holds", place=say("homeLine"), cards=_names(tops) or say("nothing")),
        *(_pile(position, name) for name in COLUMNS),
    ]


def _last_move(history: History) -> str:
    """With the card that it uncovered, and those that then went home."""
    if not history.depth:
        return say("noMoveYet")
    before, after, move = (
        history.at(history.depth - 1).position,
        history.position,
        history.moves[-1],
    )
    cards = carried(before, move)
    told = [_shift(cards, move.target)]
    if move.source in COLUMNS and not after.won:
        left = after.pile(move.source)
        told.append(say("uncovers", card=left[-1]) if left else f"{_pile(after, move.source)}.")
    ranks = [
        range(was + 1, now + 1)
        for was, now in zip(before.foundations, after.foundations, strict=True)
    ]
    gone = tuple(card for card in DECK if card.rank in ranks[card.suit])
    gone = tuple(card for card in gone if move.target != HOME or card is not cards[0])
    if len(gone) > _MOST_NAMED:
        told.append(words.went_home(len(gone)) % {"count": len(gone)})
    elif gone:
        told.append(say("autoPlayed", cards=_names(gone)))
    return " ".join(told)


def _last_undo(history: History) -> str:
    redone = history.redo()
    if isinstance(redone, Refusal):
        return ""
    move = redone.moves[-1]
    return say("undone", move=_shift(carried(history.position, move), move.source))


def _names(cards: tuple[Card, ...]) -> str:
    return ", ".join(map(card_name, cards))


def _pile(position: Position, name: str) -> str:
    if name not in (*COLUMNS, *position.cell_names):
        return say("NoSuchCell")
    cards = position.pile(name)
    return say("holds" if cards else "empty", place=words.place_name(name), cards=_names(cards))


def _shift(cards: tuple[Card, ...], target: str) -> str:
    to_column = "runToColumn" if len(cards) > 1 else "toColumn"
    key = "toHome" if target == HOME else to_column if target in COLUMNS else "toCell"
    return say(key, card=cards[0], count=len(cards) - 1, name=target.upper())


def _where(position: Position, card: Card) -> str:
    name, count = position.find(card)
    if name not in COLUMNS:
        return f"{say('atHome' if name == HOME else 'inCell', card=card, name=name.upper())}."
    return f"{say('inColumn', card=card, name=name)}. {say('under', count=count - 1)}"


def _next_for_home(position: Position) -> str:
    ranks = enumerate(position.foundations)
    wanted = [card_of(rank + 1, suit) for suit, rank in ranks if rank < KING]
    return " ".join(_where(position, card) for card in wanted) or say("allHome")


def _legal_moves(position: Position) -> str:
    """An empty place takes any card, so it is named once and not for each."""
    piles = position.cell_names + COLUMNS
    targets = [HOME, *(name for name in COLUMNS if position.pile(name))]
    tried = (check(position, Move(source, target)) for target in targets for source in piles)
    told = [_shift(carried(position, m), m.target) for m in tried if isinstance(m, Move)]
    if empty := [words.place_name(name) for name in piles if not position.pile(name)]:
        told.append(say("anyCard", places=", ".join(empty)))
    return say("allHome") if position.won else " ".join(told) or say("noMoves")
