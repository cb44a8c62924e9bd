from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tabletop.accounts import addresses
from tabletop.accounts.forms import posted
from tabletop.campaigns import access
from tabletop.forms.errors import cleaned
from tabletop.journal import secrecy
from tabletop.journal.commands import command_id
from tabletop.lobby import actions, present, seats
from tabletop.lobby.forms import SeatForm, SettingsForm
from tabletop.lobby.views import live_page


@require_safe
def members(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm_for(request, campaign_id)
    everyone = secrecy.reveal(viewer, present.seats(viewer.campaign))
    context = {
        "viewer": viewer,
        "seats": [seat for seat in everyone if not seat["removed"]],
        "removed": [seat for seat in everyone if seat["removed"]],
        "invitation": secrecy.reveal(viewer, present.invitation(request, viewer.campaign)),
    }
    return live_page(request, "members", context)


def member(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    viewer = access.gm_for(request, campaign_id)
    seat = get_object_or_404(seats.seated(viewer.campaign), pk=member_id)
    form = SeatForm(posted(request), initial={"name": seat.name, "role": seat.role})
    if not form.is_bound:
        return render(request, "lobby/member.html", {"viewer": viewer, "form": form, "member_id": seat.pk})
    seats.change_seat(viewer, command_id(request), member_id, **cleaned(form))
    return HttpResponse(status=204)


@require_POST
def remove_member(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    seats.remove(access.gm_for(request, campaign_id), command_id(request), member_id)
    return HttpResponse(status=204)


@require_POST
def restore_member(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    seats.restore(access.gm_for(request, campaign_id), command_id(request), member_id)
    return HttpResponse(status=204)


@require_POST
def leave(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.viewer_for(request, campaign_id)
    seats.leave(viewer, command_id(request))
    messages.info(request, f"You have left {viewer.campaign.name}.")
    return redirect("campaigns:home")


@require_POST
@never_cache
def seat_link(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    viewer = access.gm_for(request, campaign_id)
    seat = get_object_or_404(seats.seated(viewer.campaign), pk=member_id)
    token = seats.issue_link(viewer, None, member_id, reverse("combat:table", args=[campaign_id]))
    url = addresses.shareable(request, reverse("campaigns:take_seat", args=[token]))
    context = {"name": seat.name, "empty": seat.user_id is None, "url": url, "local": addresses.is_local(url)}
    return render(request, "lobby/seat_link.html", context)


@require_POST
def invitation(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm_for(request, campaign_id)
    if "revoke" in request.POST:
        actions.revoke_invitation(viewer, command_id(request))
        messages.success(request, "The invitation link no longer works. Everyone seated keeps their seat.")
    else:
        actions.renew_invitation(viewer, command_id(request))
        messages.success(request, "Here is a new invitation link. No earlier one works.")
    return redirect("campaigns:members", campaign_id)


def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm_for(request, campaign_id)
    initial = {name: getattr(viewer.campaign, name) for name in SettingsForm.base_fields}
    form = SettingsForm(posted(request), initial=initial)
    if not form.is_valid():
        return render(request, "lobby/settings.html", {"viewer": viewer, "form": form})
    actions.change_settings(viewer, command_id(request), **form.cleaned_data)
    messages.success(request, "Saved.")
    return redirect("campaigns:settings", campaign_id)


@require_POST
def set_archived(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm_for(request, campaign_id)
    actions.set_archived(viewer, command_id(request), "reopen" not in request.POST)
    return redirect("campaigns:settings", campaign_id)
