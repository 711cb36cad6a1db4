"""What the solver's grades are called."""

from django.utils.translation import pgettext_lazy

from freecell.solver import Difficulty

DIFFICULTY_NAMES = {
    Difficulty.VERY_EASY: pgettext_lazy("difficulty", "Very easy"),
    Difficulty.EASY: pgettext_lazy("difficulty", "Easy"),
    Difficulty.MEDIUM: pgettext_lazy("difficulty", "Medium"),
    Difficulty.HARD: pgettext_lazy("difficulty", "Hard"),
    Difficulty.VERY_HARD: pgettext_lazy("difficulty", "Very hard"),
}
