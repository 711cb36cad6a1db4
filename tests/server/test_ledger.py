"""In whatever order games arrive, the ledger is the one that they add up to."""

from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from game.records.ledger import Ledger, Result

few = st.integers(0, 2)
results = st.builds(
    Result,
    played_at=st.integers(0, 20),
    uid=st.uuids().map(str),
    outcome=st.sampled_from(["won", "won", "won", "given-up"]),
    cells=st.sampled_from([4, 4, 4, 4, 3, 0]),
    day=st.sampled_from([None, None, date(2026, 1, 1)]),
    **dict.fromkeys(["moves", "clock", "undos", "peak_cells", "deal"], few),
    **dict.fromkeys(["hints", "shown"], st.sampled_from([0, 0, 0, 1])),
    difficulty=st.sampled_from([None, 0, 1, 5]),
    before_reset=st.sampled_from([False, False, False, True]),
).map(lambda result: result._replace(is_first=result.won and result.is_first))


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.lists(results, min_size=5, max_size=25), st.sampled_from([0, 0, 8]))
def test_adding_late_games_equals_adding_all_in_order(games, cut_off):
    ledger = Ledger(cut_off)
    for count, game in enumerate(games):
        before, was = ledger, ledger.to_json()
        ledger = before.plus(game, later=sum(other[:2] > game[:2] for other in games[:count]))
        assert (
            ledger == Ledger.of(games[: count + 1], cut_off) == Ledger.from_json(ledger.to_json())
        )
        assert before.to_json() == was


def test_a_ledger_that_does_not_know_the_order_of_its_games_is_not_trusted():
    stored = Ledger().to_json()
    del stored["order"]
    assert Ledger.from_json(stored) is None
