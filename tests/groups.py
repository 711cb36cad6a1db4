"""Makes, joins and reads groups through their pages."""

import html
import re
from datetime import date, timedelta
from itertools import groupby

from django.test import Client

from accounts_local import codes, tokens
from accounts_local.models import Device, Profile
from accounts_local.players import COOKIE
from game.daily import days
from game.groups import monday_of
from game.models import DayScore, Group, Member, MonthScore, WeekScore
from tests.dailies import store_day
from tests.playing import Table, winning_line

PAR = len(winning_line(1))  # of 11 November 2026


def make(client, name="Family", nickname="Ann"):
    response = client.post("/groups/", {"name": name, "nickname": nickname})
    assert response.status_code == 302, response.text
    return Group.objects.get(key=response.url.split("/")[2])


def try_to_join(client, group, nickname):
    return client.post(f"/groups/join/{group.token}/", {"nickname": nickname})


def join(client, group, nickname):
    assert try_to_join(client, group, nickname).url == group.get_absolute_url()
    return client


def family(*nicknames):
    """A group, then a client for each member. The first is its owner."""
    owner = Client()
    group = make(owner, nickname=nicknames[0])
    return group, owner, *(join(Client(), group, nickname) for nickname in nicknames[1:])


def code_of(group):
    return codes.grouped(group.code)


def about(group, nickname, action):
    return f"{group.get_absolute_url()}members/{group.members.get(nickname=nickname).pk}/{action}/"


def line(detours=0, hint=False, deal=1):
    """A win. Each detour is a move and its undo, which cost one move each."""
    return [*["hint"] * hint, *["1a", "undo"] * detours, *winning_line(deal)]


def deal_of(day):
    """Each day needs its own, or a second day's win would be no first attempt at its deal."""
    return 1 + (date.fromisoformat(day) - date(2026, 11, 11)).days % 20


def new_game(client, day=None, **options):
    """The day's table, though the player may have won it before."""
    day = day or days.today().isoformat()
    store_day(day, deal_of(day))
    return Table(client, f"/daily/{day}/?again=1", **options)


def win(client, day=None, **how):
    game = new_game(client, day)
    return game.play(*line(deal=int(game.start.rpartition(":")[2]), **how))


def give_up(client, day=None):
    return new_game(client, day).play("1a give-up")


def page(client, group, day=""):
    response = client.get(group.get_absolute_url(), {"day": day} if day else {})
    assert response.status_code == 200
    return response.text


def _words(markup):
    shown = re.sub(r'<span class="unseen">.*?</span>', "", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", shown)).split())


def _inside(text, element_id, tag):
    found = re.search(rf'<{tag} id="{element_id}".*?</{tag}>', text, re.DOTALL)
    return found[0].partition("<tbody>")[2] or found[0] if found else ""


def table(text, name):
    """The rows of the table `day` or `week`, as the words of each cell."""
    rows = re.findall(r"<tr.*?</tr>", _inside(text, name, "table"))
    return [[_words(cell) for cell in re.findall(r"<t[dh].*?</t[dh]>", row)] for row in rows]


def items(text, name):
    """The words of each item in the list `winners` or `your-groups`."""
    return [_words(li) for li in re.findall(r"<li>.*?</li>", _inside(text, name, "ul"), re.DOTALL)]


def leaks(client, group, urls, methods=("get", "post")):
    """What each address tells of the group, asked in every way, besides repeating the address."""
    nicknames = group.members.values_list("nickname", flat=True)
    secrets = [group.name, group.key, group.token, code_of(group), *nicknames]
    found = {}
    for url in urls:
        # These posts would change whose the client is, and so what later addresses show.
        for method in ["get"] if url.startswith("/settings/") else methods:
            for headers in ({}, {"HX-Request": "true"}):
                response = getattr(client, method)(url, headers=headers)
                text = response.getvalue().decode(errors="replace") + response.get("Location", "")
                if shown := {each for each in secrets if each in text.replace(url, "")}:
                    found[url] = found.get(url, set()) | shown
    return found


def crowd(size, length):
    """A group whose members have all won each of so many days up to today, and its owner's client.

    Only the owner's win of today is played. The other scores are stored as they would have been.
    """
    today, client = days.today(), Client()
    first = today - timedelta(days=length - 1)
    group = Group.objects.create(name=f"Club of {size}", made_on=first)
    profiles = Profile.objects.bulk_create(Profile(seen_on=today) for _ in range(size))
    client.cookies[COOKIE] = token = tokens.new_token()
    Device.objects.create(token_hash=tokens.digest(token), profile=profiles[0])
    for number, profile in enumerate(profiles):
        whose = {"group": group, "profile": profile}
        nickname = f"Player {number}"
        Member.objects.create(
            **whose, nickname=nickname, since=monday_of(first), is_owner=not number
        )
        _store_scores(whose, nickname, days.span(first, length))
    win(client)
    return group, client


def _store_scores(whose, nickname, played):
    weeks = dict[date, WeekScore]()
    scores = []
    for day in played:
        moves, monday = PAR + (whose["profile"].pk * 37 + day.toordinal() * 11) % 97, monday_of(day)
        result = {"moves": moves, "clock": 3_100 * moves, "points": round(100 * PAR / moves)}
        scores.append(DayScore(**whose, day=day, kind="clean", **result))
        if monday not in weeks:
            weeks[monday] = WeekScore(**whose, nickname=nickname, monday=monday, wins=0, points=0)
        weeks[monday].wins += 1
        weeks[monday].points += result["points"]
    DayScore.objects.bulk_create(scores)
    WeekScore.objects.bulk_create(weeks.values())
    MonthScore.objects.bulk_create(
        MonthScore(**whose, nickname=nickname, month=month, wins=len(points), points=sum(points))
        for month, run in groupby(scores, lambda score: score.day.replace(day=1))
        for points in [[score.points for score in run]]
    )
