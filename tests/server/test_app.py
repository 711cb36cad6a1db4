import json
import re
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.test import Client
from django.utils.html import escape

from freecell.config.folders import ASSETS
from game.models import Event, Game
from game.offline import files
from game.offline.editions import HEADER
from game.preferences import themes
from tests.playing import Table

pytestmark = pytest.mark.django_db


def on_disk(url):
    return Path(finders.find(url.removeprefix(settings.STATIC_URL)))


def edition(client, url="/rules/"):
    return dict(zip(("release", "owner", "look"), client.get(url)[HEADER].split(":"), strict=True))


def worker(client):
    return json.loads(re.match(r"const APP = (.*);", client.get("/sw.js").text)[1])


def shell(client):
    page = client.get("/offline/table/").text
    return json.loads(re.search(r'<script id="shell".*?>(.*?)</script>', page)[1])


def test_the_manifest_names_icons_of_the_sizes_that_it_states(client):
    response = client.get("/manifest.webmanifest")
    assert response["Content-Type"] == "application/manifest+json"
    icons = response.json()["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in icons:
        header = on_disk(icon["src"]).read_bytes()
        assert icon["sizes"] == f"{int.from_bytes(header[16:20])}x{int.from_bytes(header[20:24])}"


@pytest.mark.parametrize("url", ["/", "/deal/1/", "/nowhere/"])
def test_every_page_links_the_manifest_and_apples_icon(client, url):
    page = client.get(url).text
    assert '<link rel="manifest" href="/manifest.webmanifest"' in page
    assert on_disk(re.search(r'rel="apple-touch-icon" href="(.*?)"', page)[1]).is_file()


def test_the_browsers_bars_take_the_colour_of_the_theme(client):
    assert '"theme-color" content="#0d3d2e"' in client.get("/rules/").text
    client.post("/settings/", {"theme": "dark"})
    assert '"theme-color" content="#101318"' in client.get("/rules/").text


@pytest.mark.parametrize("theme", themes.THEMES)
def test_a_themes_edge_colour_is_the_one_in_the_style_sheet(theme):
    styles = (ASSETS / "static/css/themes.css").read_text()
    selector = "[data-theme] {" if theme == "classic" else f'[data-theme="{theme}"] {{'
    block = styles.partition(selector)[2].partition("}")[0]
    assert f"--felt-deep: {files.theme_colour(theme)};" in block


def test_the_worker_is_always_checked_and_is_the_same_for_everyone(client):
    response = client.get("/sw.js")
    assert response["Cache-Control"] == "no-cache"
    assert not response.cookies
    Table(client).play("3a")
    assert client.get("/sw.js").text == response.text


def test_the_worker_keeps_every_file_that_its_pages_use(client):
    app = worker(client)
    pages = [client.get(url).text for url in (app["shell"], app["notice"], *app["pages"])]
    used = set(re.findall(rf'(?:src|href)="{app["static"]}([^"#]+)', "".join(pages)))
    for module in [name for name in app["files"] if name.endswith(".js")]:
        text = (ASSETS / "static" / module).read_text("utf-8")
        if module.startswith("js/built/"):
            used.update(f"js/built/{name}" for name in re.findall(r'"\./([\w-]+\.js)"', text))
    assert {"js/built/pages-store.js", "js/built/solver-advice.js"} <= used
    assert used - set(app["files"]) == {"img/apple-touch-icon.png"}
    assert {"js/built/worker.js", "js/solver/core.wasm"} <= set(app["files"])
    assert {"js/built/felix.js", "img/felix/cheer.svg", "img/christmas.svg"} <= set(app["files"])
    assert not [name for name in app["files"] if "admin" in name or "preview" in name]


@pytest.mark.parametrize(
    ("stand_in", "paths"),
    [
        ("/offline/table/", "/play/ /new /deal/ /deal/617 /daily/ /daily/2026-11-05/"),
        ("/offline/table/", "/practice/any/ /games/k3J9x0aQ/result/"),
        ("/calendar/?held=1", "/calendar/ /calendar"),
        ("/deals/", "/deals/"),
        ("/", "/ /de/ /zh-hans"),
        ("/offline/table/", "/de/daily/"),
        ("/learn/", "/learn/ /fil/learn/"),
        (None, "/xx/ /de/settings/ /de/deal/617/ /de/daily/2026-11-05/ /de/solve/"),
        (None, "/deal/617/earlier/ /deals/elsewhere/ /games/k3J9x0aQ/review/ /settings/delete/"),
    ],
)
def test_the_worker_is_told_which_copy_stands_in_for_an_address(client, stand_in, paths):
    stand_ins = worker(client)["standIns"]
    for path in paths.split():
        found = [copy for pattern, copy in stand_ins.items() if re.search(pattern, path)]
        assert found == ([stand_in] if stand_in else []), path


def test_the_shell_knows_only_this_players_games_in_hand_and_changes_nothing(client):
    Table(client, "/deal/2/").win()
    ours = Table(client).play("3a")
    Table(Client(), "/deal/3/").play("1a")
    before = Event.objects.count(), Game.objects.count()
    [game] = shell(client)["games"]
    assert (game["id"], game["start"], game["state"]["version"]) == (ours.uid, "deal:1:4", 1)
    assert shell(Client())["games"] == []
    assert (Event.objects.count(), Game.objects.count()) == before


def test_the_shell_carries_todays_deal_but_never_tomorrows(client, time_machine):
    time_machine.move_to("2026-11-06 12:00Z")
    client.get("/daily/2026-11-06/")
    time_machine.move_to("2026-11-05 12:00Z")
    [(day, deal)] = shell(client)["deals"].items()
    assert f"day:{day}:{deal}" == Table(client, "/daily/2026-11-05/").start


def test_a_pages_edition_follows_its_owner_and_its_settings(client):
    visitor = edition(client)
    assert (visitor["release"], visitor["owner"]) == (settings.RELEASE, "")
    Table(client).play("3a")
    player = edition(client)
    assert player["owner"]
    assert player["look"] == visitor["look"]
    client.post("/settings/", {"suits": "four"}, headers={"HX-Request": "true"})
    assert edition(client)["look"] not in ("", player["look"])
    assert edition(client)["owner"] == player["owner"]


@pytest.mark.parametrize(("name", "value"), [("SITE_NAME", "Harbour Club"), ("GROUPS", False)])
def test_kept_pages_are_outdated_by_the_operators_settings(client, settings, name, value):
    before = edition(client)["look"]
    setattr(settings, name, value)
    assert edition(client)["look"] not in ("", before)


@pytest.mark.parametrize("name", ['Tom & "Jo\'s" <Club>', "نادي الورق"])
def test_the_sites_name_is_on_home_the_app_shared_links_and_the_admin(admin_client, settings, name):
    settings.SITE_NAME, shown = name, escape(name)
    manifest = admin_client.get("/manifest.webmanifest")
    assert (manifest.json()["name"], manifest.json()["short_name"]) == (name, name)
    assert "no-cache" in manifest["Cache-Control"]
    home = admin_client.get("/").text
    assert f" · {shown}</title>" in home
    assert f">{shown}</h1>" in home
    for url in ("/deal/1/", "/offline/table/"):
        assert f'property="og:site_name" content="{shown}"' in admin_client.get(url).text
    assert f">{shown} admin</a>" in admin_client.get("/admin/").text
    assert f"{shown} admin</title>" in Client().get("/admin/login/").text


def test_a_page_with_a_message_is_marked_as_not_to_be_kept(client):
    client.post("/settings/", {"suits": "four"})
    assert edition(client, "/settings/")["look"] == ""
    assert edition(client, "/settings/")["look"]


@pytest.mark.parametrize("url", ["/admin/login/", "/settings/export/", "/nowhere/", "/play/"])
def test_other_answers_have_no_edition(client, url):
    assert HEADER not in client.get(url)
