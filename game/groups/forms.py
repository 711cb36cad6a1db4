from collections.abc import Collection
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game.models.groups import MAX_NAME, MAX_NICKNAME

from . import names


class NameField(forms.CharField):
    # Django's own messages lack several of our languages.
    default_error_messages = {"required": _("Type a name.")}

    def to_python(self, value: object) -> str:
        typed = super().to_python(value) or ""
        assert self.max_length
        # The first test spares `tidy` a text that no tidying would make short enough.
        if len(typed) > 20 * self.max_length or len(name := names.tidy(typed)) > self.max_length:
            message = _("The text has too many characters. The limit is %(limit)s.")
            raise forms.ValidationError(message, "too_long", {"limit": self.max_length})
        return name

    def widget_attrs(self, widget: forms.Widget) -> dict[str, str]:
        """No `maxlength`, which cuts a pasted name short unasked and counts an emoji twice."""
        return {"dir": "auto", "autocomplete": "off"}


class NameForm(forms.Form):
    name = NameField(label=_("Group name"), max_length=MAX_NAME)


class NicknameForm(forms.Form):
    nickname = NameField(label=_("Your nickname"), max_length=MAX_NICKNAME)


class NewGroupForm(NicknameForm, NameForm):
    pass


class SettingsForm(NewGroupForm):
    """It recalls what it showed, so that an old page saves only what was edited on it."""

    def __init__(self, *args: Any, only: Collection[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {name: field for name, field in self.fields.items() if name in only}
        for field in self.fields.values():
            field.show_hidden_initial = True
