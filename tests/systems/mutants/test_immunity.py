"""Immunity, Insubstantial and Regeneration."""

import pytest

from tabletop.systems.mutants import RULESET
from tests.systems.mutants.builders import (
    fight,
    headlines,
    kinds,
    mark,
    next_round,
    options,
    power,
    someone,
    strike,
    table,
    user_of,
)


def immune(detail, rank, **more):
    return someone(powers=[power("immunity", rank, detail=detail, **more)])


def save_dc(attacker, target, **choices):
    """None if the target needs no save."""
    game = table(attacker, target)
    game.run(game.command("hero", "Power", "foe", **choices), dice=Fifteens(), answers=None)
    return next((roll.against.value for roll in game.rolls if roll.label.endswith("save")), None)


class Fifteens:
    def randint(self, low, high):
        return 15


@pytest.mark.parametrize(
    ("detail", "ranks", "effect", "descriptors", "spared"),
    [
        ("fire damage", 5, "blast", "flame", True),
        ("fire damage", 5, "stun", "fire", False),
        ("fire damage", 5, "blast", "cold", False),
        ("Lightning", 5, "electrical_control", "", True),
        ("life support", 9, "nauseate", "poison", True),
        ("mental effects", 10, "mental_blast", "", True),
        ("non-lethal physical damage", 20, "strike", "", True),
        ("non-lethal physical damage", 20, "blast", "laser", False),
        ("lethal physical damage", 20, "strike", "", False),
        ("Fortitude effects", 30, "dazzle", "", True),
        ("dazzle effects", 5, "dazzle", "", True),
    ],
)
def test_an_immunity_stops_what_it_names_if_its_ranks_pay_for_it(detail, ranks, effect, descriptors, spared):
    attacker = user_of(effect, extras={"descriptors": descriptors})
    assert (save_dc(attacker, immune(detail, ranks)) is None) is spared
    assert save_dc(attacker, immune(detail, ranks - 1)) is not None
    warned = f"Power has too few ranks for {detail.lower()}, which takes {ranks}."
    assert warned in RULESET.warnings(table(immune(detail, ranks - 1)).world, "hero")


def test_half_effect_halves_the_rank_once():
    target = immune("fire", 5, options=options("Half Effect"))
    assert save_dc(user_of("blast", extras={"descriptors": "fire"}), target) == 15 + 5


def test_one_rank_of_cold_is_the_weather_and_five_are_the_damage():
    frost = user_of("blast", extras={"descriptors": "cold"})
    assert (save_dc(frost, immune("cold", 1)), save_dc(frost, immune("cold", 5))) == (25, None)
    game = table(immune("cold, suffocation", 3))
    game.do("hero", "exposure", to="cold")
    game.do("hero", "run_out_of_air", at_once=True)
    assert kinds(game, "hero") == set()


def test_immunity_to_criticals_makes_one_a_plain_hit():
    game = table(user_of(rank=1), immune("critical hits", 2))
    strike(game, 20, 16)
    assert headlines(game) == ["Hit", "No effect"]


@pytest.mark.parametrize(
    ("rank", "effect", "extras", "dc"),
    [
        (1, "strike", {}, 25),
        (2, "strike", {}, None),
        (3, "blast", {"descriptors": "fire"}, 25),
        (4, "blast", {"descriptors": "fire"}, None),
        (4, "mental_blast", {}, 25),
        (4, "dazzle", {}, 20),
        (4, "strike", {"options": options("Affects Insubstantial")}, 20),
        (4, "strike", {"options": [{"name": "Affects Insubstantial", "ranks": 2}]}, 25),
    ],
)
def test_what_reaches_the_insubstantial(rank, effect, extras, dc):
    assert save_dc(user_of(effect, extras=extras), someone(powers=[power("insubstantial", rank)])) == dc


@pytest.mark.parametrize(("taken", "dc"), [((), None), (("Affects Corporeal",), 25)])
def test_a_ghost_needs_affects_corporeal(taken, dc):
    powers = [power("blast", 10, options=options(*taken)), power("insubstantial", 4, name="Ghost")]
    assert save_dc(someone(powers=powers), someone()) == dc


def test_a_liquid_slips_a_hold_and_a_gas_cannot_be_grabbed():
    game = table(foe=someone(powers=[power("insubstantial", 1)]))
    game.do("hero", "Grapple", "foe", dice=[15, 15, 1])
    game.do("foe", "Slip free")
    assert kinds(game) == kinds(game, "hero") == set()
    game = table(foe=someone(powers=[power("insubstantial", 2)]))
    game.do("hero", "Grapple", "foe", dice=[15])
    assert kinds(game) == set()


def troll(detail, rank, *taken, **fields):
    return someone(powers=[power("regeneration", rank, detail=detail, options=options(*taken))], **fields)


def test_full_regeneration_comes_each_round_with_its_spare_ranks_as_a_bonus():
    game = table(foe=troll("bruised 3, injured 6", 11, bruises=2, injuries=2))
    game.start_fight("hero", "foe")
    game.end_turn(dice=[8])
    assert (game.sheet("foe").bruises, game.sheet("foe").injuries) == (1, 1)


def test_a_rank_short_of_that_takes_a_standard_action():
    game = fight(troll("bruised 2", 2, bruises=2))
    game.do("hero", "Regenerate: bruised")
    assert (game.sheet("hero").bruises, game.world.spent("hero")) == (1, ("standard",))


def test_one_rank_gives_three_checks_in_an_hour_besides_the_usual_one():
    game = table(troll("injured 1", 1, injuries=5))
    game.do("hero", "rest", length="hour", dice=[10, 10, 10, 1])
    assert game.sheet("hero").injuries == 2


@pytest.mark.parametrize(("taken", "left"), [((), 1), (("Persistent",), 0)])
def test_incurable_harm_needs_persistent(taken, left):
    game = fight(user_of(rank=1, extras={"options": options("Incurable")}), troll("bruised 3", 3, *taken))
    strike(game, 15, 15)
    next_round(game)
    assert game.sheet("foe").bruises == left


def test_resurrection_at_ten_ranks_needs_no_wait():
    game = table(troll("resurrection 10", 10))
    mark(game, "hero", "dead")
    game.do("hero", "Return from death", dice=[10])
    assert kinds(game, "hero") == {"unconscious", "disabled"}
