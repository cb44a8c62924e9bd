"""Power stunts, saved sets, dynamic arrays, linked powers, Auras and loans."""

import pytest

from tabletop.rules import Refusal
from tabletop.rules.runner import run
from tabletop.rules.tape import Tape
from tabletop.systems.mutants import RULESET
from tabletop.systems.mutants.sheet.power_costs import paid_for, power_cost
from tabletop.systems.mutants.sheet.powers import held_powers
from tests.systems.mutants.builders import (
    fight,
    headlines,
    kinds,
    mark,
    next_round,
    offered,
    options,
    power,
    someone,
    stat,
    strike,
    table,
    user_of,
    victim,
)


def stunt(game, *answers):
    game.do("hero", "Extra effort", benefit="power_stunt", answers=answers)


def test_a_stunt_is_bought_with_its_powers_points_and_used_at_once():
    game = fight(user_of("blast", 9))
    stunt(game, "stun", "Ranged")
    labels = [choice.label for choice in game.questions[0].choices]
    assert {"Stun 9", "Mental Blast 4", "Strike 10", "Flight 9", "Power feat: Accurate"} <= set(labels)
    assert offered(game, "hero")[0] == "Stun stunt"
    assert game.offer("hero", "Stun stunt").detail == "+10, Fortitude DC 16"
    game.do("hero", "Stun stunt", "foe", dice=[15, 15])
    assert kinds(game) == {"dazed"}
    game.end_fight()
    assert ("Stun stunt" in offered(game, "hero"), kinds(game, "hero")) == (False, {"fatigued"})


def test_a_stunt_replaces_its_power_until_that_is_used_again():
    game = fight(user_of("force_field", 8, hero_points=1))
    game.do("hero", "Hero point: power stunt", answers=["flight"])
    assert (stat(game, "hero", "Toughness"), stat(game, "hero", "Speed")) == (0, 1000)
    next_round(game)
    game.do("hero", "switch_power", power="power-0")
    assert (stat(game, "hero", "Toughness"), kinds(game, "hero"), game.sheet("hero").hero_points) == (
        8,
        set(),
        0,
    )


def test_a_stunt_can_be_a_power_feat_and_ends_with_its_power():
    game = fight(user_of("blast"))
    stunt(game, "Accurate")
    assert stat(game, "hero", "Power attack") == 12
    game.do("hero", "switch_power", power="power-0")
    assert kinds(game, "hero") == set()


def test_thinking_better_of_a_stunt_costs_nothing():
    game = fight(user_of("blast", hero_points=1))
    before = game.world
    game.do("hero", "Hero point: power stunt", answers=["none"])
    assert game.world == before


def test_a_permanent_power_has_no_stunts():
    assert "Hero point: power stunt" not in offered(table(victim(hero_points=1)), "hero")


def test_every_stunt_on_offer_can_be_taken_and_stays_within_the_points():
    game = table(user_of("blast", 6, hero_points=1))
    start, command = game.world, game.command("hero", "heroic_stunt")
    game.run(command, answers=None)
    for choice in game.questions[0].choices[:-1]:
        result = run(start, command, Tape())
        answer = choice.value
        while result.question:
            result = run(start, command, result.tape.answered(result.question.key, answer))
            answer = result.question and result.question.default
        [working] = [held.power for held in held_powers(result.world, "hero") if held.working]
        assert 0 < power_cost(working) <= 12 + choice.label.startswith("Power feat"), choice.label
        assert list(RULESET.offers(result.world, "hero"))


