"""The views of the lobby, and what they share."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers


def live_page(request: HttpRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    """The whole page, or just its body when that is refreshing itself."""
    suffix = "_body" if "HX-Request" in request.headers else ""
    response = render(request, f"lobby/{name}{suffix}.html", context)
    patch_vary_headers(response, ["HX-Request"])
    return response
