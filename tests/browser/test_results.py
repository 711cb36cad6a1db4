"""Sharing a result with no server, giving a challenge up, and the size of the fullest win box."""

from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from accounts_local.players import COOKIE
from freecell import solver
from freecell.config.languages import NAMES
from game.daily import days
from game.models import DailyDeal
from tests import groups
from tests.dailies import at, open_day, store_day, win_days
from tests.playing import Table, winning_line
from tests.waiting import until

from .devices import Line
from .table import action, board, play, saved, take_first_hint
from .waiting import idle

pytestmark = pytest.mark.django_db(transaction=True)
DAY = "2036-10-30"  # in Halloween week
LINE = winning_line(1)
NOTE_SHARES = """navigator.share = async ({ text, url }) => {
  window.shared = navigator.userActivation.isActive && { text, url };
}"""
NOTHING_OVERFLOWS = "b => b.scrollWidth === b.clientWidth && b.scrollHeight === b.clientHeight"
WIDEST = "ta"
EVERY = [c if c == WIDEST else pytest.param(c, marks=pytest.mark.matrix) for c in NAMES]


@pytest.fixture
def line(live_server):
    with at(f"{DAY} 12:00"), Line(SimpleNamespace(port=live_server.thread.port)) as line:
        for day in days.span(days.today(), 8):
            store_day(day.isoformat())
        yield line


def page_of(client, new_page, line, **options):
    page = new_page(line, **options)
    cookie = {"name": COOKIE, "value": client.cookies[COOKIE].value, "url": line.url}
    page.context.add_cookies([cookie])
    return page


def share(page):
    page.evaluate("delete window.shared")
    action(page, "share").click()
    return page.wait_for_function("() => window.shared").json_value()


@pytest.mark.parametrize("language", ["pl", pytest.param("ar", marks=pytest.mark.matrix)])
def test_a_win_shared_offline_has_the_first_lines_of_the_servers(new_page, line, client, language):
    store_day("2036-10-29", 2)
    win_days(client, "2036-10-29")
    page = page_of(client, new_page, line, service_workers="allow", locale=language)
    page.add_init_script(NOTE_SHARES)
    page.context.clock.set_system_time(f"{DAY}T12:00:00Z")
    page.goto("/daily/")
    play(page, *LINE[:5])
    page.keyboard.press("Control+z")
    saved(page)
    until(lambda: page.evaluate("localStorage['freecell.days']"))
    line.fault = "error"
    play(page, *LINE[4:-1])
    take_first_hint(page)
    expect(page.locator('[data-hint="source"]')).to_be_visible()
    play(page, LINE[-1])

    page.goto("/daily/")
    par = page.locator('#box [data-figure="par"]')
    expect(par).not_to_have_text("–")
    offline = share(page)

    DailyDeal.objects.update(par=par.inner_text())  # as a day is really published
    with at(f"{DAY} 12:30"):  # or the game's time would be more than has passed
        line.fault = ""
        page.evaluate("dispatchEvent(new Event('online'))")
        saved(page)
        page.goto("/daily/")
    expect(page.locator("[data-stretch]")).to_have_count(10)
    online = share(page)
    assert online["text"] == f"{offline['text']}\n🟩🟨🟩🟩🟩🟩🟩🟩🟩🟦"
    assert online["url"].startswith(f"{offline['url']}?challenge=")


def test_the_servers_text_is_shared_with_the_par_that_the_browser_found(new_page, line):
    page = new_page(line)
    page.add_init_script(NOTE_SHARES)
    page.goto("/deal/1/")
    play(page, *LINE)
    expect(page.locator("#box-result")).to_be_visible()
    expect(page.locator('#box [data-figure="par"]')).to_have_text(f"{solver.par(1)}")
    title, figures, squares = share(page)["text"].split("\n")
    assert (title, squares) == ("FreeCell · Deal 1", "🟩" * 10)
    assert figures.startswith(f"Moves {len(LINE)} · Par {solver.par(1)}")


def test_a_results_page_fills_in_the_par_and_shares_it(page):
    page.add_init_script(NOTE_SHARES)
    page.goto("/deal/1/")
    play(page, *LINE)
    page.locator("#box-result").click()
    page.wait_for_url("**/result/")
    expect(page.locator('[data-figure="par"]')).to_have_text(f"{solver.par(1)}")
    expect(page.locator("#against-par")).to_contain_text("par")
    assert f"Par {solver.par(1)}" in share(page)["text"]


