"""A finished game, as its box and its page tell of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

from game.daily import summaries
from game.models import DailyDeal, Game
from game.text import words

from . import highlights, sharing


@dataclass
class Result:
    """Each part is read when it is first wanted. Ask in the view, so that no template queries."""

    game: Game

    @cached_property
    def par(self) -> int | None:
        """As far as it is known without a search."""
        if self.game.par or not self.game.is_over:
            return self.game.par
        return self._published.par if self._published else None

    @cached_property
    def daily(self) -> dict[str, object]:
        return summaries.of_game(self.game, self._published) if self.game.day else {}

    @cached_property
    def news(self) -> dict[str, object]:
        return highlights.news(self.game) if self.game.is_won and self.game.counts else {}

    @cached_property
    def stretches(self) -> list[str]:
        return sharing.stretches(self.game)

    @cached_property
    def shared_text(self) -> str:
        if not self.game.is_won:
            return words.say("shareDeal")
        streak = cast("int", self.daily.get("streak", 0))
        return sharing.text(self.game, par=self.par, streak=streak, went=self.stretches)

    @cached_property
    def _published(self) -> DailyDeal | None:
        return summaries.deal_of(self.game)
