from django.contrib.messages.storage import cookie


class CookieStorage(cookie.CookieStorage):
    """Django has no setting for this cookie's name."""

    cookie_name = "freecell_messages"
