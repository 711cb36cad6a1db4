from django import template
from django.template import Context

from game.public import addresses, listings

register = template.Library()
register.filter(addresses.origin)
register.filter(addresses.route_name)


@register.simple_tag(takes_context=True)
def listing(context: Context) -> listings.Listing:
    """An error may come at any address, a public page's too."""
    is_error = context.template and context.template.name == "error.html"
    return listings.Listing() if is_error else listings.of(context["request"])
