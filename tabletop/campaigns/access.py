"""Who is asking. Something hidden and something that does not exist both give 404."""

from dataclasses import dataclass
from uuid import UUID

from django.contrib.sessions.backends.base import SessionBase
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.functional import cached_property

from tabletop.accounts import throttle
from tabletop.campaigns.models import Campaign, Member, Role, topic_of
from tabletop.campaigns.row_cache import CachedQuery, read_campaign
from tabletop.rules import Refusal

SEATS = CachedQuery(Member)


class TooFast(Refusal):
    """A member has used up their allowance of commands."""


@dataclass(frozen=True)
class Viewer:
    campaign: Campaign
    member: Member
    previewing: bool = False  # A GM who is looking through this member's eyes, and cannot act.

    @cached_property
    def member_id(self) -> str:
        return str(self.member.id)

    @property
    def stamp(self) -> str:
        """Names the seat and role that a page is drawn for. With any other, it must be drawn again."""
        return topic_of(f"{self.member_id} {self.member.role}")

    @property
    def is_gm(self) -> bool:
        return self.member.role == Role.GM

    @property
    def is_spectator(self) -> bool:
        return self.member.role == Role.SPECTATOR

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Http404

    def require_player(self) -> None:
        if self.is_spectator:
            raise Refusal(
                "Spectators can watch and talk. The rest is not yours to do until the GM makes you a player."
            )


def preview_key(campaign_id: UUID) -> str:
    return f"view-as:{campaign_id}"


def campaign_or_404(campaign_id: UUID, *, lock: bool = False) -> Campaign:
    if (campaign := read_campaign(campaign_id, lock=lock)) is None:
        raise Http404
    return campaign


def seat(campaign_id: UUID, user_id: UUID | None, session: SessionBase | None = None) -> Viewer:
    """This user's seat in a campaign, or the one that their session previews. 404 if they have none."""
    if user_id is None:
        raise Http404
    seats = Member.objects.select_related("campaign").filter(user__is_active=True, archived=False)
    return _through_whose_eyes(get_object_or_404(seats, campaign=campaign_id, user=user_id), session)


def seat_in(campaign: Campaign, user_id: UUID | None) -> Member:
    """As of the campaign's revision, for a user who is known to be active. 404 if they have none."""
    for values in SEATS.values(campaign).values():
        if user_id and values["user_id"] == user_id and not values["archived"]:
            return SEATS.instance(campaign, values)
    raise Http404


def _through_whose_eyes(member: Member, session: SessionBase | None) -> Viewer:
    previewed = session.get(preview_key(member.campaign_id)) if session and member.role == Role.GM else None
    if previewed and (other := member.campaign.members.filter(id=previewed, archived=False).first()):
        return Viewer(member.campaign, other, previewing=True)
    return Viewer(member.campaign, member)


def count_command(campaign_id: UUID, user_id: UUID | None) -> None:
    """A member has one allowance, for all their pages, over HTTP and the socket."""
    allowance = throttle.commands()
    if not allowance.allows(f"{campaign_id}:{user_id}"):
        raise TooFast(
            f"That is more than {allowance.limit} commands in {allowance.seconds} seconds. "
            "Wait a moment and try again. Nothing was changed."
        )


def viewer_for(request: HttpRequest, campaign_id: UUID) -> Viewer:
    if not request.user.is_authenticated:
        raise Http404
    member = seat_in(campaign_or_404(campaign_id), request.user.pk)
    viewer = _through_whose_eyes(member, request.session)
    if request.method == "POST":
        count_command(campaign_id, request.user.pk)
    return viewer


def player_for(request: HttpRequest, campaign_id: UUID) -> Viewer:
    """A player or a GM."""
    viewer = viewer_for(request, campaign_id)
    viewer.require_player()
    return viewer


def gm_for(request: HttpRequest, campaign_id: UUID) -> Viewer:
    viewer = viewer_for(request, campaign_id)
    viewer.require_gm()
    return viewer
