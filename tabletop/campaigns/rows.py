"""Fetches a campaign's rows. Whether a viewer may know of one is for each app's `access` to say."""

from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.http import Http404

from tabletop.campaigns.models import Campaign, CampaignRow
from tabletop.db import lookups

Row = TypeVar("Row", bound=CampaignRow)


def rows_of(campaign: Campaign, model: type[Row], /, **wanted: Any) -> list[Row]:
    """It takes what `lookups.rows` takes."""
    found = lookups.rows(model, campaign=campaign.pk, **wanted)
    for row in found:
        row.campaign = campaign
    return found


def row_or_404(campaign: Campaign, model: type[Row], row_id: object, /, **wanted: Any) -> Row:
    """Text that is no id is 404 too."""
    try:
        found = rows_of(campaign, model, id=row_id, **wanted)
    except ValidationError:
        raise Http404 from None
    if not found:
        raise Http404
    return found[0]
