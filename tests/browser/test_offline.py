"""The installed app, with a server that fails or is stopped, and a browser that is restarted."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from freecell import solver
from freecell.engine.deals import deal
from freecell.engine.packing import pack
from tests.playing import winning_line
from tests.servers import ROOT, Server
from tests.waiting import until

from .devices import Device, expect_stat, lengths
from .table import action, board, pile, play, saved
from .waiting import eventually, idle

pytestmark = pytest.mark.slow
SHELL = "/offline/table/"


@pytest.fixture
def new_device(playwright, tmp_path):
    devices = []

    def open_device(on):
        devices.append(Device(playwright, tmp_path / f"browser-{len(devices)}", on.url))
        return devices[-1]

    yield open_device
    for device in devices:
        device.context.close()
    assert [fault for device in devices for fault in device.faults] == []


class Tab(Device):
    """A device in the shared browser, which is cheaper than its own but can't be restarted."""

    def __init__(self, page):
        self.page, self.context = page, page.context


@pytest.fixture
def device(new_page, line):
    return Tab(new_page(line, service_workers="allow"))


def expect_table(page, **data):
    for name, value in data.items():
        expect(board(page)).to_have_attribute(f"data-{name}", str(value))


def expect_offline_table(page, **data):
    expect(page.locator("html[data-kept][data-laid]")).to_be_attached()
    expect_table(page, **data)


def submit(page, button):
    """Under a service worker a form is sent only once the server has answered, after the click."""
    with page.expect_navigation():
        page.locator(button).click()


def invite(page):
    page.goto("/settings/")
    page.get_by_role("button", name="Play on another device").click()
    page.wait_for_url("**/transfer/")
    return re.search(r"/transfer/[\w-]{20,}/", page.content())[0]


def test_a_game_is_continued_and_won_offline_and_counted_once(new_device, own_server):
    device, moves = new_device(own_server), winning_line(1)
    page = device.visit("/deal/1/")
    play(page, *moves[:3])
    saved(page)
    own_server.stop()

    page = device.restart()
    page.goto("/")
    expect(page.locator("#offline-news")).to_contain_text("You are offline")
    page.get_by_role("link", name="Continue Deal 1").click()
    expect_offline_table(page, deal=1, moves=3)
    action(page, "hint").click()
    expect(page.locator("#message")).to_contain_text("Move the")
    action(page, "undo").click()
    expect(page.locator("#unsaved")).to_be_visible()
    page.reload()
    expect_offline_table(page, moves=4, pending=2)
    play(page, *moves[2:])
    expect(page.locator("#box")).to_contain_text("You won!")
    page.reload()
    expect_offline_table(page, state="won")
    page.locator('#box [data-action="new"]').click()
    expect_table(page, moves=0)
    play(page, "1a")
    another = board(page).get_attribute("data-deal")

    page = device.restart()
    page.goto("/play/")
    expect_offline_table(page, deal=another, moves=1, pending=len(moves) + 1)
    own_server.start()
    saved(page)
    expect(page.locator("#unsaved")).to_be_hidden()
    eventually(lambda: lengths(page), [1, len(moves) + 3])

    device.wait_for_copy("/statistics/", 'data-stat="all.won">1<')
    own_server.stop()
    page.goto("/statistics/")
    expect_stat(page, "all.won", 1)
    expect_stat(page, "all.played", 1)


def test_one_visit_to_home_is_enough_for_every_kind_of_deal(new_device, line):
    device = new_device(line)
    device.visit("/")
    line.fault = "error"
    page = device.restart()
    for url, heading in [("/rules/", "Rules"), ("/achievements/", "Achievements")]:
        page.goto(url)
        expect(page).to_have_title(re.compile(heading))
    for url in ("/solve/", "/daily/2020-01-01/", "/practice/nonsense/"):
        page.goto(url)
        expect(page.locator("h1")).to_have_text("This needs a connection.")
    page.goto("/deal/1000001/")
    expect(page.locator("#message")).to_contain_text("There is no such deal.")
    page.goto("/deals/")
    action(page, "choose").click()
    page.get_by_role("button", name="Very easy").click()
    expect(page.locator("#kind")).to_have_text("Very easy")
    page.goto("/")
    page.get_by_role("link", name="Very easy").click()
    expect(page.locator("#kind")).to_have_text("Very easy")
    assert solver.rate(int(board(page).get_attribute("data-deal"))).difficulty == 1
    page.goto("/learn/")
    play(page, "21")
    expect(page.locator("[data-instruction]")).to_contain_text("7 of clubs")
    page.goto(f"/practice/{pack(deal(1))}/")
    expect(page.locator("h1")).to_have_text("Practice")
    until(lambda: pile(page, "1") == ["JD", "KD", "2S", "4C", "3S", "6D", "6S"])

    page.goto("/")
    action(page, "choose").click()
    page.get_by_label("Deal number").fill("#1,941")
    page.keyboard.press("Enter")
    expect_offline_table(page, deal=1941)
    play(page, "1a")
    page.goto("/deal/1/?cells=1")
    expect(page.locator("#cells [data-slot]:visible")).to_have_count(1)
    play(page, "1a")
    expect(page.locator("#box-title")).to_have_text("No more moves")

    page.goto("/statistics/")
    expect(page.locator("#offline-news")).to_contain_text("will be saved")
    page.goto("about:blank")  # a copy of the statistics would load itself again
    line.fault = ""
    page.goto("/play/")
    expect_table(page, deal=1, moves=1, pending=0)
    eventually(lambda: lengths(page), [1, 1])


