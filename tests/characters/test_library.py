import re

import pytest

from tabletop.campaigns.models import Role
from tabletop.characters.creation import create_character
from tabletop.journal import undo
from tabletop.rules import Blueprint


def names(night, **filters):
    return sorted(night.campaign.characters.filter(**filters).values_list("name", flat=True))


def test_a_name_is_enough_to_make_a_character(night):
    reply = night.player.post("characters:add_hero", name="  Ada ")
    hero = night.campaign.characters.get()
    assert (hero.name, hero.hero, hero.owner) == ("Ada", True, night.player.member)
    assert reply["HX-Redirect"] == night.player.url("characters:sheet", hero.pk) + "?view=build"


@pytest.mark.parametrize(("name", "cause"), [(" ", "required"), ("x" * 101, "at most 100")])
def test_a_bad_name_is_refused_with_its_cause(night, name, cause):
    assert cause in night.player.post("characters:add_hero", name=name).text
    assert not names(night)


def test_a_ready_made_hero_comes_with_gear_and_is_offered_once(game_night):
    night = game_night("mass")
    plan = night.game.demo.heroes[0]
    night.player.post("characters:add_hero", ready_made=plan.name)
    hero = night.campaign.characters.get()
    assert hero.load_sheet() == plan.sheet
    assert sorted(item.name for item in hero.items.all()) == sorted(item.name for item in plan.items)
    assert plan not in night.other.get("characters:list").context["ready_made"]


def test_the_first_to_claim_gets_the_character(night):
    night.gm.post("characters:add_hero", name="Ada")
    hero = night.campaign.characters.get()
    assert night.seat("Sam", Role.SPECTATOR).post("characters:claim", hero.pk).status_code == 422
    night.player.post("characters:claim", hero.pk)
    assert night.other.post("characters:claim", hero.pk).text == "Pat already plays Ada."
    night.player.post("characters:release", hero.pk)
    night.other.post("characters:claim", hero.pk)
    assert names(night, owner=night.other.member) == ["Ada"]


def test_the_gm_assigns_only_players_of_this_table(night, game_night):
    hero = night.hero("Ada")
    for member in (night.other.member, night.seat("Sam", Role.SPECTATOR).member, game_night().player.member):
        night.gm.post("characters:details", hero.pk, path="owner", value=member.pk)
    assert names(night, owner=night.other.member) == ["Ada"]


def test_six_quick_npcs_are_numbered_and_wounded_apart(night):
    night.gm.post("characters:add_npc", name="Fop", count=6, wit=2)
    assert names(night) == [f"Fop {n}" for n in range(1, 7)]
    first, second = night.campaign.characters.order_by("name")[:2]
    night.gm.post("characters:fields", first.pk, path="blushes", value=1)
    assert (night.sheet(first).blushes, night.sheet(second).blushes, night.sheet(second).wit) == (1, 0, 2)


def test_copies_continue_the_numbers_with_items_of_their_own(night):
    fop = night.add(Blueprint("Fop 9", night.game.sheet_schema(), night.game.catalogue), hidden=True)
    night.gm.post("characters:copies", fop.pk, count=2)
    assert names(night, hidden=True) == ["Fop 10", "Fop 11", "Fop 9"]
    assert [character.items.count() for character in night.campaign.characters.all()] == [1, 1, 1]


def test_a_bad_quick_npc_keeps_what_was_typed(night):
    reply = night.gm.post("characters:add_npc", name="Fop", count=51, wit=99)
    assert reply.status_code == 422
    assert all(text in reply.text for text in ('value="Fop"', 'value="99"', "Enter 10 or less.", "50"))
    assert not names(night)


def test_the_library_is_the_gms_alone(night):
    assert night.player.get("characters:npcs").status_code == 404
    assert night.player.post("characters:add_npc", name="Fop").status_code == 404
    assert night.player.post("characters:copies", night.hero("Ada").pk, count=1).status_code == 404


def test_a_library_of_500_is_paged_and_searched_in_a_few_queries(night, django_assert_max_num_queries):
    crowd = [*(f"Guard {n}" for n in range(1, 500)), "Élodie"]
    sheet = night.game.sheet_schema()
    night.edit(lambda tx: [create_character(tx, Blueprint(name, sheet)) for name in crowd])
    with django_assert_max_num_queries(12):
        page = night.gm.get("characters:npcs", page=2).text
    assert re.findall(r">Guard (\d+)<", page) == [str(n) for n in range(41, 81)]
    assert [card["name"] for card in night.gm.get("characters:npcs", q="éLO").context["cards"]] == ["Élodie"]


def test_a_deleted_character_comes_back_whole(night):
    plan = Blueprint("Ada", night.game.sheet_schema(blushes=1), night.game.catalogue)
    hero = night.add(plan, hero=True, owner=night.player.member)
    for bring_back in (
        lambda: night.player.post("characters:restore", hero.pk),
        lambda: undo.undo(night.gm.viewer, None),
    ):
        night.player.post("characters:delete", hero.pk)
        assert night.other.get("characters:sheet", hero.pk).status_code == 404
        assert "Ada" in night.player.get("characters:deleted").text
        bring_back()
        assert "Lace fan" in night.other.get("characters:sheet", hero.pk).text
        assert night.sheet(hero).blushes == 1


def test_a_ready_made_foe_is_offered_once_and_added_in_any_number(game_night):
    night = game_night("mutants")
    offered = dict(night.gm.get("characters:add_npc").context["foes"])
    assert list(offered) == ["Overdraft", "Crowbar", "Thug"]
    night.gm.post("characters:add_npc", ready_made=offered["Thug"].name, count=2)
    night.gm.post("characters:add_npc", ready_made="Crowbar")
    assert names(night) == ["Crowbar", "Thug 1", "Thug 2"]
    assert "50" in night.gm.post("characters:add_npc", ready_made="Crowbar", count=51).text
