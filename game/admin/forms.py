from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, QueryDict
from django.utils.dates import MONTHS
from django.utils.text import capfirst

from freecell.engine.errors import Unreadable
from freecell.formats.numbers import read_deal_number
from game.daily import days, publishing, seasons
from game.models import DailyDeal, Season

from .stale_forms import MergingForm


def _sentence(reason: Exception) -> str:
    return f"{capfirst(str(reason))}."


def wanted_deal(data: QueryDict) -> str:
    """A ticked suggestion takes the place of the typed number."""
    return data.get("suggestion") or data.get("deal", "")


@contextmanager
def _as_field_error() -> Iterator[None]:
    try:
        yield
    except (Unreadable, publishing.Refused) as reason:
        raise forms.ValidationError(_sentence(reason)) from reason


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except (Unreadable, publishing.Refused) as reason:
        messages.error(request, _sentence(reason))


class DayForm(MergingForm[DailyDeal]):
    deal = forms.CharField(help_text="From 1 to 1,000,000. It is solved before it is saved.")

    parts = [["deal"], ["note"]]

    class Meta:
        model = DailyDeal
        fields = ["day", "deal", "note"]
        widgets = {"day": forms.DateInput({"type": "date"}, "%Y-%m-%d")}

    def __init__(self, data: QueryDict | None = None, files: Any = None, **kwargs: Any) -> None:
        if data is not None:
            data = data.copy()
            data["deal"] = wanted_deal(data)
            if "suggest" in data:
                # With no script, asking for suggestions posts the form. Unbound, it is shown again
                # as it was typed, and is neither checked nor saved.
                kwargs["initial"] = {name: data[name] for name in self.base_fields if name in data}
                data = files = None
        super().__init__(data, files, **kwargs)

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        with _as_field_error():
            publishing.check_day(day)
        if daily := publishing.find(day):
            if not daily.is_provisional:
                raise forms.ValidationError(f"{day} is published already. Open it to change it.")
            self.instance.held = True
        return day

    def validate_unique(self) -> None:
        """`clean_day` has done so, and lets a new day take the place of a provisional one."""

    def clean_deal(self) -> int:
        day = self.instance.day or self.cleaned_data.get("day")
        with _as_field_error():
            deal = read_deal_number(self.cleaned_data["deal"])
            if day and deal != self.instance.deal:
                for name, value in publishing.columns(publishing.check_deal(day, deal)).items():
                    setattr(self.instance, name, value)
        return deal

    @property
    def deal_changed(self) -> bool:
        return bool(self.cleaned_data["deal"] != self.initial.get("deal"))

    def describe_changes(self) -> str:
        """For the day's history, from which an earlier deal or note can be had again."""
        deal, note = self.cleaned_data["deal"], self.cleaned_data["note"]
        changes = []
        if self.deal_changed:
            was = None if "day" in self.fields else self.initial["deal"]
            changes.append(f"Deal {was} became {deal}." if was else f"Chose deal {deal}.")
        if note != (old := self.initial.get("note", "")):
            changes.append(f"The note “{old}” became “{note}”." if old else f"Noted “{note}”.")
        return " ".join(changes) or "Nothing changed."


class SeasonForm(MergingForm[Season]):
    parts = [["first_day", "first_month"], ["last_day", "last_month"]]

    def describe_stored(self, part: Sequence[str]) -> str:
        day, month = (self.initial[name] for name in part)
        return f"{day} {MONTHS[month]}"

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        dates = {name: self.cleaned_data[name] for part in self.parts for name in part}
        edited = Season(slug=self.instance.slug, **dates)
        for other in seasons.current():
            if other != edited and edited.overlaps(other):
                raise forms.ValidationError(f"These dates overlap {other}.")


class MonthForm(forms.Form):
    month = forms.CharField(widget=forms.TextInput({"type": "month", "placeholder": "YYYY-MM"}))

    def clean_month(self) -> list[date]:
        with _as_field_error():
            month = days.of_month(days.read_month(self.cleaned_data["month"]))
            publishing.check_day(month[0])
            publishing.check_day(month[-1])
        return month
