"""What this program prints or copies, so that it reads back: answers, JSON and links."""

import json
import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl

from freecell.engine.deals import LAST_PRO_DEAL

from .numbers import read_deal_number

_SENTENCE = re.compile(
    r"\s*+(?:Deal (?P<deal>\d{1,10})|This board) is (?:(?:winnable|won) in [\d,]+ moves?[:.]"
    r"(?P<moves>.*)|(?:lost:|unknown:|already won|unfinished after).*)",
    re.IGNORECASE,
)
_SUMMARY = re.compile(r"\s*+[\d,]+ winnable, [\d,]+ lost, [\d,]+ unknown\.\s*", re.IGNORECASE)
_LINK = re.compile(
    r"\s*+<?(?:https?://[^\s/]++)?(?:/[\w-]++)*?/(?:solve|deal/(?:ms)?(?P<deal>\d{1,10}))/"
    r"(?:\?(?P<query>[^\s>#]*+))?>?\s*"
)
# What Share puts above its link, in any language and under any site's name: a title, and up to
# three lines that hold no moves.
_SHARED = re.compile(
    r"^[^\n·]{1,200}+· .*+\n"
    r"(?:(?!.*\b[1-8a-d][1-8a-dh] [1-8a-d][1-8a-dh]\b).*+\n){1,3}(?=https?://)",
    re.MULTILINE,
)
# A published solution is headed "#617", "Deal 617", "ms617" or "FreeCell game #617".
_HEADING = re.compile(
    r"(?:#|\b(?:deal|game|freecell|no|(?<!\d )ms)\W{0,3})(\d+(?:,\d{3})*)\b(?! moves)",
    re.IGNORECASE,
)
_HEADING_CHARS = 400


class Answer(NamedTuple):
    deal: str  # as it is written; empty for a board
    moves: str


def read_link(text: str) -> dict[str, str] | None:
    """The fields of the form at /solve/, if the text is a link to an answer or to a deal."""
    if not (match := _LINK.fullmatch(without_greeting(text.strip()))):
        return None
    query = dict(parse_qsl(match["query"] or "")) | (
        {"deal": match["deal"]} if match["deal"] else {}
    )
    fields: dict[str, str] = {
        name: query[name] for name in ("deal", "position", "cells", "moves") if name in query
    }
    return fields if fields.keys() & {"deal", "position"} else None


def without_greeting(text: str) -> str:
    return _SHARED.sub("", text.replace("\r\n", "\n"))


def read_answer(line: str) -> Answer | None:
    """One line of `freecell solve` or `replay`, or a link."""
    if match := _SENTENCE.fullmatch(line):
        return Answer(match["deal"] or "", match["moves"] or "")
    if link := read_link(line):
        return Answer(link.get("deal", ""), link.get("moves", ""))
    if line.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            fields = {key.lower(): value for key, value in json.loads(line).items()}
            moves = fields.get("moves") if "solution" not in fields else fields["solution"]
            if isinstance(moves, str | list):
                words = moves if isinstance(moves, str) else "\n".join(map(str, moves))
                return Answer(str(fields.get("deal") or ""), words)
    return None


def is_sentence(line: str) -> bool:
    return bool(_SENTENCE.fullmatch(line))


def is_summary(line: str) -> bool:
    return bool(_SUMMARY.fullmatch(line))


def named_deal(text: str) -> int:
    """The deal that a solution says it is for. Raises `NotADeal` if it names none."""
    answers = (read_answer(part) for part in (text, *text.split("\n", 4)[:4]))
    if number := next((answer.deal for answer in answers if answer and answer.deal), ""):
        return read_deal_number(number, LAST_PRO_DEAL)
    heading = _HEADING.search(re.split(r"\b[1-8a-d][1-8a-dh] [1-8a-d]", text[:_HEADING_CHARS])[0])
    return read_deal_number(heading[1] if heading else "", LAST_PRO_DEAL)
