"""Hints, look-ahead and the way back, as the table's script asks for them."""

import re

import pytest

from accounts_local.models import Profile
from freecell.engine.cards import CARDS
from freecell.engine.position import COLUMNS
from freecell.solver import GLANCE, Verdict, judge
from tests.data import careless_games
from tests.playing import Table, winning_line
from tests.solver.positions import history_of

pytestmark = pytest.mark.django_db

LOST = [game for game in careless_games() if game["verdict"] == "lost" and game["back"]]
FAR_BACK = [game for game in LOST if game["back"] > 2 and not game["stuck"]]
STUCK = next(game for game in LOST if game["stuck"])
HARD = next(game for game in LOST if judge(history_of(game).position, GLANCE) is Verdict.UNKNOWN)


def at(client, game, setting="all"):
    first, *rest = game["moves"].split()
    table = Table(client, f"/deal/{game['deal']}/").play(first)
    Profile.objects.update(preferences={"help": setting})
    return table.play(*rest)


def box(table):
    return "".join(re.findall(r'data-box="([\w-]+)"', table.response.text))


def hinted(table):
    """The move that the board marks, as a player reads it off the cards."""
    source, target = (
        re.search(rf'<button[^>]*data-hint="{end}"', table.response.text)[0]
        for end in ("source", "target")
    )
    card, name = re.search(r'data-card="(..)" data-pile="(.)"', source).groups()
    pile = table.game.history.position.pile(name)
    count = f"v{len(pile) - pile.index(CARDS[card]):x}" if name in COLUMNS else ""
    return name + re.search(r'data-(?:pile|slot)="(.)"', target)[1] + count


def test_a_hint_says_why_and_the_next_hints_keep_its_promise(client):
    table = Table(client).play(winning_line(1)[0])
    for _ in range(3):
        assert (
            table.play("hint", ask="hint").data["reason"]
            == "The aim is to reach the ace of hearts."
        )
        table.play(hinted(table))
    assert table.game.history.position.find(CARDS["AH"])[0] == "h"


@pytest.mark.parametrize(
    ("url", "modes"),
    [
        ("/deal/617/", [True]),
        ("/deal/1941/", [False]),
        ("/deal/25/", [True, False, False]),  # the setting changes during the game
        ("/deal/3/?cells=3", [True]),
    ],
)
def test_following_hints_wins_and_never_repeats_a_position(client, url, modes):
    table, seen = Table(client, url), set()
    while table.data["state"] != "won":
        table.play(hinted(table.play("hint", ask="hint")), auto=modes[len(seen) % len(modes)])
        assert table.game.position not in seen
        seen.add(table.game.position)
    assert table.game.hints == len(seen)


def test_hints_find_a_new_line_when_the_player_leaves_theirs(client):
    table = Table(client).play("hint", ask="hint").play("2a 3b")
    for _ in range(100):
        if table.play(hinted(table.play("hint", ask="hint"))).data["state"] == "won":
            break
    assert table.game.is_won


@pytest.mark.parametrize("question", ["hint", "way"])
@pytest.mark.parametrize("words", ["2a", "hint 2a"])
def test_help_is_given_only_with_the_event_that_counts_it(client, question, words):
    table = Table(client).play(words, ask=question)
    assert "data-hint" not in table.response.text
    assert not {"line", "plan"} & set(table.data)


@pytest.mark.parametrize("game", FAR_BACK[:4], ids=lambda game: str(game["deal"]))
def test_a_lost_game_offers_the_way_back(client, game):
    table = at(client, game).play(ask="look")
    assert (table.data["verdict"], box(table)) == ("lost", "lost")
    assert f'data-steps="{game["back"]}"' in table.response.text
    assert "ask" not in table.data
    table.play(f"go-back:{game['back']}")
    assert (table.data["verdict"], box(table)) == ("winnable", "")


def test_show_me_the_way_goes_back_and_finishes_but_is_no_win(client):
    table = at(client, FAR_BACK[0]).play("hint", ask="way")
    back, line = table.data["back"], table.data["line"].split()
    assert int(back) == FAR_BACK[0]["back"]
    table.play(f"go-back:{back}", *(f"show-me:{move}" for move in line))
    assert (box(table), table.game.counts, table.game.share_token) == ("shown", True, None)


def test_a_glance_finds_most_ways_back_and_a_look_finds_the_rest(client):
    table = at(client, FAR_BACK[0])
    assert f'data-steps="{FAR_BACK[0]["back"]}"' in table.response.text
    assert "ask" not in table.data
    hard = at(client, HARD)
    assert (hard.data["verdict"], hard.data["ask"]) == ("unknown", "look")
    assert f'data-steps="{HARD["back"]}"' in hard.play(ask="look").response.text


@pytest.mark.parametrize("plan", ["nonsense", "0000.;1a", "\0", "é", ";" * 5000])
def test_a_damaged_plan_is_as_good_as_none(client, plan):
    table = Table(client).play("hint", ask="hint", plan=plan)
    assert hinted(table).startswith(winning_line(1)[0])


def test_felix_points_the_way_back_only_if_there_may_be_one(client):
    assert 'data-pose="stuck"' in at(client, STUCK).response.text
    assert 'data-pose="stuck"' in at(client, FAR_BACK[0]).response.text
    for url in ("/deal/11982/", "/deal/1/?cells=1"):
        table = Table(client, url).play("1a")
        assert (box(table) in ("lost", "stuck"), "data-pose" in table.response.text) == (
            True,
            False,
        )


def test_an_impossible_deal_says_so_and_offers_no_way(client):
    table = Table(client, "/deal/11982/").play("1a hint", ask="hint")
    assert "however it is played" in table.response.text
    assert "go-back" not in table.response.text
    assert "data-hint" not in table.response.text


def test_with_hints_only_a_lost_game_is_told_when_a_hint_is_asked_for(client):
    table = at(client, FAR_BACK[0], "hints").play(ask="look")
    assert (table.data["verdict"], box(table)) == ("unknown", "")
    assert box(table.play("hint", ask="hint")) == "lost"


@pytest.mark.parametrize("question", ["look", "hint", "way"])
def test_with_no_help_nothing_is_told(client, question):
    table = at(client, FAR_BACK[0], "none").play("hint", ask=question)
    assert (table.data["verdict"], box(table), table.data.get("line")) == ("unknown", "", None)


@pytest.mark.parametrize("setting", ["all", "hints", "none"])
def test_no_more_moves_is_always_told(client, setting):
    table = at(client, STUCK, setting).play(ask="look")
    assert (table.data["state"], box(table)) == ("stuck", "stuck")
    assert ("go-back" in table.response.text) == (setting != "none")


def test_a_win_is_told_its_par_afterwards(client):
    table = Table(client).win()
    assert table.data["ask"] == "look"
    assert "ask" not in table.play(ask="look").data
    assert 0 < table.game.par <= len(winning_line(1))


def test_a_hint_counts_though_its_table_gives_way_to_one_that_began_first(client):
    first, second = Table(client), Table(client)
    first.play("1a")
    assert second.post([second.event("2b"), second.event("hint")]).status_code == 409
    assert (first.game.hints, first.game.moves) == (1, 1)
