import json
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from tabletop.accounts import addresses, links
from tabletop.accounts.models import User


class Command(BaseCommand):
    help = "Print a one-time sign-in link, for someone who is locked out."
    requires_system_checks: list[str] = []  # They import every view.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", help="the name that they sign in with")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        user = _find(options["user"])
        # The owner is at this computer, and the tunnel may be what is broken.
        address = addresses.of_listener() if user.is_superuser else addresses.of_server()
        link = (settings.PUBLIC_URL or address) + links.recovery_link(user)
        self.stdout.write(json.dumps({"user": user.name, "link": link}) if options["json"] else link)


def _find(name: str) -> User:
    if User._meta.db_table not in connection.introspection.table_names():
        raise CommandError(f"There are no accounts yet. Is {settings.DATA_DIR} the server's data folder?")
    active = User.objects.filter(is_active=True)
    found = active.filter(username=User.normalize_username(name)) or active.filter(display_name__iexact=name)
    if len(found) > 1:
        choices = ", ".join(user.username for user in found)
        raise CommandError(f"Several people are called {name!r}. Give one of: {choices}.")
    if not found:
        owners = ", ".join(user.name for user in active.filter(is_superuser=True))
        hint = f"The owner is {owners}." if owners else f"Is {settings.DATA_DIR} the server's data folder?"
        raise CommandError(f"Nobody is called {name!r}. {hint}")
    return found[0]
