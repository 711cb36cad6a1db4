"""A win outlasts a restored backup, full storage and a request that lacks its cookies."""

import pytest
from playwright.sync_api import expect

from tests.playing import winning_line
from tests.waiting import until

from .devices import expect_stat, lengths
from .table import begun, board, play, saved
from .waiting import eventually

FULL = "Storage.prototype.setItem = () => { throw new Error('full') }"
BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no') } })"
IPHONE = {"user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0)", "has_touch": True}


def win(page, url):
    page.goto(url)
    play(page, *winning_line(int(board(page).get_attribute("data-deal"))))
    saved(page)


def test_what_a_restored_server_lacks_is_sent_again_but_not_what_was_deleted(new_page, own_server):
    backup, line = own_server.data_dir / "backup", winning_line(1)
    player, resetter, deleter, partner = (new_page(own_server) for _ in range(4))
    win(deleter, "/deal/5/")
    partner.context.add_cookies(deleter.context.cookies())
    win(resetter, "/deal/5/")
    player.goto("/deal/1/")
    play(player, *line[:3])
    saved(player)
    own_server.manage("backup", backup)

    play(player, *line[3:])
    saved(player)
    win(player, "/deal/2/")
    player.goto("/daily/2026-10-09/")
    win(partner, "/deal/6/")
    for page, name in ((resetter, "reset"), (deleter, "delete")):
        page.goto(f"/settings/{name}/")
        page.locator("#question button").click()
    until(lambda: resetter.evaluate("localStorage['freecell.reset']"))
    own_server.stop()
    play(player, *winning_line(int(board(player).get_attribute("data-deal"))))
    own_server.manage("restore", "--replace", backup)
    own_server.start()

    saved(player)
    player.goto("/statistics/")
    for name, value in {"all.won": 3, "all.played": 3, "all.streak": 3, "daily.won": 1}.items():
        expect_stat(player, name, value)
    resetter.reload()
    expect_stat(resetter, "all.played", 0)
    partner.goto("/statistics/")
    eventually(lambda: "log." in partner.evaluate("Object.keys(localStorage).join()"), False)
    eventually(lambda: lengths(partner), [])


def test_statistics_count_a_win_that_the_table_saved_while_they_were_being_made(page):
    *opening, last = winning_line(1)
    table, loads = begun(page.context.new_page(), opening), []

    def answer_late(route):
        response = route.fetch()
        if not loads:
            play(table, last)
            saved(table)
            table.close()
        loads.append(response)
        route.fulfill(response=response)

    page.route("/statistics/", answer_late)
    page.goto("/statistics/", wait_until="commit")
    expect_stat(page, "all.won", 1)
    assert ['"all.won">1<' in response.text() for response in loads] == [False, True]


def test_a_game_taken_over_from_another_device_is_kept_whole(page, new_page):
    page.goto("/deal/1/")
    play(page, *winning_line(1)[:5])
    saved(page)
    other = new_page()
    other.context.add_cookies(page.context.cookies())
    other.goto("/deal/1/")
    play(other, *winning_line(1)[5:])
    saved(other)
    before = other.request.get("/settings/export/").json()["games"]
    other.context.clear_cookies()  # so the server has nothing of this player
    other.goto("/deal/2/")
    other.goto("/statistics/")
    expect_stat(other, "all.won", 1)
    assert other.request.get("/settings/export/").json()["games"] == before


@pytest.mark.parametrize(
    ("storage", "device"),
    [(FULL, {}), (BLOCKED, {}), (FULL, IPHONE)],
)
def test_with_no_storage_an_unsaved_win_is_not_left_without_a_word(new_page, line, storage, device):
    page, questions = new_page(line, **device), []
    page.add_init_script(storage)
    page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.dismiss()))
    page.goto("/deal/1/")
    line.fault = "error"
    play(page, *winning_line(1))
    expect(page.locator("#unstored")).to_contain_text("Keep this page open")
    page.locator('[data-action="menu"]').click()
    page.get_by_role("link", name="Statistics").click(no_wait_after=True)
    until(lambda: page.title() and questions)
    line.fault = ""
    saved(page)
    expect(page.locator("#unstored")).to_be_hidden()
    page.get_by_role("link", name="Statistics").click()
    expect_stat(page, "all.won", 1)
    assert questions == ["confirm" if device else "beforeunload"]


def test_another_program_on_the_port_cannot_make_the_browser_drop_a_game(page):
    page.goto("/deal/1/")
    refusal = {"status": 400, "content_type": "text/plain", "body": "Bad request"}
    page.route("**/games/*/", lambda route: route.fulfill(**refusal), times=1)
    play(page, "1a")
    saved(page)
    eventually(lambda: lengths(page), [1])


def test_the_profile_outlasts_a_page_that_was_asked_for_without_cookies(page, playwright, server):
    win(page, "/deal/1/")
    stranger = playwright.request.new_context()
    page.route("**/rules/", lambda r: r.fulfill(response=stranger.get(f"{server.url}/rules/")))
    page.evaluate("localStorage.clear()")
    page.goto("/rules/")
    assert "freecell_visitor" in {cookie["name"] for cookie in page.context.cookies()}
    page.goto("/statistics/")
    expect_stat(page, "all.won", 1)
    stranger.dispose()
