"""Joins a field that saves itself to its command."""

from typing import Concatenate, ParamSpec

from django.http import HttpRequest, JsonResponse

from tabletop.campaigns.access import Viewer
from tabletop.forms import Applied, Edit, answer
from tabletop.journal.commands import JournalCommand, command_id

Which = ParamSpec("Which")


def save_field(
    request: HttpRequest,
    action: JournalCommand[Concatenate[Edit, Which], Applied | None],
    viewer: Viewer,
    /,
    *args: Which.args,
    **kwargs: Which.kwargs,
) -> JsonResponse:
    """Hand the posted edit to a `field_command`, and tell the field how it went."""
    return answer(request, lambda edit: action(viewer, command_id(request), edit, *args, **kwargs))
