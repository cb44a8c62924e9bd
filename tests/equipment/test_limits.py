"""A limit on gear holds on every route to it, and the GM is asked."""

import pytest

from tests.support.copies import made_once
from tests.support.gear import add, carrying, give, held
from tests.support.pages import text_of
from tests.systems.mutants.builders import feat, gear
from tests.systems.quantum.kit import item


@pytest.fixture
def night(game_night):
    return game_night("mutants", mixed_equipment=True)


@pytest.fixture
@made_once
def ada(night):
    """She has 20 equipment points."""
    return carrying(night, feats=[feat("Equipment", 4)])


def entry(night, name):
    return night.campaign.catalogue.get(name=name).pk


def buy(night, hero, name, **more):
    return night.player.post("equipment:add", holder=hero.pk, entry=entry(night, name), **more)


def draw(night, hero, name):
    night.player.post("combat:act", hero.pk, offer="draw", **{"opt-item": entry(night, name)})
    return hero.items.get(name=name, archived=False)


def asked(night):
    return [request.reasons for request in night.campaign.gear_requests.all()]


def settle(night, route):
    return night.gm.post(f"equipment:{route}", night.campaign.gear_requests.get().pk)


def edit(night, row, path, value):
    return night.player.post("equipment:item", row.pk, path=path, value=value).json()


RESTRICTED = "Assault rifle is Restricted, and has to be requisitioned."
OVER_BUDGET = "That is more than Ada has equipment points for."
ISSUED = "Sword is the patron's, to be handed back as it is."


@pytest.mark.parametrize(("answer", "carried"), [("allow", [("Assault rifle", 1, "")]), ("dismiss", [])])
def test_adding_restricted_gear_waits_for_the_gm(night, ada, answer, carried):
    for _ in range(2):
        assert "The GM has been asked" in buy(night, ada, "Assault rifle").text
    assert (held(night, ada), asked(night)) == ([], [RESTRICTED])
    assert "Pat asks Ada gains Assault rifle." in text_of(night.gm.get("combat:prompts"))
    assert settle(night, answer).status_code == 204
    assert (held(night, ada), asked(night)) == (carried, [])
    night.gm.post("combat:undo")
    assert (held(night, ada), asked(night)) == ([], [RESTRICTED])


def test_a_request_is_between_its_player_and_the_gm(night, ada):
    buy(night, ada, "Assault rifle")
    request = night.campaign.gear_requests.get()
    assert "Waiting for the GM" in night.player.get("equipment:stash").text
    assert "rifle" not in night.other.get("combat:prompts").text + str(night.other.catch_up())
    assert night.other.post("equipment:dismiss", request.pk).status_code == 422
    assert night.player.post("equipment:allow", request.pk).status_code == 404
    assert night.player.post("equipment:dismiss", request.pk).status_code == 204
    assert (held(night, ada), asked(night)) == ([], [])


def test_gear_within_the_limits_needs_nobody(night, ada):
    buy(night, ada, "Heavy pistol", quantity=2)
    night.player.post("equipment:split", ada.items.get().pk, quantity=1)
    give(night.player, ada.items.earliest("created"), "stash")
    assert (held(night, ada), asked(night)) == ([("Heavy pistol", 1, "")], [])


def test_with_no_patron_an_illegal_loadout_is_kept(game_night):
    night = game_night("mutants")
    ada = carrying(night)
    buy(night, ada, "Assault rifle")
    assert (held(night, ada), asked(night)) == ([("Assault rifle", 1, "")], [])


def test_gear_that_was_just_refused_cannot_be_added_instead(game_night, load_dice):
    night = game_night("mutants", requisition="diplomacy")
    ada = carrying(night, feats=[feat("Equipment", 4)], hero_points=0)
    load_dice(1)
    night.player.post("combat:act", ada.pk, offer="requisition", **{"opt-item": entry(night, "Shotgun")})
    buy(night, ada, "Shotgun")
    assert (held(night, ada), asked(night)) == ([], ["Shotgun has already been asked for on this mission."])


def test_taking_restricted_gear_waits_and_the_first_to_have_it_keeps_it(night, ada):
    rifle = add(night, "stash", "Assault rifle")
    assert RESTRICTED in give(night.player, rifle, ada).headers["HX-Trigger"]
    assert held(night, None) == [("Assault rifle", 1, "")]
    give(night.gm, rifle, night.npc("Thug"))
    assert "Someone got there first" in settle(night, "allow").text
    assert held(night, ada) == []


