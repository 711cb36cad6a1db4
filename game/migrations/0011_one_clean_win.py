"""Going back is no longer help, and any other game of the same cards is an earlier attempt. Weeks
that have closed keep their points. Answers to challenges and the place of a series get rows."""

from datetime import UTC, datetime, time, timedelta
from itertools import pairwise
from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q, Subquery, Sum
from django.utils import timezone

from freecell.engine import deals
from freecell.engine.packing import pack

IS_ATTEMPT = Q(leftover=False) & (
    Q(hints__gt=0) | Q(version__gt=1) | (Q(version=1) & ~Q(outcome="given-up"))
)


def mark_first_attempts(apps: Any, editor: Any) -> None:
    games = _rows(apps, editor, "Game")
    first_event = _rows(apps, editor, "Event").filter(game=OuterRef("pk"), number=1)
    games.filter(hints__gt=0).update(started_at=Subquery(first_event.values("at")))
    others = games.filter(IS_ATTEMPT, profile=OuterRef("profile"), deal=OuterRef("deal"))
    earlier = others.exclude(pk=OuterRef("pk")).filter(started_at__lt=OuterRef("played_at"))
    wins = games.filter(outcome="won", leftover=False, deal__isnull=False)
    wins.filter(~Exists(earlier)).update(is_first=True)
    practice = games.filter(IS_ATTEMPT, board__regex=r"^0000\.-*\.")
    for profile, board, began in list(practice.values_list("profile", "board", "started_at")):
        later = wins.filter(profile=profile, is_first=True, played_at__gt=began)
        for pk, deal in list(later.values_list("pk", "deal")):
            if pack(deals.deal(deal)).split(".")[2:] == board.split(".")[2:]:
                games.filter(pk=pk).update(is_first=False)
    _rows(apps, editor, "Totals").delete()  # a cache


def rank_days(apps: Any, editor: Any) -> None:
    dealt = _rows(apps, editor, "DailyDeal").filter(day=OuterRef("day"), deal=OuterRef("deal"))
    wins = _rows(apps, editor, "Game").filter(
        Exists(dealt), profile=OuterRef("profile"), day=OuterRef("day")
    )
    clean = wins.filter(is_first=True, hints=0, shown=0, imported=False)
    crowns = _rows(apps, editor, "Crown").annotate(
        moves=Subquery(clean.values("moves")[:1]), began=Subquery(clean.values("started_at")[:1])
    )
    changed = []
    for crown in crowns.iterator():
        dawn = datetime.combine(crown.day, time(), UTC).timestamp() * 1000
        ranked = crown.moves if crown.moves and crown.began >= dawn else None
        if ranked != crown.first_moves:
            crown.first_moves = ranked
            changed.append(crown)
    for crown in changed:
        crown.save(update_fields=["first_moves"])
        _score_again(apps, editor, crown)


def _score_again(apps: Any, editor: Any, crown: Any) -> None:
    today = timezone.now().date()
    monday = today - timedelta(days=today.weekday())
    scores = _rows(apps, editor, "DayScore").filter(profile=crown.profile_id, day__gte=monday)
    for score in scores.filter(day=crown.day, points__gt=0):
        par = _rows(apps, editor, "DailyDeal").get(day=crown.day).par
        score.kind, at_par = ("clean", 100) if score.moves == crown.first_moves else ("won", 50)
        score.points = max(1, (2 * at_par * par + score.moves) // (2 * score.moves))
        score.save(update_fields=["kind", "points"])
        total = scores.filter(group=score.group_id).aggregate(sum=Sum("points"))["sum"]
        week = {"profile": crown.profile_id, "group": score.group_id, "monday": monday}
        _rows(apps, editor, "WeekScore").filter(**week).update(points=total)


def list_answers(apps: Any, editor: Any) -> None:
    games, model = _rows(apps, editor, "Game"), apps.get_model("game", "Answer")
    won = games.filter(
        share_token=OuterRef("rival"), deal=OuterRef("deal"), cells=OuterRef("cells")
    )
    answering = games.filter(counts=True).exclude(rival="")
    found = answering.annotate(sent=Subquery(won.values("pk")))
    rows = found.filter(sent__isnull=False).order_by("pk").values_list("sent", "pk", "played_at")
    _rows(apps, editor, "Answer").bulk_create(
        [model(challenge_id=sent, game_id=pk, at=at) for sent, pk, at in rows], batch_size=300
    )


def place_series(apps: Any, editor: Any) -> None:
    """Where Next led was not stored. The latest two deals in a row of the last 50 games tell."""
    games = _rows(apps, editor, "Game").filter(counts=True, cells=4, day=None)
    for profile in list(games.values_list("profile", flat=True).distinct()):
        latest = games.filter(profile=profile).order_by("-played_at", "-pk")[:50]
        for (deal, at), (before, _) in pairwise(latest.values_list("deal", "started_at")):
            if deal == before + 1 + (before + 1 in deals.IMPOSSIBLE):
                _rows(apps, editor, "SeriesPlace").create(profile_id=profile, deal=deal, at=at)
                break


def _rows(apps: Any, editor: Any, model: str) -> Any:
    return apps.get_model("game", model).objects.using(editor.connection.alias)


class Migration(migrations.Migration):
    dependencies = [("game", "0010_first_attempts_and_answers")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (mark_first_attempts, rank_days, list_answers, place_series)
    ]
