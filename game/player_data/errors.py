"""Why a file is refused. `str()` gives the cause in the player's language."""

import json

from django.utils.translation import gettext as _

from freecell.engine.errors import excerpt
from freecell.engine.refusals import Refusal
from game.text import local, words

from . import MAX_IMPORT_MEGABYTES


class BadFile(Exception):
    status = 400


class NotAnExport(BadFile):
    def __init__(self) -> None:
        super().__init__(_("That is not a FreeCell export file."))


class CutShort(BadFile):
    def __init__(self) -> None:
        super().__init__(_("The file is incomplete. Export it again."))


class Newer(BadFile):
    def __init__(self) -> None:
        super().__init__(_("The file is from a newer version of FreeCell than this one."))


class Damaged(BadFile):
    def __init__(self, line: int) -> None:
        super().__init__(_("The file is damaged at line %(line)s.") % {"line": line})


class BadValue(BadFile):
    def __init__(self, path: str, value: object) -> None:
        # Translators: %(part)s is a piece of code from the file.
        sentence = _("This part of the file is not valid: %(part)s.")
        super().__init__(sentence % {"part": _part(path, value)})


class InTheFuture(BadFile):
    def __init__(self, path: str, value: object) -> None:
        # Translators: %(part)s is a piece of code from the file.
        sentence = _("This part of the file is dated in the future: %(part)s.")
        super().__init__(sentence % {"part": _part(path, value)})


class IllegalGame(BadFile):
    def __init__(self, game: int, step: int, refusal: Refusal) -> None:
        # Translators: Both are numbers. A step is a move, an undo or a hint.
        sentence = _("Game %(game)s in the file breaks the rules at step %(step)s.")
        super().__init__(f"{sentence % {'game': game, 'step': step}} {words.explain(refusal)}")


class TooLarge(BadFile):
    status = 413

    def __init__(self) -> None:
        sentence = _("The file is larger than the limit of %(size)s MB.")
        super().__init__(sentence % {"size": MAX_IMPORT_MEGABYTES})


class TooMany(BadFile):
    status = 413

    def __init__(self, limit: int) -> None:
        sentence = _("The file holds too many games. The limit is %(limit)s.")
        super().__init__(sentence % {"limit": local.number(limit)})


def _part(path: str, value: object) -> str:
    if isinstance(value, list | dict):  # which may be huge, or nested without end
        return f"{path} = {'[…]' if isinstance(value, list) else '{…}'}"
    return f"{path} = {excerpt(json.dumps(value), 60)}"
