from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class JournalConfig(AppConfig):
    name = "tabletop.journal"

    def ready(self) -> None:
        # Each app registers its panels, socket handlers and consequences in `panels`.
        autodiscover_modules("panels")
