"""Runs inside Orca, in the system's Python, and reports to orca.py in lines of JSON.

It changes nothing that Orca says. Orca's debug log would tell most of this, but it is slow to
write, omits spelled characters, and can't tell a pause from the end of an answer.
"""

import json
import os
from collections import deque
from contextlib import suppress
from pathlib import Path

from gi.repository import GLib
from orca import debug, event_manager, input_event, orca_state, settings
from orca.chnames import getCharacterName
from orca.speechdispatcherfactory import SpeechServer
from speechd import CallbackType, SSIPClient

settings.enableBraille = False  # there is no display, and Orca would keep looking for one
settings.enableSound = False  # nor a loudspeaker for its beeps
if debug.debugFile:
    debug.debugFile.reconfigure(line_buffering=True)

MARK = os.environ["ORCA_MARK"]
report = Path(os.environ["ORCA_REPORT"]).open("a", buffering=1)  # noqa: SIM115


class Now:
    keys = 0  # how many times all keys have come up
    held = set()
    mark = None
    marks = deque(maxlen=4)  # the elements of the last few
    kind = "speech"
    unfinished = []  # the callbacks of utterances under way
    reported = None


def tell(**news):
    report.write(json.dumps(news) + "\n")


def around(owner, name):
    """Put `wrapper(proceed, *arguments)` in place of a method."""

    def install(wrapper):
        method = getattr(owner, name)

        def wrapped(*arguments, **options):
            return wrapper(lambda: method(*arguments, **options), *arguments)

        setattr(owner, name, wrapped)

    return install


@around(SpeechServer, "_speak")
def speak(proceed, server, text, *_):
    if isinstance(text, str) and text.strip():
        tell(**{Now.kind: " ".join(text.split())})
    proceed()


@around(SpeechServer, "speakCharacter")
def spell(proceed, server, character, *_):
    if getCharacterName(character) in (None, "", character):  # one with a name goes to `_speak`
        tell(**{Now.kind: character})
    proceed()


@around(SpeechServer, "speakKeyEvent")
def echo(proceed, *_):
    Now.kind = "echo"
    try:
        proceed()
    finally:
        Now.kind = "speech"


@around(SpeechServer, "_cancel")
def stop(proceed, server):
    tell(stop=True)
    while Now.unfinished:
        Now.unfinished.pop(0)(CallbackType.CANCEL)
    proceed()


def utter(client, text, callback=None, event_types=None):
    """Finish each utterance as soon as Orca is free, with no sound made. Reading a page waits for
    each one's end, which the synthesizer takes long to reach, and at times fails to report."""

    def finish():
        if callback in Now.unfinished:
            Now.unfinished.remove(callback)
            callback(CallbackType.END)

    if callback:
        Now.unfinished.append(callback)
        callback(CallbackType.BEGIN)
        GLib.idle_add(finish, priority=GLib.PRIORITY_LOW)


SSIPClient.speak = utter


@around(input_event.KeyboardEvent, "process")
def count_key(proceed, key):
    if key.isPressedKey():
        Now.held.add(key.hw_code)
    elif key.hw_code in Now.held:
        Now.held.remove(key.hw_code)
        Now.keys += not Now.held
    return proceed()


@around(event_manager.EventManager, "_ignore")
def notice_mark(proceed, manager, event):
    """Orca itself is told nothing of a mark's coming and going."""
    if event.type.startswith("object:children-changed:add"):
        with suppress(AttributeError, GLib.Error):  # it is gone already
            name = (event.any_data.get_attributes() or {}).get("id", "")
            if name.startswith(MARK):
                Now.mark = name
                Now.marks.append(event.any_data)
    is_mark = event.type.startswith("object:children-changed") and event.any_data in Now.marks
    return is_mark or proceed()


def report_state():
    script = orca_state.activeScript
    regions = getattr(script, "liveRegionManager", None)
    waiting = event_manager.getManager()._eventQueue.qsize() or (regions and len(regions.msg_queue))
    state = {
        "idle": not waiting and not Now.unfinished,
        "keys": Now.keys,
        "mark": Now.mark,
        "focus_mode": getattr(script, "_inFocusMode", False),
    }
    if state != Now.reported:
        Now.reported = state
        tell(state=state)
    return True


# At this priority it runs only when Orca has nothing else to do.
GLib.timeout_add(10, report_state, priority=GLib.PRIORITY_LOW + 1)
