import os

from django.core.wsgi import get_wsgi_application
from django.utils.module_loading import import_string

from freecell.server.bodies import with_lengths

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "freecell.config.settings")
application = with_lengths(get_wsgi_application(), import_string("game.middleware.body_limit"))
