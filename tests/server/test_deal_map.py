"""The map of the deals, the marks for deals won elsewhere, and the famous deals."""

import random
import re

import pytest
from django.test import Client

from accounts_local.models import Profile
from freecell import solver
from freecell.engine.deals import CLASSIC_DEALS, IMPOSSIBLE, deal
from game.deals import elsewhere, forms
from game.deals.famous import FAMOUS
from game.deals.runs import first_ranges
from game.models import PlayedDeals, WonElsewhere
from game.models.deal_sets import DealSet
from tests.exports import exported, invitation, profile, take, upload
from tests.playing import Table, winning_line

pytestmark = pytest.mark.django_db


def squares(client, query=""):
    """By deal: its result, its mark, and its fewest moves."""
    links = re.findall(
        r'data-deal-link="(\d+)" data-result="(\w+)"(.*?)</a>', client.get(f"/deals/{query}").text
    )
    return {
        int(number): " ".join(
            [result, *re.findall(r"data-(?:(?=marked|impossible)|best>)(\w+)", rest)]
        )
        for number, result, rest in links
    }


def totals(client):
    page = client.get("/deals/").text
    found = dict(re.findall(r'data-total="(\w+)">(.*?)<', page))
    return found | {"first": "".join(re.findall(r'data-first-not-won="(\d+)"', page))}


def mark(client, deals, **fields):
    return client.post("/deals/elsewhere/", {"deals": deals, **fields}, follow=True)


def test_a_newcomer_sees_the_first_hundred_and_gets_no_profile(client):
    assert squares(client) == dict.fromkeys(range(1, 101), "none")
    assert totals(client) == {"won": "0", "lost": "0", "unplayed": "31,999", "first": "1"}
    assert mark(client, "5", do="remove").status_code == 200
    assert not Profile.objects.exists()


def test_each_deal_shows_its_best_result(client):
    Table(client, "/deal/1/").play("1a undo").win()
    Table(client, "/deal/1/").win()
    Table(client, "/deal/1/").play("1a give-up")
    Table(client, "/deal/2/").play("1a give-up")
    Table(client, "/deal/3/").play("show-me:1a undo").win()
    Table(client, "/deal/4/?cells=3").win()
    Table(client, "/deal/32001/").win()
    Table(client, "/deal/5/").play("1a")
    Table(Client(), "/deal/6/").win()
    client.post("/settings/reset/")
    expected = [f"won {len(winning_line(1))}", "lost", "won", "none", "none", "none"]
    for _ in ("from the cache", "from the games"):
        assert list(squares(client).values())[:6] == expected
        assert totals(client) == {"won": "2", "lost": "1", "unplayed": "31,996", "first": "2"}
        PlayedDeals.objects.all().delete()


@pytest.mark.parametrize(
    ("typed", "first", "last"),
    [("11901", 11901, 12000), ("+%231,941", 1941, 2040), ("999950", 999950, 10**6)],
)
def test_any_hundred_can_be_opened(client, typed, first, last):
    found = squares(client, f"?from={typed}")
    assert list(found) == list(range(first, last + 1))
    assert {n for n in found if found[n] == "none impossible"} == IMPOSSIBLE & set(found)


@pytest.mark.parametrize("typed", ["0", "1000001", "x"])
def test_a_hundred_that_does_not_exist_is_refused(client, typed):
    response = client.get("/deals/", {"from": typed})
    assert (response.status_code, "There is no such deal." in response.text) == (400, True)


def test_marks_show_on_the_map_and_never_in_the_statistics(client):
    Table(client, "/deal/8412/").win()
    client.post("/statistics/ratings/")  # or the page has a form, whose token is never the same
    pages = {path: client.get(path).text for path in ("/statistics/", "/achievements/")}
    assert "Marked as won elsewhere: 1–8412<" in mark(client, "1–8412").text
    assert [squares(client)[n][:11] for n in (8411, 8413)] == ["none marked", "none"]
    assert squares(client)[8412].startswith("won")
    assert totals(client) == {
        "won": "1",
        "marked": "8,411",
        "lost": "0",
        "unplayed": "23,587",
        "first": "8413",
    }
    assert {path: client.get(path).text for path in pages} == pages
    assert "marked this deal as won elsewhere" in client.get("/deal/7/").text


def test_marks_are_removed_in_part_or_whole(client):
    mark(client, "1-12000")
    assert (totals(client)["marked"], totals(client)["first"]) == ("11,999", "12001")
    assert 'value="51–12000"' in mark(client, "50", do="remove").text
    assert totals(client)["first"] == "50"
    mark(client, "1–49, 51–12000", do="remove")
    assert not WonElsewhere.objects.exists()


def undo(client, page):
    form = re.search(r'(?s)<form class="undo".*?</form>', page.text)[0]
    fields = dict(re.findall(r'name="(deals|do)" value="(.*?)"', form))
    return mark(client, **fields)


