"""Keeps the import paths and names of earlier releases working. New code uses none of them.

When you move a module or rename something in one, add a row to `MOVED` or `RENAMED`.
"""

import posixpath
import re
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any


def _each(old: str, new: str, modules: str) -> dict[str, str]:
    return {f"{old}.{module}": f"{new}.{module}" for module in modules.split()}


def _now_in(module: str, names: str) -> dict[str, str | Callable[..., Any]]:
    return {name: f"{module}:{name}" for name in names.split()}


# Old module: the same module today.
MOVED = {
    **_each(
        "freecell.config", "freecell.server", "assets logs managing memory policy proxy schema"
    ),
    "freecell.config.server": "freecell.server.gunicorn",
    **_each("freecell.engine", "freecell.formats", "english numbers solution_text solutions text"),
    **_each("freecell.engine", "freecell.formats", "boards board_errors board_layout board_lines"),
    **_each("freecell.engine", "freecell.formats", "board_rows board_words"),
    **_each("game", "game.play", "advice endings referee store verdicts"),
    **_each("game", "game.text", "card_names difficulties local words"),
    "game.app": "game.offline",
    **_each("game.app", "game.offline", "editions files shell"),
    "game.challenges": "game.records.challenges",
    "game.drawing": "game.table.drawing",
    "game.events": "freecell.formats.events",
    "game.outages": "game.limits.outages",
    "game.portability": "game.player_data",
    **_each("game.portability", "game.player_data", "erasing errors exporting importing merging"),
    **_each("game.portability", "game.player_data", "plans reading scanner"),
    "game.portability.aside": "game.play.slots",
    "game.portability.logs": "freecell.formats.log_lines",
    "game.portability.shelf": "game.player_data.inventory",
    "game.scripts": "freecell.server.assets",
    "game.settings_form": "game.preferences.form",
    "game.starts": "game.models.starts",
    "game.themes": "game.preferences.themes",
    "game.upkeep": "game.maintenance",
    **_each("game.upkeep", "game.maintenance", "backups pruning tables"),
    "game.views.app": "game.views.offline",
    "game.views.helping": "game.table.helping",
}

# Today's module: its old names. Each is `module:name`, a bare name in the same module, or a
# function that takes the old arguments.
RENAMED: dict[str, dict[str, str | Callable[..., Any]]] = {
    "freecell.commands.solve_input": _now_in(
        "freecell.commands.solve_files", "MAX_GAMES_CHARS game_lines read_game"
    ),
    "freecell.engine.autoplay": {"settle": "auto_play"},
    "freecell.formats.board_layout": {
        "arrange": lambda board, lines: [
            layout.columns
            for layout in _get("freecell.formats.board_layout:layouts")(board, lines)
            if not layout.doubt
        ],
    },
    "freecell.formats.boards": {
        "AmbiguousBoard": "freecell.formats.board_errors:AmbiguousBoard",
        "TooLong": "freecell.formats.text:TooLong",
    },
    "freecell.formats.solutions": _now_in(
        "freecell.formats.solution_text", "MAX_MOVES MAX_SOLUTION_CHARS TooManyMoves"
    ),
    "freecell.formats.log_lines": {"write": "game.play.store:log_as_text"},
    "freecell.server.assets": {"imports_of": lambda path: _imports_of(path)},
    "game.coach.analysis": {"Standing": "Assessment"},
    "game.coach.faults": {
        "find_faults": lambda analysis, standings: _get("game.coach.faults:faults_in")(
            analysis, standings
        ),
    },
    "game.daily.publishing": {
        "on_request": lambda request, day: _with_permits(
            lambda: _get("game.limits.searches:permit_for")(request),
            "game.daily.publishing:on_demand",
            day,
        ),
        "publish": lambda day, turn=None: _with_permits(
            turn and (lambda: turn), "game.daily.publishing:publish_automatic", day
        ),
    },
    "game.limits": {
        "solver_turn": lambda request: _get("game.limits.searches:permit_for")(request),
        **_now_in("game.limits.searches", "ADDRESS_SEARCHES FREE_SEARCH PLAYER_SEARCHES"),
        "SearchQueue": "game.limits.queue:SearchQueue",
    },
    "game.play": {
        "record": lambda profile_id, batch, look_ahead=False, turn=None: _with_permits(
            turn, "game.play.recording:record", profile_id, batch, look_ahead=look_ahead
        ),
        **_now_in("game.play.recording", "Batch Diverged Refused"),
    },
    "game.play.referee": {
        "advance": lambda game, events, turn=None: _with_permits(
            turn, "game.play.referee:apply", game, events
        ),
    },
    "game.play.store": {
        "logged": lambda game, ids: (
            _get("game.play.store:find")(game.profile_id, game.uid, ids).logged
        ),
    },
    "game.play.slots": {"PREFIX": "ASIDE", "new_hand": "new_aside"},
    "game.player_data.inventory": {
        "Shelf": "Inventory",
        "steps_of": "freecell.formats.events:steps_of",
    },
    "game.records": _now_in(
        "game.records.totals", "count credit cut_off inherit read recount reset set_cut_off"
    ),
    "game.records.achievements": {"Standing": "Progress", "standings": "progress_of"},
    "game.table.drawing": {"plain_board": "board", "spare_slots": "empty_places"},
    "game.table": _now_in("game.table.table", "Table title full_title"),
}

# Today's module: the old attributes of its classes.
ATTRIBUTES = {
    "game.coach.analysis": {"Analysis.standings": "assessments"},
    "game.models.starts": {"Start.hand": "slot"},
    "game.player_data.inventory": {"Entry.hand": "slot", "Inventory.kin": "candidates"},
    "game.player_data.plans": {"Arrival.hand": "slot"},
}


def _get(path: str) -> Any:
    module, name = path.split(":")
    return getattr(import_module(module), name)


def _with_permits(turn: object, function: str, *arguments: object, **options: object) -> Any:
    """Call a function that used to be passed the source of its solver permits, as `turn`."""
    if not turn:
        return _get(function)(*arguments, **options)
    with _get("game.limits.searches:permits_from")(turn):
        return _get(function)(*arguments, **options)


def _imports_of(path: str) -> list[str]:
    """The static files that a module imports, directly or not. Pages no longer ask."""
    static, found = _get("freecell.config.folders:ASSETS") / "static", [path]
    for module in found:
        text = (static / module).read_text("utf-8")
        for name in re.findall(r'(?m)^(?:import|export \*) (?:[^;]*from )?"(.+?)";', text):
            imported = posixpath.normpath(posixpath.join(module, "..", name))
            if imported not in found:
                found.append(imported)
    return found[1:]


class _Moved(SourceFileLoader):
    """Puts today's module in the old one's place, so that both paths share their classes."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[self.name] = import_module(MOVED[self.name])


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = self._old_name
        for old, new in ATTRIBUTES.get(self.name, {}).items():
            owner, name = old.split(".")
            setattr(vars(module)[owner], name, getattr(vars(module)[owner], new))

    def _old_name(self, name: str) -> Any:
        new = RENAMED.get(self.name, {}).get(name)
        if new is None:
            raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
        return _get(new if ":" in new else f"{self.name}:{new}") if isinstance(new, str) else new


class Finder:
    """For `sys.meta_path`."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED:
            return ModuleSpec(name, _Moved(name, __file__))
        spec = PathFinder.find_spec(name, path) if name in RENAMED or name in ATTRIBUTES else None
        if spec and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
        return spec
