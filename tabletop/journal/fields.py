"""Joins a field's edit to the journal."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, JsonResponse

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Step
from tabletop.forms.edits import Applied, Edit
from tabletop.forms.live import answer
from tabletop.journal import commands

Which = ParamSpec("Which")


def field_command(
    action: Callable[Concatenate[commands.Tx, Edit, Which], Applied],
) -> Callable[Concatenate[HttpRequest, Viewer, Which], JsonResponse]:
    """Turns `action(tx, edit, ...)` into the answer to a field's POST, given under the campaign's lock."""

    @wraps(action)
    def respond(
        request: HttpRequest, viewer: Viewer, /, *args: Which.args, **kwargs: Which.kwargs
    ) -> JsonResponse:
        def save(edit: Edit) -> Applied | None:
            applied: list[Applied] = []  # A command's own result is stored, so it has to be JSON.
            command = commands.command(Step.EDIT)(
                lambda tx: applied.append(action(tx, edit, *args, **kwargs))
            )
            command(viewer, commands.command_id(request))
            return applied[0] if applied else None

        return answer(request, save)

    return respond
