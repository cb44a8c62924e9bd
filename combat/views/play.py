"""Commands that players give too."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from combat.actions import acting, resolving, turns
from combat.forms import AnswerForm, CombatantForm, intent_from, options_in
from combat.views import done
from tabletop.campaigns.access import Viewer, viewer_for
from tabletop.forms.errors import cleaned
from tabletop.journal.commands import command_id


def _player_for(request: HttpRequest, campaign_id: UUID) -> Viewer:
    """These routes name a character of the caller's own, and a spectator has none to be found."""
    viewer = viewer_for(request, campaign_id)
    if viewer.is_spectator:
        raise Http404
    return viewer


@require_POST
def act(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    acting.act(
        _player_for(request, campaign_id), command_id(request), character_id, intent_from(request.POST)
    )
    return done()


@require_POST
def answer(request: HttpRequest, campaign_id: UUID, resolution_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, campaign_id)
    resolving.answer(viewer, command_id(request), resolution_id, cleaned(AnswerForm(request.POST))["answer"])
    return done()


@require_POST
def answer_call(request: HttpRequest, campaign_id: UUID, call_id: UUID) -> HttpResponse:
    acting.answer_call(
        _player_for(request, campaign_id), command_id(request), call_id, options_in(request.POST)
    )
    return done()


@require_POST
def end_turn(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    turns.end_turn(viewer_for(request, campaign_id), command_id(request), request.POST.get("turn", ""))
    return done()


@require_POST
def roll_initiative(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    turns.roll_initiative(_player_for(request, campaign_id), command_id(request), character_id)
    return done()


@require_POST
def wait(request: HttpRequest, campaign_id: UUID, character_id: UUID, how: str) -> HttpResponse:
    viewer = _player_for(request, campaign_id)
    trigger = cleaned(CombatantForm(request.POST))["trigger"] if how == "ready" else ""
    turns.wait(viewer, command_id(request), character_id, how, trigger)
    return done()


@require_POST
def act_now(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    turns.act_now(_player_for(request, campaign_id), command_id(request), character_id)
    return done()
