"""Database work that a worker repeats in the background for as long as it lives."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import Error, connection


def start(
    name: str, work: Callable[[], None], seconds: int, logger: logging.Logger, failure: str
) -> None:
    """Run it now, and again after every pause. An error of the database is logged as `failure`,
    which has a %s for the cause, and does not end the thread."""

    def repeat() -> None:
        while True:
            try:
                work()
            except Error as error:
                logger.warning(failure, error)
            finally:
                connection.close()
            time.sleep(seconds)

    threading.Thread(target=repeat, name=name, daemon=True).start()
