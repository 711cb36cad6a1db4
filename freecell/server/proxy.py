"""The one place that knows a client's address.

django-ipware 9.0 finds no address in `X-Forwarded-For: "x, 192.0.2.1`, where the client wrote the
`"x`. Any client could so leave its own limits and be counted as the proxy.
"""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest

UNKNOWN = "0.0.0.0"


def client_address(request: HttpRequest) -> str:
    """The client's IP address, always well formed and in its usual spelling."""
    return str(_client(request))


def client_network(request: HttpRequest) -> str:
    """The address to count against: an IPv6 client has a whole /64 to choose from."""
    address = _client(request)
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False).network_address)
    return str(address)


def _client(request: HttpRequest) -> IPv4Address | IPv6Address:
    # Each proxy appends the address it saw. Whatever stands before ours, the client wrote.
    if proxies := settings.TRUSTED_PROXIES:
        hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
        if len(hops) >= proxies and (address := _read(hops[-proxies])):
            return address
    return _read(request.META.get("REMOTE_ADDR", "")) or ip_address(UNKNOWN)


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
