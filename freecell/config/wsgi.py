import os

from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application
from django.utils.module_loading import import_string

from freecell.server.bodies import with_lengths

from .database import drop_dead_connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "freecell.config.settings")
application = with_lengths(get_wsgi_application(), import_string("game.middleware.body_limit"))
request_started.connect(drop_dead_connection)
