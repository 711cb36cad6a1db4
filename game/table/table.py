"""What a player is shown of a game."""

import json
from dataclasses import dataclass, field
from functools import cached_property

from accounts_local.preferences import Preferences
from freecell.engine.cards import Card
from freecell.engine.moves import Move, is_stuck, longest_run
from freecell.engine.notation import spell
from freecell.engine.packing import unpack
from freecell.solver import Verdict
from game import limits
from game.deals.choice import Choice
from game.models import Game
from game.models.starts import Start
from game.play import store, verdicts
from game.play.advice import Way
from game.records import sharing
from game.records.results import Result
from game.text import local, words

from . import boxes, drawing


def title(start: Start) -> str:
    if start.day:
        daily = words.say("daily", date=local.day(start.day))
        return f"{daily} · {words.say('deal', number=start.deal)}"
    return words.say("practice") if start.board else words.say("deal", number=start.deal)


def full_title(start: Start) -> str:
    """For where the table is not in sight to show how many cells it has."""
    has_fewer = start.deal and not start.is_classic
    return f"{title(start)} · {words.cells(start.cells)}" if has_fewer else title(start)


@dataclass
class Table:
    game: Game
    preferences: Preferences
    message: str = ""
    held: Card | None = None
    hint: Move | None = None
    way: Way | None = None
    asked: bool = False  # the player asked for help, so tell all that is known
    searched: bool = False  # the long search has run, so there is no more to ask for
    tells_news: bool = False  # of a win: only as it is won, and not when its page is opened again
    reason: str = ""  # for the hint
    choice: Choice = field(default_factory=Choice)

    def context(self, *, whole: bool) -> dict[str, object]:
        """For `drawing.board`. With `whole`, it carries all that the script needs to go on
        from here; without, it answers a script that knows the game already."""
        game, position = self.game, unpack(self.game.position)
        state = "won" if position.won else "stuck" if is_stuck(position) else "playing"
        verdict = self._verdict(state)
        box = self._box(state, verdict)
        data = {
            "deal": game.deal or "",
            "moves": game.moves,
            "state": state,
            "verdict": verdict.value,
            "version": game.version,
            **self._extras(box, verdict),
        }
        if whole:
            data["saved"] = json.dumps(self.saved(), separators=(",", ":"))
            data["log"] = self.log()
        return {
            "game": game,
            "data": drawing.data_attributes(data),
            "title": title(game.start),
            "kind": self.choice.name_for(game.start),
            "moves": str(game.moves),
            "room": longest_run(position),
            "clock": words.clock_text(game.clock),
            "piles": drawing.draw(position, held=self.held, hint=self.hint),
            "box": box,
            "back": verdicts.back(game) if self.preferences.help != "none" else None,
            "preferences": self.preferences,
            **(boxes.contents(box, self.result, self.tells_news) if box else {}),
        }

    @cached_property
    def result(self) -> Result:
        return Result(self.game)

    def _verdict(self, state: str) -> Verdict:
        told = self.preferences.help == "all" or self.asked or state != "playing"
        return verdicts.known(self.game) if told else Verdict.UNKNOWN

    def _box(self, state: str, verdict: Verdict) -> str:
        game = self.game
        if game.is_over:
            return game.outcome
        if state == "stuck":
            return "stuck"
        worth_telling = self.asked or (game.depth > 0 and not game.quiet)
        return "lost" if verdict is Verdict.LOST and worth_telling and not self.way else ""

    def _extras(self, box: str, verdict: Verdict) -> dict[str, object]:
        game, extras = self.game, dict[str, object]()
        if game.leftover:
            extras["leftover"] = "true"
        if self.message:
            extras["message"] = self.message
        if self.reason:
            extras["reason"] = self.reason
        if not self.searched and self._has_more_to_find(box, verdict):
            extras["ask"] = "look"
        if self.way:
            extras |= {"back": self.way.back, "line": " ".join(map(spell, self.way.line))}
        if game.share_token:
            extras["share-url"] = sharing.path(game)
        if game.is_won:
            extras["share-text"] = self.result.shared_text
        return extras

    def _has_more_to_find(self, box: str, verdict: Verdict) -> bool:
        game, help_ = self.game, self.preferences.help
        if game.is_over:
            return game.is_won and game.deal is not None and game.par is None
        if box:
            return help_ != "none" and verdicts.back(game) is None
        return help_ == "all" and verdict is Verdict.UNKNOWN and game.version > 0

    def saved(self) -> dict[str, object]:
        """The game as browsers store it."""
        game = self.game
        state = ("position", "done", "undone", "outcome", "version", "moves", "clock")
        return {
            "id": game.uid,
            "start": game.start.key,
            "url": game.start.url(),
            "next": game.start.next_url,
            "leftover": game.leftover,
            "playsOn": game.quiet,
            "helped": bool(game.hints or game.shown),
            "state": {name: getattr(game, name) for name in state},
        }

    def log(self) -> str:
        """For the browser to keep, and to send back if the server loses the game."""
        is_sendable = 0 < self.game.length <= limits.MAX_WHOLE_EVENTS
        return ",".join(store.log_as_text(self.game.pk)) if is_sendable and self.game.pk else ""
