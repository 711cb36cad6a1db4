"""Boards in JSON, or in Python's or JavaScript's likeness of it, written out again as lines."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from freecell.engine.cards import DECK
from freecell.engine.position import COLUMNS
from freecell.formats.markup import RANK_NAMES, SUIT_NAME

from .labels import CELLS_LABEL, COLUMN_LABEL, HOME_LABEL

_CARD = re.compile(r"(?<!\w)(?:\w\w?[CDHS♠-♧]|[CDHS♠-♧]\w\w?)(?!\w)", re.IGNORECASE)
_SUIT = re.compile(rf"{SUIT_NAME}|[CDHS♠-♧]", re.IGNORECASE)
_RANK_KEYS = ("rank", "value", "val", "number", "face", "r", "v")
_TOP_KEYS = ("cards", "card", "top", *_RANK_KEYS, "count", "height")
_MOST_STARTS = 8  # brackets in the words above the JSON
_TO_JSON = [
    (r"'", '"'),
    (r"(?m)(?<!\S)//.*", ""),
    (r"\bNone\b", "null"),
    (r"\b(?:True|False)\b", "null"),
    (r"([{,]\s*+)(\w+)(?=\s*:)", r'\1"\2"'),
    (r",(?=\s*+[\]}])", ""),
]
# What a key holds, by the words in it. The first that matches is taken.
_KEYS = [
    (r"moves?|solution|history|num|number|count|empty", ""),
    (HOME_LABEL, "Foundations:"),
    (CELLS_LABEL, "Freecells:"),
    (r"rows?", "Row:"),
    (rf"(?:{COLUMN_LABEL})[sx]?", "Column:"),
]


def json_lines(text: str) -> list[str] | None:
    """The board's lines, if most of the text's cards are in one JSON value."""
    lenient = text
    for pattern, replacement in _TO_JSON:
        lenient = re.sub(pattern, replacement, lenient)
    for source in (text, lenient):
        for start in list(re.finditer(r"[\[{]", source))[:_MOST_STARTS]:
            with suppress(ValueError, RecursionError):
                value, end = json.JSONDecoder().raw_decode(source, start.start())
                lines = "\n".join(_lines(value, None)).split("\n")
                outside = source[: start.start()] + " " + source[end:]
                if _is_board(lines) and not _holds_cards(outside):
                    return lines
    return None


def syntax_error_line(text: str) -> int | None:
    """Where text that opens as JSON does stops being JSON."""
    if re.match(r'\s*+(?:\{\s*+"|\[\s*+[\[{])', text):
        try:
            json.loads(text)
        except (ValueError, RecursionError) as error:
            return int(getattr(error, "lineno", 1))
    return None


def _holds_cards(text: str) -> bool:
    """Whether the words around the JSON do more than mention a card or two."""
    cards = re.findall(r"(?i)(?<!\w)(?:10|[2-9ATJQK])[CDHS♠-♧](?!\w)", text)
    return len(cards) > 3 or bool(
        re.search(rf"(?i)\b(?:{HOME_LABEL}|{CELLS_LABEL})\W?[:=]\W*(?:n\w+\W+)*\w\w?\b", text)
    )


def _is_board(lines: list[str]) -> bool:
    return len(_CARD.findall(" ".join(lines))) > 3 or "Foundations:" in "".join(lines)


def _lines(value: Any, label: str | None) -> Iterator[str]:
    if label in ("Foundations:", "Freecells:"):
        words = _foundations(value) if label == "Foundations:" else _words(value or [])
        yield " ".join([label, *words])
    elif isinstance(value, dict):
        for key in sorted(value, key=_in_order):
            if (inner := _label(key)) != "":
                yield from _lines(_as_piles(key, value[key]), inner or label)
    elif isinstance(value, list) and value and all(map(_kind, value)):
        for pile in value:
            yield from _lines(pile["cards"], _kind(pile))
    elif isinstance(value, list):
        is_flat = all(_word(part) is not None for part in value)
        yield from _piles([value] if is_flat else _ungrouped(value), label)
    elif isinstance(value, str) and (label or len(_CARD.findall(value)) > 3):
        yield f"{label} {value}" if label and len(_CARD.findall(value)) < 20 else value


def _as_piles(key: str, value: Any) -> Any:
    """Eight strings under "columns" are eight piles, even if none has more than one card."""
    is_table = _label(key) == "Column:" and re.search(r"(?i)(?:[sx]|tableau)$", key)
    if is_table and isinstance(value, list) and len(value) == len(COLUMNS):
        return [[pile] if _word(pile) else pile for pile in value]
    return value


def _ungrouped(parts: list[Any]) -> list[Any]:
    """The piles of a list such as [cells, foundations, columns]."""
    return [pile for part in parts for pile in (part if _is_group(part) else [part])]


def _is_group(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(p, list) and not _word(p) for p in value)


def _piles(piles: list[Any], label: str | None) -> Iterator[str]:
    lines = [_words(pile) for pile in piles]
    if len(lines) == 16 and not label:  # each cell and foundation is a pile, before or after
        lines = _with_a_top_row(lines)
    if not any(_CARD.search(word) for words in lines for word in words):
        yield from [label] * len(lines) if label else []
        return
    # Programs also keep rows, and a whole deck, under the name "tableau".
    has_gaps = len(lines) > 1 and any(re.search(r"- [^-]", " ".join(words)) for words in lines)
    is_deck = len(lines) == 1 and len(lines[0]) == len(DECK)
    if label == "Column:" and (
        has_gaps or is_deck or (len(lines) not in (1, 8) and len(lines[0]) == 8)
    ):
        label = None
    yield from (" ".join([label, *words] if label else words or "-") for words in lines)


def _with_a_top_row(piles: list[list[str]]) -> list[list[str]]:
    """Of sixteen piles, the eight that each hold one card or one suit become one line."""
    for top, columns in ((piles[:8], piles[8:]), (piles[8:], piles[:8])):
        if all(len({word[-1] for word in pile}) <= 1 for pile in top):
            return [[pile[-1] if pile else "-" for pile in top], *columns]
    return piles


def _label(key: str) -> str | None:
    words = re.sub(r"(?<=[a-z])(?=[A-Z\d])|_", " ", key).lower()
    return next((label for name, label in _KEYS if re.search(rf"\b(?:{name})\b", words)), None)


def _kind(pile: Any) -> str | None:
    """The label of a pile that says what it is, as in {"type": "cell", "cards": []}."""
    fields = pile.values() if isinstance(pile, dict) and "cards" in pile else []
    return next(filter(None, (_label(field) for field in fields if isinstance(field, str))), None)


def _in_order(key: str) -> int:
    """Numbered keys go by their numbers. Others keep their order."""
    return int(number[0]) if (number := re.search(r"\d{1,3}$", key)) else 0


def _words(value: Any) -> list[str]:
    if (word := _word(value)) is not None:
        return [word]
    if isinstance(value, str):
        return value.replace(",", " ").split()
    if isinstance(value, dict):
        named = [part for key, part in value.items() if key.lower() in ("cards", "card")]
        value = named[0] if named and isinstance(named[0], list) else named or list(value.values())
    return [word for part in value for word in _words(part) or ["-"]]


def _word(value: Any) -> str | None:
    """A card or an empty place as a word. None for anything larger."""
    if isinstance(value, dict):
        fields = {key.lower(): part for key, part in value.items()}
        suit = fields.get("suit", fields.get("s"))
        rank = next((fields[key] for key in _RANK_KEYS if key in fields), None)
        return _card(rank, suit) if suit is not None and rank is not None else None
    if isinstance(value, list):
        suits = [part for part in value if isinstance(part, str) and _SUIT.fullmatch(part)]
        if len(value) == 2 and len(suits) == 1:
            return _card(value[1 - value.index(suits[0])], suits[0])
        return None
    word = str(value or "-").strip() or "-"
    return None if re.search(r"[\s,]", word) else word


def _card(rank: object, suit: object) -> str:
    sign = str(suit)[0] if _SUIT.fullmatch(str(suit)) else f"/{suit}"
    return RANK_NAMES.get(str(rank).lower(), str(rank)) + sign


def _foundations(value: Any) -> list[str]:
    if isinstance(value, list) and all(isinstance(p, dict) and "suit" in p for p in value):
        tops = ((str(p["suit"]), next((p[k] for k in _TOP_KEYS if k in p), None)) for p in value)
        return [word for suit, top in tops for word in _foundations({suit: top})]
    if not isinstance(value, dict) or not all(map(_SUIT.fullmatch, value)):
        return [re.sub(r"^0(\D)$", "-", word) for word in _words(value)]
    return [
        word if _CARD.fullmatch(word) or word == "-" else f"{suit[0]}:{word}"
        for suit, pile in value.items()
        for word in _words(pile)
    ]
