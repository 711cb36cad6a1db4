"""Whatever is played and however it is sent, what a game keeps follows from its log."""

import random

import pytest

from freecell.engine import log
from freecell.engine.moves import legal_moves
from freecell.engine.notation import spell
from freecell.formats import events
from game.models.starts import Start
from game.play import referee
from tests.playing import Table

pytestmark = pytest.mark.django_db

CACHED = (
    *("length", "position", "depth", "done", "undone", "outcome", "version", "moves", "undos"),
    *(
        "hints",
        "shown",
        "peak_cells",
        "clock",
        "timed",
        "counts",
        "started_at",
        "played_at",
    ),
)


def random_word(chance, state):
    history = state.history
    moves = [spell(move) for move in legal_moves(state.position)]
    words = ["hint", *(chance.choices(moves, k=9) if moves else [])]
    words += [f"show-me:{moves[0]}"] if moves else []
    if history.depth:
        words += ["undo", "undo", f"go-back:{chance.randint(1, min(history.depth, 4))}"]
    return chance.choice(words + ["redo"] * 3 * bool(history.undone))


def play_at_random(client, seed):
    """Yields the table and the state that it should have, after each batch."""
    chance = random.Random(seed)
    start = Start(chance.randint(1, 32_000), chance.choice([2, 3, 4, 4]))
    table, state = Table(client, start.url()), log.begin(start.position)
    for last in [False] * 14 + [True]:
        batch = []
        for _ in range(chance.randint(1, 5)):
            word = "give-up" if last and not batch else random_word(chance, state)
            event = table.event(word, auto=chance.random() < 0.8)
            if state.outcome is log.Outcome.OPEN:
                state = log.replay(state, [events.from_json(event | {"at": 0})])
                batch.append(event)
        for sent in chance.choices(range(len(batch) + 1), k=chance.randint(0, 1)):
            table.post(batch[:sent])  # an attempt whose answer was lost
        assert table.post(batch, ask=chance.choice(["", "look", "hint"])).status_code == 200
        table.version = state.version
        yield table, state


@pytest.mark.parametrize("seed", range(8))
def test_every_cached_column_equals_a_replay_of_the_log(client, seed):
    for table, state in play_at_random(client, seed):
        game = table.game
        replayed = referee.new_game(game.start, game.uid)
        assert referee.apply(replayed, game.read_log())[1] is None
        assert {n: getattr(game, n) for n in CACHED} == {n: getattr(replayed, n) for n in CACHED}
        assert game.state._replace(timed=state.timed) == state
    numbers = game.events.order_by("number").values_list("number", flat=True)
    assert list(numbers) == list(range(1, game.length + 1))
