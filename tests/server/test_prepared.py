"""A prepared query gives what the ORM would."""

from datetime import date

import pytest
from django.db.models import Count, Q

from game.models import Game, Totals
from game.prepared import prepared
from tests.careers import HALLOWEEN, Player

pytestmark = [pytest.mark.django_db, pytest.mark.sql]


def games(profile_id, day):
    return Game.objects.filter(Game.OVER, profile=profile_id, day=day).order_by("pk")


def described(rows):
    def fields(game):
        return {name: value for name, value in vars(game).items() if name != "_state"}

    return [repr(fields(row) if isinstance(row, Game) else row) for row in rows]


@pytest.mark.parametrize(
    "shape",
    [
        lambda found: found,
        lambda found: found.only("counts", "day")[:1],
        lambda found: found.values_list("day", "counts", "par"),
        lambda found: found.values_list("uid", flat=True),
        lambda found: found.values_list("outcome").annotate(Count("pk")).order_by("outcome"),
        lambda found: found.filter(~Q(rival="it's 100%s"), outcome__startswith="w", board=""),
    ],
)
def test_each_call_has_its_own_arguments_and_reads_afresh(shape):
    ann, bo, query = Player(), Player(), prepared(lambda *given: shape(games(*given)))
    assert query(ann.id, None) == []
    for player in (ann, bo):
        player.plays("WLW")
        player.plays("W", start=HALLOWEEN)
    for given in [(ann.id, None), (bo.id, None), (ann.id, HALLOWEEN), (bo.id, HALLOWEEN)]:
        assert described(query(*given)) == described(shape(games(*given))) != []
    assert query(ann.id, date(2026, 10, 1)) == []


def test_json_is_read():
    player, ledgers = Player(), prepared(lambda pk: Totals.objects.filter(pk=pk))
    player.plays("W")
    assert ledgers(player.id)[0].ledger == Totals.objects.get().ledger


def test_the_query_is_built_once():
    built = []

    @prepared
    def of_deal(deal):
        built.append(deal)
        return Game.objects.filter(deal=deal)

    assert [of_deal(deal) for deal in (1, 2, 3)] == [[], [], []]
    assert len(built) == 1


def test_a_query_that_can_find_nothing_is_not_sent(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert prepared(Game.objects.none)() == []


def test_rows_that_it_cannot_make_are_refused():
    with pytest.raises(TypeError, match="plain models"):
        prepared(lambda: Game.objects.select_related("profile"))()
