"""The house rules that a Docent can switch on."""

from fractions import Fraction

from tabletop.systems.quantum import RULESET
from tests.systems.quantum.kit import HIT_POINTS, character, item, strike, table

HAMMER, PISTOL = item("Hammer", "main"), item("Sidearm", "main")


def under(name, *cast, **more):
    return table(*cast, effects=[rule for rule in RULESET.ready_rules if rule.name == name], **more)


def test_pincer_helps_a_flanking_melee_attack():
    at = under("Pincer", character(HAMMER))
    assert strike(at, 4) == 0
    assert strike(at, 4, 3, situation_flanking=True) == 3
    assert strike(under("Pincer", character(PISTOL)), 4, situation_flanking=True) == 0


def test_a_braced_shot_keeps_the_better_of_two_dice():
    at, still = under("Braced shot", character(PISTOL)), {"situation_has_not_moved_this_turn": True}
    assert at.odds("hero", "attack:main", "foe", **still).outcomes["miss"] == Fraction(5, 10) ** 2
    assert strike(at, 2, 6, 4, **still) == 4
    assert strike(at, 2) == 0


def test_a_short_circuit_hurts_only_machines_and_only_with_electric_damage():
    def dealt(damage_type, machine):
        hero = character(item("Hammer", "main", damage_type=damage_type))
        return strike(under("Short circuit", hero, character(machine=machine)), 9, 5)

    assert [dealt("electric", True), dealt("electric", False), dealt("crush", True)] == [7, 5, 5]


def test_a_pyrotic_critical_burns_until_a_save_is_made():
    at = under("Set alight", character(item("Hammer", "main", damage_type="pyrotic")))
    at.start_fight("hero", "foe")
    assert strike(at, 10) == 8
    at.end_turn(dice=[3])
    at.end_turn(dice=[5])  # A tie fails.
    at.end_turn(dice=[2])
    at.end_turn(dice=[6])
    assert (at.sheet("foe").damage, at.world.has("foe", "burning")) == (8 + 3 + 2, False)
    plain = under("Set alight", character(HAMMER))
    strike(plain, 10)
    assert not plain.world.conditions("foe")


def test_adrenaline_restores_action_points_at_half_hit_points():
    for lost, spent in ((HIT_POINTS // 2 - 1, 3), (HIT_POINTS // 2, 1)):
        at = under("Adrenaline", character(damage=lost, action_points_spent=3))
        at.start_fight("hero", "foe")
        assert at.sheet("hero").action_points_spent == spent


def test_a_hero_catches_their_breath_once_a_fight():
    at = under("Catch your breath", character(damage=20, grit=3))
    at.start_fight("hero", "foe")
    at.do("hero", "Catch your breath", dice=[4])
    assert (at.sheet("hero").damage, at.world.spent("hero")) == (20 - 4 - 3, ("Move",))
    at.end_turn()
    at.end_turn()
    at.do("hero", "Catch your breath", answers=["no"])
    assert at.sheet("hero").damage == 13
