"""Fetches a campaign's row. Whether a viewer may know of it is for each app's `access` to say."""

from typing import TypeVar

from django.core.exceptions import ValidationError
from django.http import Http404
from django.shortcuts import get_object_or_404

from tabletop.campaigns.models import Campaign, CampaignRow
from tabletop.campaigns.row_cache import known_row

Row = TypeVar("Row", bound=CampaignRow)


def row_or_404(campaign: Campaign, model: type[Row], row_id: object) -> Row:
    """Text that is no id is 404 too. The database is asked only if the row cache does not have the row."""
    if known := known_row(campaign, model, row_id):
        return known
    try:
        row = get_object_or_404(model, campaign=campaign.pk, pk=row_id)
    except ValidationError:
        raise Http404 from None
    row.campaign = campaign
    return row
