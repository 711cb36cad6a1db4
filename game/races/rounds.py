"""Starting a round, finishing it, and how everyone in it stands."""

from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, F, Max, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext, pgettext

from freecell.engine.cards import DECK
from freecell.formats import events
from game.models import Finish, Game, Race, Racer, Round
from game.prepared import first, prepared

from . import lobbies

COUNTDOWN = 5_000  # milliseconds, in which every open page hears of it
_IDLE_AFTER = 120_000  # with no move, a racer no longer holds up a rematch


class Standing(NamedTuple):
    """A racer in a round."""

    number: int  # the racer's
    profile_id: int
    nickname: str
    first_round: int
    seen_at: int
    has_left: bool
    position: str | None  # packed, once they have moved
    played_at: int | None  # likewise
    place: int | None
    time: int | None  # once they have won or given up
    moves: int | None  # likewise

    @property
    def home(self) -> int:
        """How many cards they have home."""
        if self.place:
            return len(DECK)
        return sum(int(rank, 16) for rank in self.position[:4]) if self.position else 0

    @property
    def is_out(self) -> bool:
        """They gave up, or left."""
        return not self.place and (self.time is not None or self.has_left)

    @property
    def is_playing(self) -> bool:
        return self.time is None and not self.has_left

    @property
    def progress(self) -> str:
        if self.place:
            place = pgettext("in a ranking", "Place")
            return f"{place} {self.place}"
        if self.is_out:
            # Translators: Beside a player in a race, who has stopped.
            return gettext("Gave up")
        # Translators: Beside a player in a race, who has so many of the 52 cards home.
        return gettext("Cards home: %(count)s") % {"count": self.home}

    @property
    def is_away(self) -> bool:
        return lobbies.is_away(self.seen_at)


class Entry(NamedTuple):
    """The round that a player's game of a deal is for."""

    key: str  # the race's
    race_id: int
    latest: int  # the number of its latest round
    round_id: int
    number: int
    starts_at: int
    racer_id: int


def latest(race: Race) -> Round | None:
    return find(race.pk, race.rounds) if race.rounds else None


def find(race_id: int, number: int) -> Round | None:
    return first(_round(race_id, number))


def has_started(round_: Round) -> bool:
    return round_.starts_at <= events.now()


def standings(race_id: int, round_: Round | None) -> list[Standing]:
    """In the order of joining. With no round, those who are waiting for one."""
    rows = _standings(race_id, round_.pk, round_.deal) if round_ else _standings(race_id, 0, 0)
    return [Standing._make(row) for row in rows]


def in_round(found: list[Standing], round_: Round) -> list[Standing]:
    """Those who take part in it: the winners first, and then by their cards home."""
    racing = (
        s for s in found if s.time is not None or (s.is_playing and s.first_round <= round_.number)
    )
    return sorted(racing, key=lambda each: (not each.place, each.place, each.is_out, -each.home))


def is_ripe_for_a_rematch(racing: list[Standing], round_: Round) -> bool:
    """Someone has won, or nobody is still trying to."""
    moved_at = (each.played_at or round_.starts_at for each in racing if each.is_playing)
    is_idle = max(moved_at, default=0) < events.now() - _IDLE_AFTER
    return is_idle or any(each.place for each in racing)


def score(race_id: int) -> dict[int, int]:
    """How many rounds each racer has come first in."""
    return dict(_firsts(race_id))


def starter(waiting: list[Standing]) -> Standing | None:
    """The maker, or while they are away, whoever joined next."""
    return next((each for each in waiting if not (each.has_left or each.is_away)), None)


@transaction.atomic
def start(race_id: int, number: int, deal: int, par: int) -> None:
    """Of two who start the same round, the first does. Raises `Gone`."""
    race = lobbies.lock(race_id)
    if race.rounds == number - 1:
        race.rounds, race.active_at = number, events.now()
        race.save(update_fields=["rounds", "active_at"])
        starts_at = race.active_at + COUNTDOWN
        Round.objects.create(race=race, number=number, deal=deal, par=par, starts_at=starts_at)


def entry_of(profile_id: int | None, deal: int | None) -> Entry | None:
    """None before the start, so that trying numbers reveals nothing."""
    row = first(_entry(profile_id, deal, events.now())) if profile_id and deal else None
    return Entry._make(row) if row else None


def has_finished(entry: Entry) -> bool:
    return Finish.objects.filter(round=entry.round_id, racer=entry.racer_id).exists()


def finish(game: Game) -> None:
    """Call it in the transaction that saves the end of a race's game, with the profile locked. The
    race's lock puts the wins in order, across workers and servers."""
    if (entry := entry_of(game.profile_id, game.deal)) is None:
        return
    if not Race.objects.select_for_update(no_key=True).filter(pk=entry.race_id).first():
        return
    others = Finish.objects.filter(round=entry.round_id)
    is_racing = Racer.objects.filter(pk=entry.racer_id, has_left=False).exists()
    if not is_racing or has_finished(entry):
        return
    last = others.aggregate(place=Max("place", default=0), time=Max("time", default=0))
    if entry.number < entry.latest and not last["place"]:
        return  # the others have left it for a rematch, so it has no winner
    Finish.objects.create(
        round_id=entry.round_id,
        racer_id=entry.racer_id,
        game=game,
        place=last["place"] + 1 if game.is_won else None,
        time=max(events.now() - entry.starts_at, last["time"]),  # though servers' clocks differ
        moves=game.moves,
    )


def finish_of(game: Game) -> Finish | None:
    return first(_finish_of(game.pk)) if game.race and game.is_over else None


@prepared
def _round(race_id: int, number: int) -> QuerySet[Round]:
    return Round.objects.filter(race=race_id, number=number)


@prepared
def _standings(race_id: int, round_id: int, deal: int) -> QuerySet[Racer, Any]:
    games = Game.objects.filter(profile=OuterRef("profile"), deal=deal, race=True).order_by("-pk")
    finishes = Finish.objects.filter(round=round_id, racer=OuterRef("pk"))
    results = (Subquery(finishes.values(name)) for name in ("place", "time", "moves"))
    return (
        Racer.objects.filter(race=race_id)
        .order_by("pk")
        .values_list(
            *("pk", "profile", "nickname", "first_round", "seen_at", "has_left"),
            *(Subquery(games.values(name)[:1]) for name in ("position", "played_at")),
            *results,
        )
    )


@prepared
def _firsts(race_id: int) -> QuerySet[Finish, tuple[int, int]]:
    firsts = Finish.objects.filter(round__race=race_id, place=1)
    return firsts.values_list("racer").annotate(Count("pk"))


@prepared
def _entry(profile_id: int, deal: int, now: int) -> QuerySet[Round, Any]:
    own = {"race__racers__profile": profile_id, "race__racers__has_left": False}
    rounds = Round.objects.filter(
        **own, race__racers__first_round__lte=F("number"), deal=deal, starts_at__lte=now
    )
    columns = ("race__key", "race", "race__rounds", "pk", "number", "starts_at", "race__racers")
    return rounds.order_by("-starts_at").values_list(*columns)[:1]


@prepared
def _finish_of(game_id: int) -> QuerySet[Finish]:
    return Finish.objects.filter(game=game_id)
