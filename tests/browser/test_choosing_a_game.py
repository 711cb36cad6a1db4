"""static/js/table/choosing.js: which game a table shows."""

import pytest

CALL = """async ([name, given]) => {
  const main = document.querySelector('script[src$="table-main.js"]').src;
  return (await import(new URL("../table/choosing.js", main)))[name](...given);
}"""
MADE_AT = 1_000


@pytest.fixture(scope="module")
def call(browser, server):
    page = browser.new_page(service_workers="block")
    page.goto(f"{server.url}/deal/1/")
    yield lambda name, *given: page.evaluate(CALL, [name, given])
    page.close()


def game(uid, version=0, unsent=0, outcome="open", start="deal:1:4", **more):
    state = {"version": version, "outcome": outcome}
    return {"id": uid, "start": start, "state": state, "outbox": [{}] * unsent, **more}


SERVED = game("a", 2, title="the page's")
ENDED = game("a", 3, 1, "given-up")
ELSEWHERE = game("c", 1, 1, start="deal:2:4")
OLD_DAY, TODAY = (game(uid, 1, 1, start=f"day:2026-12-0{uid}:5") for uid in "12")
TODAY_WON = game("w", 9, 1, "won", TODAY["start"])
# What is stored, how the page was reached, and the game to show: None deals it afresh.
CHOICES = {
    "nothing stored": ([], {}, SERVED),
    "a copy that is level": ([game("a", 2)], {}, SERVED),
    "a copy that is behind": ([game("a", 1)], {}, SERVED),
    "a copy that is ahead": ([game("a", 3)], {}, game("a", 3)),
    "a copy with unsent moves": ([game("a", 2, 1)], {}, game("a", 2, 1)),
    "it has ended here": ([ENDED], {}, None),
    "it has ended, but is named": ([ENDED], {"named": "a"}, ENDED),
    "it was restarted here": ([game("b", 1, 1), ENDED], {}, game("b", 1, 1)),
    "another was begun here": ([game("b", 1, 1)], {}, game("b", 1, 1)),
    "another, but this one is named": ([game("b", 1, 1)], {"named": "a"}, SERVED),
    "another was saved before the page": ([game("b", 1, synced=999)], {}, SERVED),
    "another was saved since": ([game("b", 1, synced=1_001)], {}, game("b", 1, synced=1_001)),
    "a named win is unsent": ([game("b", 9, 1, "won")], {"named": "b"}, game("b", 9, 1, "won")),
    "another deal is unsent": ([ELSEWHERE], {}, SERVED),
    "and Continue led here": ([ELSEWHERE], {"isResumed": True}, ELSEWHERE),
    "an old day's game waits": ([OLD_DAY], {"isResumed": True}, SERVED),
    "also behind today's": ([OLD_DAY, TODAY], {"isResumed": True}, TODAY),
    "until today's is won": ([TODAY_WON, OLD_DAY], {"isResumed": True}, OLD_DAY),
}


@pytest.mark.parametrize(("stored", "page", "shown"), CHOICES.values(), ids=CHOICES)
def test_the_game_to_show(call, stored, page, shown):
    page = {"named": None, "isResumed": False, "madeAt": MADE_AT, "today": "2026-12-02"} | page
    assert call("chooseGame", SERVED, stored, page) == shown
