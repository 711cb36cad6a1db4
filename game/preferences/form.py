"""The settings that a player is offered, and the form that checks them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from . import themes


@dataclass(frozen=True)
class Switch:
    """On or off. Its label says what "on" does. `on` and `off` are the stored words."""

    label: StrOrPromise
    explanation: StrOrPromise = ""
    on: str = "on"
    off: str = "off"

    @property
    def choices(self) -> tuple[str, str]:
        return self.on, self.off


@dataclass(frozen=True)
class Choice:
    """One of three or more."""

    label: StrOrPromise
    choices: Mapping[str, StrOrPromise]
    explanation: StrOrPromise = ""


Group = dict[str, Switch | Choice]

# Translators: A setting is switched off.
_OFF = pgettext_lazy("setting", "Off")

# Keyed by the fields of `accounts_local.preferences.Preferences`, in the order of their page.
LOOK: Group = {
    "theme": Choice(_("Theme"), themes.THEMES),
    "deck": Switch(_("Large print"), _("Enlarges the cards and all text."), "large", "standard"),
    # Translators: A switch. Clubs, diamonds, hearts and spades each get a colour of their own.
    "suits": Switch(_("Four-colour suits"), on="four", off="two"),
}
PLAYING: Group = {
    # Translators: A switch. Cards that are no longer needed move to the foundations.
    "home": Switch(_("Cards go home by themselves"), on="auto", off="hand"),
    # Translators: A switch. It highlights the cards that the foundations need next.
    "marks": Switch(_("Mark the next cards"), _("Shows which cards can go home next.")),
    # Translators: A switch. The clock is the game's timer.
    "clock": Switch(_("Show the clock"), on="shown", off="hidden"),
    "midnight": Switch(
        # Translators: A switch. Off, the daily deal changes at midnight UTC.
        _("Your own midnight"),
        _("The daily deal changes at midnight where you are, and not at midnight UTC."),
        "own",
        "utc",
    ),
    "help": Choice(
        _("Help"),
        # Translators: A warning says that a game can no longer be won. Keep it short.
        {"all": _("Hints and warnings"), "hints": _("Hints only"), "none": _OFF},
        _("A warning says when you can no longer win."),
    ),
}
CONTROLS: Group = {
    # Translators: A switch. When it is on, a tap lifts a card and does not move it yet.
    "tap": Switch(_("Tap to pick up"), _("A second tap puts the card down."), "pick", "move"),
    # Translators: A switch. It mirrors the table's buttons and free cells.
    "hand": Switch(_("Left-handed"), on="left", off="right"),
    # Translators: A setting for players whose hands shake.
    "unsteady": Switch(_("Unsteady hands"), _("Ignores a quick second tap.")),
    # Translators: Under "Single-key shortcuts". These are keys of the keyboard.
    "shortcuts": Switch(_("Single-key shortcuts"), _("Letters and digits play cards.")),
    # Translators: A screen reader is a program that reads the screen aloud to a blind person.
    "reader": Switch(_("Screen reader mode"), _("Type your moves, and ask about the cards.")),
}
EFFECTS: Group = {
    "sound": Switch(_("Sound")),
    "felix": Switch(_("Felix the fox")),
    "speed": Choice(
        _("Animation speed"),
        {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast"), "off": _OFF},
    ),
}
GROUPS = {"look": LOOK, "playing": PLAYING, "controls": CONTROLS, "effects": EFFECTS}
SETTINGS = {name: setting for group in GROUPS.values() for name, setting in group.items()}


class _Word(forms.ChoiceField):
    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower()


class SettingsForm(forms.Form):
    """Every field is optional, so that a request changes only those that it names.

    Of a name that is sent twice, the last value counts. A switch relies on that: a browser sends
    nothing for one that is off, so a hidden field before it always sends "off".
    """

    def __init__(self, data: Mapping[str, Any], profile_id: int | None) -> None:
        super().__init__(data)
        self.profile_id = profile_id
        for name, setting in SETTINGS.items():
            words = [(word, word) for word in setting.choices]
            self.fields[name] = _Word(choices=words, required=False)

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
