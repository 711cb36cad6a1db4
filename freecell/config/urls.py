from django.contrib import admin
from django.urls import include, path

from game import urls
from game.public.addresses import in_each_language

urlpatterns = [
    path("", include(urls)),
    path("groups/", include("game.views.groups.urls")),
    path("races/", include("game.views.races.urls")),
    path("admin/", admin.site.urls),
    *in_each_language(urls.urlpatterns),
]

handler400 = "game.views.errors.bad_request"
handler404 = "game.views.errors.not_found"
handler500 = "game.views.errors.server_error"
