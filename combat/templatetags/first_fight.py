"""The checklist on a new campaign's overview. That page belongs to an app that knows nothing of fights."""

from django import template
from django.db.models import Count, Q

from combat.models import Encounter
from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Role
from tabletop.lobby.seats import seated

register = template.Library()


@register.simple_tag
def first_fight_checklist(viewer: Viewer) -> dict[str, int]:
    """How many players, heroes and foes there are. Empty for players, and once a fight has begun."""
    campaign = viewer.campaign
    if not viewer.is_gm or campaign.archived:
        return {}
    if campaign.encounters.exclude(state=Encounter.State.PREPARED).exists():
        return {}
    cast = campaign.characters.filter(archived=False).aggregate(
        heroes=Count("pk", filter=Q(hero=True)), foes=Count("pk", filter=Q(hero=False))
    )
    return {"players": seated(campaign).filter(role=Role.PLAYER, user__isnull=False).count(), **cast}
