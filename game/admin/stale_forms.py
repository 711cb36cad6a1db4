"""A form may have been opened before someone else saved the same day or season."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django import forms
from django.db.models import Model
from django.http import QueryDict
from django.utils.http import urlencode

M = TypeVar("M", bound=Model)


class MergingForm(forms.ModelForm[M]):
    """Saves only what was edited in it, and asks before it replaces what was saved meanwhile."""

    opened = forms.CharField(required=False, widget=forms.HiddenInput)  # the values that it showed

    parts: Sequence[Sequence[str]] = ()  # the fields of each are kept or replaced together

    def __init__(self, data: QueryDict | None = None, files: Any = None, **kwargs: Any) -> None:
        self._clashes = list[Sequence[str]]()
        if instance := kwargs.get("instance"):
            if data is not None:  # the admin has begun a transaction
                instance.refresh_from_db(from_queryset=type(instance).objects.select_for_update())
            stored = {name: str(getattr(instance, name)) for part in self.parts for name in part}
            kwargs["initial"] = {"opened": urlencode(stored)} | kwargs.get("initial", {})
            data = None if data is None else self._merge(data.copy(), stored)
        super().__init__(data, files, **kwargs)

    def clean(self) -> None:
        super().clean()
        for part in self._clashes:
            now = self.describe_stored(part)
            self.add_error(
                part[0],
                f"Since you opened this form, this was changed to “{now}”. "
                "Nothing has been saved. Save again to replace it with yours.",
            )

    def describe_stored(self, part: Sequence[str]) -> str:
        return str(self.initial[part[0]])

    def _merge(self, data: QueryDict, stored: dict[str, str]) -> QueryDict:
        opened = QueryDict(data.get("opened", ""))
        for part in self.parts:
            now = [stored[name] for name in part]
            was = [opened.get(name, stored[name]) for name in part]
            typed = [data.get(name, "").strip() for name in part]
            if typed == was:
                for name in part:
                    data[name] = stored[name]
            elif now not in (was, typed):
                self._clashes.append(part)
        data["opened"] = urlencode(stored)  # if the form is shown again, it is up to date
        return data
