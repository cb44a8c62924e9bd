"""The GM's controls for one combatant, and what everyone may read of their conditions."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from combat import access
from combat.actions import rulings, turns
from combat.forms import CombatantForm, ConditionForm, Dose
from combat.present import combatants
from combat.present.conditions import explained, picker
from combat.views import done, page_context
from tabletop.campaigns.access import gm_for, viewer_for
from tabletop.characters.world_loader import WorldLoader
from tabletop.forms.errors import cleaned
from tabletop.journal import secrecy
from tabletop.journal.commands import command_id
from tabletop.rules import Refusal


@require_GET
def combatant(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    viewer = gm_for(request, campaign_id)
    loader = WorldLoader(viewer.campaign, [character_id])
    character, world = access.seen(viewer, loader, character_id), loader.world
    ref = str(character.pk)
    context = {
        **page_context(viewer),
        "who": secrecy.reveal(viewer, combatants.combatant(loader, ref)),
        "hidden": character.hidden,
        "open": character.open,
        "place": world.fight.combatant(ref) if world.fight and world.in_fight(ref) else None,
        "anchors": [
            (other, loader.characters[other].name)
            for other in dict.fromkeys([*combatants.in_order(loader), ref])
        ],
        **picker(loader),
    }
    return render(request, "combat/combatant.html", context)


@require_POST
def adjust(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    viewer, values = gm_for(request, campaign_id), cleaned(CombatantForm(request.POST))
    given, on = (viewer, command_id(request), character_id), request.POST.get("on") == "yes"
    match request.POST.get("do"):
        case "initiative" if values["initiative"] is not None:
            turns.adjust(*given, "initiative", values["initiative"])
        case "initiative":
            raise Refusal("Type an initiative.")
        case "group":
            turns.adjust(*given, "group", values["group"])
        case "surprised":
            turns.adjust(*given, "surprised", on)
        case "earlier" | "later" as direction:
            turns.shift(*given, earlier=direction == "earlier")
        case "hidden":
            turns.set_hidden(*given, hidden=on)
        case "open":
            turns.set_open(*given, opened=on)
        case "remove":
            turns.remove(*given)
        case _:
            raise Refusal("That is not something that can be done to a combatant.")
    return done()


@require_http_methods(["GET", "POST"])
def conditions(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    if request.method == "GET":
        return combatant(request, campaign_id, character_id)
    given = (gm_for(request, campaign_id), command_id(request), character_id)
    if ended := request.POST.get("remove"):
        rulings.remove_condition(*given, ended)
    else:
        values = cleaned(ConditionForm(request.POST))
        dose = Dose(**{name: values[name] for name in Dose.model_fields if values[name]})
        rulings.add_condition(*given, dose, values["anchor"])
    return done()


@require_GET
def held(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, campaign_id)
    loader = WorldLoader(viewer.campaign, [character_id])
    character = access.seen(viewer, loader, character_id)
    context = {"who": character, "held": explained(viewer, loader, str(character.pk))}
    return render(request, "combat/held.html", page_context(viewer) | context)
