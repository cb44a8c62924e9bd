from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from tabletop.accounts import actions, addresses, links
from tabletop.archive.bundles import staging
from tabletop.db import connections, upgrade
from tabletop.server import data_folder, network, runner


class Command(BaseCommand):
    help = "Bring the database up to date and serve the tables."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="add a campaign in mid-fight for each game")
        # The entry point has acted on this one already; it is here for --help.
        parser.add_argument("--data", metavar="DIR", help=f"the data folder (now {data_folder.location()})")
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in your whole network")
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 takes any free port")
        parser.add_argument("--workers", type=int, default=1, help="more than 1 needs PostgreSQL and Redis")

    def handle(self, *args: Any, **options: Any) -> None:
        _check_workers(options["workers"])
        _check_redis()
        with network.listen(options["host"], options["port"]) as listener:
            connections.check()
            upgrade.migrate()
            call_command("clearsessions")
            staging.clear_leftovers(starting=True)
            reach = network.reach(options["host"], listener)
            overrides = {"ALLOWED_HOSTS": [*settings.ALLOWED_HOSTS, *reach.hosts], "LAN_URL": reach.lan_url}
            overrides |= _static_settings()
            self._announce(reach, options["demo"])
            connections.close()
            runner.run(listener, options["workers"], overrides)

    def _announce(self, reach: network.Reach, demo: bool) -> None:
        url = settings.PUBLIC_URL or reach.url
        addresses.remember(url)
        lines = [f"Roundkeeper is at {url} (Ctrl+C stops it)."]
        if reach.lan_url and not settings.PUBLIC_URL:
            lines.append(f"Friends on your network use {reach.lan_url}")
        lines.append(f"Data folder: {settings.DATA_DIR}")
        if not actions.has_owner():
            lines += [
                "",
                "Create the owner's account with this one-time link.",
                f"Owner: {url}{links.owner_link()}",
            ]
        if demo:
            gm, player = _demo_links()
            lines += ["", "Join the demo's fight with these one-time links, the second in a private window."]
            lines += [f"GM: {url}{gm}", f"Player: {url}{player}"]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _demo_links() -> list[str]:
    from tabletop.demo import install  # only a demo pays for loading it

    return [
        links.account_link(member.user, reverse("combat:table", args=[member.campaign_id]))
        for member in install()
        if member.user
    ]


def _static_settings() -> dict[str, Any]:
    """Collect a compressed copy of the static files to serve, so that nobody has to run collectstatic."""
    if settings.DEBUG:
        return {}
    call_command("collectstatic", clear=True, interactive=False, verbosity=0)
    return {"SERVESTATIC_USE_FINDERS": False}


def _check_workers(workers: int) -> None:
    if workers < 1:
        raise CommandError(f"--workers must be at least 1, not {workers}.")
    needs = {
        "PostgreSQL (DATABASE_URL)": connections.takes_several_processes(),
        "Redis (REDIS_URL)": settings.REDIS_URL,
    }
    missing = [name for name, present in needs.items() if not present]
    if workers > 1 and missing:
        raise CommandError(
            f"--workers {workers} needs {' and '.join(missing)}, or players on different workers "
            "would not see each other's moves."
        )


def _check_redis() -> None:
    if settings.REDIS_URL:
        from redis import RedisError  # a single process never loads the client

        try:
            cache.get("health")
        except RedisError as error:
            raise CommandError(f"Redis does not answer at REDIS_URL: {error}") from error