def test_settings_changed_offline_hold_at_once_and_reach_the_server(device, line):
    page = device.visit("/settings/")
    page.locator('[name="help"][value="none"]').check()
    for path in (SHELL, "/settings/"):
        device.wait_for_copy(path, 'data-help="none"')
    line.fault = "error"
    page.goto("/deal/1/")
    expect_offline_table(page, deal=1)
    expect(page.locator('.toolbar [data-action="hint"]')).to_be_hidden()
    page.goto("/settings/")
    for name, value in {"theme": "dark", "help": "all"}.items():
        page.locator(f'[name="{name}"][value="{value}"]').check()
    expect(page.locator("#saving")).to_contain_text("Saved on this device.")
    page.reload()
    expect(page.get_by_label("Dark")).to_be_checked()
    for url in ("/", "/deal/1/"):
        page.goto(url)
        expect(page.locator("html[data-kept]")).to_have_attribute("data-theme", "dark")
    expect(page.locator('.toolbar [data-action="hint"]')).to_be_visible()

    line.fault = ""
    page.evaluate("dispatchEvent(new Event('online'))")
    wanted = {"help": "all", "theme": "dark"}
    until(lambda: page.request.get("/settings/export/").json()["preferences"] == wanted)


def test_what_needs_the_server_says_so_though_the_page_came_from_it(device, line, tmp_path):
    page = device.visit()
    (tmp_path / "games.json").write_text("{}")
    for url, button in [
        ("/settings/", "#import button"),
        ("/settings/", '[action="/transfer/"] button'),
        ("/settings/delete/", "#question button"),
        ("/", '[name="language"][value="de"]'),
    ]:
        line.fault = ""
        page.goto(url)
        line.fault = "error"
        if "import" in button:
            page.locator("#importing summary").click()
            page.locator("#file").set_input_files(tmp_path / "games.json")
        if "language" in button:
            page.locator(".languages summary").click()
        page.locator(button).click()
        expect(page.locator("#offline-news")).to_have_text("This needs a connection.")
        expect(page.locator(button)).to_be_enabled()
    page.goto("/settings/")
    page.get_by_role("link", name="Export").click()
    expect(page.locator("#export-status")).to_contain_text("The server is down")
    for url in ("/settings/reset/", "/connect/", "/games/any/review/", "/statistics/?before=any"):
        page.goto(url)
        expect(page.locator("h1")).to_have_text("This needs a connection.")


def test_settings_and_language_hold_offline(device, line):
    page = device.visit("/settings/")
    page.locator('[name="theme"][value="dark"]').check()
    for path in (SHELL, "/settings/"):
        device.wait_for_copy(path, 'data-theme="dark" data-suits')
    page.locator(".languages summary").click()
    submit(page, '[name="language"][value="ar"]')
    for path in (SHELL, "/offline/", "/", "/settings/"):
        device.wait_for_copy(path, 'lang="ar" dir="rtl"')
    line.fault = "error"
    for url in ("/new/", "/", "/settings/", "/solve/"):
        page.goto(url)
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        expect(page.locator("html")).to_have_attribute("lang", "ar")


@pytest.mark.parametrize("fault", ["error", "hang", "cut"])
def test_a_server_that_fails_or_hangs_is_treated_as_offline(device, line, fault):
    page = device.visit()
    line.fault = fault
    page.goto("/deal/5/")
    expect_offline_table(page, deal=5)
    line.fault = ""
    expect(page.locator(".when-offline")).to_be_hidden()


def test_continue_prefers_a_game_that_the_server_has_not_heard_of(device, line):
    page = device.visit("/deal/1/")
    play(page, "3a")
    saved(page)
    line.fault = "error"
    page.goto("/deal/2/")
    expect_offline_table(page, deal=2)
    play(page, "1a")
    page.goto("about:blank")
    line.fault = ""
    page.goto("/play/")
    expect_table(page, deal=2, moves=1, pending=0)


