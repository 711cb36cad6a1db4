"""The admin's calendar, and suggestions in a day's form."""

import pytest
from playwright.sync_api import expect

from game.models import DailyDeal
from tests.dailies import at

from . import checks

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
def test_a_day_is_saved_as_it_was_last_typed(new_page, live_server, admin_user, script):
    page = new_page(live_server, java_script_enabled=script, viewport={"width": 320, "height": 640})
    day, deal, note = (page.locator(f"#id_{name}") for name in ("day", "deal", "note"))
    with at("2036-11-14 12:00"):
        page.goto("/admin/")
        page.get_by_label("Username").fill("admin")
        page.get_by_label("Password").fill("password")
        page.get_by_role("button", name="Log in").click()
        page.get_by_role("link", name="Set a deal for 20 November").click()
        note.fill("First thought")
        page.get_by_role("button", name="Very easy").click()
        expect(page.locator(".suggestion .drawn-deal")).to_have_count(5)
        day.fill("2036-11-21")
        note.fill("Corrected")
        page.get_by_role("button", name="Easy", exact=True).click()
        expect(page.locator("#suggestions legend")).to_contain_text("Easy:")
        page.get_by_role("radio").first.check()
        chosen = page.get_by_role("radio").first.input_value()
        if script:
            expect(deal).to_have_value(chosen)
            deal.fill(chosen := "617")  # typing takes the tick away
            page.get_by_role("radio").first.check()
            page.get_by_label("None of these").check()
            expect(deal).to_have_value(chosen)
            page.get_by_role("radio").first.check()
            deal.fill(chosen := "618")
        note.press("Enter")
        expect(page.locator('[data-date="2036-11-21"]')).to_contain_text(f"Deal {chosen}")
        if script:
            assert checks.violations(page) == []
    saved = DailyDeal.objects.get()
    assert (str(saved), saved.deal, saved.note) == ("2036-11-21", int(chosen), "Corrected")
