"""The signal that other tests wait on must not come early."""

from .table import board, play
from .waiting import eventually, idle


def activity(page):
    return page.evaluate("activity()")


def test_a_page_is_not_idle_until_its_move_is_saved(page):
    held = []
    page.goto("/deal/1/")
    idle(page).route("**/games/*/", lambda route: held.append(route), times=1)
    play(page, "8a")
    eventually(lambda: "a request" in activity(page) and len(held), 1)
    held[0].continue_()
    assert board(idle(page)).get_attribute("data-pending") == "0"


def test_nor_while_it_searches_fetches_or_moves(page):
    page.goto("/rules/")
    busy = idle(page).evaluate("""() => {
      new Worker("/robots.txt").onerror = (error) => error.preventDefault();
      fetch("/healthz");
      setTimeout(() => {});
      document.body.animate({ opacity: [0, 1] }, 60_000);
      return activity();
    }""")
    assert {"a worker", "a fetch", "a timer", "an animation"} <= set(busy)
