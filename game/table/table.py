"""What a player is shown of a game."""

import json
from dataclasses import dataclass, field
from functools import cached_property

from accounts_local.preferences import Preferences
from freecell.engine.cards import Card
from freecell.engine.moves import Move, is_stuck, longest_run
from freecell.engine.notation import spell
from freecell.engine.packing import unpack
from freecell.engine.position import Position
from freecell.solver import Advice, Verdict
from game import limits
from game.deals.choice import Choice
from game.models import Game
from game.models.starts import Start
from game.play import store
from game.play.advice import glance
from game.records import sharing
from game.records.results import Result
from game.text import local, training, words
from game.train import strict

from . import boxes, drawing


def title(start: Start) -> str:
    if start.day:
        daily = words.say("daily", date=local.short_day(start.day))
        return f"{daily} · {words.say('deal', number=start.deal)}"
    if start.race:
        return f"{words.say('race')} · {words.say('deal', number=start.deal)}"
    if start.board:
        return words.say("strict" if start.strict else "practice")
    return words.say("deal", number=start.deal)


def full_title(start: Start) -> str:
    """For where the table is not in sight to show how many cells it has."""
    has_fewer = start.deal and not start.is_classic
    return f"{title(start)} · {words.cells(start.cells)}" if has_fewer else title(start)


def past_title(game: Game) -> str:
    """Of a game that is over, when a strict one may have its number."""
    told = f" · {full_title(game.told_start)}" if game.strict_deal else ""
    return full_title(game.start) + told


@dataclass
class Table:
    game: Game
    preferences: Preferences
    message: str = ""
    held: Card | None = None
    hint: Move | None = None
    way: tuple[Move, ...] = ()  # to a win, from where the game was last winnable
    asked: bool = False  # the player asked for help, so tell all that is known
    searched: bool = False  # the long search has run, so there is no more to ask for
    tells_news: bool = False  # of a win: only as it is won, and not when its page is opened again
    reason: str = ""  # for the hint
    plan: str = ""  # the line that hints keep to
    plays_on: bool = False  # the player has dismissed "No way to win"
    choice: Choice = field(default_factory=Choice)
    name: str = ""  # in place of its start's title
    goal: int = 0  # a puzzle's moves

    def __post_init__(self) -> None:
        if self.game.start.mode:
            self.preferences = self.preferences._replace(help="none")

    def context(self, *, whole: bool) -> dict[str, object]:
        """For `drawing.board`. With `whole`, it carries all that the script needs to go on
        from here; without, it answers a script that knows the game already."""
        game, position = self.game, self._position
        verdict, box = self._verdict, self._box
        data = {
            "deal": game.deal or game.strict_deal or "",
            "moves": game.moves,
            "state": self._state,
            "verdict": verdict.value,
            "version": game.version,
            **self._extras(),
        }
        back = self.advice.back if box and self.preferences.help != "none" else None
        if whole:
            data["saved"] = json.dumps(self.saved(), separators=(",", ":"))
            data["log"] = self.log()
        return {
            "game": game,
            "data": drawing.data_attributes(data),
            "mode": game.start.mode,
            "title": self.name or title(game.start),
            "kind": self._kind,
            "moves": str(game.moves),
            "room": longest_run(position),
            "clock": words.clock_text(game.clock),
            "piles": drawing.draw(position, held=self.held, hint=self.hint),
            "box": box,
            "tells_news": self.tells_news,
            "back": back,
            "preferences": self.preferences,
            **(boxes.contents(box, self.result, self.tells_news, back) if box else {}),
        }

    @cached_property
    def result(self) -> Result:
        return Result(self.game)

    @cached_property
    def advice(self) -> Advice:
        """A glance, unless `helping` has put a better answer here."""
        return Advice() if self.game.is_over else glance(self.game)

    @property
    def carried(self) -> dict[str, str]:
        """What a page with no script hands on to the next, in its forms and its address."""
        if self.game.is_over:
            return {}
        plays_on = self.plays_on and self.advice.verdict is not Verdict.WINNABLE
        fields = {"plan": self.plan, "plays_on": "1" if plays_on else ""}
        return {name: value for name, value in fields.items() if value}

    @property
    def has_more_than_cards(self) -> bool:
        """Whether there is a box or a notice to show, before any looking ahead."""
        return self.game.is_over or self.game.leftover or self._state == "stuck"

    @property
    def has_more_to_find(self) -> bool:
        """Whether a longer search than a glance could add to what the table tells."""
        game, help_ = self.game, self.preferences.help
        if game.is_over:
            return game.is_won and game.deal is not None and game.par is None
        if self._box:
            return help_ != "none" and not self.advice.is_settled
        return help_ == "all" and self._verdict is Verdict.UNKNOWN and game.version > 0

    @property
    def _kind(self) -> str:
        if not self.game.strict:
            return self.choice.name_for(self.game.start)
        tally = strict.tally(self.game.profile_id)
        return training.streak(tally.streak, tally.longest)

    @cached_property
    def _position(self) -> Position:
        return unpack(self.game.position)

    @cached_property
    def _state(self) -> str:
        return "won" if self._position.won else "stuck" if is_stuck(self._position) else "playing"

    @property
    def _verdict(self) -> Verdict:
        if self._state != "playing":
            return Verdict.WINNABLE if self._state == "won" else Verdict.LOST
        is_told = self.preferences.help == "all" or self.asked
        return self.advice.verdict if is_told else Verdict.UNKNOWN

    @property
    def _box(self) -> str:
        game = self.game
        if game.is_over:
            return game.outcome
        if self._state == "stuck":
            return "stuck"
        worth_telling = self.asked or (game.depth > 0 and not self.plays_on)
        return "lost" if self._verdict is Verdict.LOST and worth_telling and not self.way else ""

    def _extras(self) -> dict[str, object]:
        game, extras = self.game, dict[str, object]()
        if self.goal:
            extras["goal"] = self.goal
        if game.leftover:
            extras["leftover"] = "true"
        if self.message:
            extras["message"] = self.message
        if self.reason:
            extras["reason"] = self.reason
        if not self.searched and self.has_more_to_find:
            extras["ask"] = "look"
        if self.asked and self.plan:
            extras["plan"] = self.plan
        if self.way:
            extras |= {"back": self.advice.back or 0, "line": " ".join(map(spell, self.way))}
        if game.share_token:
            extras["share-url"] = sharing.path(game)
        if game.is_won:
            extras["share-text"] = self.result.shared_text
        return extras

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
            "helped": bool(game.hints or game.shown),
            "state": {name: getattr(game, name) for name in state},
        }

    def log(self) -> str:
        """For the browser to keep, and to send back if the server loses the game."""
        is_sendable = 0 < self.game.length <= limits.MAX_WHOLE_EVENTS
        return ",".join(store.log_as_text(self.game.pk)) if is_sendable and self.game.pk else ""
