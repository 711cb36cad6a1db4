"""With no script, a page's header leads back to the table that it was opened from."""

import html
import re

import pytest

pytestmark = pytest.mark.django_db


def way_back(client, referrer):
    page = client.get("/rules/", headers={"Referer": referrer, "Host": "testserver"}).text
    link = re.search(r'<noscript id="table-left"><a [^>]*href="(.*?)"', page)
    return link and html.unescape(link[1])


@pytest.mark.parametrize(
    ("table", "wanted"),
    [
        ("/daily/?box=menu", "/daily/"),
        ("/deal/7/?cells=2&challenge=abc&card=AS&box=menu", "/deal/7/?cells=2&challenge=abc"),
        ("/daily/2026-11-01/?game=x1&box=menu", "/daily/2026-11-01/?game=x1"),
    ],
)
def test_it_leads_to_that_table_with_its_menu_closed(client, table, wanted):
    assert way_back(client, f"http://testserver{table}") == wanted


@pytest.mark.parametrize(
    "referrer",
    ["", "http://testserver/", "http://testserver//deal/1/", "http://a.test/deal/1/", "http://["],
)
def test_it_leads_nowhere_else(client, referrer):
    assert way_back(client, referrer) is None
    assert "table-left" not in client.get("/rules/", {"table": referrer}).text
