from freecell.commands import puzzle
from game.management.cards import Adapter


class Command(Adapter):
    command = puzzle.Command
