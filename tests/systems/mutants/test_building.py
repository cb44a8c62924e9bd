"""Costs, derived numbers and power level limits."""

import pytest

from tabletop.rules import Item
from tabletop.rules.testing import Table
from tabletop.systems.mutants import RULESET
from tabletop.systems.mutants.gear.schema import Gear
from tabletop.systems.mutants.sheet.point_totals import points
from tabletop.systems.mutants.sheet.power_costs import paid_for, power_cost
from tabletop.systems.mutants.sheet.quick_npc import Quick
from tabletop.systems.mutants.sheet.schema import Power
from tests.systems.mutants.builders import feat, gear, power, skill, someone, stat, table, user_of, victim


def flaws(count):
    return [{"name": "Limited", "kind": "flaw", "points": count}]


@pytest.mark.parametrize(
    ("fields", "cost"),
    [
        (power("blast", 6, accurate=1), 13),
        (power("stun", 5, range="ranged"), 15),
        (power("blast", 4, area="burst", autofire=True, penetrating=2), 18),
        (power("protection", 10, impervious=10), 20),
        (power("strike", 7, modifiers=flaws(1)), 4),
        (power("strike", 9, modifiers=flaws(2)), 3),
        (power("strike", 1, modifiers=[{"kind": "drawback", "points": 4}]), 1),
        (power("other", 3, base_cost=5), 15),
    ],
)
def test_power_costs(fields, cost):
    assert power_cost(Power(**fields)) == cost


def test_an_array_pays_for_its_dearest_power_and_a_point_for_each_other():
    array = [
        Power(rank=4, array="Fire"),
        Power(rank=9, array="fire"),
        Power(rank=2, array="Fire", dynamic=True),
    ]
    assert paid_for(array) == [1, 18, 2]


def test_point_totals():
    wand = Item("Wand", Gear(device="easy", powers=(Power(rank=6),)))
    hero = someone(
        wand,
        abilities={"strength": 18, "charisma": 8, "constitution": None},
        attack=5,
        defense=4,
        will=3,
        skills=[skill("notice", 9)],
        feats=[feat("Fearless"), feat("Luck", 2)],
        powers=[power("flight", 2)],
        drawbacks=[{"name": "Vulnerable", "points": 2}],
    )
    assert [term.value for term in points(table(hero).world, "hero").modifiers] == [-4, 18, 3, 3, 3, 4, 9, -2]


@pytest.mark.parametrize(
    ("hero", "warning"),
    [
        (user_of(rank=12, attack=8), None),
        (user_of(rank=12, attack=9), "Power: attack + effect is 21; power level 10 allows 20."),
        (
            user_of("mental_blast", 11, attack=0),
            "Power: rank with no attack roll is 11; power level 10 allows 10.",
        ),
        (
            victim(8, defense=12, feats=[feat("Dodge Focus")]),
            "Defense + Toughness is 21; power level 10 allows 20.",
        ),
        (someone(will=16), "Will is 16; power level 10 allows 15."),
        (someone(skills=[skill("notice", 16)]), "Notice rank is 16; power level 10 allows 15."),
        (someone(powers=[power("other", 80, base_cost=2)]), "160 power points are spent, out of 150."),
        (someone(gear("Sword")), "Equipment comes to 5 points; the Equipment feat gives 0."),
    ],
)
def test_limits_warn(hero, warning):
    assert RULESET.warnings(table(hero).world, "hero") == ([warning] if warning else [])


def test_size_moves_combat_numbers():
    game = table(someone(size="huge"))
    labels = ("Attack", "Defense", "Grapple", "Knockback resistance")
    assert [stat(game, "hero", label) for label in labels] == [-2, 8, 8, 8]


def test_equipment_does_not_stack():
    game = table(someone(gear("Chain mail"), gear("Tactical vest"), powers=[power("protection", 2)]))
    assert stat(game, "hero", "Toughness") == 4


def test_enhanced_traits_and_adjustments_count():
    hero = someone(powers=[power("enhanced_trait", 8)], adjustments=[{"trait": "unarmed_damage", "value": 1}])
    assert stat(table(hero), "hero", "Unarmed damage") == 5


def test_the_demo_heroes_are_legal():
    game = Table(RULESET, heroes={hero.name: hero for hero in RULESET.demo.heroes})
    assert [RULESET.warnings(game.world, ref) for ref in game.world.actors] == [[]] * 4


def test_a_quick_npc_has_exactly_its_numbers():
    numbers = Quick(
        attack=7,
        damage=9,
        defense=17,
        toughness=-1,
        will=4,
        impervious=3,
        threat=18,
        ranged=True,
        minion=True,
    )
    assert RULESET.quick_numbers(table(foe=RULESET.quick_npc("Thug", numbers)).world, "foe") == numbers
