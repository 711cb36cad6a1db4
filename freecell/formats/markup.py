"""Takes off what mail, forums and Markdown put around a text."""

import html
import quopri
import re
from collections.abc import Callable

from freecell.engine.cards import RANKS

from .text import plain_lines

_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
RANK_NAMES = dict(zip(_RANK_NAMES.split(), RANKS, strict=True))
SUIT_NAME = r"(?:club|diamond|heart|spade)s?"

_TAGS = (
    "p|em|tt|pre|div|code|font|size|span|colou?r|quote|center|strong|spoiler|"
    "table|thead|tbody|tr|ul|ol|li|html|body|blockquote|br"
)
_RANK = rf"{'|'.join(RANK_NAMES)}|10|[{RANKS}]"
_QUOTED_PRINTABLE = re.compile(
    r"=(?:20$|C2=A0|E2=99=A[0-7])|^.{70,75}\w=$|quoted-printable", re.MULTILINE
)


def _card_code(name: re.Match[str]) -> str:
    return RANK_NAMES.get(name[1].lower(), name[1]) + name[2][0].upper()


# Each pattern, and what takes its place.
_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"&#?\w{1,8};", lambda entity: html.unescape(entity[0])),
    (r"^ {0,8}(?:> ?)+", ""),  # a quotation
    (r"^(?:from|to|cc|date|sent):.*[@:].*|^on .{0,200} wrote:$", ""),  # a mail's header
    (r"^-- ?$(?=\n(?!\w\w?[cdhs♠-♧]\b|[cdhs♠-♧]\w\w?\b)[^\W\d])", "___"),  # over a signature
    (r"^((?:thanks|regards|cheers|best)\b.{0,20}\n)\w\w$", r"\1"),  # initials, such as JD
    (r"[<\[]tr(?: [^<>\n]{0,200})?[>\]]\s*+", "|"),
    # Only in pairs, since [TD] and [TH] are also cards.
    (r"[<\[](t[dh])(?: [^<>\n]{0,200})?[>\]]([^\n]{0,200}?)[<\[]/\1[>\]]\s*+", r"\2|"),
    (r"(?:<br ?/?>|</(?:p|li|div|tr)>|\[/tr\])(?=[^\S\n]*+\S)", "\n"),
    (rf"</?(?:{_TAGS}|h[1-6])(?: [^<>\n]{{0,200}})?/?>", ""),
    (rf"\[/?(?:{_TAGS})(?:=[^\]\n]{{0,200}})?\]", ""),
    (r"[<\[]([biu])[>\]](.{0,200}?)[<\[]/\1[>\]]", r"\2"),  # only in pairs: [b] may be a cell
    (r"(?<![\w*])(\*{1,2}|_{1,2})([^\s*_][^*_\n]{0,30}?)(?<=[^\s|,])\1(?![\w*])", r"\2"),  # bold
    (r"\\(?=[-*_|.#\[\]])|\\$", ""),  # Markdown's escapes
    (rf":({SUIT_NAME}):", lambda emoji: emoji[1][0].upper()),
    (rf"\b({_RANK})[ _]of[ _]({SUIT_NAME})\b", _card_code),
    (r"[│┃║¦]", "|"),
    (r"[┌┐└┘├┤┬┴╔╗╚╝╠╣╦╩╬╭╮╰╯]", "─"),
]


def unwrap(text: str, limit: int) -> str:
    """Plain text, from text of at most `limit` characters."""
    text = "\n".join(plain_lines(text, limit))
    if _QUOTED_PRINTABLE.search(text):
        text = quopri.decodestring(text.encode(errors="replace")).decode(errors="replace")
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE | re.MULTILINE)
    return "\n".join(plain_lines(text, len(text)))