def test_games_from_another_device_are_there_offline(device, new_page, line):
    page = device.visit("/deal/1/")
    play(page, "3a")
    saved(page)
    other = new_page()
    other.context.add_cookies(device.context.cookies())
    other.goto("/deal/2/")
    play(other, "1a 2b")
    saved(other)
    page.goto("/")
    device.wait_for_copy(SHELL, "deal:2:4")
    line.fault = "error"
    page.goto("/play/")
    expect_offline_table(page, deal=2, moves=2)
    page.goto("/deal/1/")
    expect_offline_table(page, deal=1, moves=1)


def test_the_admin_site_and_exports_are_never_kept(device, line):
    page = device.visit("/settings/")
    with page.expect_download():
        page.get_by_role("link", name="Export").click()
    page.goto(invite(page))
    assert not page.goto("/admin/login/").from_service_worker
    pages = {path for path in device.copies() if not path.startswith("/static/")}
    assert pages == {
        *(SHELL, "/offline/", "/", "/learn/", "/deals/", "/calendar/", "/rules/"),
        *("/statistics/", "/achievements/", "/settings/", "/train/", "/offline/puzzle/"),
    }
    assert not [path for path in device.copies() if "admin" in path]
    line.fault = "error"
    assert page.goto("/admin/login/").status == 502


@pytest.mark.parametrize("where", ["here", "elsewhere"])
def test_nothing_of_a_deleted_profile_is_shown_offline(device, new_page, line, where):
    page = device.visit("/deal/4242/")
    play(page, "1a")
    saved(page)
    page.goto("/")
    device.wait_for_copy(SHELL, "deal:4242:4")
    deleter = page if where == "here" else new_page()
    deleter.context.add_cookies(device.context.cookies())
    deleter.goto("/settings/delete/")
    deleter.get_by_role("button", name="Delete everything").click()
    expect(deleter.get_by_text("Everything has been deleted.")).to_be_visible()
    device.visit("/rules/")
    until(lambda: {SHELL, "/", "/settings/"} <= device.copies().keys())
    assert "Deal 4242" not in "".join(device.copies().values())
    line.fault = "error"
    page.goto("/deal/4242/")
    expect_offline_table(page, deal=4242, moves=0)


def test_after_a_merge_the_copies_are_those_of_the_shared_profile(device, new_page, line):
    host = new_page()
    page = device.visit("/deal/4242/")
    play(page, "1a")
    saved(page)
    page.goto("/")
    device.wait_for_copy(SHELL, "deal:4242:4")
    host.goto("/deal/1/")
    play(host, *winning_line(1))
    saved(host)
    page.goto(invite(host))
    submit(page, "main form button")
    device.wait_for_copy("/statistics/", 'data-stat="all.won">1<')
    line.fault = "error"
    page.goto("/play/")
    expect_offline_table(page, deal=4242, moves=1)


def test_chromium_would_install_it(new_device, server):
    device = new_device(server)
    tools = device.context.new_cdp_session(device.visit())
    assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}


def test_a_new_release_replaces_everything_and_a_table_keeps_its_moves(new_device, tmp_path):
    root = tmp_path / "site"
    for name in ("freecell", "game", "accounts_local", "templates", "static"):
        shutil.copytree(ROOT / name, root / name)
    shutil.copy(ROOT / "manage.py", root)
    with Server(tmp_path / "data", root=root) as server:
        device, moves = new_device(server), winning_line(1)
        page = device.visit("/deal/1/")
        old = releases(page.content())
        server.stop()
        play(page, *moves[:3])
        with (root / "static/css/site.css").open("a") as styles:
            styles.write(":root { --release: next; }")
        with page.expect_event("load", timeout=120_000):
            server.start()
        expect(board(page)).to_have_attribute("data-moves", "3")
        saved(page)
        idle(page).evaluate("async () => { await (await navigator.serviceWorker.ready).update(); }")
        until(lambda: f"freecell-pages-{min(old)}" not in page.evaluate("caches.keys()"))
        new = releases("".join(device.copies().values()))
        assert len(new) == 1
        assert new != old
        assert releases(page.content()) == new

    page = device.restart()
    page.goto("/play/")
    expect_offline_table(page, moves=3)
    assert releases(page.content()) == new
    assert page.evaluate("getComputedStyle(document.body).getPropertyValue('--release')") == "next"


def test_the_worker_reloads_a_table_that_cannot_do_so_itself(new_device, server):
    page = new_device(server).visit("/deal/1/")
    play(page, "1a")
    with page.expect_event("load"):
        page.evaluate("navigator.serviceWorker.controller.postMessage('')")
    expect(board(page)).to_have_attribute("data-moves", "1")


def releases(text):
    return set(re.findall(r"/static/(\w+)/", text))
