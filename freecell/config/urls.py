from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("game.urls")),
    path("groups/", include("game.views.groups.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "game.views.errors.bad_request"
handler404 = "game.views.errors.not_found"
handler500 = "game.views.errors.server_error"
