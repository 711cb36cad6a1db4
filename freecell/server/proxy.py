"""The one place that knows a client's address.

django-ipware 9.0 finds no address in `X-Forwarded-For: "x, 192.0.2.1`, where the client wrote the
`"x`. Any client could so leave its own limits and be counted as the proxy.
"""

import logging
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

logger = logging.getLogger(__name__)

UNKNOWN = "0.0.0.0"
_TOO_FEW_HOPS = (
    "X-Forwarded-For has fewer addresses than FREECELL_PROXIES says, so all players share one "
    "address's limits. Have each proxy add to it (Caddy, by trusted_proxies), or lower the setting."
)
_UNDECLARED = (
    "Requests come through a proxy, so all players share one address. Set FREECELL_PROXIES=1."
)
_warned = set[str]()


def warn_once(fault: str, **values: str) -> None:
    """In each worker, since every request would say the same."""
    if fault not in _warned:
        _warned.add(fault)
        logger.error(fault % values)


def is_localhost(request: HttpRequest) -> bool:
    """Whether the address that the browser used leads nowhere from another device."""
    host = split_domain_port(request.META.get("HTTP_HOST", ""))[0]
    address = _read(host)
    if address:
        return address.is_loopback or address.is_unspecified
    return host == "localhost" or host.endswith(".localhost")


def client_network(request: HttpRequest) -> str:
    """The address to count against: an IPv6 client has a whole /64 to choose from."""
    address = _client(request)
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False).network_address)
    return str(address)


def _client(request: HttpRequest) -> IPv4Address | IPv6Address:
    # Each proxy adds the address that it saw, and whatever stands before ours, the client wrote.
    # Caddy first drops all that came, unless the sender is one of its `trusted_proxies`.
    if proxies := settings.TRUSTED_PROXIES:
        hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
        if len(hops) >= proxies and (address := _read(hops[-proxies])):
            return address
        warn_once(_TOO_FEW_HOPS)
    sender = _read(request.META.get("REMOTE_ADDR", "")) or ip_address(UNKNOWN)
    if not proxies and sender.is_private and "HTTP_X_FORWARDED_FOR" in request.META:
        warn_once(_UNDECLARED)
    return sender


def _read(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add a port, as in `192.0.2.1:4711` and `[2001:db8::1]:4711`."""
    text = text.strip()
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
