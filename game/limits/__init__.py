"""What one player may ask of the server. Each limit is far above real use."""

from django.utils.translation import gettext as _

from accounts_local.allowances import PastLimit as PastLimit

MAX_REQUEST_BYTES = 2**20
MAX_BATCH_EVENTS = 1_000
MAX_GAME_EVENTS = 20_000
MAX_WHOLE_EVENTS = 10_000  # of a log that a browser sends back, which must fit in one request


class TooLarge(PastLimit):
    status = 413

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("That is too much to send at once."))


class Busy(PastLimit):
    retry_after = 2

    def __init__(self) -> None:
        super().__init__(_("The server is busy. Try again in a moment."))


def check_batch_length(events: int) -> None:
    if events > MAX_BATCH_EVENTS:
        raise TooLarge


def check_game_length(events: int) -> None:
    if events > MAX_GAME_EVENTS:
        raise TooLarge(_("This game is too long to save. Restart to go on."))
