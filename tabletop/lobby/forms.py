from typing import Any

from django import forms

from tabletop.accounts.forms import NameField
from tabletop.campaigns.models import Role
from tabletop.rules import registry

CAMPAIGN_NAME_LENGTH = 100


class Form(forms.Form):
    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, label_suffix="", **kwargs)


class NewCampaignForm(Form):
    name = NameField("Campaign name", CAMPAIGN_NAME_LENGTH, widget=forms.TextInput({"autofocus": True}))
    game = forms.ChoiceField(
        choices=lambda: [(game.key, game.name) for game in registry.rulesets()],
        error_messages={"required": "Pick a game."},
    )


class SettingsForm(Form):
    name = NameField("Campaign name", CAMPAIGN_NAME_LENGTH)
    players_see_odds = forms.BooleanField(label="Show players the odds of their attacks", required=False)
    free_movement = forms.BooleanField(label="Move tokens without spending actions", required=False)


class JoinForm(Form):
    name = NameField(widget=forms.TextInput({"autofocus": True, "autocomplete": "nickname"}))


class SeatForm(Form):
    name = NameField("Name")
    role = forms.ChoiceField(label="Role", choices=Role)
