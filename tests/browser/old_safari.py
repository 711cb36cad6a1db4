"""Makes Chromium as ignorant as Safari 15, by renaming what that lacks in all that is served."""

import re
from contextlib import suppress

from playwright.sync_api import Error

_NEWER_THAN_15_8 = (
    r"(?<=\d)cq[wh]|@container|container-(?=type|name)|(?<=overflow:)clip|scripting|@property"
)
_NEWER_THAN_15_3 = r"(?<=\d)[ds]vh|(?<=:)has\(|(?<=::)backdrop|focus-visible"
_DIALOG = r"(?<![\w\"-])dialog\b"


def before_16(page):
    """Safari 15.4 to 15.8: no container queries."""
    _rewrite(page, "stylesheet", lambda text: _unknown(_NEWER_THAN_15_8, text))
    page.add_init_script(
        "delete AbortSignal.timeout; delete HTMLFormElement.prototype.requestSubmit"
    )


def before_15_4(page):
    """No dialog either, nor much that the scripts use."""
    styles = f"{_NEWER_THAN_15_8}|{_NEWER_THAN_15_3}"
    _rewrite(page, "stylesheet", lambda text: _without_dialogs(_unknown(styles, text)))
    _rewrite(page, "document", _without_dialogs)
    page.add_init_script(
        "delete AbortSignal.timeout; delete Array.prototype.at; delete Array.prototype.findLast"
    )


def _unknown(pattern, text):
    return re.sub(pattern, lambda found: f"{found[0][:2]}zz{found[0][2:]}", text)


def _without_dialogs(text):
    return re.sub(_DIALOG, "x-dialog", text).replace('method="dialog"', 'method="unknown"')


def _rewrite(page, kind, change):
    def handle(route):
        if route.request.resource_type != kind:
            return route.fallback()
        # This follows redirects, whose targets Playwright would not route.
        with suppress(Error):  # the test may have ended meanwhile, and this would fail the next
            response = route.fetch()
            route.fulfill(response=response, body=change(response.text()))
        return None

    page.route("**/*", handle)
