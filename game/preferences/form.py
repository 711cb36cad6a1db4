"""The settings that a player is offered, and the form that checks them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from . import themes


class Setting(NamedTuple):
    label: StrOrPromise
    choices: Mapping[str, StrOrPromise]
    explanation: StrOrPromise = ""


# Translators: A setting is switched on.
_ON = pgettext_lazy("setting", "On")
# Translators: A setting is switched off.
_OFF = pgettext_lazy("setting", "Off")

# Keyed by the fields of `accounts_local.preferences.Preferences`, in the order of their page.
PLAYING = {
    "home": Setting(
        # Translators: A setting. Its choices, "automatically" and "by hand", finish the sentence.
        _("Cards go home"),
        {"auto": _("automatically"), "hand": _("by hand")},
        _("Cards that you no longer need can go home by themselves, or wait for you."),
    ),
    "tap": Setting(
        # Translators: A noun: touching or clicking a card. It "moves the card" or "picks up".
        _("Tap"),
        {"move": _("moves the card"), "pick": _("picks up")},
        _("One tap sends a card to the best place, or picks it up for a second tap to put down."),
    ),
    "help": Setting(
        _("Help"),
        # Translators: Look-ahead says when a game can no longer be won.
        {"all": _("Hints and look-ahead"), "hints": _("Hints only"), "none": _OFF},
        _("A hint comes when you ask. Look-ahead also tells you when a game can no longer be won."),
    ),
    "marks": Setting(
        # Translators: A setting that highlights some cards.
        _("Mark the next cards"),
        {"on": _ON, "off": _OFF},
        _("Marks the cards that can go home next, and shows how many cards can move together."),
    ),
    "unsteady": Setting(
        # Translators: A setting for players whose hands shake.
        _("Unsteady hands"),
        {"on": _ON, "off": _OFF},
        _("A second tap in the same place is ignored for a whole second."),
    ),
    "reader": Setting(_("Screen reader mode"), {"on": _ON, "off": _OFF}),
    "shortcuts": Setting(
        _("Single-key shortcuts"),
        {"on": _ON, "off": _OFF},
        _("Letters and digits play cards. Turn this off if you press them by mistake."),
    ),
}
LOOK_AND_SOUND = {
    "deck": Setting(
        # Translators: The look of the cards. "Large print" has very big ranks and suits.
        _("Deck"),
        {"standard": _("Standard"), "large": _("Large print")},
        _("Large print has huge ranks and suits, and no pictures."),
    ),
    "suits": Setting(
        # Translators: Clubs, diamonds, hearts and spades.
        _("Suits"),
        {"two": _("Two colours"), "four": _("Four colours")},
        _("With four, each suit has its own colour. The rules stay the same."),
    ),
    "theme": Setting(_("Theme"), themes.THEMES, _("The colours of the table and the pages.")),
    "speed": Setting(
        _("Animation speed"),
        {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast"), "off": _OFF},
        _("How fast the cards fly. You never have to wait for them."),
    ),
    "clock": Setting(
        # Translators: Whether the game's timer is shown.
        _("Clock"),
        {"shown": _("Shown"), "hidden": _("Hidden")},
        _("A hidden clock still times your game."),
    ),
    "sound": Setting(
        _("Sound"), {"on": _ON, "off": _OFF}, _("Soft sounds for moves, mistakes and wins.")
    ),
    "felix": Setting(
        _("Felix the fox"),
        {"on": _ON, "off": _OFF},
        _("He drops in now and then, when you win or are stuck."),
    ),
}
SETTINGS = PLAYING | LOOK_AND_SOUND


class _Word(forms.ChoiceField):
    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower()


class SettingsForm(forms.Form):
    """Every field is optional, so that a request changes only those that it names."""

    def __init__(self, data: Mapping[str, Any], profile_id: int | None) -> None:
        super().__init__(data)
        self.profile_id = profile_id
        for name, setting in SETTINGS.items():
            self.fields[name] = _Word(choices=list(setting.choices.items()), required=False)

    def clean_theme(self) -> str:
        theme: str = self.cleaned_data["theme"]
        for offer in themes.offers(self.profile_id) if theme else ():
            if offer.slug == theme and offer.how_to_earn:
                raise forms.ValidationError(offer.how_to_earn)
        return theme

    @property
    def chosen(self) -> dict[str, str]:
        return {name: value for name, value in self.cleaned_data.items() if value}

    @property
    def problem(self) -> str:
        """The first error, with its setting's label."""
        name, errors = next(iter(self.errors.items()))
        return f"{SETTINGS[name].label}: {errors[0]}"
