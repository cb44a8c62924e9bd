"""Written rules in effects files, archives, character files and copies."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from tabletop.campaigns.models import WrittenRule
from tabletop.rules import Refusal
from tabletop.rules.automation.actions import USE
from tests.archive.support import exported, imported, members_of, zipped
from tests.effects.support import sword, total, written
from tests.support.pages import text_of

KEEN = {"name": "Keen", "change": "attack", "add": "2"}


def file_of(*effects, game="brawl", **more):
    return json.dumps({"kind": "effects", "format": 1, "game": game, "effects": effects} | more)


@pytest.fixture
def run(tmp_path):
    def run(command, text, *arguments):
        path, out = tmp_path / "rules.json", io.StringIO()
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        call_command(command, *arguments, str(path), "--json", stdout=out)
        return json.loads(out.getvalue())

    return run


def with_rules_of_its_own(night, character):
    blade = sword(night, character, "Blade")
    sword(night, character, "Stick")
    written(night.gm, "Knack", carrier="character", key=str(character.pk), change="attack", add="1")
    written(night.gm, "Edge", carrier="item", key=str(blade.pk), change="attack", add="2")
    written(night.gm, "Curse", holder=str(character.pk), change="defense", add="-4", secret=True)
    written(night.gm, "Not theirs", carrier="character", key=str(night.bo.pk), change="attack", add="8")
    night.gm.post("effects:tag", character.pk, tag="undead")


def test_rules_are_exported_and_imported_and_a_second_import_adds_nothing(night, game_night):
    row = written(night.gm, **KEEN, secret=True)
    text, sequel = night.gm.get("archive:effects").getvalue().decode(), game_night("brawl")
    assert "Keen New Add 2 to attack." in text_of(sequel.gm.post("archive:preview", text=text).text)
    assert sequel.player.post("archive:apply", text=text).status_code == 422
    for _ in range(2):
        sequel.gm.post("archive:apply", text=text)
    assert sequel.campaign.written_rules.get().effect == row.effect


def test_an_edited_export_updates_the_rule_that_it_came_from(night, run):
    written(night.gm, **KEEN)
    text = night.gm.get("archive:effects").getvalue().decode().replace('"add": "2"', '"add": 3')
    assert run("import", text, f"--campaign={night.id}")["imported"] == "1 rule"
    assert total(night, night.ada, "attack") == 3


def test_a_rule_on_a_character_of_another_campaign_is_kept_and_marked(night, game_night):
    written(night.gm, **KEEN, carrier="character", key=str(night.ada.pk))
    sequel = game_night("brawl")
    sequel.gm.post("archive:apply", text=night.gm.get("archive:effects").getvalue().decode())
    page = sequel.gm.get("campaigns:rules").text
    assert "a character who is not in this campaign" in page
    assert "Ada" not in page


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_inspect_gives_each_rules_sentence(night, run, encoding):
    found = run("inspect", file_of(KEEN).encode(encoding))
    assert (found["kind"], found["game"]) == ("effects", "brawl")
    assert found["effects"] == [{"name": "Keen", "sentence": "Add 2 to attack."}]


def test_odds_applies_a_files_rules_to_everyone(night, run):
    found = run("odds", file_of(KEEN | {"covers": "heroes"}), "brawl", "--effects")
    assert found["outcomes"] == {"miss": "2/5", "hit": "11/20", "critical": "1/20"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (file_of(KEEN | {"change": "atack"}), "Rule 1, “Keen”, in change: .* Did you mean attack"),
        (file_of(KEEN | {"plus": 1}), "row 1 › Plus"),
        (file_of(KEEN, kind="Effects"), '"kind": "effects"'),
        ("// Ours\n" + file_of(KEEN), "on line 1"),
        (file_of(KEEN, format=2), "newer version"),
        (file_of(KEEN, game="chess"), "chess"),
        (file_of(KEEN)[:-9], "cut short"),
        (file_of(*[KEEN] * 201), "at most 200"),
    ],
    ids=["selector", "field", "kind", "comment", "format", "game", "cut short", "too many"],
)
def test_a_bad_file_is_refused_with_its_cause(night, run, text, cause):
    for command in (["inspect"], ["odds", "brawl", "--effects"], ["import", f"--campaign={night.id}"]):
        with pytest.raises(CommandError, match=cause):
            run(command[0], text, *command[1:])
    assert not night.campaign.written_rules.exists()


def test_rules_follow_their_characters_items_and_cards_into_a_second_copy_of_a_campaign(night):
    with_rules_of_its_own(night, night.ada)
    night.gm.post("combat:act", night.ada.pk, offer="strike", target=night.bo.pk)
    night.id = imported(exported(night.id)).pk
    ada, edge = (
        night.campaign.characters.get(name="Ada"),
        night.campaign.written_rules.get(effect__name="Edge"),
    )
    assert (ada.pk != night.ada.pk, ada.tags, total(night, ada, "attack")) == (True, ["undead"], 3)
    assert f"house.{edge.pk.hex}" in json.dumps(night.campaign.entries.get(kind="resolution").card)


@pytest.mark.parametrize(
    ("member", "real", "forged"),
    [
        ("campaigns.writtenrule", b'"Knack"', b"[]"),
        ("campaigns.entry", b'"Knack"', b"[]"),
        ("characters.character", b'"undead"', b"{}"),
        ("campaigns.entry", b'"undead"', b"{}"),
    ],
)
def test_an_archive_with_a_forged_rule_or_tag_is_refused(night, member, real, forged):
    with_rules_of_its_own(night, night.ada)
    members, name = members_of(exported(night.id)), f"rows/{member}.jsonl"
    archive = zipped(members | {name: members[name].replace(real, forged)})
    with pytest.raises(Refusal, match="is not valid"):
        imported(archive)


def test_a_copy_of_a_character_has_rules_of_its_own(night):
    with_rules_of_its_own(night, night.npc("Ogre"))
    night.gm.post("characters:copies", night.campaign.characters.get(name="Ogre").pk, count=2)
    copy = night.campaign.characters.get(name="Ogre 2")
    assert (total(night, copy, "attack"), copy.tags) == (3, ["undead"])
    edges = night.campaign.written_rules.filter(effect__name="Edge")
    assert {row.effect["key"] for row in edges} == {
        str(item.pk) for item in night.campaign.items.filter(name="Blade")
    }


@pytest.mark.parametrize(
    ("seat", "names", "attack"), [("gm", {"Knack", "Edge", "Curse"}, 3), ("player", {"Knack", "Edge"}, 0)]
)
def test_a_characters_file_carries_their_rules_and_a_players_import_waits(
    night, game_night, seat, names, attack
):
    with_rules_of_its_own(night, night.ada)
    text, sequel = (
        getattr(night, seat).get("archive:character", night.ada.pk).getvalue().decode(),
        game_night("brawl"),
    )
    preview = getattr(sequel, seat).post("archive:preview", text=text)
    assert "Edge: For anyone with the item Blade, add 2 to attack." in preview.text
    getattr(sequel, seat).post("archive:apply", text=text)
    assert set(map(str, sequel.campaign.written_rules.all())) == names
    assert total(sequel, sequel.campaign.characters.get(), "attack") == attack


def test_a_characters_file_cannot_bring_a_rule_on_anyone_else(night):
    file = json.loads(night.gm.get("archive:character", night.ada.pk).getvalue()) | {"effects": [KEEN]}
    assert "not written on them" in night.gm.post("archive:apply", text=json.dumps(file)).text
    assert not night.campaign.written_rules.exists()


@pytest.mark.parametrize("damage", [{"name": []}, ["Keen"]])
def test_a_damaged_row_does_nothing_and_can_be_deleted(night, damage):
    row = WrittenRule.objects.create(campaign_id=night.id, effect=damage)
    written(night.gm, **KEEN)
    assert total(night, night.ada, "attack") == 2
    assert "A damaged rule" in night.gm.get("campaigns:rules").text
    assert night.gm.post("effects:delete", row.pk).status_code == 204


def test_a_summons_with_no_room_for_its_rules_fails_and_the_action_goes_on(night):
    wolf = night.npc("Wolf")
    written(night.gm, **KEEN, carrier="character", key=str(wolf.pk))
    steps = [{"do": "summon", "what": "Wolf"}, {"do": "resource", "what": "luck", "amount": "1"}]
    call = written(night.gm, action={"targets": "self"}, steps=steps)
    WrittenRule.objects.bulk_create(
        WrittenRule(campaign_id=night.id, effect={"name": "Talk"}) for _ in range(198)
    )
    acted = night.gm.post("combat:act", night.ada.pk, offer=f"{USE}:house.{call.pk.hex}")
    assert acted.status_code == 204, acted.text
    assert (night.sheet(night.ada).luck, night.campaign.characters.filter(hero=False).count()) == (2, 1)

    night.gm.post("characters:delete", wolf.pk)
    assert written(night.gm, "In the wolf's place", change="attack", add="1")
