from typing import Any

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Member
from tabletop.chat import presence
from tabletop.journal import live, secrecy


@live.panel("online", "chat/roster.html")
def roster(update: live.Update) -> secrecy.Labelled | None:
    """Arrivals and departures come as signals. The journal only brings changes to the seats."""
    if update.everything or not update.changed(Member):
        return None
    return presence.panel_data(update.campaign)


def report(viewer: Viewer, message: dict[str, Any]) -> None:
    presence.report(viewer, str(message.get("page"))[:32], here=message.get("here") is True)
