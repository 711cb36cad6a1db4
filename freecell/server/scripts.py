"""The browser's scripts, read with a parser: what they import, and their smallest safe form."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from freecell.config.folders import ASSETS

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_LITERALS = ("string", "template_string", "regex")
# The last byte of a token and the first of the next, if they would read as one with no space.
_RUN_TOGETHER = re.compile(rb"[\w$/\x80-\xff][\w$#/\x80-\xff]|\+\+|--|\d\.|<!")
# The same two bytes, if a line break between them cannot stand for a semicolon.
_CARRIES_ON = re.compile(rb"[;,{(\[=:?&|].|.[;,})\].:?&|]")


@cache
def imports_of(path: str) -> list[str]:
    """Every static file that loads with the module, but for those it imports lazily."""
    found = [path]
    for module in found:
        for name in _named_in((ASSETS / "static" / module).read_bytes()):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(module), name))
            if imported not in found:
                found.append(imported)
    return found[1:]


def _named_in(script: bytes) -> list[str]:
    """The paths in a script's `import` and `export … from` statements."""
    statements = Parser(_JAVASCRIPT).parse(script).root_node.children
    paths = (statement.child_by_field_name("source") for statement in statements)
    return [path.text[1:-1].decode() for path in paths if path and path.text]


def minify(script: bytes) -> bytes:
    """The same tokens, with no comments and no needless space.

    Minifiers that do more have changed what our scripts mean: rjsmin alters nested template
    literals, and tdewolff-minify reorders declarations, to save 2 kB of a first visit.
    """
    root = Parser(_JAVASCRIPT).parse(script).root_node
    if root.has_error:
        return script  # for the browser to say what is wrong, and where
    kept, end = bytearray(), 0
    for token in _tokens(root):
        gap, text = script[end : token.start_byte], script[token.start_byte : token.end_byte]
        meeting = kept[-1:] + text[:1]
        if kept and b"\n" in gap and not _CARRIES_ON.fullmatch(meeting):
            kept += b"\n"
        elif gap and _RUN_TOGETHER.fullmatch(meeting):
            kept += b" "
        kept += text
        end = token.end_byte
    return bytes(kept)


def _tokens(node: Node) -> Iterator[Node]:
    for child in node.children:
        if child.children and child.type not in _LITERALS:
            yield from _tokens(child)
        elif child.type != "comment":
            yield child
