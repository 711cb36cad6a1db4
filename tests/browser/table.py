"""Plays on the table in a browser, by the names that outside scripts rely on."""

from playwright.sync_api import expect

from freecell.engine.notation import read_move

from .waiting import eventually

PLAY_AT_ONCE = """(moves) => {
  const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
  for (const [source, target, count] of moves) {
    press("Shift"); // any key has the last move drawn
    if (count) [...document.querySelectorAll(`[data-pile="${source}"]`)].at(-count).click();
    else press(source);
    press(target);
  }
}"""
_LONG_LINE = 20


def board(page):
    return page.locator("[data-board]")


def card(page, code):
    return page.locator(f'[data-card="{code}"]')


def action(page, name):
    return page.locator(f'[data-action="{name}"]:visible').last


def pile(page, name):
    page.wait_for_load_state()
    return page.locator(f'[data-pile="{name}"]').evaluate_all("all => all.map(c => c.dataset.card)")


def saved(page):
    expect(board(page)).to_have_attribute("data-pending", "0")


def ends(page, word):
    """The card that a move picks up, and the card or place that it is put on."""
    move = read_move(word)
    source, target = pile(page, move.source), pile(page, move.target)
    count = move.count or 1
    if move.target == "h" or not target:
        return card(page, source[-count]), page.locator(f'[data-slot="{move.target}"]').first
    ranks = "A23456789TJQK"
    count = ranks.index(target[-1][0]) - ranks.index(source[-1][0])
    return card(page, source[-count]), card(page, target[-1])


def as_piles(words):
    return [[move.source, move.target, move.count] for move in map(read_move, words)]


def play(page, *words):
    """Make moves such as `3a 35v2`. All but the last of a long line are made in one go, since with
    no GPU, drawing the table after each key is most of a test's time."""
    page.wait_for_load_state()  # after a link was clicked, the script may still be on its way
    words = " ".join(words).split()
    if len(words) >= _LONG_LINE:
        page.evaluate(PLAY_AT_ONCE, as_piles(words[:-1]))
        words = words[-1:]
    type_moves(page, *words)


def type_moves(page, *words):
    for word in " ".join(words).split():
        if "v" in word:
            landed(page)
            for end in ends(page, word):
                end.press("Enter")
        else:
            page.keyboard.type(word)


def take_first_hint(page):
    """In a daily game, the first press says what it costs, and a quick second is ignored."""
    page.keyboard.press("h")
    expect(page.locator("#message")).not_to_be_empty()
    expect(page.locator("[data-hint]")).to_have_count(0)
    page.wait_for_timeout(700)
    page.keyboard.press("h")


def follow_hint(page):
    """Ask for a hint, and make the move that it marks."""
    page.keyboard.press("h")
    target = page.locator('[data-hint="target"]').element_handle()
    page.locator('[data-hint="source"]').press("Enter")
    target.press("Enter")


def begun(page, words):
    """The page, once it has saved these moves of deal 1."""
    page.goto("/deal/1/")
    play(page, *words)
    saved(page)
    return page


def centre(button):
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, source, target, drop=True):
    page.mouse.move(*centre(source))
    page.mouse.down()
    page.mouse.move(*centre(target), steps=2)
    if drop:
        page.mouse.up()


def touch_drag(page, source, target, end="touchEnd"):
    (x0, y0), (x1, y1) = centre(source), centre(target)
    session = page.context.new_cdp_session(page)
    for kind, share in (("touchStart", 0), ("touchMove", 0.6), ("touchMove", 1)):
        point = {"x": x0 + (x1 - x0) * share, "y": y0 + (y1 - y0) * share}
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    session.send("Input.dispatchTouchEvent", {"type": end, "touchPoints": []})
    session.detach()


def landed(page):
    """Wait until no card is in the air, on a page that may not be `idle`."""
    page.wait_for_function(
        "() => !document.querySelector('[data-drag], [data-state=playing] .card[style]')"
        " && document.getAnimations().every(flight => flight.playState === 'finished')"
    )


def layout(page):
    page.wait_for_load_state()
    return page.locator("[data-card]").evaluate_all(
        "all => all.map(c => c.dataset.pile + c.dataset.card).join(' ')"
    )


def expect_layout(page, wanted):
    eventually(lambda: layout(page), wanted)
