"""The table page and the fragments that it fetches."""

from itertools import groupby
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from combat import access
from combat.forms import SeqForm
from combat.present import bar as bar_data
from combat.present import combatants
from combat.present.prompts import prompts as prompts_data
from combat.views import page_context
from tabletop.campaigns.access import Viewer, gm_for, preview_key, seat, viewer_for
from tabletop.characters.world_loader import WorldLoader
from tabletop.forms.errors import cleaned
from tabletop.journal import live, log, secrecy
from tabletop.rules import Kind
from tabletop.rules.explain import TABLE_RULES
from tabletop.ui.tags import draw

KIND_TITLES = {
    Kind.ATTACK: "Attacks",
    Kind.POWER: "Powers",
    Kind.MANOEUVRE: "Manoeuvres",
    Kind.GEAR: "Gear",
    Kind.CHECK: "Checks",
}


@require_GET
def table(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, campaign_id)
    loader = WorldLoader(viewer.campaign)
    context = {
        **page_context(viewer),
        **_log_page(viewer, viewer.campaign.seq + 1),
        **live.first_paint(viewer, "chase", *(["history"] if viewer.is_gm else [])),
        "roster": secrecy.reveal(viewer, combatants.roster(loader)),
        "bar": bar_data.bar(viewer, loader, request.GET),
        "prompts": secrecy.reveal(viewer, prompts_data(viewer)),
    }
    return render(request, "combat/table.html", context)


@require_GET
def bar(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, campaign_id)
    shown = bar_data.bar(viewer, WorldLoader(viewer.campaign), request.GET)
    context = {**page_context(viewer), "bar": shown, "spectator": viewer.is_spectator}
    return HttpResponse(draw("combat/action_bar.html", context))


@require_GET
def prompts(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, campaign_id)
    shown = secrecy.reveal(viewer, prompts_data(viewer))
    return render(request, "combat/prompts.html", {**page_context(viewer), "prompts": shown})


@require_GET
def offers(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, campaign_id)
    loader = WorldLoader(viewer.campaign, [character_id])
    character = access.played(viewer, loader, character_id)
    shown = access.offers(viewer, loader, str(character.pk))
    shown = sorted((o for o in shown if o.kind in KIND_TITLES), key=lambda o: list(KIND_TITLES).index(o.kind))
    groups = [
        (KIND_TITLES[kind], [bar_data.listed(viewer, loader, offer) for offer in members])
        for kind, members in groupby(shown, lambda offer: offer.kind)
    ]
    return render(request, "combat/offers.html", {"groups": groups, "name": character.name})


@require_GET
def offer(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, campaign_id)
    loader = WorldLoader(viewer.campaign, [character_id])
    character = access.played(viewer, loader, character_id)
    chosen = access.offer(viewer, loader, str(character.pk), request.GET.get("offer", ""))
    form = bar_data.offer_form(viewer, loader, str(character.pk), chosen, request.GET)
    shown = secrecy.reveal(viewer, secrecy.label(form, character.played_by))
    return render(request, "combat/offer.html", {**page_context(viewer), "form": shown})


@require_GET
def older_cards(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, campaign_id)
    before = cleaned(SeqForm(request.GET))["seq"] or viewer.campaign.seq + 1
    return render(request, "combat/log_page.html", {**page_context(viewer), **_log_page(viewer, before)})


@require_GET
def rule(request: HttpRequest, campaign_id: UUID, rule_id: str) -> HttpResponse:
    viewer = viewer_for(request, campaign_id)
    game = viewer.campaign.ruleset
    found = game.rules.get(rule_id) or TABLE_RULES.get(rule_id)
    if found is None:
        raise Http404
    switch = game.variants_schema.model_fields.get(found.switch)
    context = {**page_context(viewer), "rule": found, "switch": switch.title if switch else ""}
    context["of_the_game"] = rule_id in game.rules
    return render(
        request, "combat/rule.html" if "HX-Request" in request.headers else "combat/rule_page.html", context
    )


@require_GET
def seats(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_for(request, campaign_id)
    others = viewer.campaign.members.filter(archived=False).exclude(role="gm").order_by("name")
    return render(request, "combat/view_as.html", {**page_context(viewer), "seats": others})


@require_POST
def view_as(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Look through a member's eyes, or with no member, go back."""
    viewer = seat(campaign_id, request.user.pk)
    viewer.require_gm()
    known = {str(pk) for pk in viewer.campaign.members.filter(archived=False).values_list("pk", flat=True)}
    member = request.POST.get("member")
    request.session[preview_key(campaign_id)] = member if member in known else None
    return redirect("combat:table", campaign_id)


def _log_page(viewer: Viewer, before: int) -> dict[str, Any]:
    cards, older = log.page(viewer, before)
    return {"cards": cards, "older": older}