def test_a_variable_critical_buys_any_power_of_the_library():
    game = table(variable_criticals="on")
    strike(game, 20, 20, 16, answers=["library", "mental_blast", "yes"])
    assert (game.rolls[-1].against.value, game.sheet("foe").bruises) == (15 + 10 // 4, 1)


def shifter(effect="shapeshift", **more):
    sets = [
        power("protection", 6, name="Fur", part_of="power", form="Bear"),
        power("strike", 4, name="Claws", part_of="Power", form="bear"),
        power("flight", 2, name="Wings", part_of="Power", form="Hawk"),
    ]
    return someone(powers=[power(effect, 2, **more), *sets, power("shield", 10, name="Knack")])


def test_a_holder_that_is_renamed_keeps_its_sets():
    assert paid_for(shifter(name="Wild shape").sheet.powers) == [16, 0, 0, 0, 10]


def test_only_the_chosen_set_works_and_its_holder_pays_for_it():
    game = fight(shifter())
    assert paid_for(game.sheet("hero").powers) == [16, 0, 0, 0, 10]
    assert "Claws" not in offered(game, "hero")
    game.do("hero", "Power", set="Bear")
    assert (stat(game, "hero", "Toughness"), game.world.spent("hero")) == (6, ("move",))
    game.do("hero", "Power", set="Hawk")
    assert (stat(game, "hero", "Toughness"), stat(game, "hero", "Speed")) == (0, 250)
    next_round(game)
    game.do("hero", "Power", set="")
    assert stat(game, "hero", "Speed") == 30


def test_a_form_goes_when_its_owner_falls():
    game = table(shifter(form="Bear"))
    mark(game, "hero", "unconscious")
    assert stat(game, "hero", "Toughness") == 0


def test_an_alternate_form_is_held_to_one_set_and_its_rank():
    found = RULESET.warnings(table(shifter("alternate_form")).world, "hero")
    assert {"Power has 2 sets; it pays for 1.", "Fur has rank 6; Power allows 2."} <= set(found)


def test_a_metamorphs_set_stands_in_for_the_other_powers():
    game = table(shifter("morph", options=[{"name": "Metamorph", "ranks": 2}]))
    game.do("hero", "change_form:power-0", set="Bear")
    assert (stat(game, "hero", "Toughness"), stat(game, "hero", "Dodge")) == (6, 0)


def test_a_dynamic_array_shares_its_points():
    shared = {"array": "Light", "dynamic": True}
    game = fight(
        someone(
            attack=10, powers=[power("blast", 10, **shared), power("force_field", 10, name="Ward", **shared)]
        )
    )
    with pytest.raises(Refusal, match="21 points, and the array has 20"):
        game.do("hero", "Share out Light", **{"power-0": 6, "power-1": 9})
    game.do("hero", "Share out Light", **{"power-0": 6, "power-1": 8})
    assert (stat(game, "hero", "Power damage"), stat(game, "hero", "Toughness")) == (6, 8)
    next_round(game)
    game.do("hero", "Share out Light", **{"power-0": 0, "power-1": 10})
    next_round(game)
    strike(game, 1)
    assert (stat(game, "hero", "Power damage"), stat(game, "hero", "Toughness")) == (10, 0)


def test_linked_powers_are_one_attack_and_one_alternate():
    linked = {"array": "Kit", "options": options("Linked"), "active": False}
    powers = [
        power("blast", 8, name="Bolt", array="Kit"),
        power("strike", 8, **linked),
        power("stun", 6, name="Jolt", **linked),
    ]
    game = fight(someone(attack=10, powers=powers))
    assert paid_for(game.sheet("hero").powers) == [1, 8, 12]
    strike(game, 15, 12, 15)
    assert (headlines(game), game.world.spent("hero")) == (["Hit", "Bruised", "Dazed"], ("standard",))
    assert [each.active for each in game.sheet("hero").powers] == [False, True, True]


@pytest.mark.parametrize(("effect", "dice", "bruises"), [("strike", [15, 20, 19], 1), ("blast", [15, 20], 0)])
def test_an_aura_strikes_whoever_touches_it(effect, dice, bruises):
    aura = power("strike", 5, duration="sustained", options=options("Aura"))
    game = table(user_of(effect, 5), someone(powers=[aura]))
    strike(game, *dice)
    assert game.sheet("hero").bruises == bruises


def test_a_lent_power_lasts_while_its_owner_keeps_it_up():
    game = table(user_of("force_field", 6, extras={"options": options("Affects Only Others")}), someone())
    game.do("hero", "Lend Power", "foe")
    assert (stat(game, "foe", "Toughness"), stat(game, "hero", "Toughness")) == (6, 0)
    mark(game, "hero", "unconscious")
    assert stat(game, "foe", "Toughness") == 0
