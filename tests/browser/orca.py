"""A real screen reader, Orca, and a real browser, on a desktop of their own.

    with orca.launch(playwright, server.url) as reader:
        reader.open("/deal/1/")
        assert "push button" in reader.press("Tab").text

Orca keeps its default settings, and keys reach it through X as a keyboard's would. What it
says comes from orca-customizations.py, which runs inside it.
"""

import fcntl
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

from playwright.sync_api import Error

from tests.conftest import require

from . import chromium, firefox
from .waiting import WATCH_ACTIVITY, idle
from .webdriver import Window

PATIENCE = 60  # seconds
_TOOLS = ["orca", "Xvfb", "dbus-daemon", "openbox", "speech-dispatcher", "xdotool", "xkbcomp"]
_MARK = "orca-mark-"
_SPEECH = """AudioOutputMethod "libao"
AddModule "espeak-ng" "sd_espeak-ng" "espeak-ng.conf"
DefaultModule espeak-ng
"""
# Orca skips an empty `div`, even when it reads the page. Outside a modal dialog it would be hidden.
_PUT_MARK = """(id) => {
  document.querySelector("[data-orca-mark]")?.remove();
  if (!id) return;
  const mark = Object.assign(document.createElement("div"), { id });
  mark.dataset.orcaMark = "";
  const modal = document.activeElement?.closest(":modal") ?? document.querySelector(":modal");
  (modal ?? document.documentElement).append(mark);
}"""


class Speech(list):
    """The utterances of one answer, in order.

    `echo` has the names of the keys, which Orca also speaks. `cut` has those of the utterances
    that Orca broke off to say a later one, so that a listener would hear little or none of them.
    """

    def __init__(self, news):
        super().__init__()
        self.echo, self.cut = [], []
        for item in news:
            if "speech" in item:
                self.append(item["speech"])
            elif "echo" in item:
                self.echo.append(item["echo"])
            elif "stop" in item:
                self.cut = list(self)

    @property
    def text(self):
        return " ".join(self)


class Reader:
    """Each action waits until the page and Orca are at rest, and gives what was said since the
    last one. If the answer comes after a long timer or on another page, name some of it in `until`.

    `page` is Playwright's page in Chromium, and a `webdriver.Window` in Firefox.
    """

    def __init__(self, desktop, browser, url):
        self._desktop, self._browser, self._url = desktop, browser, url
        self._marks = count()
        self.page = browser.page

    @property
    def in_focus_mode(self):
        """Whether Orca passes letters and digits to the page. In browse mode it keeps them."""
        return self._desktop.state["focus_mode"]

    def open(self, path, until=""):
        self._browser.goto(self._url + path)
        return self.listen(until)

    def press(self, *keys, until=""):
        """Keys have xdotool's names: "Tab", "shift+Tab", "Return", "F2", "Insert+a"."""
        for key in keys:
            self._desktop.send(key)
            self._settle()  # a key silences Orca, and would lose the answer to the one before
        return self._answer(until)

    def type(self, text, until=""):
        """Type without waiting for an answer to each character. A newline is Enter."""
        # For any other, xdotool borrows a key, and may give it back before the browser has looked.
        assert text.isascii(), "the keyboard has only ASCII"
        for index, character in enumerate(text):
            if character == "\n" and index:
                self._settle()  # or Orca might take a late character for an effect of Enter
            self._desktop.send("Return" if character == "\n" else f"U{ord(character):04X}")
        return self.listen(until)

    def listen(self, until=""):
        """Press nothing. With `until`, wait for an utterance that contains it."""
        self._settle()
        return self._answer(until)

    def _answer(self, text):
        def is_said():
            return any(text in utterance for utterance in Speech(self._desktop.news))

        if text and not is_said():
            self._desktop.wait(is_said, f"Orca to say {text!r}")
            self._settle()
        speech = Speech(self._desktop.news)
        self._desktop.news.clear()
        return speech

    def _settle(self):
        """A browser tells Orca of changes late, but in order. So make one more change, and when
        Orca has that one, it has all that came before."""
        desktop = self._desktop

        def has_caught_up():
            desktop.wait(lambda: desktop.state["idle"], "Orca to finish")
            self._browser.wait_until_idle()
            mark = f"{_MARK}{next(self._marks)}"
            self._browser.put_mark(mark)
            # A mark is lost if the page leaves, or if the browser sends it as part of a new page.
            arrived = desktop.poll(lambda: desktop.state["mark"] == mark, seconds=2)
            self._browser.put_mark(None)
            return arrived

        desktop.wait(has_caught_up, "Orca to catch up with the page")
        desktop.wait(lambda: desktop.state["idle"], "Orca to finish")


