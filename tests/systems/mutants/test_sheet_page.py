"""The sheet as its player, an onlooker and the GM get it."""

import pytest

from tabletop.systems.mutants import RULESET
from tests.systems.mutants.builders import feat, gear, power, someone

EVERY_OPTION = {
    "mixed_equipment": True,
    "requisition": "either",
    "proficiency": True,
    "armour_penalties": True,
}


@pytest.mark.parametrize("hero", RULESET.demo.heroes, ids=lambda hero: hero.name)
def test_each_demo_hero_has_a_sheet_that_onlookers_cannot_act_from(game_night, hero):
    night = game_night("mutants", **EVERY_OPTION)
    row = night.add(hero, hero=True, owner=night.player.member)
    own, onlooker = (seat.get("characters:sheet", row.pk).text for seat in (night.player, night.other))
    assert "150 of 150 points" in own
    assert "150 of 150 points" in onlooker
    assert "opt-condition" in own
    assert "opt-condition" not in onlooker


def test_a_construct_with_unknown_powers_and_adjustments_is_shown_as_it_is(game_night):
    night = game_night("mutants")
    golem = someone(
        abilities={"constitution": None, "strength": None},
        powers=[power("other", 4, name="<Burrowing>", notes="Leaves a tunnel")],
        feats=[feat("Fearless")],
        adjustments=[{"trait": "will", "value": -2, "reason": "As printed"}],
    )
    page = night.gm.get("characters:sheet", night.add(golem).pk).text
    for text in ("absent", "&lt;Burrowing&gt; 4", "Leaves a tunnel", "Fearless", "Will −2"):
        assert text in page
    assert "Mission loadout" not in page


def test_drawn_gear_is_saved_and_the_budget_is_kept(game_night):
    night = game_night("mutants", reassign_equipment=True)
    row = night.add(
        someone(gear("Knife"), feats=[feat("Equipment", 2)]), hero=True, owner=night.player.member
    )
    sword = next(item.ref for item in night.world().catalogue() if item.name == "Sword")
    answers = [night.player.post("combat:act", row.pk, offer="draw", **{"opt-item": sword}) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [204, 422]
    assert "Sword costs 5 ep, and the loadout has 1 left" in answers[1].text
    assert "9 of 10" in night.player.get("characters:sheet", row.pk).text


def test_the_library_is_served_to_those_who_may_read_the_sheet_and_edits_only_for_its_player(game_night):
    night = game_night("mutants")
    hero = night.add(someone(powers=[power("snare", 4)]), hero=True, owner=night.player.member)
    villain = night.add(someone(powers=[power("blast", 4)]))

    def library(seat, row, **query):
        return seat.client.get(seat.url("characters:sheet_panel", row.pk), {"part": "library", **query})

    own, onlooker = (
        library(seat, hero, show="modifiers", power=0).text for seat in (night.player, night.other)
    )
    assert "Add (+4 pp) Backlash" in own and "Turnabout" not in own
    assert "Backlash" in onlooker and "data-operation" not in onlooker
    assert library(night.player, villain, show="modifiers", power=0).status_code == 404
    for query in ({"show": "modifiers", "power": 1}, {"show": "effects", "power": "x"}, {"part": "other"}):
        assert library(night.player, hero, **query).status_code == 404
