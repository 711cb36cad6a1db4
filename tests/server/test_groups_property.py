"""Whatever three people play, send late, join and leave, the tables equal a recount.

The recount reads only the story that the test told, and nothing that the server stored.
"""

from collections import defaultdict
from datetime import date, datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from freecell.formats import events
from game.groups import standings
from game.models import Member
from tests import groups
from tests.dailies import at, store_day
from tests.playing import Table, winning_line

NAMES = ["Ann", "Bo", "Cy"]
DAYS = [date(2026, 11, 14) + timedelta(days=offset) for offset in range(4)]  # Saturday to Tuesday
MONDAYS = [date(2026, 11, 9), date(2026, 11, 16)]


class Play(NamedTuple):
    name: str
    days_old: int  # of the deal
    is_won: bool
    hint: bool
    detours: int
    is_offline: bool  # so that it arrives the next morning


class Played(NamedTuple):
    when: datetime
    day: date
    play: Play


rarely = st.sampled_from([False, False, True])
plays = st.builds(
    Play,
    name=st.sampled_from(NAMES),
    days_old=rarely.map(int),
    is_won=rarely.map(lambda lost: not lost),
    hint=rarely,
    detours=st.sampled_from([0, 1, 7]),
    is_offline=rarely,
)
# A name alone means that its player leaves the group, or joins it. Ann stays.
a_day = st.lists(st.one_of(plays, plays, st.sampled_from(NAMES[1:])), min_size=2, max_size=5)


def monday_of(day):
    return max(monday for monday in MONDAYS if monday <= day)


def has_ended(day, now):
    """Everywhere."""
    return (now - timedelta(hours=12)).date() > day


def deal_of(day):
    return DAYS.index(day) + 1


def ranked(points):
    return {name: 1 + sum(p > own for p in points.values()) for name, own in points.items()}


class Recount:
    def __init__(self):
        self.since = dict.fromkeys(NAMES[:2], MONDAYS[0])
        self.arrived, self.kept = [], {}

    def result(self, name, day):
        """The words, moves and points of a day."""
        tries = sorted(each for each in self.arrived if (each.play.name, each.day) == (name, day))
        win = next((each for each in tries if each.play.is_won), None)
        if not win:
            return "Lost" if tries else "No result", "", 0
        par = len(winning_line(deal_of(day)))
        moves = par + 2 * win.play.detours
        if has_ended(day, win.when):
            return "Won on another day", str(moves), 0
        is_clean = win == tries[0] and not win.play.hint
        points = int(Fraction((100 if is_clean else 50) * par, moves) + Fraction(1, 2))
        return "Clean win" if is_clean else "Won, for half points", str(moves), points

    def day(self, day):
        return {name: self.result(name, day) for name, since in self.since.items() if since <= day}

    def week(self, monday):
        scored = defaultdict(list)
        for day in (day for day in DAYS if monday_of(day) == monday):
            for name, (*_, points) in self.day(day).items():
                scored[name] += [points] * bool(points)
        kept = {name: each for (name, week), each in self.kept.items() if week == monday}
        return {name: each for name, each in scored.items() if each} | kept

    def leave(self, name, now):
        last, is_closed = self.week(MONDAYS[0]), has_ended(MONDAYS[1] - timedelta(1), now)
        if is_closed and name in last and sum(last[name]) == max(map(sum, last.values())):
            self.kept[name, MONDAYS[0]] = last[name]
        else:
            self.kept.pop((name, MONDAYS[0]), None)
        del self.since[name]


class Story:
    def __init__(self):
        self.recount, self.waiting = Recount(), []
        with at(f"{DAYS[0]} 00:00"):
            for day in DAYS:
                store_day(day.isoformat(), deal_of(day))
            self.group, ann, bo = groups.family(*NAMES[:2])
        self.clients = dict(zip(NAMES, [ann, bo, Client()], strict=True))

    def live(self, today, steps):
        """What was played offline yesterday arrives half-way through the day."""
        late, self.waiting = self.waiting, []
        for hour, step in enumerate(steps, 1):
            now = datetime.fromisoformat(f"{today} {hour * 4:02}:00")
            with at(str(now)):
                while hour == 2 and late:
                    self.send(late.pop())
                if step in NAMES:
                    self.come_or_go(step, now)
                else:
                    played = Played(now, max(today - timedelta(step.days_old), DAYS[0]), step)
                    self.waiting.append(played) if step.is_offline else self.send(played)

    def send(self, played):
        play = played.play
        game = Table(self.clients[play.name], f"/daily/{played.day}/?again=1")
        game.uid, game.version, game.clock = events.new_id(), 0, 0
        line = groups.line(play.detours, play.hint, deal_of(played.day))
        words = line if play.is_won else ["1a", "give-up"]
        with at(str(played.when)):
            batch = [game.event(word) | {"at": events.now()} for word in words]
        assert game.post(batch).status_code == 200
        self.recount.arrived.append(played)

    def come_or_go(self, name, now):
        if name in self.recount.since:
            self.clients[name].post(f"{self.group.get_absolute_url()}leave/")
            self.recount.leave(name, now)
        else:
            groups.join(self.clients[name], self.group, name)
            self.recount.since[name] = monday_of(now.date())

    def check(self, day):
        text = groups.page(self.clients["Ann"], self.group, day.isoformat())
        results, week = self.recount.day(day), self.recount.week(monday_of(day))
        places = ranked({name: points for name, (*_, points) in results.items() if points})
        week_places = ranked({name: sum(each) for name, each in week.items()})
        assert sorted([*row[:3], row[4]] for row in groups.table(text, "day")) == sorted(
            [str(places.get(name, "")), f"{name} {words}", moves, str(points or "")]
            for name, (words, moves, points) in results.items()
        )
        assert sorted(groups.table(text, "week")) == sorted(
            [str(week_places[name]), name, str(len(each)), str(sum(each))]
            for name, each in week.items()
        )
        for name in results:
            [place] = standings.places(Member.objects.get(nickname=name).profile_id, day)
            assert place[2:] == (places.get(name), len(places), week_places.get(name), len(week))
        return text, {name for name, place in week_places.items() if place == 1}


class TestStandings(TestCase):
    @settings(
        max_examples=12, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
    )
    @given(st.lists(a_day, min_size=len(DAYS), max_size=len(DAYS)))
    def test_they_equal_a_recount(self, days):
        story = Story()
        for today, steps in zip(DAYS, days, strict=True):
            story.live(today, steps)
        with at(f"{DAYS[-1]} 23:00"):
            (_, winners), _, _, (text, _) = map(story.check, DAYS)
        listed = " ".join(groups.items(text, "winners")).split()
        assert {name for name in NAMES if name in listed} == winners
