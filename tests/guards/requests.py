"""Finding every route, and sending one a request about the planted table."""

from uuid import uuid4

from django.urls import URLResolver, get_resolver, reverse

REFUSALS = {403, 404, 405, 422}


def registered(patterns=None, namespace="", taken=()):
    """Each route's name, with the names of its arguments."""
    found = {}
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        arguments = (*taken, *entry.pattern.regex.groupindex)
        if not isinstance(entry, URLResolver):
            found[namespace + (entry.name or str(entry.pattern))] = arguments
        # tests/lobby/test_server_admin.py covers Django's own, and test_api.py has the API's table.
        elif entry.namespace not in ("admin", "api"):
            found |= registered(
                entry.url_patterns, f"{entry.namespace}:" if entry.namespace else namespace, arguments
            )
    return found


REGISTERED = registered()


def arguments_for(night, name):
    known = {
        "campaign_id": night.id,
        "character_id": night.own.pk,
        "item_id": night.keepsake.pk,
        "entry_id": night.rope.pk,
        "handout_id": night.notice.pk,
        "note_picture_id": night.sketch.pk,
        "scene_id": night.hall.pk,
        "picture_id": night.rug.pk,
        "recap_id": night.recap.pk,
        "playlist_id": night.playlist.pk,
        "track_id": night.theme.pk,
        "encounter_id": night.prepared.pk,
        "member_id": night.spectator.member.pk,
        "roll_id": night.macro.pk,
        "table_id": night.rumours.pk,
        "clock_id": night.clock.pk,
        "rule_id": next(iter(night.ruleset.rules)),
        "written_id": night.wish.pk,
        "written_hex": night.custom.pk.hex,
        "token": "unknown",
        "overlay_token": night.overlay_token,
        "kind": "items",
        "part": "condition",
        "file_type": "html" if name == "archive:log" else "csv",
        **dict.fromkeys(("seq", "level", "column", "row"), 0),
    }
    return {argument: known.get(argument, uuid4()) for argument in REGISTERED[name]}


def url_for(night, name, **arguments):
    if ":" not in name:
        return f"/{name}"
    return reverse(name, kwargs=arguments_for(night, name) | arguments)


def filled(night, values):
    return dict(values(night) if callable(values) else values)


def refuses(response):
    sent_to_sign_in = response.get("Location", "").startswith("/signin/?next=")
    field_refused = response.get("Content-Type") == "application/json" and b'"invalid"' in response.getvalue()
    return response.status_code in REFUSALS or sent_to_sign_in or field_refused
