"""Players' games and all that follows from them."""

import freecell  # noqa: F401  (it makes the import paths of earlier releases work)
