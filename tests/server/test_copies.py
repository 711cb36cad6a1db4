"""What becomes of two logs of one game. A letter is a move, and a digit is a hint."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from freecell.engine.log import Outcome
from game.play.copies import FEW_MOVES, Copy, Fate, reconcile

ENDINGS = {"": Outcome.OPEN, "!": Outcome.WON, ".": Outcome.GIVEN_UP, "?": Outcome.SHOWN}
NEW, KNOWN, CONTINUES, BRANCHES, DROPPED = Fate


def copy(text):
    """It may end with `!` for a winning move, `.` for giving up or `?` for a shown last move."""
    steps = [(sign, "hint" if sign.isdigit() else "move", "", 1, True) for sign in text]
    return Copy(steps, ENDINGS.get(text[-1:], Outcome.OPEN))


def decide(stored, arriving, *, from_table):
    return reconcile({text: copy(text) for text in stored}, copy(arriving), from_table=from_table)


def moves(text):
    return "".join(sign for sign in text if not sign.isdigit())


CASES = """
    stored   arriving  from a table  from a file
    -        ab        NEW           NEW
    ab       ab        KNOWN         KNOWN
    abc      ab        KNOWN         KNOWN
    ab!      ab        KNOWN         KNOWN
    ab.      ab        KNOWN         KNOWN
    ab       abc       CONTINUES     CONTINUES
    ab       ab!       CONTINUES     CONTINUES
    ab       ab.       CONTINUES     CONTINUES
    ab1      abc       CONTINUES     BRANCHES
    ab       ab1       KNOWN         CONTINUES
    ab1c     abc       KNOWN         BRANCHES
    abc      abxyz     DROPPED       BRANCHES
    abc      abwxyz    BRANCHES      BRANCHES
    abc      ab1xy2z   DROPPED       BRANCHES
    abc      xy        DROPPED       BRANCHES
    abc      ab!       BRANCHES      BRANCHES
    ab.      ab!       BRANCHES      BRANCHES
    abc!     abx!      BRANCHES      BRANCHES
    ab!      abx       BRANCHES      BRANCHES
    ab.      abx       DROPPED       BRANCHES
    ab.      abwxyz    BRANCHES      BRANCHES
    abc      ab.       DROPPED       BRANCHES
    abc      abwxyz.   DROPPED       BRANCHES
    abc      abwxyz?   DROPPED       BRANCHES
    abc,abx  abxy      CONTINUES     CONTINUES
    abc,abx! abx       KNOWN         KNOWN
    abc,ab   abx       CONTINUES     CONTINUES
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines()[1:], ids=lambda c: " ".join(c.split()))
def test_the_table_of_cases(case):
    stored, arriving, *fates = case.split()
    stored = [] if stored == "-" else stored.split(",")
    found = [decide(stored, arriving, from_table=each).fate.name for each in (True, False)]
    assert found == fates


def test_the_nearest_copy_shares_most_and_a_tie_goes_to_the_first():
    assert decide(["ax", "abcx", "abcy"], "abcz!", from_table=True) == (BRANCHES, "abcx", 3)


logs = st.builds(str.__add__, st.text("ab1", max_size=7), st.sampled_from(list(ENDINGS)))
histories = st.lists(logs.filter(moves), max_size=6)


def take_in(arrivals, *, from_table):
    """The logs that are stored once each has arrived."""
    stored = []
    for log in arrivals:
        fate, nearest, _ = decide(stored, log, from_table=from_table)
        if fate is CONTINUES:
            stored.remove(nearest)
        if fate not in (KNOWN, DROPPED):
            stored.append(log)
    return stored


@given(histories)
def test_files_lose_no_event_and_no_log_is_kept_twice(arrivals):
    longest = {a for a in arrivals if not any(b != a and b.startswith(a) for b in arrivals)}
    assert sorted(take_in(arrivals, from_table=False)) == sorted(longest)


@given(histories, st.data())
def test_the_order_of_files_makes_no_difference(arrivals, data):
    shuffled = data.draw(st.permutations(arrivals))
    assert set(take_in(shuffled, from_table=False)) == set(take_in(arrivals, from_table=False))


@given(histories, logs.filter(moves), st.booleans())
def test_sending_a_game_again_changes_nothing(before, log, from_table):
    once = take_in([*before, log], from_table=from_table)
    assert take_in([*before, log, log], from_table=from_table) == once


@given(histories)
def test_a_table_loses_no_win_and_few_moves_of_an_unfinished_game(arrivals):
    kept = [moves(log) for log in take_in(arrivals, from_table=True)]
    for log in map(moves, arrivals):
        if log.endswith("!"):
            assert log in kept
        elif log[-1] not in ENDINGS:
            assert any(each.startswith(log[:-FEW_MOVES]) for each in kept)


@given(histories, logs.filter(moves))
def test_hints_make_no_difference_to_a_table(stored, log):
    plain = decide(map(moves, stored), moves(log), from_table=True)
    assert decide(stored, log, from_table=True).fate is plain.fate
