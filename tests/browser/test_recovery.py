"""A lost phone, a disconnected device, and what Delete everything leaves in other browsers."""

from pathlib import Path

from playwright.sync_api import expect

from tests.playing import winning_line

from .devices import expect_stat, lengths, stored
from .table import action, begun, play, saved
from .waiting import eventually, idle

KEPT = "Object.keys(localStorage).filter(key => !/time|days|erased/.test(key))"


def test_a_key_is_made_saved_and_typed_on_a_new_phone_which_disconnects_the_old(new_page):
    lost, new = begun(new_page(), winning_line(1)), new_page()
    lost.goto("/settings/key/")
    action(lost, "make-key").dblclick()
    key = lost.locator("[data-recovery-key]").get_attribute("data-recovery-key")
    with lost.expect_download() as download:
        lost.get_by_role("link", name="Download").click()
    assert key in Path(download.value.path()).read_text()
    idle(lost).reload()
    expect(action(lost, "make-key")).to_have_text("Replace the key")

    new.goto("/")
    new.get_by_role("link", name="Get your games back").click()
    idle(new).locator('[name="key"]').press_sequentially(key.lower().replace("-", " "))
    expect(new.locator('[name="key"]')).to_have_attribute("type", "text")
    new.keyboard.press("Enter")
    expect(new.locator("[data-flash]")).to_contain_text("Welcome back")
    new.goto("/settings/")
    new.get_by_text("Connected devices").click()
    new.get_by_role("link", name="Disconnect").click()
    new.get_by_role("button", name="Disconnect").click()
    expect(new.locator("[data-flash]")).to_contain_text("disconnected")

    lost.goto("/statistics/")
    eventually(lambda: lost.evaluate(KEPT), [])
    expect_stat(lost, "all.played", 0)
    assert lengths(new) == [len(winning_line(1))]


def test_deleting_everything_leaves_nothing_on_a_linked_device_and_only_once(new_page):
    here, linked = begun(new_page(), ["1a"]), new_page()
    here.goto("/settings/")
    here.get_by_role("button", name="Play on another device").click()
    linked.goto(here.locator("#transfer-link").get_attribute("href"))
    linked.get_by_role("button", name="Connect this device").click()
    expect(linked.locator("[data-flash]")).to_be_visible()
    here.get_by_role("link", name="Settings").first.click()
    expect(here.locator("#your-data")).to_be_visible()
    here.go_back()
    expect(here.locator("#your-data")).to_be_visible()  # and not the browser's error

    linked.goto("/settings/")
    linked.get_by_text("Large print", exact=True).click()
    expect(linked.locator("#saving")).to_have_text("Saved.")
    linked.goto("/new/?difficulty=1")
    idle(linked).keyboard.press("h")
    expect(linked.locator('[data-hint="source"]')).to_be_visible()
    assert {"freecell.plan", "freecell.settings"} <= set(idle(linked).evaluate(KEPT))
    here.goto("/settings/delete/")
    expect(here.locator("#question")).to_contain_text("other devices will be disconnected")
    here.locator("#question button").click()
    expect(here.locator("[data-flash]")).to_be_visible()

    linked.goto("/")
    expect(linked.locator("#choice")).to_have_text("Easy")
    eventually(lambda: idle(linked).evaluate(KEPT), [])
    for page in (here, linked):
        page.goto("/new/?difficulty=1")
        with page.expect_response("/sync/") as answer:
            page.goto("/")
        assert answer.value.json()["erased"] == 0


def test_moves_that_get_a_400_stay_and_are_saved_later(page):
    begun(page, ["1a"])
    refusal = {"status": 400, "content_type": "text/plain", "body": "It could not be read."}
    page.route("**/games/*/", lambda r: r.fulfill(**refusal, headers={"FreeCell-Time": "1"}))
    play(page, "2b")
    expect(page.locator("#message")).to_contain_text("It could not be read.")
    assert [len(game["outbox"]) for game in stored(idle(page)).values()] == [1]
    page.unroute("**/games/*/")
    page.reload()
    saved(page)
    eventually(lambda: lengths(page), [2])
