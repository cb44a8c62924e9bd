from typing import Any

from django import forms

from equipment.editing import MOST_IN_A_STACK
from tabletop.characters.models import NAME_LENGTH


class AddForm(forms.Form):
    holder = forms.CharField()
    entry = forms.UUIDField(required=False)
    name = forms.CharField(max_length=NAME_LENGTH, required=False)
    quantity = forms.IntegerField(min_value=1, max_value=MOST_IN_A_STACK, required=False)
    hidden = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        if not self.errors and not (self.cleaned_data["entry"] or self.cleaned_data["name"]):
            raise forms.ValidationError("Pick something from the catalogue, or type a name.")
        return self.cleaned_data


class GiveForm(forms.Form):
    source = forms.CharField()
    to = forms.CharField()
    quantity = forms.IntegerField(min_value=1, max_value=MOST_IN_A_STACK, required=False)


class SplitForm(forms.Form):
    quantity = forms.IntegerField(min_value=1, max_value=MOST_IN_A_STACK)
