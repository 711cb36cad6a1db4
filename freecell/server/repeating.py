"""Database work that a worker repeats in the background for as long as it lives."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import Error, connection

logger = logging.getLogger(__name__)


def start(name: str, work: Callable[[], None], seconds: int, *, delay: int = 0) -> None:
    """Run it after the delay, and again after every pause. An error of the database does not end
    the thread."""

    def repeat() -> None:
        if delay:
            time.sleep(delay)
        while True:
            try:
                work()
            except Error as error:
                logger.warning("The %s could not use the database: %s", name, error)
            finally:
                connection.close()
            time.sleep(seconds)

    threading.Thread(target=repeat, name=name, daemon=True).start()
