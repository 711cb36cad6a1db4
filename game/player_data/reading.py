"""Checks the form of an export file. Whether its games are legal is the referee's question."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import IO, NamedTuple, cast

from django.utils.text import slugify

from freecell.engine.deals import LAST_DEAL
from freecell.engine.errors import Unreadable
from freecell.engine.log import Event
from freecell.formats import events, log_lines, ranges
from game import limits, world
from game.daily.days import FIRST_DAY
from game.daily.seasons import SEASONS
from game.models import Drill, PuzzleResult
from game.models.starts import Start
from game.play import families
from game.preferences.form import SETTINGS
from game.records.achievements import ACHIEVEMENTS
from game.train import progress

from . import FORMAT, MAX_IMPORT_GAMES, VERSION
from .errors import BadValue, InTheFuture, Newer, NotAnExport, TooMany
from .scanner import Scanner

_CLOCK_SKEW = 24 * 3_600_000  # how far ahead of ours another server's clock may be
_KEYS = {
    "format",
    "version",
    "preferences",
    "statistics_after",
    "seasons",
    "crowns",
    "achievements",
    "won_elsewhere",
    "series",
    "puzzles",
    "drills",
    "games",
}
_READERS: dict[str, Callable[[object], PuzzleResult | Drill]] = {
    "puzzles": progress.read_puzzle,
    "drills": progress.read_drill,
}
_MAX_KEYS = 100
_MAX_WORD = 200


class Head(NamedTuple):
    preferences: dict[str, str]
    cut_off: int
    seasons: dict[date, str]  # "" for a day that earned a plain crown
    won_elsewhere: Sequence[ranges.Range]
    achievements: set[str]
    series: int | None
    puzzles: list[PuzzleResult]
    drills: list[Drill]


class Record(NamedTuple):
    """A game as the file has it."""

    number: int  # its place in the file, from 1
    uid: str
    start: Start
    events: list[Event]
    family: str | None = None


def read_head(file: IO[bytes]) -> Head:
    """All but the games. It reads to the end, so a file that is cut short is refused at once."""
    fields = _scan(file)
    if fields.get("format") != FORMAT:
        raise NotAnExport
    if _whole("version", fields.get("version"), least=1) > VERSION:
        raise Newer
    if fields.get("games") != []:
        raise BadValue("games", fields.get("games"))
    return Head(
        _preferences(fields),
        _cut_off(fields),
        _seasons(fields),
        _won_elsewhere(fields),
        _achievements(fields),
        _series(fields),
        cast("list[PuzzleResult]", _list("puzzles", fields.get("puzzles", []))),
        cast("list[Drill]", _list("drills", fields.get("drills", []))),
    )


def read_games(file: IO[bytes]) -> Iterator[Record]:
    """The games of a file whose head has been read."""
    seen = set[str]()
    for index, data in enumerate(_games(file)):
        record = _record(index, data)
        if record.uid in seen:
            raise BadValue(f"games[{index}].id", record.uid)
        seen.add(record.uid)
        yield record


def _games(file: IO[bytes]) -> Iterator[object]:
    for key, value in Scanner(file).fields():
        if isinstance(value, Iterator):
            yield from (item for item in value if key == "games")


def _scan(file: IO[bytes]) -> dict[str, object]:
    """The file's known fields, with the list of games left empty."""
    fields = dict[str, object]()
    for count, (key, value) in enumerate(Scanner(file).fields()):
        if count > _MAX_KEYS or key in fields:
            raise NotAnExport
        if isinstance(value, Iterator):
            fields[key] = _long_list(key, value)
        elif key in _KEYS:
            fields[key] = value
    return fields


def _long_list(key: str, items: Iterator[object]) -> list[object]:
    """Games are only counted. The other items are read at once, so that nothing large is kept."""
    found = list[object]()
    for index, item in enumerate(items):
        if index >= MAX_IMPORT_GAMES:
            raise TooMany(MAX_IMPORT_GAMES)
        if key != "games":
            found.append(_progress(key, index, item))
    return found


def _progress(key: str, index: int, item: object) -> PuzzleResult | Drill:
    path = f"{key}[{index}]"
    try:
        found = _READERS[key](_object(path, item))
    except progress.BadField as error:
        raise BadValue(f"{path}.{error.name}", error.value) from None
    if found.at > events.now() + _CLOCK_SKEW:
        raise InTheFuture(f"{path}.at", found.at)
    found.at = min(found.at, events.now())
    return found


