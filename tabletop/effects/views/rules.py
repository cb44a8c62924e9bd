"""Reading one rule, the game's own, and the buttons of the list."""

from uuid import UUID

from django.db.models import TextField
from django.db.models.functions import Cast
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from tabletop.campaigns.access import gm_for, viewer_for
from tabletop.campaigns.models import Campaign, Step, WrittenRule
from tabletop.effects import actions, present
from tabletop.effects.access import Rules
from tabletop.journal.commands import command_id


@require_safe
def rule(request: HttpRequest, campaign_id: UUID, written_hex: str) -> HttpResponse:
    viewer, rule_id = viewer_for(request, campaign_id), UUID(written_hex)
    stored = viewer.campaign.written_rules.filter(pk=rule_id).first()
    row = stored or _taken_back(viewer.campaign, rule_id)
    rules = Rules(viewer, [effect := row.load()])
    if not rules.may_read(row, effect):
        raise Http404
    shown = present.rule(rules, row, effect) | ({} if stored else {"editable": False})
    template = "rule" if "HX-Request" in request.headers else "rule_page"
    context = {"viewer": viewer, "campaign_id": campaign_id, "rule": shown}
    return render(request, f"effects/{template}.html", context)


def _taken_back(campaign: Campaign, rule_id: UUID) -> WrittenRule:
    """A rule whose writing was undone has no row, yet cards still cite it."""
    undos = campaign.entries.filter(step__in=[Step.UNDO, Step.REDO]).alias(text=Cast("changes", TextField()))
    for entry in undos.filter(text__contains=str(rule_id)).order_by("-seq"):
        for change in entry.changes:
            if change["id"] == str(rule_id) and not change["path"] and (was := change.get("before")):
                row = WrittenRule(
                    id=rule_id, effect=was.get("effect"), approved=was.get("approved"), archived=True
                )
                if row.loads():
                    return row
    raise Http404


@require_safe
def shipped(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_for(request, campaign_id)
    rules, game = Rules(viewer), viewer.campaign.ruleset
    language = rules.language()
    groups: dict[str, list[tuple[str, list[present.Shown]]]] = {}
    for name, parts in present.of_the_game(
        rules, game.effects_under(viewer.campaign.load_variants())
    ).items():
        groups.setdefault(language.carriers[parts[0]["effect"].carrier], []).append((name, parts))
    conditions = sorted(language.conditions.items(), key=lambda pair: pair[1].casefold())
    context = {
        "viewer": viewer,
        "campaign_id": campaign_id,
        "groups": groups.items(),
        "conditions": conditions,
        "manages": not viewer.campaign.archived,
    }
    return render(request, "effects/shipped.html", context)


@require_POST
def approve(request: HttpRequest, campaign_id: UUID, written_id: UUID) -> HttpResponse:
    actions.approve(
        gm_for(request, campaign_id), command_id(request), written_id, request.POST.get("seen", "")
    )
    return HttpResponse(status=204)


@require_POST
def switch(request: HttpRequest, campaign_id: UUID, written_id: UUID) -> HttpResponse:
    actions.switch(
        gm_for(request, campaign_id), command_id(request), written_id, request.POST.get("on") == "yes"
    )
    return HttpResponse(status=204)


@require_POST
def set_deleted(request: HttpRequest, campaign_id: UUID, written_id: UUID, deleted: bool) -> HttpResponse:
    action = actions.delete if deleted else actions.restore
    action(viewer_for(request, campaign_id), command_id(request), written_id)
    return HttpResponse(status=204)


@require_POST
def adopt(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actions.adopt(gm_for(request, campaign_id), command_id(request), request.POST.get("name", ""))
    return HttpResponse(status=204)


@require_POST
def tag(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    viewer, removed = gm_for(request, campaign_id), request.POST.get("remove")
    actions.tag(
        viewer, command_id(request), character_id, removed or request.POST.get("tag", ""), not removed
    )
    return HttpResponse(status=204)
