import pickle
import random
import shutil
import subprocess

import pytest

from freecell.engine.deals import LAST_PRO_DEAL, LAST_SEED, deal, random_deal
from freecell.formats.numbers import NotADeal, read_deal_number

from .drawing import after, cards

# Debian installs fc-solve's pi-make-microsoft-freecell-board under this name.
DEALER = shutil.which("make-microsoft-freecell-board")
WINS = {
    1941: """
        1a 15 3b 3c 3d 4h 5h 38 87 78 73 7h 76 78 27 52 58 51 56 1h 7h 8h bh 56 75 83 4b 47 4h 5h
        57 d5 8h b5 1d 17 68 6b 61 dh 23 2h 25 2d 2h bh ah 76 35 86 8b 62v9
    """,
    98714: """
        7h 1a 1b 31 18 1c 1d 18 b1 48 3b 32 d4 3d c2 63 d4 3c 3d 38 c8 a3 5c 5a 53 51 5h 63 c5 65
        6c 63 68 26 2h a8 b3 2a 2b 8h 2h dh 45 4h 4h 4h 7a 7d 76 ah dh bh 2c 8h 5h 8h 5h 8a 8d 8b 84
    """,
}


def test_deal_one_is_that_of_windows():
    assert deal(1).pile("1") == cards("JD KD 2S 4C 3S 6D 6S")
    assert deal(1).pile("8") == cards("5H 3H 3C 7S 7D TC")


@pytest.mark.skipif(not DEALER, reason="freecell-solver-bin is not installed")
def test_deals_agree_with_another_dealer():
    edges = [1, 617, 11982, 32000, 32768, 65536, 1_000_000, LAST_SEED]
    edges += [2**31, 2**32 - 1, 2**32, 2**32 + 2**31 - 1, 2**32 + 2**31, LAST_PRO_DEAL]
    chance = random.Random(1)
    others = [chance.randint(1, last) for last in (1_000_000, LAST_PRO_DEAL) for _ in range(40)]
    for number in edges + others:
        theirs = subprocess.check_output([DEALER, "-t", str(number)], text=True)
        assert deal(number).columns == tuple(map(cards, theirs.splitlines())), number


@pytest.mark.parametrize("number", WINS)
def test_deals_that_are_often_called_impossible_can_be_won(number):
    assert after(deal(number), WINS[number]).won


@pytest.mark.parametrize(("number", "cells"), [(0, 4), (LAST_PRO_DEAL + 1, 4), (1, 5), (1, -1)])
def test_a_deal_out_of_range_is_refused(number, cells):
    with pytest.raises(ValueError, match=" to "):
        deal(number, cells)


def test_a_random_deal_is_never_an_impossible_one(monkeypatch):
    draws = iter([11982, 781948, 7])
    monkeypatch.setattr(random, "randint", lambda first, last: next(draws))
    assert random_deal() == 7


def test_a_position_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(deal(1))) == deal(1)


@pytest.mark.parametrize(
    "text",
    [
        *("1941", "#1,941", " 1 941 ", "1.941", "# 1941", "1'941", "01941", "1\u202f941"),
        *("١٩٤١", "۱٬۹۴۱", "१९४१", "＃１９４１", "\ufeff1941\r\n", "\u200f1941"),
    ],
)
def test_a_deal_number_is_read_as_people_type_it(text):
    assert read_deal_number(text) == 1941


@pytest.mark.parametrize("text", ["1000000", "1,000,000", "10,00,000"])
def test_the_last_deal_can_be_chosen(text):
    assert read_deal_number(text) == 1_000_000


@pytest.mark.parametrize(
    "text", ["0", "1000001", "abc", "", "#", "-1", "1.5", "1e3", "1,,941", "2²", "½", "9" * 5000]
)
def test_anything_else_is_told_the_range(text):
    with pytest.raises(NotADeal, match="1 to 1,000,000"):
        read_deal_number(text)
