from django import forms

from tabletop.chat import lines
from tabletop.chat.models import SavedRoll
from tabletop.forms.fields import LinesField


class SpeakerForm(forms.Form):
    speaker = forms.UUIDField(required=False)


class MessageForm(SpeakerForm):
    message = LinesField(max_length=lines.MAX_LENGTH)


class SavedRollForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = SavedRoll
        fields = ["name", "text"]
        labels = {"text": "Roll"}


class HistoryForm(forms.Form):
    q = forms.CharField(label="Search", required=False, max_length=200)
    chat_only = forms.BooleanField(required=False)
    before = forms.IntegerField(required=False, min_value=0, max_value=2**31 - 1)
