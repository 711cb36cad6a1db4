from django.urls import include, path, re_path

from . import handovers, joining, managing, months, pages

app_name = "groups"

_of_a_group = [
    path("", pages.group, name="group"),
    path("members/<int:number>/games/<day>/", pages.watch, name="watch"),
    path("members/<int:number>/games/<day>/react/", pages.react, name="react"),
    path("members/<int:number>/", months.record, name="record"),
    path("month/", months.month, name="month"),
    path("settings/", managing.settings, name="settings"),
    path("leave/", managing.leave, name="leave"),
    # For its owner
    path("rename/", managing.rename, name="rename"),
    path("renew/", managing.renew, name="renew"),
    path("members/<int:number>/remove/", managing.remove, name="remove"),
    path("members/<int:number>/hand-on/", managing.hand_on, name="hand-on"),
    path("members/<int:number>/lost-device/", handovers.make, name="lost-device"),
    path("former/<int:number>/remove/", managing.remove_nickname, name="remove-nickname"),
    path("delete/", managing.delete, name="delete"),
]

urlpatterns = [
    path("", joining.index, name="index"),
    path("join/", joining.enter_code, name="code"),
    path("join/<token>/", joining.invitation, name="invitation"),
    path("place/<token>/", handovers.accept, name="place"),
    re_path(r"^(?P<key>[0-9a-f]{16})/", include(_of_a_group)),
]
