from django.urls import include, path, re_path

from . import joining, pages, table

app_name = "races"

_of_a_race = [
    path("", pages.race, name="race"),
    path("start/", pages.start, name="start"),
    path("leave/", joining.leave, name="leave"),
    path("rounds/<int:number>/rivals/", table.rivals, name="rivals"),
    path("rounds/<int:number>/racers/<int:racer_id>/", pages.watch, name="watch"),
]

urlpatterns = [
    path("", joining.index, name="index"),
    path("join/<token>/", joining.invitation, name="invitation"),
    path("deal/<number>/", table.table, name="table"),
    re_path(r"^(?P<key>[0-9a-f]{16})/", include(_of_a_race)),
]