@pytest.mark.parametrize("do", ["mark", "remove"])
@pytest.mark.parametrize("count", [3, 3000])
def test_undo_puts_back_exactly_the_marks_that_were_there(client, do, count):
    before = ", ".join(str(2 * number + 2) for number in range(count))
    mark(client, before)
    page = mark(client, "1-9000", do=do)
    assert exported(client).get("won_elsewhere") == ("1-9000" if do == "mark" else None)
    undo(client, page)
    assert exported(client)["won_elsewhere"] == before


def test_of_a_numbered_list_only_the_chosen_column_is_marked(client):
    numbered = "1) 6822\n2) 7173\n3) 19326"
    assert 'name="reading" value="1">6822, 7173' in mark(client, numbered).text
    assert not WonElsewhere.objects.exists()
    mark(client, numbered, reading="1", asked="mark")
    assert exported(client)["won_elsewhere"] == "6822, 7173, 19326"


def test_with_every_deal_marked_none_is_first(client):
    mark(client, "1-1000000")
    assert (totals(client)["unplayed"], totals(client)["first"]) == ("0", "")
    assert 'data-action="next"' not in client.get("/").text


@pytest.mark.parametrize(("reading", "marks"), [("0", "617941"), ("1", "617, 941")])
def test_an_ambiguous_list_is_asked_about(client, reading, marks):
    assert ">617 and 941</button>" in mark(client, "617,941").text
    assert not WonElsewhere.objects.exists()
    mark(client, "617,941", reading=reading, asked="mark")
    assert exported(client)["won_elsewhere"] == marks
    assert 'name="asked" value="remove"' in mark(client, "617,941", do="remove").text
    mark(client, "617,941", reading=reading, asked="remove")
    assert not WonElsewhere.objects.exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-5, <b>", "“&lt;b&gt;” is not a deal"),
        ("9-3", "“9-3” ends before it begins"),
        (" ", "Type the numbers"),
        ("1 " * forms.MAX_CHARACTERS, "over 250,000 characters"),
    ],
    ids=range(4),
)
def test_a_bad_list_is_refused_by_name_and_stays_in_its_field(client, text, cause):
    response = mark(client, text)
    assert (response.status_code, cause in response.text) == (400, True)
    assert text.replace("<b>", "&lt;b&gt;") + "</textarea>" in response.text
    assert not WonElsewhere.objects.exists()


@pytest.mark.sql
def test_marks_travel_in_the_export_and_to_a_joined_device(client):
    Table(client, "/deal/11/").win()
    mark(client, "1-10, 500")
    importer, guest = Client(), Client()
    mark(importer, "12")
    take(importer, exported(client))
    assert (exported(importer)["won_elsewhere"], totals(importer)["first"]) == (
        "1-10, 12, 500",
        "13",
    )
    mark(guest, "499")
    guest.post(invitation(client))
    assert exported(client)["won_elsewhere"] == "1-10, 499-500"
    client.post("/settings/delete/")
    assert WonElsewhere.objects.count() == 1


@pytest.mark.parametrize("marks", ["5-1", [1, 5], None])
def test_a_file_with_damaged_marks_is_refused(client, marks):
    response = upload(client, exported(client) | {"won_elsewhere": marks})
    assert (response.status_code, "won_elsewhere" in response.text) == (400, True)


def test_the_solver_bears_out_what_is_said_of_the_famous_deals(client):
    def verdict(number, cells):
        return solver.judge(deal(number, cells), 10 * solver.THOROUGH).value

    claims = {
        "deal:11982:4": verdict(11982, 4) == "lost"
        and [n for n in IMPOSSIBLE if n <= CLASSIC_DEALS] == [11982],
        "deal:617:4": (verdict(617, 3), verdict(617, 4)) == ("lost", "winnable"),
        "deal:1941:4": solver.par(1941) == 35,
        "deal:164:0": [verdict(n, 0) for n in range(1, 165)] == ["lost"] * 163 + ["winnable"],
        "deal:169:4": [verdict(n, 3) for n in range(1, 170)] == ["winnable"] * 168 + ["lost"],
        "deal:10913:4": solver.par(10913) == 19,
    }
    assert claims == {each.start.key: True for each in FAMOUS}
    assert all(f'href="{each.start.url()}"' in client.get("/deals/").text for each in FAMOUS)


@pytest.mark.parametrize("seed", range(8))
def test_the_first_ranges_are_the_first_of_all(seed):
    chance = random.Random(seed)
    firsts = chance.sample(range(1, 10 ** (3 + seed % 4) - 50), 60)
    deals = DealSet.of_ranges((first, first + chance.choice([0, 1, 40])) for first in firsts)
    for most in (0, 1, 13, 100):
        assert first_ranges(deals, most) == deals.ranges()[:most]


def test_no_page_lists_every_range_of_marks(client, monkeypatch):
    Table(client).win()
    elsewhere.mark(profile(client).pk, [(first, first + 1) for first in range(3, 3_000, 3)])
    monkeypatch.delattr(DealSet, "ranges")
    for path in ("/", "/deals/", "/deal/5/", "/offline/table/"):
        assert client.get(path).status_code == 200
