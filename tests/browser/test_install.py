from playwright.sync_api import expect

from . import chromium

IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Safari/605.1.15"
OFFER = """() => dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {
  prompt: async () => (window.wasPrompted = true),
}))"""


def test_home_offers_to_install_once_the_browser_does(page):
    page.goto("/")
    expect(page.locator("#install")).to_be_hidden()
    page.evaluate(OFFER)
    page.get_by_role("button", name="Install app").click()
    expect(page.locator("#install")).to_be_hidden()
    page.wait_for_function("() => window.wasPrompted")


def test_an_ipad_is_told_of_add_to_home_screen_until_it_is_installed(new_page):
    page = new_page(user_agent=IPAD, **chromium.PHONE)
    page.goto("/")
    page.get_by_role("button", name="Install app").click()
    expect(page.get_by_role("dialog")).to_contain_text("Add to Home Screen")
    page.add_init_script("navigator.standalone = true")
    page.reload()
    expect(page.locator("#install")).to_be_hidden()


def test_chromium_finds_no_fault_in_the_manifest(page):
    page.goto("/")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["name"] == "FreeCell"
