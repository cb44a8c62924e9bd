"""The GM's panels for props and zones, and the pictures of props."""

from io import BytesIO
from pathlib import PurePath
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from PIL import Image

from tabletop.campaigns.access import gm_for, viewer_for
from tabletop.campaigns.models import topic_of
from tabletop.characters.conditions import language_of
from tabletop.characters.world_loader import WorldLoader
from tabletop.handouts import pictures
from tabletop.journal.commands import command_id
from tabletop.maps import limits
from tabletop.maps.actions import props
from tabletop.maps.models import PropPicture
from tabletop.maps.props import cutting, present
from tabletop.maps.props.stored import COLOURS
from tabletop.rules import Refusal

RECENT_PICTURES = 40
ZONE_KINDS = [
    *((kind, kind.capitalize(), emblem) for kind, emblem in present.EMBLEMS.items()),
    ("", "Other", "sparkles"),
]


@require_safe
@never_cache
def panels(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = gm_for(request, campaign_id).campaign
    context = {
        "campaign_id": campaign_id,
        "game": campaign.ruleset,
        "colours": COLOURS,
        "zone_kinds": ZONE_KINDS,
        "conditions": language_of(WorldLoader(campaign)).conditions.values(),
        "handouts": campaign.handouts.filter(archived=False).only("campaign", "title").order_by("title"),
        "pictures": campaign.prop_pictures.order_by("-created")[:RECENT_PICTURES],
        "accept": pictures.ACCEPT,
        "picture_limits": pictures.LIMITS,
        "megabytes": pictures.MAX_MEGABYTES,
        "longest_label": limits.LABEL,
    }
    return render(request, "maps/props/panels.html", context)


@require_POST
def upload(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_for(request, campaign_id)
    if not (file := request.FILES.get("file")):
        raise Refusal("Choose a picture.")
    try:
        encoded = pictures.reencode(file, longest_side=limits.PROP_PIXELS)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from None
    name = PurePath(file.name or "").stem.replace("_", " ")[: limits.LABEL]
    size = Image.open(BytesIO(encoded)).size
    kept = props.keep_picture(viewer, command_id(request), name, encoded, size)
    return JsonResponse({"result": {"id": kept, "name": name, "size": size}})


@require_safe
def picture(request: HttpRequest, campaign_id: UUID, picture_id: UUID) -> HttpResponse:
    """A player gets it only while they can see a prop that shows it, and only the part that they can."""
    viewer = viewer_for(request, campaign_id)
    cuts = None if viewer.is_gm else present.cuts_of_picture(viewer, picture_id)
    if cuts == ():
        raise Http404
    name = get_object_or_404(PropPicture, campaign=campaign_id, pk=picture_id).picture
    if cuts is None:
        return pictures.serve(request, name)
    version = topic_of([cut.tag for cut in cuts])
    return pictures.serve(request, name, lambda stored: cutting.blanked(stored, cuts), version)
