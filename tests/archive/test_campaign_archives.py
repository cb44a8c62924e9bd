import json
import re
from uuid import uuid4

import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from combat.actions import resolving
from tabletop import demo
from tabletop.accounts.models import User
from tabletop.archive import limits
from tabletop.archive.bundles import pictures, rows
from tabletop.archive.bundles.contents import UUID_TEXT
from tabletop.archive.models import HeldValue, UnfinishedImport
from tabletop.campaigns import access
from tabletop.campaigns.models import Campaign, EntryPart
from tabletop.journal import undo
from tabletop.rules import Refusal
from tests.archive.support import (
    edited,
    empty_the_server,
    everything,
    exported,
    imported,
    members_of,
    picture,
    stored_files,
    surveyed,
    zipped,
)
from tests.support.pages import text_of

CHARACTERS, ENTRIES = "rows/characters.character.jsonl", "rows/campaigns.entry.jsonl"


def test_no_model_is_left_out():
    """A new model must be a CampaignRow, or be listed among the credentials that only a backup holds."""
    ours = {model for model in apps.get_models() if not model.__module__.startswith(("django.", "axes."))}
    ours -= {UnfinishedImport, HeldValue}  # A backup leaves these out, with the rows that they mark.
    ours -= {EntryPart}  # An entry is read, and so exported, with its parts joined.
    assert ours - set(rows.server_models()) == set()
    assert {rows.label(model) for model in ours - set(rows.campaign_models())} == {
        "accounts.user",
        "accounts.onetimelink",
        "api.token",
        "broadcast.overlay",
        "broadcast.webhook",
        "campaigns.invitation",
    }
    assert [model for model in rows.campaign_models() if model._meta.many_to_many] == []


@pytest.mark.slow
def test_each_demo_campaign_exports_imports_and_exports_the_same(db):
    demo.install()
    archives = {campaign.pk: exported(campaign.pk) for campaign in Campaign.objects.all()}
    packed = {name for content in archives.values() for name in members_of(content)}
    assert len(archives) == 3
    assert {f"pictures/{name}" for name in stored_files() if not name.startswith("maps/tiles/")} <= packed
    empty_the_server()
    for campaign_id, content in archives.items():
        assert imported(content).pk == campaign_id
        assert members_of(exported(campaign_id)) == members_of(content)
        assert exported(campaign_id) == content


def test_an_archive_holds_every_picture_and_no_credentials(paused):
    members = members_of(exported(paused.id))
    assert {content for name, content in members.items() if name.startswith("pictures/")} == {
        picture(colour) for colour in ("red", "green", "blue")
    }
    whole = b"".join(members.values()).decode(errors="replace")
    secrets = [paused.campaign.invitation.token, paused.player.user.username, str(paused.player.user.pk)]
    assert [secret for secret in secrets if secret in whole] == []


def test_a_copy_on_the_same_server_shares_no_id_and_plays_on_by_itself(paused):
    content = exported(paused.id)
    copy = imported(content, paused.gm.user)
    rows_of = [
        b"".join(v for k, v in members_of(c).items() if k.startswith("rows/"))
        for c in (content, exported(copy.pk))
    ]
    old, new = (
        set(UUID_TEXT.findall(re.sub(r'"command_id": "[^"]*"', "", each.decode()))) for each in rows_of
    )
    assert (len(new), old & new) == (len(old), set())

    resolving.answer(access.seat(copy.pk, paused.gm.user.pk), None, copy.resolutions.get().pk, "no")
    assert copy.characters.get(name="Lady Vane").sheet["blushes"] == 1
    gm = access.seat(copy.pk, paused.gm.user.pk)
    undo.undo(gm, None)
    undo.undo(gm, None, copy.entries.filter(summary__icontains="portrait").latest("seq").seq)
    vane = copy.characters.get(name="Lady Vane")
    assert (vane.sheet["blushes"], default_storage.open(vane.portrait).read()) == (0, picture("green"))
    assert exported(paused.id) == content


def test_a_player_reclaims_their_seat_by_link_and_finds_their_question(paused):
    content = exported(paused.id)
    empty_the_server()
    gm = Client()
    gm.force_login(User.objects.create(username="new host"))
    answer = gm.post(reverse("archive:import"), {"file": SimpleUploadedFile("night.zip", content)})
    assert answer["HX-Redirect"] == reverse("campaigns:members", args=[paused.id])
    page = gm.post(reverse("campaigns:seat_link", args=[paused.id, paused.player.member.pk]))
    pat = Client()
    table = pat.post(re.search(r"/seat/[\w-]+/", page.content.decode())[0], follow=True)
    assert "Have the last word?" in text_of(table)
    assert "The count cheats at cards" in text_of(table)


