import pytest
from playwright.sync_api import expect

from game.player_data import MAX_IMPORT_BYTES

from . import table
from .waiting import idle


def choose(page, name, value):
    page.locator(f'[name="{name}"][value="{value}"]').check()


def test_a_setting_applies_at_once_and_is_kept(page):
    page.goto("/settings/")
    page.evaluate(
        "() => document.addEventListener('freecell:preferences', e => self.heard = e.detail)"
    )
    expect(page.get_by_role("button", name="Save")).to_be_hidden()
    choose(page, "theme", "dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.wait_for_function("() => self.heard?.theme === 'dark'")
    page.reload()
    expect(page.get_by_label("Dark")).to_be_checked()


def test_a_stale_tab_does_not_undo_another_tabs_setting(page):
    stale = page.context.new_page()
    for tab in (page, stale):
        tab.goto("/settings/")
    for tab, name, value in ((page, "theme", "dark"), (stale, "suits", "four")):
        with tab.expect_response("/settings/"):
            choose(tab, name, value)
    page.reload()
    expect(page.locator('html[data-theme="dark"][data-suits="four"]')).to_be_attached()


def test_a_setting_that_can_be_neither_saved_nor_stored_says_so_and_goes_back(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.goto("/settings/")
    page.route("/settings/", lambda route: route.abort())
    page.get_by_label("Dark").click()
    expect(page.locator("#saving")).to_contain_text("not saved")
    expect(page.get_by_label("Classic")).to_be_checked()
    expect(page.locator("html")).to_have_attribute("data-theme", "classic")


def test_a_waiting_setting_that_the_server_refuses_does_not_hold_up_the_next(page):
    page.goto("/robots.txt")  # it has no script that would send them yet
    waiting = {"theme": {"value": "halloween"}, "suits": {"value": "four"}}
    page.evaluate("all => localStorage['freecell.settings'] = JSON.stringify(all)", waiting)
    with page.expect_response(lambda response: response.status == 204):
        page.goto("/")
    page.reload()
    expect(page.locator('html[data-theme="classic"][data-suits="four"]')).to_be_attached()
    assert "halloween" not in idle(page).evaluate("localStorage['freecell.settings']")


def test_settings_are_saved_without_scripts(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/settings/")
    page.get_by_role("switch", name="Cards go home by themselves").uncheck()
    page.get_by_role("switch", name="Left-handed").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator('html[data-home="hand"][data-hand="left"]')).to_be_attached()
    expect(page.locator("html")).to_have_attribute("data-clock", "shown")


def test_a_switch_sends_its_own_word_alone_and_another_tab_follows(page):
    other = page.context.new_page()
    for tab in (other, page):
        tab.goto("/settings/")
    for is_on, word in ((False, "hidden"), (True, "shown")):
        with idle(page).expect_response("/settings/") as answer:
            page.get_by_role("switch", name="Show the clock").set_checked(is_on)
        assert answer.value.request.post_data == f"clock={word}"
        expect(other.get_by_role("switch", name="Show the clock")).to_be_checked(checked=is_on)


@pytest.mark.parametrize(("name", "value"), [("home", "auto"), ("hand", "right")])
def test_a_switch_that_is_refused_goes_back(page, name, value):
    page.goto("/settings/")
    refusal = {"status": 400, "content_type": "text/plain", "body": "Refused."}
    page.route("/settings/", lambda r: r.fulfill(**refusal, headers={"FreeCell-Time": "1"}))
    switch = idle(page).locator(f'.switch[name="{name}"]')
    was_on = switch.is_checked()
    switch.click()
    expect(page.locator("#saving")).to_have_text("Refused.")
    expect(switch).to_be_checked(checked=was_on)
    expect(page.locator("html")).to_have_attribute(f"data-{name}", value)


def test_the_sample_shows_the_deck_and_suits_that_are_chosen(page):
    page.goto("/settings/")
    nine_of_clubs = page.locator(".sample .rank-9")
    for label, part, before, after in (
        ("Large print", "--pips", "1", "0"),
        ("Four-colour suits", "--row", "0", "4"),
    ):
        expect(nine_of_clubs).to_have_css(part, before)
        page.get_by_role("switch", name=label).check()
        expect(nine_of_clubs).to_have_css(part, after)


def test_every_sound_can_be_heard_and_none_is_loud(page):
    page.goto("/settings/")
    page.get_by_role("heading", name="Settings").click()
    peaks = page.evaluate(
        """async () => {
          const url = new URL("../sound.js", document.querySelector("[src$='settings.js']").src);
          const peaks = {};
          for (const name of ["pick", "move", "home", "refuse", "deal", "stuck", "win"]) {
            const recorder = new OfflineAudioContext(1, 3 * 22050, 22050);
            self.AudioContext = function () { return recorder; };
            (await import(`${url}?${name}`)).play(name);
            const samples = (await recorder.startRendering()).getChannelData(0);
            peaks[name] = samples.reduce((peak, each) => Math.max(peak, Math.abs(each)), 0);
          }
          return peaks;
        }"""
    )
    assert {name: peak for name, peak in peaks.items() if not 0.005 < peak < 0.6} == {}


@pytest.fixture
def player(page):
    """A page whose player has a game in hand."""
    page.goto("/deal/1/")
    table.play(page, "1a")
    expect(table.board(page)).to_have_attribute("data-moves", "1")
    table.saved(page)
    page.goto("/settings/")
    return page


def expect_the_game(page, moves="1"):
    page.goto("/deal/1/")
    expect(table.board(page)).to_have_attribute("data-moves", moves)


def test_an_export_is_imported_in_another_browser(player, new_page):
    with player.expect_download() as download:
        player.get_by_role("link", name="Export").click()
    other = new_page()
    other.goto("/settings/")
    other.locator("#importing summary").click()
    other.locator("#file").set_input_files(download.value.path())
    other.get_by_role("button", name="Import", exact=True).click()
    expect(other.get_by_text("Imported 1 new game.")).to_be_visible()
    expect_the_game(other)


def test_too_large_a_file_is_refused_before_it_is_sent(page, tmp_path):
    with (tmp_path / "large.json").open("wb") as file:
        file.truncate(MAX_IMPORT_BYTES + 1)
    page.goto("/settings/")
    page.locator("#importing summary").click()
    page.locator("#file").set_input_files(file.name)
    expect(page.locator("#import")).to_contain_text("larger than the limit")
    expect(page.locator("#import:invalid")).to_be_attached()


def test_a_second_device_joins_by_the_link(player, new_page):
    player.get_by_role("button", name="Play on another device").click()
    phone = new_page()
    phone.goto(player.get_by_role("link", name="/transfer/").inner_text())
    phone.get_by_role("button", name="Connect this device").click()
    expect(phone.get_by_text("Your devices now share")).to_be_visible()
    expect_the_game(phone)


def test_waiting_moves_do_not_bring_back_what_was_deleted(page):
    page.goto("/deal/1/")
    page.evaluate("() => { XMLHttpRequest.prototype.send = () => {}; }")
    table.play(page, "1a")
    expect(table.board(page)).to_have_attribute("data-pending", "1")
    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    page.goto("about:blank")
    # Sent beside the page, so that Clear-Site-Data is ignored, as it is over plain HTTP.
    page.request.post("/settings/delete/", form={"csrfmiddlewaretoken": token}, max_redirects=0)
    page.goto("/settings/")
    expect(page.get_by_text("Everything has been deleted.")).to_be_visible()
    expect_the_game(page, moves="0")