def test_a_result_and_an_invitation_can_be_copied_after_a_share_sheet_is_closed(
    new_page, line, client
):
    won, group = Table(client).win().game, groups.make(client)
    page = page_of(client, new_page, line, permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script(
        "navigator.share = () => Promise.reject(new DOMException('', 'AbortError'))"
    )
    for path, field in (
        (reverse("result", args=[won.uid]), "#share-text"),
        (group.get_absolute_url(), "#invite-link"),
    ):
        page.goto(path)
        idle(page).get_by_role("button", name="Share").click()
        expect(page.locator(field)).to_be_visible()
        page.get_by_role("button", name="Copy").click()
        expect(page.get_by_text("Copied.")).to_be_visible()
        expect(page.locator(field)).to_have_value(page.evaluate("navigator.clipboard.readText()"))


def test_a_friend_who_gives_up_gets_both_results_on_the_next_table(new_page, line):
    page = new_page(line)
    page.goto(Table(Client()).win().data["share-url"])
    play(page, "3a")
    action(page, "new").click()
    action(page, "give-up").click()
    notice = page.locator("#answered")
    expect(notice).to_contain_text("You: 1 move")
    expect(notice).to_contain_text(f"Your friend: {len(LINE)} moves")
    expect(board(page)).to_have_attribute("data-moves", "0")
    notice.get_by_role("link", name="Watch your friend’s game").click()
    expect(page.locator("h1")).to_have_text("Your friend’s game")


def test_nobodys_result_is_sent_without_notice(new_page, line):
    seen = "Your friend will see your result, and can watch your game."
    first, second = (open_day(Client(), DAY).win() for _ in range(2))
    page = new_page(line)
    page.goto("/daily/")
    play(page, LINE[0])
    saved(page)
    page.goto(first.data["share-url"])
    expect(page.get_by_text(seen)).to_be_visible()
    page.goto("/rules/")
    page.goto("/play/")
    play(page, *LINE[1:])
    saved(page)
    page.goto(second.data["share-url"])
    expect(page.get_by_text(seen)).to_be_visible()
    expect(page.get_by_text("Send your result")).to_have_count(0)
    until(lambda: [each.game.answers.count() for each in (first, second)] == [1, 1])


def test_a_daily_is_given_up_from_the_menu_and_a_later_win_is_shared_as_such(new_page, line):
    page = new_page(line)
    page.add_init_script(NOTE_SHARES)
    page.context.clock.set_system_time(f"{DAY}T12:00:00Z")
    page.goto(open_day(Client(), DAY).win().data["share-url"])
    play(page, "3a")
    action(page, "menu").click()
    action(page, "resign").press("Enter")
    expect(page.locator("#resign-box")).to_be_visible()
    action(page, "resign").press("Enter")
    expect(page.locator("#box")).to_contain_text(f"Your friend: {len(LINE)} moves")
    expect(page.get_by_role("link", name="Your friend’s game")).to_have_count(1)

    page.locator("#box-restart").press("Enter")
    # The server dates a move by its age. On a clock that stood still, these could precede the loss.
    with at(f"{DAY} 12:10"):
        play(page, *LINE)
        expect(page.locator("#box-result")).to_be_visible()
    assert "\nNot a first attempt\n" in share(page)["text"]


@pytest.mark.parametrize("language", EVERY)
def test_the_fullest_win_box_fits_a_phone_either_way_up(new_page, line, client, language):
    for number in range(4):
        client.post("/groups/", {"name": f"The cousins of the far north {number}", "nickname": "A"})
    rival = open_day(Client(), DAY, pace=10_000).win().game.share_token
    page = page_of(client, new_page, line, locale=language)
    page.goto(f"/daily/{DAY}/?challenge={rival}")
    play(page, *LINE)
    expect(page.locator("#box :is(.crowned, .places, .verdict, .headline)")).to_have_count(5)
    expect(page.locator("#box [data-new-achievement]")).to_have_count(6)
    for width, height in [(360, 640), (640, 360)]:
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#box")).to_be_in_viewport(ratio=1)
        page.wait_for_function(NOTHING_OVERFLOWS, arg=page.locator("#box").element_handle())
