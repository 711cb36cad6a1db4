"""What the player does, step by step, and what they are owed for it.

No deal is begun twice, so a deal's number stands for a game wherever its copies go.
"""

import random
import re
from datetime import timedelta

from game.daily.days import FIRST_DAY

from .device import Device

HOUR = 3_600_000


class Story:
    def __init__(self, browser, server, seed):
        self.server, self.chance, self.told = server, random.Random(seed), []
        self.devices = [Device(browser, server, name) for name in ("phone", "tablet", "laptop")]
        self.begun, self.won, self.given_up = set(), set(), set()
        self._numbers = iter(self.chance.sample(range(1, 11_000), 10_000))
        self._days = (FIRST_DAY + timedelta(days) for days in range(80))
        self._deals = {}  # by the address of their tables

    def run(self, steps):
        weights = {
            self.open_a_deal: 5,
            self.open_a_daily: 2,
            self.resume: 6,
            self.play_a_little: 10,
            self.win: 5,
            self.race: 3,
            self.ask_for_a_hint: 2,
            self.press_new: 3,
            self.think_better_of_restarting: 1,
            self.break_the_line: 4,
            self.mend_the_line: 4,
            self.repeat_a_request: 2,
            self.catch_up: 2,
            self.change_the_clock: 2,
            self.link: 2,
            self.import_a_file: 1,
        }
        backup = self.chance.randrange(1, steps // 2)
        restore = self.chance.randrange(steps * 3 // 5, steps * 9 // 10)
        fixed = {0: self.link, backup: self.back_up, restore: self.restore}
        for number in range(steps):
            (step,) = self.chance.choices(list(weights), weights.values())
            step, device = fixed.get(number, step), self.chance.choice(self.devices)
            self.told.append(f"{number} {device.name}: {step.__name__}")
            step(device)
            device.settle()
            for _ in range(self.chance.randrange(4)):
                self._send_next(self.chance.choice(self.devices))

    def open_a_deal(self, device):
        self._open(device, f"/deal/{next(self._numbers)}/")

    def open_a_daily(self, device):
        self._open(device, f"/daily/{next(self._days, FIRST_DAY)}/")

    def resume(self, device):
        urls = [url for url, deal in self._deals.items() if deal not in self.won]
        self._open(device, self.chance.choice(["/play/", *urls[-2:]]))
        if (table := device.look()) and not table.version:  # the server may have dealt at random
            self.open_a_deal(device)

    def play_a_little(self, device):
        self._play(device, self.chance.choice([1, 1, 2, 5, 12]))

    def win(self, device):
        self._play(device, None)

    def race(self, device):
        """Win offline, while another device goes on with the same game or gives it up."""
        other = self._another(device)
        self.mend_the_line(device)
        self.play_a_little(device)
        self.mend_the_line(other)
        self._open(other, "/play/")
        self.break_the_line(device)
        self.win(device)
        self.chance.choice([self.play_a_little, self.press_new, self.win])(other)

    def ask_for_a_hint(self, device):
        if (table := device.look()) and not table.is_over:
            device.take_hint()

    def press_new(self, device):
        table = device.look()
        if table and "/deal/" in device.page.url:  # on a daily's table it is only a link
            device.ask("number => (localStorage.random = number)", self.chance.random())
            table = device.press("new", "give-up")
            self._tell(f"gave up {table.deal}" if table.was_asked else "was not asked")
            self.given_up |= {table.deal} if table.was_asked else set()
            self.play_a_little(device)

    def think_better_of_restarting(self, device):
        if device.look():
            device.press("restart")

    def break_the_line(self, device):
        device.line.fault = self.chance.choice(["error", "error", "mute"])

    def mend_the_line(self, device):
        device.line.fault = ""
        if self.chance.random() < 0.7:
            self.save(device)

    def save(self, device):
        """For a device whose line is sound."""
        while self._send_next(device):
            pass

    def catch_up(self, device):
        device.line.fault = ""
        self.save(device)
        device.catch_up()

    def repeat_a_request(self, device):
        if posts := device.line.posts[-8:]:
            device.line.repeat(posts[int(self.chance.random() * len(posts))])

    def change_the_clock(self, device):
        device.shift_clock(self.chance.choice([-50, -1, -1, 1, 30]) * HOUR)

    def link(self, device, host=None):
        """Whatever the device has not yet saved arrives afterwards."""
        host = host or self._another(device)
        device.line.fault = host.line.fault = ""
        device.join(host)
        self._tell(f"joined {host.name}")

    def import_a_file(self, device):
        source = self._another(device)
        device.line.fault = source.line.fault = ""
        device.take(source.get("/settings/export/"))
        self._tell(f"from {source.name}")

    def back_up(self, _):
        self.server.manage("backup", self.server.data_dir / "backup")

    def restore(self, _):
        self.server.stop()
        self.server.manage("restore", "--replace", self.server.data_dir / "backup")
        self.server.start()

    def _send_next(self, device):
        if sent := device.send_next():
            self._tell(f"{device.name} sends {sent}")
        return sent

    def _open(self, device, url):
        device.open(url)
        self._tell(url)

    def _play(self, device, most):
        table = device.look()
        if not table or table.is_over or (not table.version and table.deal in self.begun):
            self.open_a_deal(device)
            table = device.look()
        after = table and device.play(table, most)
        if not after:
            return
        self._tell(f"deal {table.deal}, version {table.version} to {after.version}, {after.state}")
        self.begun.add(table.deal)
        device.settle()
        self._deals[re.search(r"/(deal|daily)/[^/]+/", device.ask("location.href"))[0]] = table.deal
        if after.state == "won":
            self.won.add(table.deal)
        if not device.line.fault and self.chance.random() < 0.7:
            self.save(device)

    def _another(self, device):
        return self.chance.choice([other for other in self.devices if other is not device])

    def _tell(self, detail):
        self.told.append(f"    {detail}")