@contextmanager
def launch(playwright, url, browser="chromium", log=None, **options):
    """Gives a `Reader`, as a new player. `log` is a path for Orca's debug log, which tells why it
    said something. The options are for Playwright's context, so only for Chromium."""
    for tool in _TOOLS:
        require(shutil.which(tool), tool)
    with ExitStack() as stack:
        # Not pytest's folder, whose path may be too long for a socket's.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="orca-")))
        desktop = _Desktop(stack, folder)
        desktop.start_orca(log)
        if browser == "firefox":
            window = _Firefox(stack, desktop)
        else:
            window = _Chromium(stack, desktop, playwright, options)
        reader = Reader(desktop, window, url)
        reader.listen()  # to the greeting, and the browser's empty window
        yield reader


class _Desktop:
    """The programs around the browser, which end with the stack, and Orca's reports."""

    def __init__(self, stack, folder):
        self.stack, self.folder = stack, folder
        self.news, self.state, self._unread, self._programs = [], {}, "", {}
        # Nothing else is inherited, so that nothing reaches the desktop of whoever runs the tests.
        self.environment = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "LANGUAGE": "en",
            **dict.fromkeys(["HOME", "TMPDIR", "XDG_RUNTIME_DIR"], str(folder)),
            "GSETTINGS_BACKEND": "memory",
            "ACCESSIBILITY_ENABLED": "1",  # for Chromium
            "GNOME_ACCESSIBILITY": "1",  # for Firefox
        }
        self._report = stack.enter_context((folder / "report").open("w+"))
        self._start_speech()
        # Xvfb picks a free display. Each of these two prints its address when it is ready.
        screen = ["-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"]
        self.environment["DISPLAY"] = ":" + self._ask("Xvfb", "-displayfd", "1", *screen)
        bus = ["--session", "--nofork", "--print-address", f"--address=unix:path={folder}/bus"]
        # This bus starts the one for accessibility on demand.
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = self._ask("dbus-daemon", *bus)
        self.start("openbox", "--sm-disable", "--startup", f"touch {folder}/managed")
        self.wait((folder / "managed").exists, "the window manager")

    def _start_speech(self):
        (self.folder / ".libao").write_text("default_driver=null\n")
        (self.folder / "speechd.conf").write_text(_SPEECH)
        path = self.folder / "speech"
        self.environment["SPEECHD_ADDRESS"] = f"unix_socket:{path}"
        where = ["--config-dir", self.folder, "--socket-path", path]
        self.start("speech-dispatcher", "--run-single", "--timeout", "0", *where)

    def start_orca(self, log):
        self.wait((self.folder / "speech").exists, "speech-dispatcher")
        preferences = self.folder / "preferences"
        preferences.mkdir()
        shutil.copy(Path(__file__).with_name("orca-customizations.py"), preferences)
        self.environment |= {"ORCA_MARK": _MARK, "ORCA_REPORT": self._report.name}
        arguments = ["--user-prefs", preferences, *(["--debug-file", log] if log else [])]
        self.start("orca", *arguments, within=self._solitude())
        self.wait(lambda: self.state, "Orca to start")  # or it would miss the browser's window

    def _solitude(self):
        """Orca won't start if it sees another of the same user's. Give it a namespace of processes
        to itself, or where the system allows none, wait for our turn."""
        apart = ["unshare", "--map-current-user", "--pid", "--mount-proc", "--kill-child"]
        if subprocess.run([*apart, "true"], capture_output=True).returncode == 0:
            return apart
        lock = self.stack.enter_context(Path(__file__).open())  # noqa: SIM115
        fcntl.flock(lock, fcntl.LOCK_EX)
        return []

    def start(self, program, *arguments, within=(), stdout=None):
        # With `setpriv`, it ends even if the tests are killed.
        command = ["setpriv", "--pdeathsig", "KILL" if within else "TERM", *within, program]
        log = self.folder / f"{Path(program).name}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [*command, *arguments],
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=stdout or output,
                stderr=output,
                start_new_session=True,
            )
        self._programs[log] = self.stack.enter_context(process)
        self.stack.callback(_end, process, gently=program == "Xvfb")
        return process

    def _ask(self, *command):
        line = self.start(*command, stdout=subprocess.PIPE).stdout.readline().decode().strip()
        self.wait(lambda: line, command[0])
        return line

    def send(self, key):
        """Strike a key, and wait until Orca has seen it come up."""
        before = self.state["keys"]
        command = ["xdotool", "key", "--delay", "0", key]
        subprocess.run(command, env=self.environment, check=True, timeout=PATIENCE)
        self.wait(lambda: self.state["keys"] > before, f"Orca to notice {key}")

    def wait(self, condition, what):
        assert self.poll(condition, PATIENCE), (
            f"Waited in vain for {what}. It is at {self.state}, and said {Speech(self.news)}"
        )

    def poll(self, condition, seconds):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            self._read()
            if condition():
                return True
            for log, process in self._programs.items():
                assert process.poll() is None, f"{log.stem} has ended: {log.read_text()}"
            time.sleep(0.01)
        return False

    def _read(self):
        *lines, self._unread = (self._unread + self._report.read()).split("\n")
        for item in map(json.loads, lines):
            self.state = item.get("state", self.state)
            self.news.append(item)


