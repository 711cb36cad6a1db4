"""What the browser's modules import, read from the modules themselves."""

import posixpath
from functools import cache

import tree_sitter_javascript
from tree_sitter import Language, Parser

from freecell.config.folders import ASSETS

_JAVASCRIPT = Language(tree_sitter_javascript.language())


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
