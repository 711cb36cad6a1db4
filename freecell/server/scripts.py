"""What the browser's modules import, read from the modules themselves."""

import posixpath
import re
from functools import cache

from freecell.config.folders import ASSETS

_IMPORT = re.compile(r'^import (?:[^;]* from )?"(.+?)";', re.MULTILINE)


@cache
def imports_of(path: str) -> list[str]:
    """Every static file that loads with the module, but for those it imports lazily."""
    found = [path]
    for module in found:
        for name in _IMPORT.findall((ASSETS / "static" / module).read_text("utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(module), name))
            if imported not in found:
                found.append(imported)
    return found[1:]
