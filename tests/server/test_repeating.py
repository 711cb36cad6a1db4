import threading

from django.db import OperationalError

from freecell.server import repeating


def test_work_is_repeated_after_an_error_of_the_database(caplog):
    errors, is_repeated = [OperationalError("locked")], threading.Event()

    def work():
        if errors:
            raise errors.pop()
        is_repeated.set()
        threading.Event().wait()  # the thread has no other end

    repeating.start("trial", work, 0)
    assert is_repeated.wait(60)
    assert "The trial could not use the database: locked" in caplog.messages
