from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts_local.players import player_of
from game.train import strict

from .tables import named_game, open_table


@require_safe
def table(request: HttpRequest) -> HttpResponse:
    """The strict game in play, or else the next. One that is over is shown only by its id."""
    named = named_game(request)
    game = named if named and named.strict else strict.current(player_of(request))
    return open_table(request, game.start, game)
