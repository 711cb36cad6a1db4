"""A tour of every page and box, for checks that must hold on all of them."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

from freecell.engine.cards import CARDS, DECK
from freecell.engine.packing import pack, unpack
from freecell.engine.position import Position
from freecell.solver import make_puzzle
from tests.data import careless_games
from tests.operations.tools import Visitor
from tests.playing import Table, line_from, winning_line
from tests.training import CARELESS_DEAL, CARELESS_MOVES, THROWN_AWAY, solution, wrong_move

from .table import action, board, play, saved

_GAMES = sorted(careless_games(), key=lambda game: len(game["moves"]))
LOST = next(game for game in _GAMES if game.get("back", 0) > 1 and not game["stuck"])
STUCK = next(game for game in _GAMES if game.get("stuck") and game["back"])
LONGEST = "2C 3D 4C 5D 6C 7D KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS".split()  # noqa: SIM905
PLAIN = (
    *("/", "/rules/", "/settings/", "/statistics/", "/achievements/", "/calendar/", "/deals/"),
    *("/solve/", "/privacy/", "/connect/", "/recover/", "/deal/?number=abc", "/nowhere/"),
    *("/deal/?number=1&cells=2", "/deal/1/?cells=2"),
)


def reach(page, game):
    page.goto(f"/deal/{game['deal']}/")
    play(page, game["moves"])
    saved(page)


def practice(columns):
    """The address of a table that begins with these columns. The other cards fill the rest."""
    given = [tuple(CARDS[code] for code in column.split()) for column in columns]
    rest, count = [each for each in DECK if not any(each in some for some in given)], 8 - len(given)
    position = Position((*given, *(tuple(rest[n::count]) for n in range(count))), (None,) * 4)
    return f"/practice/{pack(position)}/"


def longest_column():
    """The address of a table with 19 cards in its first column."""
    return practice([" ".join(LONGEST)])


def tour(page):
    """Bring each page and box onto the screen in turn, yielding its name."""
    yield from _table(page)
    for game, name in ((LOST, "no way to win"), (STUCK, "no more moves")):
        reach(page, game)
        expect(action(page, "go-back")).to_be_visible()
        yield name
    page.goto("/deal/11982/")
    yield "an impossible deal, with another game in hand"
    yield from _win(page)
    yield from _series(page)
    yield from _training(page)
    for path in PLAIN:
        page.goto(path)
        yield path
    page.goto("/")
    action(page, "choose").click()
    yield "the choice of a deal"
    page.keyboard.press("Escape")
    page.locator(".languages summary").click()
    yield "the languages"
    yield from _group(page)
    yield from _race(page)
    page.goto("/settings/key/")
    action(page, "make-key").click()
    expect(page.locator("[data-recovery-key]")).to_be_visible()
    yield "a new recovery key"


def _table(page):
    page.goto("/deal/1/")
    play(page, "8a")
    action(page, "hint").click()
    expect(page.locator('[data-hint="source"]')).to_be_visible()
    yield "a hint"
    for name in ("menu", "choose", "new", "restart", "keys", "share"):
        page.locator(f"#{name}-box").evaluate("sheet => sheet.showModal()")
        yield f"the {name} box"
        page.keyboard.press("Escape")


def _series(page):
    page.goto("/learn/?lesson=4")
    expect(page.locator("[data-hint]")).to_have_count(2)
    yield "a lesson"
    page.goto("/deals/")
    page.locator("#marks").fill("1-11980")
    page.locator('[value="mark"]').click()
    expect(page.locator("form.undo")).to_be_visible()
    page.goto("/deal/11981/")
    play(page, *winning_line(11981))
    saved(page)
    expect(page.locator("#box-result")).to_be_visible()
    yield "a win in a series"


def _training(page):
    page.goto("/puzzles/2/1/")
    play(page, wrong_move(make_puzzle(2, 1).position, 2))
    saved(page)
    yield "a puzzle, after a miss"
    action(page, "solution").click()
    expect(action(page, "step")).to_be_visible()
    yield "a puzzle's solution"
    play(page, solution(2, 1))
    expect(page.locator("#box")).to_be_visible()
    yield "a puzzle that is solved"
    page.goto("/strict/")
    yield "strict play"
    play(page, *line_from(served_position(page)))
    expect(page.locator("#box-deal")).to_be_visible()
    yield "a strict win"
    page.goto(f"/drills/{CARELESS_DEAL}/{pack(THROWN_AWAY)}/")
    play(page, CARELESS_MOVES.split()[-1])
    saved(page)
    yield "a drill"
    page.goto("/train/")
    page.locator("summary").click()
    yield "/train/"


def _invite_a_friend(page):
    """Nicknames are numbers, which no check takes for English."""
    link = urlsplit(page.locator("[data-invite]").get_attribute("data-invite"))
    friend = Visitor(f"http://{link.netloc}")
    friend.get(link.path)
    friend.post(link.path, {"nickname": "3" * 30})
    return friend


def _group(page):
    page.goto("/groups/")
    yield "/groups/"
    page.locator('[name="name"]').fill("1")
    page.locator('[name="nickname"]').fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("[data-member]")).to_be_visible()
    yield "a group"
    Table(_invite_a_friend(page), "/daily/").win()
    page.reload()
    action(page, "react").click()
    expect(page.locator("#reacting")).to_be_visible()
    yield "the reactions"
    page.locator('a[href*="/month/"]').click()
    expect(page.locator("#grid")).to_be_visible()
    yield "a group's month"
    page.locator("#grid tbody a").first.click()
    expect(page.locator("#record")).to_be_visible()
    yield "a member's record"


def _race(page):
    page.goto("/races/")
    yield "/races/"
    page.locator('[name="nickname"]').fill("2")
    page.keyboard.press("Enter")
    friend, race = _invite_a_friend(page), urlsplit(page.url).path
    expect(page.locator("[data-racer]")).to_have_count(2)
    yield "a lobby"
    page.locator("#leave-race").click()
    expect(action(page, "leave-race")).to_be_visible()
    yield "leaving a race"
    page.goto(race)
    action(page, "start-race").click()
    expect(page.locator("#strip")).to_be_attached()
    yield "a race"
    Table(friend, race).win()
    play(page, *line_from(served_position(page)))
    saved(page)
    action(page, "new").click()
    expect(page.locator("#result")).to_be_visible()
    yield "a race's result"


def served_position(page):
    return unpack(json.loads(board(page).get_attribute("data-saved"))["state"]["position"])


def _win(page):
    page.goto("/daily/2026-10-27/")
    play(page, *winning_line(int(board(page).get_attribute("data-deal"))))
    saved(page)
    page.reload()
    yield "a daily win"
    challenge = board(page).get_attribute("data-share-url")
    page.goto(page.locator("#box-result").get_attribute("href") + "?box=share")
    yield "a result"
    page.goto(page.locator('a[href$="/review/"]').get_attribute("href"))
    expect(page.locator("#findings progress")).to_have_count(0)
    yield "a review"
    page.goto(f"{challenge}&again=1")
    yield "a challenge"
    page.goto("/solve/?deal=1")
    yield "a solution"
