"""Whatever an imported archive holds stays text. test_walk.py shows the same of what people type."""

import json
import re
from contextlib import suppress
from copy import deepcopy

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from pydantic import ValidationError

from tabletop.campaigns.models import Campaign
from tabletop.rules import Kind
from tests.archive.support import exported, members_of, zipped
from tests.guards.planted import done, planted_night

MARK = "\"'><script>x"
# Any part of it that was not escaped. Between tags, sanitised Markdown leaves quotes as they are.
RAW = re.compile(r"""<script>x|"'>|=["'][^"'<>]*"'&gt;""")


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))
    else:
        yield path, value


def with_leaf(data, path, value):
    changed = holder = deepcopy(data)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return changed


def marked(schema, data):
    """With the mark in every text that the schema lets hold it."""
    for path, value in list(leaves(data)):
        if isinstance(value, str):
            with suppress(ValidationError):
                data = schema.model_validate(with_leaf(data, path, value + MARK)).model_dump(mode="json")
    return data


def raw_in(markup):
    if "<script>x" not in markup and "\"'" not in markup:  # Each of RAW's cases holds one, and it is slow.
        return []
    return [markup[max(0, found.start() - 80) : found.end()] for found in RAW.finditer(markup)][:1]


def poisoned(content):
    """The archive with the mark in place of every number and text on every card."""
    members = members_of(content)
    name = next(name for name in members if name.endswith("campaigns.entry.jsonl"))
    entries = [json.loads(line) for line in members[name].splitlines()]
    for entry in entries:
        for path, value in list(leaves(entry["card"] or {})):
            # An archive with text for one of these numbers is refused.
            numeric = path[-1] == "round" or ("working" in path and path[-1] == "value")
            if path[-1] not in ("$for", "id") and not numeric and not isinstance(value, bool | None):
                entry["card"] = with_leaf(entry["card"], path, MARK)
    return zipped(members | {name: "\n".join(map(json.dumps, entries))})


def test_an_archive_cannot_put_markup_on_a_card(db):
    night = planted_night()
    night.say(night.player, "Luck [[2d6kh1]]")
    night.say(night.player, "/r 4d6dl1[fire] + 2 # Blast")
    done(night.gm.post("handouts:share", night.notice.pk, readers="everyone", show_now="on"))
    done(night.player.post("combat:act", night.own.pk, offer=night.offered(night.own, Kind.CHECK)))
    night.settle()
    night.attack(night.gm, night.own, night.foe, force="hit")
    night.settle()

    client = night.clients["outsider"]
    done(
        client.post(
            reverse("archive:import"), {"file": SimpleUploadedFile("a.zip", poisoned(exported(night.id)))}
        )
    )
    copy = Campaign.objects.exclude(pk=night.id).get(name="Night")
    for route, arguments in (("combat:table", ()), ("chat:history", ()), ("archive:log", ("html",))):
        markup = client.get(reverse(route, args=[copy.pk, *arguments])).getvalue().decode()
        assert "&lt;script&gt;x" in markup
        assert raw_in(markup) == []
