from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "tabletop.lobby"

    def ready(self) -> None:
        from tabletop.lobby import receivers  # noqa: F401
