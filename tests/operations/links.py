"""A link with a secret for each route that could hold one, and the ways to damage it."""

from tests.routes import ROUTES, parameters

# Any other parameter is taken for a secret, until someone decides otherwise here.
HARMLESS = {"day": "2026-03-01", "number": "617", "uid": "k3J9x0aQ"}
# A token, a group's key, and something as short and plain as a secret could be.
SECRETS = ["Zq3vXw8LmN2pRt5YbK7cHd9FgJ4sWx6Ae1UoVi0-T_E", "9f3c7be1d04a62c8", "wqzjxkvb"]


def links(routes=ROUTES, secrets=SECRETS):
    return [
        route % {name: HARMLESS.get(name, secret) for name in parameters(route)}
        for route in routes
        if set(parameters(route)) - set(HARMLESS)
        for secret in secrets
    ]


def damaged(link, step=1):
    """The link, and its like with a fault at every so many characters."""
    yield from (link, link.upper(), link.replace("/", "//"), link[:-1], f"{link}).")
    yield from (f"/rules{link}", f"/daily{link}", "/" + link[1:].replace("/", "%2F"))
    for at in range(1, len(link), step):
        before, char, after = link[:at], link[at], link[at + 1 :]
        for instead in ("", char.swapcase(), f"%{ord(char):02X}", f"%25{ord(char):02X}"):
            yield before + instead + after
        for added in ("x", "/", "'", "%20", "%0A", "%22", "%3F"):
            yield before + added + char + after


def some_damaged_links():
    """Few enough to send to a real server."""
    routes = [route for route in ROUTES if not route.startswith("/admin/")]
    return [each for link in links(routes, SECRETS[:1]) for each in damaged(link, step=25)]


def leaks(log):
    """The lines that hold as much as six characters of a secret."""
    pieces = [secret[at : at + 6].lower() for secret in SECRETS for at in range(len(secret) - 5)]
    return [line for line in log.splitlines() if any(piece in line.lower() for piece in pieces)]
