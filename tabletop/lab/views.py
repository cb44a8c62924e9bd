from typing import Any
from uuid import UUID

from django import forms
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from combat import access
from combat.actions.acting import command_for
from combat.forms import intent_from, options_in
from combat.models import Encounter
from combat.present.bar import option_fields
from combat.views import page_context
from tabletop.campaigns.access import Viewer, gm_for, seat, viewer_for
from tabletop.campaigns.models import topic_of
from tabletop.characters import mentions
from tabletop.characters.world_loader import WorldLoader
from tabletop.db.snapshots import takes_own_snapshot
from tabletop.db.transactions import snapshot
from tabletop.forms import SchemaForm
from tabletop.forms.errors import cleaned
from tabletop.lab import experiments, table_odds
from tabletop.lab import forecast as forecasts
from tabletop.lab.chances import chances_of
from tabletop.lab.rule_sets import SUBMITTED, rule_sets
from tabletop.lab.simulation import MOST_ROUNDS
from tabletop.lab.workers import POOL
from tabletop.rules import Kind, Refusal
from tabletop.rules.automation.facts import SITUATION


class SeedForm(forms.Form):
    seed = forms.IntegerField(required=False, min_value=0, max_value=10**9)


@require_GET
def bar_odds(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, campaign_id)
    loader = WorldLoader(viewer.campaign, [character_id])
    access.played(viewer, loader, character_id)
    try:
        command = command_for(viewer, loader, character_id, intent_from(request.GET))
    except (Refusal, Http404):  # Half filled in, or overtaken by play. Rolling would say why.
        return HttpResponse()
    return _odds(request, table_odds.before_the_roll(viewer, loader, command))


@require_GET
def chances(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, campaign_id)
    shown = chances_of(viewer, WorldLoader(viewer.campaign, [character_id]), character_id, request.GET)
    return render(request, "lab/chances.html", shown) if shown else HttpResponse()


@require_GET
def question_odds(request: HttpRequest, campaign_id: UUID, resolution_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, campaign_id)
    resolution = viewer.campaign.resolutions.filter(pk=resolution_id).first()
    if resolution is None:
        return HttpResponse()
    loader = WorldLoader(viewer.campaign, resolution.participants)
    return _odds(request, table_odds.at_a_question(viewer, loader, resolution))


def _odds(request: HttpRequest, odds: dict[str, Any] | None) -> HttpResponse:
    return render(request, "lab/odds.html", odds) if odds else HttpResponse()


@require_GET
def lab(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer, query = gm_for(request, campaign_id), request.GET
    game, rules = viewer.campaign.ruleset, rule_sets(viewer.campaign, query)
    numbers = SchemaForm(
        game.quick_schema, query if SUBMITTED in query else None, start=game.lab_numbers, prefix="n"
    )
    cast, loader = _cast(viewer, query)
    context = {**page_context(viewer), **cast, "rules": rules, "numbers": numbers}
    context["encounters"] = viewer.campaign.encounters.filter(state=Encounter.State.PREPARED, archived=False)
    try:
        if cast["from_campaign"]:
            if not cast["offer"]:
                raise Refusal("Pick an attacker who has an attack, and someone else as the target.")
            experiment = experiments.with_characters(
                viewer.campaign, loader.world, cast["attacker"], cast["offer"], cast["target"], cast["typed"]
            )
        elif numbers.errors:
            raise Refusal("One of the numbers needs mending.")
        else:
            typed = numbers.value or game.quick_schema.model_validate(game.lab_numbers)
            experiment = experiments.with_quick_numbers(viewer.campaign, typed)
        context["result"] = experiments.compare(
            experiment, rules.values, query.get("dial", ""), query.get("least", "")
        )
    except Refusal as refusal:
        context["problem"] = mentions.as_read_by(viewer, str(refusal), loader.characters)
    return render(request, "lab/lab.html", context)


def _cast(viewer: Viewer, query: QueryDict) -> tuple[dict[str, Any], WorldLoader]:
    rows = viewer.campaign.characters.filter(archived=False).order_by("-hero", "name")
    names = {str(pk): name for pk, name in rows.values_list("pk", "name")}
    attacker = query["attacker"] if query.get("attacker") in names else next(iter(names), "")
    others = [ref for ref in names if ref != attacker]
    target = query["target"] if query.get("target") in others else next(reversed(others), "")
    loader = WorldLoader(viewer.campaign, [str(ref) for ref in (attacker, target) if ref])
    offers = access.offers(viewer, loader, str(attacker)) if target else []
    attacks = {offer.id: access.named(viewer, loader, offer) for offer in offers if offer.kind is Kind.ATTACK}
    chosen = query["offer"] if query.get("offer") in attacks else next(iter(attacks), "")
    # Just after another attack is picked, the form still holds the options of the one before.
    options_of = topic_of((attacker, chosen))
    typed = options_in(query) if query.get("options_of", options_of) == options_of else {}
    options = option_fields(attacks[str(chosen)], typed) if chosen else []
    return {
        "from_campaign": query.get("source") == "campaign",
        "names": names,
        "attacker": attacker,
        "target": target,
        "attacks": {offer_id: offer.label for offer_id, offer in attacks.items()},
        "offer": chosen,
        "typed": typed,
        "options_of": options_of,
        "options": [option for option in options if not option["key"].startswith(SITUATION)],
    }, loader


@require_GET
def forecast(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    viewer = gm_for(request, campaign_id)
    encounter = get_object_or_404(viewer.campaign.encounters, pk=encounter_id, archived=False)
    rules = rule_sets(viewer.campaign, request.GET)
    context = {"encounter": encounter, "rules": rules, "most_rounds": MOST_ROUNDS}
    return render(request, "lab/forecast.html", page_context(viewer) | context)


@takes_own_snapshot
@require_GET
def forecast_batch(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    user_id, query = request.user.pk, request.GET.copy()
    with snapshot():
        viewer = seat(campaign_id, user_id, request.session)
        viewer.require_gm()
        encounter = get_object_or_404(viewer.campaign.encounters, pk=encounter_id, archived=False)
        POOL.warm_up()
        loader = WorldLoader(viewer.campaign, [entrant["ref"] for entrant in encounter.entrants()])
        world = forecasts.lined_up(loader, encounter)
        rules = rule_sets(viewer.campaign, query)
    seed = cleaned(SeedForm(query))["seed"] or 0
    if not connection.in_atomic_block:
        connection.close()  # Back to the pool while the other process works.
    tallies, query["so_far"] = forecasts.refine(world, rules.values, seed, str(query.get("so_far", "")))
    context = {
        **forecasts.report(loader, world, tallies),
        "rules": rules,
        "next": f"{request.path}?{query.urlencode()}",
    }
    return render(request, "lab/estimate.html", context)
