"""Django's settings. An operator changes them through the environment: see docs/deployment.md."""

from datetime import timedelta

from django.core.exceptions import ImproperlyConfigured

from freecell.server import logs

from . import database, environment, folders, languages

environment.refuse_misspellings()

DATA_DIR = folders.data_dir()
RELEASE = folders.release()
CONTACT = environment.text("CONTACT")
SITE_NAME = environment.site_name() or "FreeCell"
GROUPS = not environment.flag("NO_GROUPS")
KEEP_PROFILES_DAYS = 400  # as long as a browser keeps the cookie that opens one
UPKEEP = not environment.flag("NO_UPKEEP")
BACKUPS = environment.count("BACKUPS", default=7, most=1_000)
PRUNE = environment.flag("PRUNE")
TRUSTED_PROXIES = environment.count("PROXIES", most=9)
LOG_REQUESTS = environment.flag("LOG_REQUESTS")
DEBUG = environment.flag("DEBUG")

# With no address set, the game answers plain HTTP under any name, as a home network needs.
_site = environment.site()
_secure = bool(_site and _site.is_secure)
if _secure and not TRUSTED_PROXIES:
    raise ImproperlyConfigured(
        "an https FREECELL_URL needs FREECELL_PROXIES, the number of proxies in front (usually 1)"
    )
ALLOWED_HOSTS = [_site.host, "localhost", "127.0.0.1", "[::1]"] if _site else ["*"]
SITE_URL = _site.origin if _site else ""
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if TRUSTED_PROXIES else None
SECURE_SSL_REDIRECT = CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = _secure
SECURE_SSL_HOST = SITE_URL.partition("://")[2] or None
SECURE_REDIRECT_EXEMPT = [r"^healthz(/upkeep)?$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _secure else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = environment.flag("HSTS_PRELOAD")

DATABASES = {"default": database.configure(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
SECRET_KEY = environment.secret_key() or folders.secret_key()

INSTALLED_APPS = [
    "game",
    "accounts_local",
    "game.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "axes",
]

MIDDLEWARE = [
    "game.middleware.check_proxy_headers",
    "django.middleware.security.SecurityMiddleware",
    "freecell.server.assets.StaticFiles",
    # Against BREACH, Django masks the CSRF token anew in each page and pads what it compresses.
    "django.middleware.gzip.GZipMiddleware",
    "freecell.server.policy.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "accounts_local.language.language",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts_local.middleware.profile_cookie",
    "game.offline.editions.mark_edition",
    "game.middleware.ExplainLimits",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "freecell.config.urls"
WSGI_APPLICATION = "freecell.config.wsgi.application"
CSRF_FAILURE_VIEW = "game.views.errors.csrf_failure"

# A browser also sends us the cookies of other apps on the domain, which may have Django's names.
CSRF_COOKIE_NAME = "freecell_csrf"  # static/js/sync/post.js reads it
SESSION_COOKIE_NAME = "freecell_admin"
LANGUAGE_COOKIE_NAME = "freecell_language"
MESSAGE_STORAGE = "freecell.server.messages.CookieStorage"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folders.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                *(f"django.templatetags.{name}" for name in ("i18n", "l10n", "static")),
                *(
                    f"game.templatetags.{name}"
                    for name in (
                        "coach",
                        "daily",
                        "group_months",
                        "groups",
                        "local",
                        "public",
                        "site",
                    )
                ),
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts_local.context.preferences",
            ],
        },
    }
]

# Only admins have passwords. Failures count against the address alone, so that a stranger cannot
# lock an admin out, and are kept in the database, so that all servers count together.
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AXES_CLIENT_IP_CALLABLE = "freecell.server.proxy.client_network"
AXES_LOCKOUT_PARAMETERS = ["ip_address"]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_ENABLE_RETRY_AFTER_HEADER = True
AXES_DISABLE_ACCESS_LOG = True
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "csrfmiddlewaretoken"]

LANGUAGE_CODE = "en"
LANGUAGES = list(languages.NAMES.items())
LOCALE_PATHS = [folders.ASSETS / "locale"]
TIME_ZONE = "UTC"

# The release is in the path, so browsers keep these for ever and modules import by plain names.
STATIC_URL = f"/static/{RELEASE}/"
STATICFILES_DIRS = [folders.ASSETS / "static"]
COLLECTED_STATIC = DATA_DIR / "static" / RELEASE
WHITENOISE_ALLOW_ALL_ORIGINS = False
WHITENOISE_IMMUTABLE_FILE_TEST = "^$" if DEBUG else "^/static/"

LOGGING = logs.configure(requests=LOG_REQUESTS)
