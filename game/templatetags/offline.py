from django import template

from game.offline import files

register = template.Library()
register.filter("theme_colour", files.theme_colour)
