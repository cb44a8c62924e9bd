"""The Undo and Redo buttons."""

from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from combat.forms import SeqForm
from combat.present.conflicts import described
from combat.views import done
from tabletop.campaigns.access import gm_for
from tabletop.forms.errors import cleaned
from tabletop.journal import reversal, undo
from tabletop.journal.commands import command_id


@require_POST
def reverse(request: HttpRequest, campaign_id: UUID, forwards: bool) -> HttpResponse:
    viewer, seq = gm_for(request, campaign_id), cleaned(SeqForm(request.POST))["seq"]
    choices = {key.removeprefix("choice-"): str(request.POST[key]) for key in request.POST}
    answer_only = "answer_only" in request.POST
    try:
        if forwards:
            undo.redo(viewer, command_id(request), seq, choices)
        else:
            undo.undo(viewer, command_id(request), seq, choices, answer_only=answer_only)
    except reversal.Conflicts as found:
        conflicts = [described(viewer.campaign.ruleset, conflict) for conflict in found.conflicts]
        context = {"conflicts": conflicts, "seq": seq, "forwards": forwards}
        context["answer_only"] = answer_only
        response = render(request, "combat/conflicts.html", context, status=HTTPStatus.CONFLICT)
        response["HX-Retarget"], response["HX-Reswap"] = "#dialog-body", "innerHTML"
        return response
    return done()
