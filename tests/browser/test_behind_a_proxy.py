"""A proxy's sign-in ends, or it fails a request. The page names the cause, and nothing is lost."""

import pytest
from playwright.sync_api import expect

from tests.waiting import until

from . import chromium
from .devices import lengths
from .gate import Gate
from .table import action, begun, board, play, saved
from .waiting import WATCH_ACTIVITY, eventually, idle

pytestmark = pytest.mark.slow
SIGNED_OUT = "You have been signed out. Reload the page"
FILE = b'{"format": "freecell-export", "version": 1, "games": []}'


@pytest.fixture
def gate(server):
    with Gate(server) as gate:
        yield gate


@pytest.fixture
def open_page(browser, gate):
    """`new_page` would fail a test when our policy stops a redirect to another site's sign-in."""
    contexts, errors = [], []

    def open_page(service_workers="block"):
        options = {"base_url": gate.url, "reduced_motion": "reduce", **chromium.DESKTOP}
        contexts.append(browser.new_context(service_workers=service_workers, **options))
        contexts[-1].add_init_script(WATCH_ACTIVITY)
        contexts[-1].on("weberror", lambda error: errors.append(error.error.stack))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.mark.parametrize("fault", ["elsewhere", "here", 401, 403])
def test_reload_leads_past_the_kept_table_to_the_sign_in_and_no_move_is_lost(
    open_page, gate, fault
):
    page = begun(open_page(service_workers="allow"), ["1a"])
    until(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    gate.fault = fault
    play(page, "2b 3c")
    expect(page.locator("#signed-out")).to_contain_text(SIGNED_OUT)
    page.get_by_role("link", name="Reload").click()
    expect(page.locator("h1")).to_have_text("Sign in")
    gate.fault = None
    page.goto("/deal/1/")
    expect(board(page)).to_have_attribute("data-moves", "3")
    saved(page)
    eventually(lambda: lengths(page), [3])


def test_the_table_tells_a_sign_in_from_an_outage(open_page, gate):
    page = begun(open_page(), ["1a"])
    gate.fault = 502
    play(page, "2b")
    expect(page.locator("#unsaved")).to_be_visible()
    for fault in ("here", "drop", 401, 502, 403, 503, "elsewhere"):
        gate.fault, is_outage = fault, fault in ("drop", 502, 503)
        page.evaluate("dispatchEvent(new Event('online'))")  # spares the wait for a retry
        expect(page.locator("#signed-out")).to_be_visible(visible=not is_outage)
        expect(page.locator("html[data-offline]")).to_have_count(int(is_outage))
    gate.fault = None  # as after signing in, in another tab
    page.evaluate("dispatchEvent(new Event('online'))")
    saved(page)
    expect(page.locator("#signed-out")).to_be_hidden()


def test_moves_that_are_not_stored_stay_on_their_page_while_another_signs_in(open_page, gate):
    page = begun(open_page(), ["1a"])
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    gate.fault = 401
    play(page, "2b")
    with page.context.expect_page() as other:
        page.get_by_role("link", name="Reload").click()
    expect(other.value.locator("h1")).to_have_text("Sign in")
    gate.fault = None
    saved(page)
    eventually(lambda: lengths(page), [2])


def test_a_setting_waits_for_the_sign_in(open_page, gate):
    page = open_page()
    page.goto("/settings/")
    gate.fault = 401
    page.get_by_label("Dark").click()
    expect(page.locator("#saving")).to_contain_text(SIGNED_OUT)
    gate.fault = None
    with page.expect_response(lambda response: response.status == 204):
        page.get_by_role("link", name="Reload").click()
    assert page.request.get("/settings/export/").json()["preferences"] == {"theme": "dark"}


def test_a_failed_import_names_its_cause_and_uploads_once(open_page, gate):
    page = open_page()
    page.goto("/settings/")
    page.locator("#importing summary").click()
    page.locator("#file").set_input_files({"name": "a.json", "mimeType": "a/b", "buffer": FILE})
    button = page.get_by_role("button", name="Import", exact=True)
    causes = [
        (413, "/", "too large for this site’s proxy"),
        (429, "/", "The server is busy"),
        (502, "/", "The server is down"),
        (504, "/", "too long to answer. The import may still finish."),
        ("drop", "/", "can’t be reached"),
        ("drop", "/settings/import/", "The connection broke off"),
        *((fault, "/", SIGNED_OUT) for fault in ("here", "elsewhere", 401)),
    ]
    for uploads, (gate.fault, gate.where, cause) in enumerate(causes, 1):
        button.click()
        expect(page.locator("#import [role=alert]")).to_contain_text(cause)
        assert gate.posts == uploads * ["/settings/import/"]
    gate.fault = None
    button.click()
    expect(page.get_by_text("Imported 0 new games.")).to_be_visible()


def test_a_form_keeps_its_text_and_gives_the_games_own_reason(open_page, gate):
    page = open_page()
    page.goto("/deals/")
    page.locator("#marks").fill("2-7")
    page.locator("#marking [name=csrfmiddlewaretoken]").evaluate("field => field.value = 'old'")
    page.locator("#marks").evaluate("field => field.form.requestSubmit()")
    expect(page.get_by_role("alert")).to_contain_text("This page is out of date")
    expect(page.locator("#marks")).to_have_value("2-7")
    assert gate.posts == ["/deals/elsewhere/"]


def test_an_import_that_is_never_answered_is_given_up(open_page, gate):
    page = open_page()
    page.goto("/settings/")
    page.evaluate("addEventListener('htmx:configRequest', (e) => e.detail.timeout /= 100)")
    page.locator("#importing summary").click()
    page.locator("#file").set_input_files({"name": "a.json", "mimeType": "a/b", "buffer": FILE})
    gate.fault = "hang"
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator("#import [role=alert]")).to_contain_text("too long to answer")
    expect(page.get_by_role("button", name="Import", exact=True)).to_be_enabled()


def test_a_search_leads_to_the_sign_in(open_page, gate):
    page = open_page()
    page.goto("/")
    gate.fault = "elsewhere"
    action(page, "choose").click()
    page.locator("#number").fill("617")
    page.locator("#number").press("Enter")
    expect(page.locator("h1")).to_have_text("Sign in")


def test_a_failed_export_names_its_cause_and_saves_no_file(open_page, gate):
    page, downloads = open_page(), []
    page.on("download", lambda download: downloads.append(download))
    page.clock.install()
    page.goto("/settings/")
    link, status = page.get_by_role("link", name="Export"), page.locator("#export-status")
    causes = [
        ("cut", "/settings/export/", "The connection broke off"),
        (502, "/settings/export/", "The server is down"),
        ("here", "/", SIGNED_OUT),
        ("drop", "/", "The server can’t be reached"),
        ("elsewhere", "/", SIGNED_OUT),
    ]
    for gate.fault, gate.where, cause in causes:
        link.click()
        expect(status).to_contain_text(f"The export failed. {cause}")
    gate.fault = "hang"
    link.click()
    expect(status).to_have_text("Exporting…")
    page.clock.fast_forward(31_000)
    expect(status).to_contain_text("too long to answer")
    gate.fault = None
    with page.expect_download():
        link.click()
    expect(status).to_be_empty()
    idle(page)
    assert len(downloads) == 1
