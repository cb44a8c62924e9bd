from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404

from tabletop.campaigns.access import Viewer
from tabletop.handouts.models import Handout
from tabletop.journal import secrecy


def visible(viewer: Viewer, handout_id: UUID) -> Handout:
    handout = get_object_or_404(viewer.campaign.handouts, pk=handout_id)
    if not secrecy.may_read(viewer, handout.seen_by):
        raise Http404
    return handout