@pytest.mark.parametrize("route", ["stash", "ally", "loot", "supply", "cost", "quantity"])
def test_issued_gear_is_not_passed_on_or_rewritten_without_the_gm(night, ada, route):
    sword = draw(night, ada, "Sword")
    bo = carrying(night, name="Bo", seat=night.other, feats=[feat("Equipment", 4)])
    {
        "stash": lambda: give(night.player, sword, "stash"),
        "ally": lambda: give(night.player, sword, bo),
        "loot": lambda: night.player.post("equipment:loot", ada.pk),
        "supply": lambda: edit(night, sword, "data.supply", "personal"),
        "cost": lambda: edit(night, sword, "data.cost", 0),
        "quantity": lambda: edit(night, sword, "quantity", 2),
    }[route]()
    assert (held(night, ada), asked(night)) == ([("Sword", 1, "equipped")], [ISSUED])
    assert ada.items.get().data == sword.data
    assert settle(night, "allow").status_code == 204
    assert (held(night, ada), ada.items.filter(data=sword.data).count()) != ([("Sword", 1, "equipped")], 1)


def test_issued_gear_can_be_renamed_and_stowed(night, ada):
    sword = draw(night, ada, "Sword")
    edit(night, sword, "name", "Biter")
    night.player.post("equipment:equip", sword.pk, slot="")
    assert (held(night, ada), asked(night)) == ([("Biter", 1, "")], [])


def test_a_new_mission_recalls_issued_gear_wherever_it_is(night, ada):
    thug, knife = night.npc("Thug"), add(night, "stash", "Knife")
    give(night.gm, draw(night, ada, "Sword"), "stash")
    give(night.gm, draw(night, ada, "Club"), thug)
    night.player.post("equipment:delete", draw(night, ada, "Taser").pk)
    draw(night, ada, "Commlink")
    night.gm.post("combat:new_chapter", chapter="night")
    assert len(held(night, None)) == 2
    night.gm.post("combat:new_chapter", chapter="mission")
    for row in night.campaign.items.all():
        night.gm.post("equipment:restore", row.pk)
    assert list(night.campaign.items.filter(archived=False)) == [knife]
    assert "Handed back from the stash: Sword." in text_of(night.player.get("combat:log"))


def test_a_bigger_stack_is_held_to_the_budget(night, ada):
    buy(night, ada, "Heavy pistol")
    assert edit(night, ada.items.get(), "quantity", 2)["result"] == "saved"
    assert edit(night, ada.items.get(), "quantity", 5) == {
        "result": "invalid",
        "message": f"{OVER_BUDGET} The GM has been asked.",
    }
    assert held(night, ada) == [("Heavy pistol", 2, "")]


def test_restoring_is_held_to_the_budget(night, ada):
    buy(night, ada, "Stun gun")
    gun = ada.items.get()
    night.player.post("equipment:delete", gun.pk)
    buy(night, ada, "Shotgun")
    night.player.post("equipment:restore", gun.pk)
    assert (held(night, ada), asked(night)) == ([("Shotgun", 1, "")], [OVER_BUDGET])


def test_restricted_gear_is_not_unmarked_without_the_gm(night, ada):
    edit(night, add(night, ada, "Assault rifle"), "data.restricted", "off")
    assert (ada.items.get().data["restricted"], asked(night)) == (True, [RESTRICTED])


def test_the_loadout_is_fixed_in_a_mission_on_the_sheet_too(night, ada):
    night.start_fight(ada, night.npc("Thug"))
    buy(night, ada, "Knife")
    assert (held(night, ada), asked(night)) == ([], ["The mission is under way, so the loadout is fixed."])


def test_an_imported_hero_arrives_and_their_restricted_gear_waits(night):
    original = carrying(night, gear("Assault rifle"), gear("Knife"), feats=[feat("Equipment", 4)])
    file = night.player.get("archive:character", original.pk)
    night.player.post("archive:apply", text=file.getvalue().decode())
    copy = night.campaign.characters.exclude(pk=original.pk).get()
    assert (held(night, copy), asked(night)) == ([("Knife", 1, "equipped")], [RESTRICTED])
    settle(night, "allow")
    assert held(night, copy) == [("Assault rifle", 1, ""), ("Knife", 1, "equipped")]


@pytest.mark.parametrize("damage", [{"action": "burn"}, {"arguments": []}, {"arguments": {"colour": 1}}])
def test_a_damaged_request_is_refused_in_words(night, ada, damage):
    buy(night, ada, "Assault rifle")
    night.campaign.gear_requests.update(**damage)
    assert "no longer fits" in settle(night, "allow").text


def test_plate_is_not_put_on_in_a_fight_from_the_inventory(game_night):
    night = game_night("quantum")
    ada = carrying(night, item("Plate"))
    night.start_fight(ada, night.npc("Thug"))
    night.player.post("equipment:equip", ada.items.get().pk, slot="armor")
    assert held(night, ada) == [("Plate", 1, "")]
    assert asked(night) == ["Plate takes an hour to put on, which is too long for a fight."]
