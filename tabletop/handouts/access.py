from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.rows import row_or_404
from tabletop.handouts import secrets
from tabletop.handouts.models import Handout, Picture
from tabletop.handouts.source import picture_ids
from tabletop.journal import secrecy
from tabletop.rules import Refusal


def visible(viewer: Viewer, handout_id: UUID) -> Handout:
    handout = row_or_404(viewer.campaign, Handout, handout_id)
    if not secrecy.may_read(viewer, handout.seen_by):
        raise Http404
    return handout


def may_manage(viewer: Viewer, page: Handout) -> bool:
    """Choose its readers, and archive it."""
    return viewer.is_gm or (page.author_id == viewer.member.pk and not viewer.is_spectator)


def may_edit(viewer: Viewer, page: Handout) -> bool:
    return may_manage(viewer, page) or (page.shared and not viewer.is_spectator)


def editable(viewer: Viewer, handout_id: UUID) -> Handout:
    page = visible(viewer, handout_id)
    if not may_edit(viewer, page):
        raise Http404
    return page


def managed(viewer: Viewer, handout_id: UUID) -> Handout:
    page = visible(viewer, handout_id)
    if not may_manage(viewer, page):
        raise Http404
    return page


def readable(viewer: Viewer, *, archived: bool = False) -> QuerySet[Handout]:
    """This only narrows the query: `seen_by` has the last word."""
    pages = viewer.campaign.handouts.filter(archived=archived)
    if viewer.is_gm:
        return pages
    shown = Q(audience=secrecy.TABLE) | Q(audience__contains=viewer.member_id)
    return pages.filter(Q(author=viewer.member) | shown & Q(archived=False))


def visible_picture(viewer: Viewer, picture_id: UUID) -> Picture:
    picture = row_or_404(viewer.campaign, Picture, picture_id)
    if secrecy.may_read(viewer, secrecy.members(picture.author_id)):
        return picture
    for page in readable(viewer).filter(text__contains=str(picture_id)):
        words = secrets.readable(page.text, viewer)
        if secrecy.may_read(viewer, page.seen_by) and str(picture_id) in picture_ids(words):
            return picture
    raise Http404


def secret(page: Handout, key: str) -> secrets.Secret:
    if (found := secrets.keyed(page.text).get(key)) is None:
        raise Refusal("That secret has just been edited. Read it again first.")
    return found
