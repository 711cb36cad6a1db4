"""An app on an iPhone's Home Screen, imitated: it joins by code, and exports by sharing."""

import json

import pytest
from playwright.sync_api import expect

from . import chromium, table
from .waiting import eventually, idle

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15"
# Each call of `share` fails with the next name in `refusals`, if there is one.
HOME_SCREEN = """
navigator.standalone = true;
Object.assign(window, { refusals: [], offered: [] });
navigator.share = async ({ files: [file] }) => {
  offered.push(file);
  if (refusals.length) throw new DOMException("", refusals.shift());
};
"""
EXPORT = "**/settings/export/"


@pytest.fixture
def safari(new_page):
    return new_page(user_agent=IPHONE, **chromium.PHONE)


@pytest.fixture
def app(new_page):
    page = new_page(user_agent=IPHONE, **chromium.PHONE)
    page.add_init_script(HOME_SCREEN)
    return page


def make_a_move(page):
    page.goto("/deal/1/")
    table.play(page, "1a")
    table.saved(page)


def invite(page):
    page.goto("/settings/")
    page.get_by_role("button", name="Play on another device").click()
    return page.locator("#transfer-code").inner_text()


def connect(page, code):
    page.get_by_label("Code", exact=True).fill(code)
    page.get_by_role("button", name="Connect this device").click()
    expect(page.get_by_text("Your devices now share")).to_be_visible()


def export(app, times_offered):
    app.locator("#export").click()
    app.wait_for_function("count => offered.length === count", arg=times_offered)


def test_a_new_app_is_led_from_home_to_the_browsers_games(safari, app):
    safari.goto("/")
    expect(safari.get_by_text("Bring your games here")).to_be_hidden()
    safari.get_by_role("button", name="Install app").click()
    expect(safari.get_by_role("dialog")).to_contain_text("start with no games")
    make_a_move(safari)

    app.goto("/")
    app.get_by_role("link", name="Bring your games here").click()
    connect(app, invite(safari))
    expect(app.locator("#continue")).to_be_visible()
    expect(app.get_by_text("Bring your games here")).to_have_count(0)


def test_settings_lead_to_a_code_form_that_needs_no_script(page, new_page):
    plain = new_page(java_script_enabled=False)
    plain.goto("/settings/")
    plain.get_by_role("link", name="Enter a code").click()
    connect(plain, invite(page).lower())


def test_only_an_iphones_browser_is_told_that_a_link_misses_the_app(page, new_page, safari, app):
    invite(page)
    link = page.get_by_role("link", name="/transfer/").inner_text()
    for device, is_told in ((safari, True), (app, False), (new_page(), False)):
        device.goto(link)
        expect(device.get_by_text("This connects the browser")).to_be_visible(visible=is_told)


@pytest.mark.parametrize("path", ["/settings/", "/settings/delete/"])
def test_the_app_exports_through_the_share_sheet(app, path):
    downloads = []
    app.on("download", lambda download: downloads.append(download))
    make_a_move(app)
    app.goto(path)
    export(app, times_offered=1)
    name, text = app.evaluate("async () => [offered[0].name, await offered[0].text()]")
    assert name.startswith("freecell-")
    assert name.endswith(".json")
    assert len(json.loads(text)["games"]) == 1
    idle(app)
    assert downloads == []


def test_an_iphones_browser_still_downloads(safari):
    safari.add_init_script("navigator.share = async () => {}")
    safari.goto("/settings/")
    with safari.expect_download() as download:
        safari.locator("#export").click()
    assert download.value.suggested_filename.startswith("freecell-")


def test_a_file_that_came_too_late_is_shared_by_a_second_tap(app):
    app.goto("/settings/")
    app.evaluate("refusals.push('NotAllowedError')")
    export(app, times_offered=1)
    expect(app.locator("#export-status")).to_contain_text("Tap again")
    export(app, times_offered=2)
    expect(app.locator("#export-status")).to_be_empty()
    export(app, times_offered=3)
    eventually(
        lambda: app.evaluate("offered.map((file) => file === offered[0])"), [True, True, False]
    )


def test_closing_the_sheet_is_no_error(app):
    app.goto("/settings/")
    app.evaluate("refusals.push('AbortError')")
    export(app, times_offered=1)
    expect(app.locator("#export-status")).to_be_empty()


@pytest.mark.parametrize(
    "fail", [lambda route: route.abort(), lambda route: route.fulfill(status=503, body="Down")]
)
def test_a_failed_export_says_so_and_can_be_tried_again(app, fail):
    app.goto("/settings/")
    app.route(EXPORT, fail)
    app.locator("#export").click()
    expect(app.locator("#export-status")).to_contain_text("The export failed")
    app.unroute(EXPORT)
    export(app, times_offered=1)
    expect(app.locator("#export-status")).to_be_empty()
