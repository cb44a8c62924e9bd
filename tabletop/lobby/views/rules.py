"""House rules and assumed values. Every seat reads them; a GM changes them."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from tabletop.campaigns import access
from tabletop.campaigns.access import Viewer
from tabletop.forms import LiveForm
from tabletop.journal.commands import command_id
from tabletop.journal.fields import save_field
from tabletop.lobby import house_rules
from tabletop.lobby.house_rules import Switch
from tabletop.lobby.views import live_page
from tabletop.rules.explain import Source


@require_safe
def rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.viewer_for(request, campaign_id)
    options = [switch for switch in house_rules.switches(viewer.campaign) if not switch.assumed]
    return live_page(request, "rules", _context(viewer, options))


@require_safe
def assumed(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.viewer_for(request, campaign_id)
    values = [switch for switch in house_rules.switches(viewer.campaign) if switch.assumed]
    readings = [rule for rule in viewer.campaign.ruleset.rules.values() if rule.source == Source.ASSUMED]
    extra = {"readings": readings, "unchecked": sum(switch.unchecked for switch in values)}
    return live_page(request, "assumed", _context(viewer, values) | extra)


def edit(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    if request.method != "POST":
        return _form(access.viewer_for(request, campaign_id)).opened_row(request)
    return save_field(request, house_rules.change, access.gm_for(request, campaign_id))


@require_POST
def reset(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm_for(request, campaign_id)
    house_rules.reset(viewer, command_id(request), request.POST.get("key", ""))
    return HttpResponse(status=204)


@require_POST
def confirm(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm_for(request, campaign_id)
    house_rules.confirm(viewer, command_id(request), request.POST.get("key", ""))
    return HttpResponse(status=204)


def _form(viewer: Viewer) -> LiveForm:
    campaign = viewer.campaign
    return LiveForm(
        campaign.ruleset.variants_schema,
        campaign.load_variants(),
        url=reverse("campaigns:edit_rule", args=[campaign.pk]),
        editable=viewer.is_gm and not campaign.archived,
    )


def _context(viewer: Viewer, switches: list[Switch]) -> dict[str, Any]:
    form = _form(viewer)
    groups: dict[str, list[tuple[Switch, str]]] = {}
    for switch in switches:
        groups.setdefault(switch.group, []).append((switch, form.draw(switch.key)))
    changed = [switch.node for switch in switches if switch.changed]
    return {"viewer": viewer, "groups": list(groups.items()), "changed": changed, "editable": form.editable}