def test_one_missing_picture_is_a_warning(paused):
    members = members_of(exported(paused.id))
    lost = paused.campaign.characters.get(name="Lady Vane").portrait
    del members[f"pictures/{lost}"]
    assert surveyed(zipped(members)).warnings == [f"The picture {lost} is missing."]
    assert imported(zipped(members)).characters.get(name="Lady Vane").portrait != lost


def test_an_archive_that_was_unzipped_and_zipped_again_still_imports(paused):
    members = members_of(exported(paused.id))
    assert (
        imported(zipped({f"Night/{name}": content for name, content in members.items()})).characters.count()
        == 2
    )


def flipped(content):
    at = content.index(picture("red")) + 20
    return content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]


def with_member(name, content=b"x"):
    return lambda archive: zipped({**members_of(archive), name: content})


def with_value(member, **values):
    return lambda archive: edited(archive, member, lambda row: row.update(values))


def moving(column):
    change = {"model": "campaigns.member", "id": str(uuid4()), "path": [column], "before": str(uuid4())}
    return with_value(ENTRIES, changes=[change])


REFUSED = {
    "truncated": (lambda archive: archive[: len(archive) // 2], "cut short"),
    "a flipped bit": (flipped, "checksum"),
    "another zip": (lambda _: zipped({"holiday.jpg": b"x"}), "not a Roundkeeper archive"),
    "parent path": (with_member("pictures/../../secret-key"), "leaves its folder"),
    "absolute path": (with_member("/etc/motd"), "leaves its folder"),
    "Windows path": (with_member("..\\secret-key"), "leaves its folder"),
    "portrait path": (with_value(CHARACTERS, portrait="../database.webp"), "leaves its folder"),
    "portrait type": (with_value(CHARACTERS, portrait="page.html"), "not the name of a picture"),
    "newer format": (with_value("manifest.json", format=2), "newer version"),
    "newer rules": (with_value("manifest.json", games={"wits": 2}), "newer version"),
    "newer column": (with_value(CHARACTERS, aura="gold"), "newer version"),
    "unknown game": (with_value("manifest.json", game="chess"), "no game called 'chess'"),
    "rows missing": (with_member(CHARACTERS, b""), "should hold 2 characters"),
    "bad sheet": (with_value(CHARACTERS, sheet={"wit": "lots"}), "characters is not valid"),
    "bad date": (with_value(ENTRIES, created="yesterday"), "entries is not valid"),
    "repeated entry": (with_value(ENTRIES, seq=1), "do not fit together"),
    "foreign owner": (with_value(CHARACTERS, owner_id=str(uuid4())), "members that it does not hold"),
    "undo into another campaign": (moving("campaign_id"), "entries is not valid"),
}


def test_a_bad_archive_is_refused_with_its_cause_and_changes_nothing(paused, subtests):
    archive, before = exported(paused.id), everything()
    for case, (spoil, cause) in REFUSED.items():
        with subtests.test(case):
            with pytest.raises(Refusal, match=cause):
                imported(spoil(archive))
            assert everything() == before


def test_an_oversized_archive_is_refused_by_its_declared_size(paused, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", limits.MB)
    with pytest.raises(Refusal, match="too large: it unpacks to over 1 MB"):
        imported(with_member("pictures/blank.png", bytes(2 * limits.MB))(exported(paused.id)))


def test_an_archive_cannot_seat_someone_elses_account(paused):
    seat = with_value("rows/campaigns.member.jsonl", user_id=str(paused.other.user.pk))
    with pytest.raises(Refusal, match="users that it does not hold"):
        imported(seat(exported(paused.id)))


def test_only_a_gm_downloads_and_only_an_account_uploads(paused):
    assert paused.player.get("archive:download").status_code == 404
    manifest = json.loads(members_of(paused.gm.get("archive:download").getvalue())["manifest.json"])
    assert (manifest["kind"], manifest["format"], manifest["name"]) == ("campaign", 1, "Test night")
    User.objects.filter(pk=paused.player.user.pk).update(is_guest=True)
    assert paused.player.client.get(reverse("archive:import")).status_code == 422


def test_every_picture_column_is_known():
    found = {label: sorted(names) for label, names in pictures._columns_by_label().items() if names}
    assert found == {
        "campaigns.campaign": ["backdrop"],
        "characters.character": ["portrait"],
        "maps.proppicture": ["picture"],
        "handouts.handout": ["picture"],
        "handouts.picture": ["picture"],
        "maps.scene": ["picture"],
        "music.track": ["audio"],
    }
