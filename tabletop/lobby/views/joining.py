"""The two links that seat someone: the campaign's invitation, and a GM's link to one seat."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from tabletop.accounts import actions as accounts
from tabletop.accounts import links
from tabletop.accounts.forms import posted
from tabletop.accounts.models import User
from tabletop.accounts.throttle import NEW_ACCOUNTS, address_of
from tabletop.accounts.views import spent_link
from tabletop.campaigns.models import Campaign, Invitation, Member, Role
from tabletop.lobby import returning, seats
from tabletop.lobby.forms import JoinForm
from tabletop.rules import Refusal


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "POST" and not NEW_ACCOUNTS.allows(address_of(request)):
        return NEW_ACCOUNTS.refusal(request)
    invitation = Invitation.objects.select_related("campaign").filter(token=token).first()
    if invitation is None or invitation.campaign.archived:
        return render(request, "lobby/no_invitation.html", status=404)
    campaign, user = invitation.campaign, _user(request)
    if _seat_of(user, campaign):
        return redirect("combat:table", campaign.pk)
    form = JoinForm(posted(request), initial={"name": user.name if user else ""})
    if form.is_valid():
        name = form.cleaned_data["name"]
        # In no transaction, which would be a long one: on a large map a new seat's sight is slow.
        newcomer = user or accounts.create_guest(name)
        try:
            seats.join(campaign, newcomer, name)
        except Refusal as refusal:
            if user is None:
                newcomer.delete()
            form.add_error("name", str(refusal))
        else:
            return _to_table(request, newcomer, campaign)
    context = {"form": form, "name": campaign.name, "game": campaign.ruleset.name}
    open_seats = returning.open_seats(campaign).values("id", "name")
    if open_seats:  # A phone's keyboard would cover their names.
        del form.fields["name"].widget.attrs["autofocus"]
    context |= {"token": token, "open_seats": open_seats}
    return render(request, "lobby/join.html", context)


@never_cache
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(token, links.Purpose.SEAT)
    open_seats = Member.objects.select_related("campaign").filter(archived=False)
    member = open_seats.filter(pk=link.seat_id).first() if link and link.is_open and link.seat_id else None
    if link is None or member is None:
        return spent_link(request, link)
    user = _user(request)
    held = _seat_of(user, member.campaign)
    if held == member:
        return redirect(link.destination)
    if request.method != "POST":
        context = {
            "name": member.name,
            "campaign_name": member.campaign.name,
            "held": held.name if held else "",
            "is_gm": held is not None and held.role == Role.GM,
        }
        return render(request, "lobby/take_seat.html", context)
    with transaction.atomic():
        holder = user or accounts.create_guest(member.name)
        seats.hand_over(member, holder, link)
    return _to_table(request, holder, member.campaign)


def _user(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def _seat_of(user: User | None, campaign: Campaign) -> Member | None:
    return seats.seated(campaign).filter(user=user).first() if user else None


def _to_table(request: HttpRequest, user: User, campaign: Campaign) -> HttpResponse:
    if request.user != user:
        accounts.sign_in(request, user)
    return redirect("combat:table", campaign.pk)
