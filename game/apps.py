from importlib import import_module
from typing import Any

import django_stubs_ext
from django.apps import AppConfig, apps
from django.contrib.admin import apps as admin_apps
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models.signals import post_migrate

django_stubs_ext.monkeypatch()  # so that ModelAdmin and ModelForm can name their models


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        post_migrate.connect(_store_seasons, sender=self)


class AdminConfig(admin_apps.AdminConfig):
    default = False  # for `game`, that is
    default_site = "game.admin.site.CuratorSite"

    def ready(self) -> None:
        # Left to Django, making the site would import this package, which would make a second.
        import_module("game.admin")
        super().ready()
        apps.get_app_config("auth").verbose_name = "Logins and permissions"
        apps.get_app_config("axes").verbose_name = "Failed logins"


def _store_seasons(using: str, **kwargs: Any) -> None:
    from .daily import seasons  # models cannot be imported before the apps are ready
    from .models import Season

    tables = connection.introspection.table_names() if using == DEFAULT_DB_ALIAS else []
    if Season._meta.db_table in tables:
        seasons.store_defaults()
