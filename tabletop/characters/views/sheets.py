"""One character."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from tabletop.campaigns.access import gm_for, viewer_for
from tabletop.characters import access, actions
from tabletop.characters.forms import CopiesForm
from tabletop.characters.history import History
from tabletop.characters.sheet import BUILD, EVERY_FOLD, PLAY, Sheet
from tabletop.forms.errors import cleaned
from tabletop.journal import secrecy
from tabletop.journal.commands import command_id
from tabletop.journal.fields import save_field
from tabletop.journal.history import PAGE_SIZE


@require_GET
def page(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, campaign_id)
    character = access.visible(viewer, character_id)
    sheet = Sheet(viewer, character, view=request.GET.get("view", PLAY))
    context = {"viewer": viewer, "name": character.name, "sheet": sheet.render()}
    return render(request, "characters/page.html", context)


@require_GET
def panel(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, campaign_id)
    if part := request.GET.get("part"):
        sheet = Sheet(viewer, access.readable(viewer, character_id))
        return HttpResponse(sheet.render_part(part, request.GET.dict()))
    opened, view = request.GET.getlist("open", [EVERY_FOLD]), request.GET.get("view", PLAY)
    return HttpResponse(Sheet(viewer, access.visible(viewer, character_id), opened, view).render())


@require_http_methods(["GET", "POST"])
def fields(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, campaign_id)
    if request.method == "POST":
        return save_field(request, actions.edit_sheet, viewer, character_id)
    sheet = Sheet(viewer, access.readable(viewer, character_id), view=request.GET.get("view", BUILD))
    return sheet.form_for(request.GET.get("path", "")).opened_row(request)


@require_POST
def details(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    return save_field(request, actions.edit_details, viewer_for(request, campaign_id), character_id)


@require_GET
def history(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, campaign_id)
    character = access.visible(viewer, character_id)
    if not secrecy.may_read(viewer, character.played_by):
        raise Http404
    entries = viewer.campaign.entries.filter(subjects__contains=str(character.pk))
    newest_first = entries.select_related("member").defer("card", "result").order_by("-seq")
    shown = Paginator(newest_first, PAGE_SIZE).get_page(request.GET.get("page"))
    events = secrecy.reveal(viewer, History(character, shown).labelled())
    context = {
        "viewer": viewer,
        "character": {"id": character.pk, "name": character.name},
        "page": shown,
        "events": [event for event in events if event["lines"]],
    }
    return render(request, "characters/history.html", context)


@require_http_methods(["GET", "POST"])
def copies(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    viewer = gm_for(request, campaign_id)
    if request.method == "GET":
        name = access.visible(viewer, character_id).name
        return render(request, "characters/copies.html", {"name": name, "form": CopiesForm()})
    count = cleaned(CopiesForm(request.POST))["count"] or 1
    actions.add_copies(viewer, command_id(request), character_id, count)
    return HttpResponse(status=204)


@require_POST
def simple_command(request: HttpRequest, campaign_id: UUID, character_id: UUID, name: str) -> HttpResponse:
    """Claim, release, delete or restore."""
    viewer = viewer_for(request, campaign_id)
    getattr(actions, name)(viewer, command_id(request), character_id)
    own = viewer.campaign.characters.filter(owner=viewer.member, archived=False)
    if "to_play" in request.POST and own.count() == 1:  # A first hero is all that they came for.
        return HttpResponseClientRedirect(reverse("combat:table", args=[campaign_id]))
    return HttpResponse(status=204)