def _object(path: str, value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise BadValue(path, value)
    return value


def _list(path: str, value: object) -> list[object]:
    if not isinstance(value, list):
        raise BadValue(path, value)
    return value


def _day(path: str, value: object) -> date:
    if isinstance(value, str):
        with suppress(ValueError):
            return date.fromisoformat(value.strip())
    raise BadValue(path, value)


def _slug(path: str, value: object, known: Iterable[str]) -> str:
    if slug := _spelt_by(value, known):
        return slug
    raise BadValue(path, value)


def _spelt_by(value: object, known: Iterable[str]) -> str | None:
    """The word that the value spells, whatever its case, spacing and punctuation."""
    letters = _letters(value) if isinstance(value, str) else None
    return next((word for word in known if _letters(word) == letters), None)


def _letters(text: str) -> str:
    return slugify(text[:_MAX_WORD]).replace("-", "").replace("_", "")


def _whole(path: str, value: object, *, least: int) -> int:
    number = int(value) if isinstance(value, float) and value.is_integer() else value  # as 1.0
    if type(number) is not int or number < least:
        raise BadValue(path, value)
    return number


def _preferences(fields: dict[str, object]) -> dict[str, str]:
    """A setting that this release does not have is no reason to refuse the games."""
    given = _object("preferences", fields.get("preferences", {}))
    words = {name: _spelt_by(given.get(name), row.choices) for name, row in SETTINGS.items()}
    return {name: word for name, word in words.items() if word}


def _cut_off(fields: dict[str, object]) -> int:
    at, now = _whole("statistics_after", fields.get("statistics_after", 0), least=0), events.now()
    if at > now + _CLOCK_SKEW:
        raise InTheFuture("statistics_after", at)
    return min(at, now)


def _seasons(fields: dict[str, object]) -> dict[date, str]:
    seasons = {_day("crowns", text): "" for text in _list("crowns", fields.get("crowns", []))}
    for text, name in _object("seasons", fields.get("seasons", {})).items():
        day = _day("seasons", text)
        seasons[day] = _slug(f"seasons[{day}]", name, SEASONS)
    return seasons


def _achievements(fields: dict[str, object]) -> set[str]:
    known = [each.slug for each in ACHIEVEMENTS]
    names = _list("achievements", fields.get("achievements", []))
    return {_slug(f"achievements[{index}]", name, known) for index, name in enumerate(names)}


def _won_elsewhere(fields: dict[str, object]) -> list[ranges.Range]:
    text = fields.get("won_elsewhere", "")
    if isinstance(text, str):
        with suppress(Unreadable):
            return ranges.read_ranges(text) if text.strip() else []
    raise BadValue("won_elsewhere", text)


def _series(fields: dict[str, object]) -> int | None:
    place = _whole("series", fields["series"], least=1) if "series" in fields else None
    if place and place > LAST_DEAL:
        raise BadValue("series", place)
    return place


def _record(index: int, data: object) -> Record:
    path = f"games[{index}]"
    game = _object(path, data)
    uid, start = game.get("id"), _start(f"{path}.start", game.get("start"))
    if not (isinstance(uid, str) and events.is_id(uid)):
        raise BadValue(f"{path}.id", uid)
    family = game.get("family")
    if family is not None and not (isinstance(family, str) and families.KEY.fullmatch(family)):
        raise BadValue(f"{path}.family", family)
    log = _log(f"{path}.log", game.get("log"))
    return Record(index + 1, uid, start, log, family)


def _start(path: str, key: object) -> Start:
    try:
        start = Start.from_key(key if isinstance(key, str) else "")
    except Unreadable:
        raise BadValue(path, key) from None
    if start.day and start.day < FIRST_DAY:
        raise BadValue(path, key)
    if start.day and start.day > world.latest_day():
        raise InTheFuture(path, key)
    return start


def _log(path: str, lines: object) -> list[Event]:
    # A game that has reached the limit can still be given up, which is one event more.
    if not (isinstance(lines, list) and 0 < len(lines) <= limits.MAX_GAME_EVENTS + 1):
        raise BadValue(path, lines)
    log, at, now = dict[str, Event](), 0, events.now()
    for index, line in enumerate(lines):
        try:
            event = log_lines.read(line, after=at)
        except Unreadable:
            raise BadValue(f"{path}[{index}]", line) from None
        if event.id in log:
            raise BadValue(f"{path}[{index}]", line)
        if (at := event.at) > now + _CLOCK_SKEW:
            raise InTheFuture(f"{path}[{index}]", line)
        log[event.id] = event if at <= now else event._replace(at=now)
    return list(log.values())
