from tabletop.campaigns.access import SEATS
from tabletop.campaigns.models import Campaign, Member, topic_of
from tabletop.journal import live, secrecy


@live.panel("heading")
def heading(update: live.Update) -> secrecy.Labelled | None:
    """What stands at the top of every page: the campaign's name, the reader's, and whether it is archived."""
    if not update.changed(Campaign, "name", "archived") and not update.changed(Member, "name"):
        return None
    campaign = update.campaign
    seated = (seat for seat in SEATS.values(campaign).values() if not seat["archived"])
    names = {topic_of(seat["id"]): seat["name"] for seat in seated}
    return secrecy.label(
        {"name": campaign.name, "archived": campaign.archived, "seats": names}, secrecy.TABLE
    )
