"""No assertion reads a page that may still be changing.

Use Playwright's `expect` where it can say what is wanted, and `eventually` where it can't. Before
measuring a page, or claiming that something did not happen, wait until it is `idle`.
"""

import time
from pathlib import Path

from playwright.sync_api import Error

PATIENCE = 20  # seconds
WATCH_ACTIVITY = Path(__file__).with_name("activity.js").read_text()


def eventually(read, wanted):
    """Assert that `read()` comes to give this. The page may reload or leave meanwhile."""

    def attempt():
        try:
            return read()
        except Error as error:
            if "context was destroyed" not in error.message:
                raise
            return error

    deadline = time.monotonic() + PATIENCE
    while (found := attempt()) != wanted:
        assert time.monotonic() < deadline, f"found {found!r}, not {wanted!r}"
        time.sleep(0.03)


def idle(page):
    """Wait until the page has loaded, and has no request, search, short timer or animation under
    way, and its moves are saved or it says that they are not. Gives the page."""

    def activity():
        # With scripts turned off nothing watches, and a page that has loaded is idle.
        page.wait_for_load_state()
        return page.evaluate("window.activity?.() ?? []")

    eventually(activity, [])
    return page
