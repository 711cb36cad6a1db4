from django.urls import path, re_path
from django.views.generic import TemplateView

from freecell.formats.events import ID

from .views import (
    catching_up,
    choosing,
    daily,
    data,
    deals,
    games,
    home,
    keys,
    language,
    learn,
    offline,
    operations,
    records,
    results,
    reviews,
    settings,
    solving,
    strict,
    tables,
    training,
    transfers,
    unfinished,
)

urlpatterns = [
    # Playing
    re_path(rf"^games/(?P<uid>{ID})/\Z", games.game, name="game"),
    path("sync/", catching_up.compare, name="sync"),
    path("", home.home, name="home"),
    path("deal/", choosing.by_number, name="choose-number"),
    path("deal/<number>/", tables.deal, name="deal"),
    path("deal/<number>/earlier/", tables.earlier_win, name="earlier-win"),
    path("practice/<board>/", tables.practice, name="practice"),
    path("play/", tables.resume, name="play"),
    path("unfinished/", unfinished.every_game, name="unfinished"),
    path("rules/", TemplateView.as_view(template_name="rules/page.html"), name="rules"),
    path("learn/", learn.lessons, name="learn"),
    # Choosing a deal
    path("new/", choosing.new, name="new"),
    path("deals/", deals.deals, name="deals"),
    path("deals/elsewhere/", deals.mark, name="mark-deals"),
    # The daily deal
    path("daily/", daily.today, name="daily"),
    path("daily/<path:day>/", daily.day, name="day"),
    path("calendar/", daily.calendar, name="calendar"),
    # Records
    path("statistics/", records.statistics, name="statistics"),
    path("statistics/pars/", records.find_pars, name="find-pars"),
    path("statistics/ratings/", records.rate_games, name="rate-games"),
    path("achievements/", records.achievements, name="achievements"),
    re_path(rf"^games/(?P<uid>{ID})/result/\Z", results.result, name="result"),
    re_path(rf"^games/(?P<uid>{ID})/par/\Z", results.find_par, name="result-par"),
    re_path(rf"^games/(?P<uid>{ID})/answer/\Z", results.answer, name="answer"),
    # The coach
    path("solve/", solving.solve, name="solve"),
    re_path(rf"^games/(?P<uid>{ID})/review/\Z", reviews.review, name="review"),
    re_path(rf"^games/(?P<uid>{ID})/friend/\Z", reviews.watch, name="watch"),
    # Training
    path("train/", training.train, name="train"),
    path("train/drills/", training.find_drills, name="find-drills"),
    path("train/results/", training.take_results, name="train-results"),
    path("puzzles/", training.next_puzzle, name="next-puzzle"),
    path("puzzles/today/", training.daily_puzzle, name="daily-puzzle"),
    path("puzzles/<moves>/<seed>/", training.puzzle, name="puzzle"),
    path("drills/", training.next_drill, name="next-drill"),
    path("drills/<number>/<board>/", training.drill, name="drill"),
    path("strict/", strict.table, name="strict"),
    # Settings and a player's data
    path("settings/", settings.settings, name="settings"),
    path("settings/export/", data.export, name="export"),
    path("settings/import/", data.import_, name="import"),
    path("settings/reset/", data.reset, name="reset-statistics"),
    path("settings/delete/", data.delete, name="delete-everything"),
    path("settings/key/", keys.make, name="key"),
    path("settings/key/decline/", keys.decline, name="decline-key"),
    re_path(
        r"^settings/devices/(?P<device>[0-9a-f]{16})/\Z", transfers.disconnect, name="disconnect"
    ),
    path("recover/", keys.recover, name="recover"),
    path("transfer/", transfers.invite, name="transfer"),
    path("transfer/<str:token>/", transfers.join, name="join"),
    path("connect/", transfers.join_by_code, name="join-by-code"),
    path("privacy/", data.privacy, name="privacy"),
    path("language/", language.choose, name="language"),
    # The installed app
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("sw.js", offline.worker, name="worker"),
    path("offline/", offline.no_connection, name="no-connection"),
    path("offline/table/", offline.table_shell, name="shell"),
    path("offline/puzzle/", training.puzzle_shell, name="puzzle-shell"),
    path("offline/days/", offline.days_to_hold, name="held-days"),
    path("reachable/", operations.reachable, name="reachable"),
    # For operators and crawlers
    path("healthz", operations.health, name="health"),
    path("healthz/upkeep", operations.upkeep_health, name="upkeep-health"),
    path("robots.txt", operations.robots, name="robots"),
    path("sitemap.xml", operations.sitemap, name="sitemap"),
]
