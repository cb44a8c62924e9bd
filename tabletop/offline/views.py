from pathlib import Path
from typing import Any
from uuid import UUID

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET

from tabletop.campaigns.access import Viewer, seat
from tabletop.campaigns.models import Member, topic_of
from tabletop.offline import store

MOST_CAMPAIGNS = 20


@require_GET
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": store.lasting_url(f"offline/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size, use in ((192, "any"), (512, "any"), (512, "maskable"))
    ]
    described = {
        "id": "/",
        "name": "Roundkeeper",
        "description": "Your group's table, sheets and notes.",
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#181b23",
        "theme_color": "#181b23",
        "icons": icons,
        "shortcuts": [{"name": "Saved on this device", "url": reverse("offline:reader")}],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_GET
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker can answer only for addresses below its own, so it cannot be served from /static/."""
    return HttpResponse(
        Path(str(finders.find("offline/worker.js"))).read_bytes(), content_type="text/javascript"
    )


def _reader_page() -> str:
    return render_to_string("offline/reader.html", {"stylesheets": store.STYLESHEETS})


@require_GET
@cache_control(no_cache=True)
def reader(request: HttpRequest) -> HttpResponse:
    """The same for everyone. Its script fills it from the browser's store."""
    return HttpResponse(_reader_page())


@require_GET
@never_cache
def index(request: HttpRequest) -> JsonResponse:
    """What this browser should hold. It drops all else, and so everything once nobody is signed in."""
    if not request.user.is_authenticated:
        return JsonResponse({"reader": ""})
    seats = Member.objects.filter(user=request.user.pk, archived=False, campaign__archived=False)
    campaigns: list[dict[str, Any]] = [
        {
            "url": reverse("offline:campaign", args=[member.campaign_id]),
            "home": reverse("campaigns:campaign", args=[member.campaign_id]),
            "version": store.version(Viewer(member.campaign, member)),
        }
        for member in seats.select_related("campaign").order_by("-created")[:MOST_CAMPAIGNS]
    ]
    files = store.shell_files() | {reverse("offline:reader"): topic_of(_reader_page())}
    return JsonResponse({"reader": topic_of(request.user.pk), "campaigns": campaigns, "files": files})


@require_GET
@gzip_page
@never_cache
def campaign(request: HttpRequest, campaign_id: UUID) -> JsonResponse:
    """For the user's own seat, even while a GM is looking through another's eyes."""
    return JsonResponse(store.contents(seat(campaign_id, request.user.pk)))
