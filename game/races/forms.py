from django import forms

from freecell.solver import Difficulty
from game.groups.forms import NicknameForm


class NewRaceForm(NicknameForm):
    """Its page lays out the choice of a difficulty itself."""

    difficulty = forms.TypedChoiceField(
        choices=[(grade.value, grade.value) for grade in Difficulty],
        coerce=int,
        empty_value=None,
        required=False,
        widget=forms.HiddenInput,
    )
