"""The real settings, pointed at a scratch data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["FREECELL_DATA_DIR"] = tempfile.mkdtemp(prefix="freecell-tests-")
atexit.register(shutil.rmtree, os.environ["FREECELL_DATA_DIR"], ignore_errors=True)

from freecell.config.settings import *  # noqa: E402, F403

# In memory, the threads of a live server would share one connection, and lock each other out.
if "sqlite" in (_database := DATABASES["default"])["ENGINE"]:  # noqa: F405
    _database["TEST"] = {"NAME": f"{os.environ['FREECELL_DATA_DIR']}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Look static files up when they are asked for, rather than scan them all for each test client.
WHITENOISE_AUTOREFRESH = WHITENOISE_USE_FINDERS = True
