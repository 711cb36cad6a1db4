"""Log lines with the secrets taken out, whichever library wrote them."""

import logging
import re
import time
from typing import Any

# Ours, and those of any other Django app on the domain.
_COOKIES = "freecell_(?:profile|visitor|csrf|admin)|sessionid|csrftoken"
_SECRETS = [
    (re.compile(r"(?i)(/transfer(?:/|%2f)+)[^\s'\"]+"), r"\1…"),
    (re.compile(r"(?<=\S)\?[^\s'\"]*=[^\s'\"]*"), "?…"),  # a challenge's token is in the query
    (re.compile(rf"(?i)\b({_COOKIES})=[^\s;'\"]+"), r"\1=…"),
    (re.compile(r"(?m)^(DETAIL: +(?:Key|Failing row)).*"), r"\1 …"),  # PostgreSQL quotes rows
    (re.compile(r"(?<![\w-])(?=[\w-]*[A-Z])[\w-]{43}(?![\w-])", re.ASCII), "…"),  # a stray token
]


class Discreet(logging.Formatter):
    converter = staticmethod(time.gmtime)

    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", "%Y-%m-%dT%H:%M:%SZ", "{")

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret, stand_in in _SECRETS:
            line = secret.sub(stand_in, line)
        return line


def configure(*, requests: bool) -> dict[str, Any]:
    """Everything goes to standard error through the one handler."""
    levels = {
        "django": "WARNING",
        "django.server": "INFO",
        "gunicorn.error": "WARNING",
        "gunicorn.access": "INFO" if requests else "WARNING",
    }
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"discreet": {"()": Discreet}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            name: {"handlers": [], "level": level, "propagate": True}
            for name, level in levels.items()
        },
    }
