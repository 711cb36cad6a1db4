"""Log lines with the secrets taken out, whichever library wrote them."""

import copy
import logging
import re
import time
from typing import Any

from . import logged_paths

# Ours, and those of any other Django app on the domain.
_COOKIES = "freecell_(?:profile|visitor|csrf|admin)|sessionid|csrftoken"
_SECRETS = [
    (re.compile(r"(Invalid request from ip=\S+ [\w ]+).*"), r"\1"),  # gunicorn quotes the request
    (re.compile(r"(?<=\S)\?[^\s'\"]*=[^\s'\"]*"), "?…"),  # a challenge's token is in the query
    (re.compile(rf"(?i)\b({_COOKIES})=[^\s;'\"]+"), r"\1=…"),
    (re.compile(r"(?m)^(DETAIL: +(?:Key|Failing row)).*"), r"\1 …"),  # PostgreSQL quotes rows
    (re.compile(r"(?<![\w-])(?=[\w-]*[A-Z])[\w-]{42,44}(?![\w-])", re.ASCII), "…"),  # a token
    (re.compile(r"(?<![\w-])[0-9A-Z]{4}(?:[- ][0-9A-Z]{4}){4}(?![\w-])"), "…"),  # a recovery key
]
_LONG_WORD = re.compile(r"[\w-]{8,}")


class Discreet(logging.Formatter):
    converter = staticmethod(time.gmtime)

    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", "%Y-%m-%dT%H:%M:%SZ", "{")

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(_with_blanked_path(record))
        for secret, stand_in in _SECRETS:
            line = secret.sub(stand_in, line)
        # An exception may quote a part of the path by itself.
        path = getattr(getattr(record, "request", None), "path", "")
        for word in _LONG_WORD.findall("/".join(logged_paths.secrets_in(path))):
            line = line.replace(word, "…")
        return logged_paths.blanked_in(line)


def _with_blanked_path(record: logging.LogRecord) -> logging.LogRecord:
    """Django gives a request's path as an argument. In the line, a space could hide its end."""
    if not record.name.startswith(("django.", "gunicorn.")) or not isinstance(record.args, tuple):
        return record
    blanked = copy.copy(record)
    blanked.args = tuple(
        logged_paths.blanked(value) if isinstance(value, str) and value.startswith("/") else value
        for value in record.args
    )
    return blanked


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
