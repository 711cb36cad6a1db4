"""The few WebDriver commands that the tests of WebKit and Firefox need.

Playwright drives only its own builds of those two, which no distribution packages.
"""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress

from tests.waiting import until

from .table import PLAY_AT_ONCE, as_piles

BOARD = "document.getElementById('board').dataset"


@contextmanager
def running(command, folder, **settings):
    """Run a browser with the folder as its home and its log, then end all that it started."""
    folder.mkdir(parents=True, exist_ok=True)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    environment = inherited | {"HOME": str(folder), "LANGUAGE": "en", **settings}
    with (folder / "browser.log").open("w") as log:
        process = subprocess.Popen(
            command, env=environment, stdout=log, stderr=log, start_new_session=True
        )
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Window:
    """`send(command, **parameters)` takes a command by its name in Marionette."""

    def __init__(self, send, url):
        self.send, self.url = send, url

    def run(self, script, *arguments):
        return self.send("ExecuteScript", script=script, args=arguments)

    def wait_for(self, expression):
        return until(lambda: self.run(f"return {expression}"))

    def goto(self, path):
        self.run("window.isOld = true")  # WebKit may answer before it has left the last page
        self.send("Navigate", url=self.url + path)
        self.wait_for("!window.isOld && document.readyState === 'complete'")

    def resize(self, width, height):
        """Give the page this size, whatever the browser puts around it."""

        def fit():
            across, down, outer_width, outer_height = self.run(
                "return [innerWidth, innerHeight, outerWidth, outerHeight]"
            )
            if (across, down) == (width, height):
                return True
            frame = {"width": width + outer_width - across, "height": height + outer_height - down}
            self.send("SetWindowRect", **frame)
            return False

        until(fit)

    def play(self, words):
        """All in one go: with no GPU, drawing the table after each key would take a minute."""
        self.run("document.documentElement.dataset.speed = 'off'")
        self.run(f"({PLAY_AT_ONCE})(arguments[0])", as_piles(words))

    def type(self, keys):
        steps = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": steps}])

    def click(self, selector):
        self._press(self._move(selector), {"type": "pointerDown", "button": 0})

    def drag(self, source, target):
        start, end = self._move(source), self._move(target)
        half_way = start | {axis: (start[axis] + end[axis]) // 2 for axis in "xy"}
        self._press(start, {"type": "pointerDown", "button": 0}, half_way, end)

    def _press(self, *steps):
        release = {"type": "pointerUp", "button": 0}
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.send("PerformActions", actions=[mouse | {"actions": [*steps, release]}])

    def _move(self, selector):
        x, y = self.run(
            """const element = document.querySelector(arguments[0]);
            element.scrollIntoView({ block: "nearest" });
            const { x, y, width, height } = element.getBoundingClientRect();
            return [x + width / 2, y + height / 2];""",
            selector,
        )
        return {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}
