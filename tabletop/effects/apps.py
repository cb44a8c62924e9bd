from django.apps import AppConfig


class EffectsConfig(AppConfig):
    name = "tabletop.effects"