def _end(process, gently):
    """End a program and all that it started. Only Xvfb has files elsewhere to remove first."""
    if gently:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(PATIENCE)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


class _Chromium:
    def __init__(self, stack, desktop, playwright, options):
        program = require(chromium.find(), "Chromium")
        defaults = {"no_viewport": True, "reduced_motion": "reduce", "service_workers": "block"}
        context = playwright.chromium.launch_persistent_context(
            desktop.folder / "profile",
            executable_path=program,
            headless=False,
            env=desktop.environment,
            # As an app it has no toolbar for Tab to wander into.
            args=[
                *chromium.ARGUMENTS,
                *chromium.THRIFT,
                "--force-renderer-accessibility",
                "--start-maximized",
                "--app=data:text/html,Ready",
            ],
            **(defaults | options),
        )
        stack.callback(context.close)
        context.add_init_script(WATCH_ACTIVITY)
        self.page = context.pages[0]
        self.goto = self.page.goto

    def wait_until_idle(self):
        idle(self.page)

    def put_mark(self, name):
        try:
            self.page.evaluate(_PUT_MARK, name)
        except Error as error:
            if "context was destroyed" not in error.message:
                raise


class _Firefox:
    """It can't be told to watch a page's requests, so an answer that needs one needs `until`."""

    def __init__(self, stack, desktop):
        found = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
        program, profile = require(found, "Firefox"), desktop.folder / "profile"
        profile.mkdir()
        # Marionette would turn on the test mode, in which Firefox only pretends to have the focus.
        wanted = firefox._PREFERENCES | {
            "ui.prefersReducedMotion": 1,
            "focusmanager.testmode": False,
        }
        lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in wanted.items()]
        (profile / "user.js").write_text("\n".join(lines))
        desktop.start(program, "--marionette", "--no-remote", "--kiosk", "--profile", profile)
        note = profile / "MarionetteActivePort"
        desktop.wait(lambda: note.exists() and note.read_text(), "Firefox")
        address = ("127.0.0.1", int(note.read_text()))
        line = stack.enter_context(socket.create_connection(address, PATIENCE))
        io = stack.enter_context(line.makefile("rwb"))
        firefox._receive(io)  # its greeting
        firefox._send(io, "NewSession")
        self.page = Window(partial(firefox._send, io), "")
        self.goto = self.page.goto

    def wait_until_idle(self):
        self.page.wait_for("document.readyState === 'complete'")
        self.page.run("return new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def put_mark(self, name):
        self.page.run(f"({_PUT_MARK})(arguments[0])", name)
