"""The form that marks deals as won elsewhere."""

from django import forms
from django.utils.translation import gettext as _

from freecell.engine.errors import Unreadable
from freecell.formats import ranges
from game.text import local

MAX_CHARACTERS = 250_000  # enough to list the classic deals one by one


class MarksForm(forms.Form):
    deals = forms.CharField(required=False)
    reading = forms.IntegerField(required=False)  # the answer to an ambiguous list

    readings: tuple[str, ...] = ()  # of an ambiguous list, as the player can choose among them

    def clean(self) -> dict[str, object]:
        text = self.cleaned_data.get("deals", "")
        if len(text) > MAX_CHARACTERS:
            limit = {"limit": local.number(MAX_CHARACTERS)}
            raise forms.ValidationError(
                _("That list is over %(limit)s characters long. Send it in parts.") % limit
            )
        try:
            return {"ranges": ranges.read_ranges(text)}
        except ranges.AmbiguousRanges as question:
            if (answer := self.cleaned_data.get("reading")) in range(len(question.readings)):
                return {"ranges": question.readings[answer or 0]}
            self.readings = tuple(
                local.listed([*map(ranges.write_range, each)]) for each in question.readings
            )
            raise forms.ValidationError(_ask(question)) from None
        except Unreadable as error:
            raise forms.ValidationError(_explain(error)) from None

    @property
    def problem(self) -> str:
        return str(next(iter(self.errors.values()))[0])


def _ask(question: ranges.AmbiguousRanges) -> str:
    if isinstance(question, ranges.InColumns):
        # Translators: Of a pasted list with a numbering or a second column. Buttons follow.
        return _("Some of those numbers may not be deals. Which are the deals?")
    return _("That can be read in two ways. Which do you mean?")


def _explain(error: Unreadable) -> str:
    if not isinstance(error, ranges.NotARange):
        return _("Type the numbers of some deals.")
    if isinstance(error, ranges.Backwards):
        sentence = _("The range “%(text)s” ends before it begins.")
    else:
        sentence = _("“%(text)s” is not a deal from 1 to 1,000,000, or a range of them.")
    return sentence % {"text": error.text}
