"""The board for a tab that was opened before faces were drawn by the stylesheet.

Such a page has the faces and the suits as SVG symbols, and each card must point to its own.
"""

import re

_CARD = re.compile(r'(data-card="(\w\w)"[^>]*>)<i class="paper"></i><b class="index"></b>')
_FACE = r'\1<svg viewBox="0 0 100 140" aria-hidden="true"><use href="#f-\2"/></svg>'
_FOUNDATION = re.compile(r'(<div id="p(\w)-home"[^>]*>)')
_SIGN = r'\1<svg class="suit" aria-hidden="true"><use href="#suit-\2"/></svg>'


def with_faces(board: str) -> str:
    board = _FOUNDATION.sub(_SIGN, _CARD.sub(_FACE, board))
    return board.replace('<p class="room">', "<p hidden>")
