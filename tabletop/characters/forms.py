from django import forms

from tabletop.characters.actions import MOST_COPIES
from tabletop.characters.models import NAME_LENGTH
from tabletop.forms import SchemaForm


def how_many() -> forms.IntegerField:
    return forms.IntegerField(label="How many", initial=1, min_value=1, max_value=MOST_COPIES, required=False)


class NameForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH)


class CopiesForm(forms.Form):
    count = how_many()


class QuickNpcForm(SchemaForm):
    name = forms.CharField(max_length=NAME_LENGTH, widget=forms.TextInput({"autofocus": True}))
    count = how_many()
