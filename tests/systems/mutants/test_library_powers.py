"""What each power of the library does."""

import pytest

from tabletop.systems.mutants import RULESET
from tabletop.systems.mutants.content.library import POWERS
from tabletop.systems.mutants.play.checks import bonus_for
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.defense import defense
from tabletop.systems.mutants.sheet.schema import Power
from tests.systems.mutants.builders import (
    feat,
    fight,
    headlines,
    kinds,
    power,
    someone,
    strike,
    table,
    user_of,
)


def plain(*powers, **fields):
    """Defense 10, and +0 on every save."""
    return someone(powers=powers, **fields)


# Rank 10 against +0: the dice, and the foe's conditions or the headline. A hit is 15, and a 3 fails by 17.
BLASTS = ["blast", "cosmic_energy", "electrical", "hellfire", "kinetic", "plasma", "radiation", "vibration"]
ATTACKS = {
    **{name + "_control" * (name != "blast"): ((15, 17), {"stunned", "prone"}) for name in BLASTS},
    "strike": ((15, 17), {"stunned", "prone"}),
    "mental_blast": ((17,), {"stunned"}),
    "corrosion": ((15, 20, 17), {"stunned", "prone"}),
    "disintegration": ((15, 20, 17), {"stunned", "prone"}),
    "dazzle": ((15, 3), {"blinded"}),
    "sonic_control": ((3, 3), {"deafened"}),
    "drain": ((15, 17), {"drained"}),
    "transfer": ((15, 17), {"drained"}),
    "fatigue": ((15, 17), {"fatigued"}),
    "nauseate": ((15, 17), {"sickened"}),
    "life_control": ((13,), {"nauseated"}),
    "paralyze": ((15, 17), {"slowed"}),
    "stun": ((15, 17), {"dazed"}),
    "snare": ((15, 3), {"bound"}),
    "plant_control": ((3, 17), {"entangled"}),
    "friction_control": ((3, 3), {"entangled"}),
    "mind_control": ((10, 10), {"controlled"}),
    "power_control": ((10, 10), {"controlled"}),
    "animal_control": ((10, 10), {"controlled"}),
    "possession": ((15, 10, 10), {"controlled"}),
    "mind_switch": ((10, 10), {"body_swapped"}),
    "mind_reading": ((10, 10), "Mind read"),
    "confuse": ((3,), {"confused"}),
    "emotion_control": ((13,), {"frightened"}),
    "suffocate": ((15, 3), {"slowed", "suffocating"}),
    "trip": ((15, 10, 10), {"prone"}),
    "transform": ((15, 3), {"transformed"}),
    "dimensional_pocket": ((15, 3), {"pocketed"}),
}


@pytest.mark.parametrize("effect", ATTACKS)
def test_an_attack(effect):
    dice, result = ATTACKS[effect]
    game = fight(user_of(effect), plain(abilities={"intelligence": 2}))
    strike(game, *dice)
    assert result in (kinds(game), headlines(game)[-1])
    assert list(game.world.spent("hero")) == ["standard"]


def number(game, name):
    world = game.world
    special = {
        "defense": lambda: defense(world, "hero").value,
        "speed": lambda: traits.speed(world, "hero"),
        "reach": lambda: traits.reach(world, "hero"),
        "impervious": lambda: traits.impervious(world, "hero"),
        "grapple": lambda: traits.grapple(world, "hero").value,
        "initiative": lambda: traits.initiative(world, "hero").value,
        "knockback": lambda: traits.knockback_resistance(world, "hero").value,
    }
    return special[name]() if name in special else bonus_for(world, "hero", name).value


# At rank 6, on someone with nothing else. V(8) is 250 and V(9) 500; 1 mph is 10 ft a move.
NUMBERS = {
    "protection": {"toughness": 6},
    "force_field": {"toughness": 6},
    "spinning": {"toughness": 6, "reflex": 0, "grapple": 0},
    "shield": {"defense": 16},
    "impervious_toughness": {"impervious": 6},
    "enhanced_trait": {"strength": 3},
    "super_strength": {"grapple": 6, "strength": 0},
    "immovable": {"knockback": 6},
    "density": {"strength": 6, "toughness": 3, "impervious": 3, "grapple": 6 + 2, "knockback": 3 + 2},
    "elongation": {"reach": 5 + 250, "grapple": 6, "escape_artist": 6},
    "morph": {"disguise": 30},
    "flight": {"speed": 5000},
    "speed": {"speed": 5000},
    "super_speed": {"speed": 5000, "initiative": 24},
    "time_control": {"speed": 5000, "initiative": 24},
    "growth": {"strength": 6, "constitution": 3, "defense": 9},
    "shrinking": {"strength": -3, "defense": 11},
}


@pytest.mark.parametrize("effect", NUMBERS)
def test_a_power_that_changes_numbers(effect):
    game = table(plain(power(effect, 6)))
    assert {name: number(game, name) for name in NUMBERS[effect]} == NUMBERS[effect]


def test_a_power_that_is_only_named_like_one_gets_none_of_its_rules():
    assert number(table(plain(power("force_field", 6, name="Shield"))), "defense") == 10


def test_extra_effort_raises_a_shield_for_a_round():
    game = fight(plain(power("shield", 6)))
    game.do("hero", "extra_effort", benefit="power-0")
    assert number(game, "defense") == 18


# The foe's power at rank 4, the hero's attack, and the save that then just succeeds.
DEFENCES = {
    "mind_shield": ({}, "mental_blast", (21 - 1,), 9),
    "sensory_shield": ({"scope": "sight"}, "dazzle", (15, 12), 10),
    "absorption": ({"scope": "physical"}, "strike", (15, 20), 9),
    "spinning": ({}, "snare", (15, 16), 10),
}


@pytest.mark.parametrize("effect", DEFENCES)
def test_a_defence_against_one_kind_of_attack(effect):
    fields, attack, (*first, save), rank = DEFENCES[effect]
    for die, saved in ((save, True), (save - 1, False)):
        game = fight(user_of(attack, rank), plain(power(effect, 4, **fields)))
        assert (strike(game, *first, die) == "no_effect") is saved


@pytest.mark.parametrize(
    ("defence", "attack", "dice", "outcome"),
    [
        (power("mind_shield", 11), "mental_blast", (), "no_effect"),
        (power("absorption", 11, scope="physical"), "strike", (15,), "no_effect"),
        (power("absorption", 11, scope="energy"), "strike", (15, 20), "bruised"),
        (power("sensory_shield", 9, scope="hearing"), "dazzle", (15, 19), "hindered"),
        (power("immunity", 5, detail="stun"), "stun", (15,), "no_effect"),
        (power("insubstantial", 2), "strike", (15,), "no_effect"),
    ],
)
def test_what_a_defence_shuts_out_or_lets_by(defence, attack, dice, outcome):
    assert strike(fight(user_of(attack), plain(defence)), *dice) == outcome


def test_spinning_helps_only_to_resist_a_grapple():
    game = fight(plain(attack=0), plain(power("spinning", 4)))
    game.do("hero", "grab", "foe", dice=(15, 10, 10))
    assert [sum(term.value for term in roll.modifiers) for roll in game.rolls[1:]] in ([0, 4], [4, 0])
    assert "grappled" not in kinds(game)


# What the card says when it is used at rank 4.
LEFT_TO_THE_GM = {
    "additional_limbs": ("", "10 more"),
    "comprehend": ("", ""),
    "device": ("", "20 points"),
    "space_travel": ("move", "×10"),
    "other": ("standard", ""),
}


@pytest.mark.parametrize("effect", LEFT_TO_THE_GM)
def test_a_power_that_is_left_to_the_gm_says_so(effect):
    cost, figure = LEFT_TO_THE_GM[effect]
    game = fight(plain(power(effect, 4)))
    game.do("hero", "Power", dc=14, dice=[10])
    assert headlines(game) == ["Success"]
    assert "".join(game.world.spent("hero")) == cost
    assert figure in game.text and "left to the GM" in game.text
    assert not RULESET.present(game.world, "hero")["powers"][0]["automated"]


def test_such_a_power_can_call_for_a_save():
    game = fight(plain(power("other", 4)), plain(), others={"thug": plain()})
    game.do("hero", "Power", "foe", "thug", save="will", dice=[13, 14])
    assert headlines(game) == ["Fails the save", "Resisted"]


# Most have fuller tests of their own. Here: an action, and what its card says at rank 4.
PROCEDURES = {
    ("summon", "appears"): "summon animate_objects",
    ("duplicate", "hero 2 appears"): "duplication",
    ("detach", "Hand appears"): "anatomic_separation",
    ("teleport", "teleports"): "teleport spatial_control",
    ("far_grab", "Held"): "telekinesis air_control earth_control fire_control water_control magnetic_control",
    ("far_lift", "Strength 20"): "gravity_control",
    ("create_object", "appears"): "create_object",
    ("obscure", "for 50 ft"): "obscure darkness_control",
    ("sneak", "Unnoticed"): "concealment invisibility",
    ("illusion", "makes an illusion"): "illusion",
    ("boost", "gains 4 power points"): "boost",
    ("deflect", "Ready to deflect"): "deflect",
    ("attack", "Nullified"): "nullify",
    ("heal", "Injuries 1 → 0"): "healing",
    ("read_mind", "Mind read"): "telepathy",
    ("travel", "250 ft"): "swimming",
    ("travel", "jumps up to 250 ft"): "leaping",
    ("change_environment", "50 ft: Daylight"): "light_control",
    ("travel", "100 ft"): "burrowing",
    ("change_environment", "50 ft: Intense cold"): "environmental_control weather_control",
    ("change_environment", "50 ft: Extreme cold"): "cold_control",
    ("change_form", "Back to normal"): "alternate_form",
    ("change_form", "is now Bird"): "adaptation animal_mimicry mimic nemesis object_mimicry shapeshift",
}
ACTIONS = {effect: use for use, effects in PROCEDURES.items() for effect in effects.split()}


class Fifteens:
    def randint(self, low, high):
        return min(high, 15)


@pytest.mark.parametrize("effect", ACTIONS)
def test_a_procedure(effect):
    action, said = ACTIONS[effect]
    used = power(effect, 4, detail="Speed" * (effect == "nullify"))
    hero = plain(used, power("flight", 1, name="Wings", part_of="Power", form="Bird"))
    game = table(hero, plain(power("speed", 1), injuries=1), feet=5)
    offers = [offer for offer in RULESET.offers(game.world, "hero") if offer.subject.startswith("power-0")]
    offer = next(offer for offer in offers if offer.action == action)
    game.run(offer.command("hero", ["foe"], {"place": "@5,0"}), dice=Fifteens(), answers=None)
    assert said in game.text
    assert all(offer.action != "use_power" for offer in offers)


def test_every_power_is_tested():
    elsewhere = ("immunity", "insubstantial", "regeneration", "super_senses", "super_movement")
    elsewhere += ("astral_form", "communication", "datalink", "esp", "gestalt", "luck_control")
    elsewhere += ("magic", "quickness")
    assert {*ATTACKS, *NUMBERS, *DEFENCES, *LEFT_TO_THE_GM, *ACTIONS, *elsewhere} == set(POWERS)


@pytest.mark.parametrize(("toughness", "left"), [(12, 2), (3, -5)])
def test_corrosion_lowers_toughness_before_its_damage_and_not_below_minus_five(toughness, left):
    game = fight(user_of("corrosion"), plain(power("protection", toughness)))
    strike(game, 15, 19, 20)
    assert [roll.against.value for roll in game.rolls[1:]] == [20, 25]
    assert game.rolls[-1].total == 20 + left


def test_animal_control_does_nothing_to_a_person():
    assert strike(fight(user_of("animal_control"), plain())) == "no_effect"


@pytest.mark.parametrize(
    ("die", "whim"),
    [(2, "whoever confused"), (5, "normally"), (10, "nothing"), (14, "Flees"), (15, "nearest")],
)
def test_a_confused_turn_is_rolled(die, whim):
    game = fight(user_of("confuse"), plain())
    strike(game, 3)
    game.end_turn(dice=[die])
    assert whim in headlines(game)[-1]
    assert ("dazed" in kinds(game)) is (die == 10)


@pytest.mark.parametrize(
    ("emotion", "die", "label"),
    [
        ("fear", 10, "Panicked"),
        ("despair", 11, "Shaken"),
        ("despair", 10, "Helpless"),
        ("love", 15, "Helpful"),
    ],
)
def test_an_emotion_deepens_with_the_failure_and_ends_with_the_power(emotion, die, label):
    game = fight(user_of("emotion_control"), plain())
    strike(game, die, emotion=emotion)
    assert [condition.label for condition in game.world.conditions("foe").values()] == [label]
    game.do("hero", "Stop Power")
    assert not kinds(game)


def test_the_fearless_feel_no_fear():
    assert strike(fight(user_of("emotion_control"), plain(feats=[feat("Fearless")]))) == "no_effect"


def test_suffocation_ends_with_the_power():
    game = fight(user_of("suffocate"), plain())
    strike(game, 15, 3)
    game.do("hero", "Stop Power")
    assert not kinds(game)


def test_each_try_at_reading_a_mind_is_harder():
    game = table(plain(power("telepathy", 4)), plain())
    for will in (0, 1):
        game.do("hero", "Power: read a mind", "foe", dice=[10, 10])
        assert sorted(roll.total for roll in game.rolls) == [10 + will, 14]


@pytest.mark.parametrize(
    ("effect", "rank", "options", "feet"),
    [("swimming", 1, {}, 25), ("swimming", 3, {}, 100), ("burrowing", 4, {"ground": "rock"}, 20)],
)
def test_swimming_and_burrowing_set_the_speed_for_a_turn(effect, rank, options, feet):
    game = fight(plain(power(effect, rank)))
    game.do("hero", "Power", **options)
    assert (number(game, "speed"), list(game.world.spent("hero"))) == (feet, ["move"])
    game.end_turn()
    assert number(game, "speed") == 30


def test_hard_going_slows_those_inside_until_it_stops():
    game = table(plain(power("environmental_control", 2, scope="hamper")), plain())
    game.do("hero", "Power", "foe")
    assert traits.speed(game.world, "foe") == 15
    game.do("hero", "Stop Power")
    assert traits.speed(game.world, "foe") == 30


def test_extreme_cold_calls_for_a_harder_save_each_minute():
    game = table(plain(power("cold_control", 2)), plain())
    game.do("hero", "Power", "foe")
    for tired in (False, True):
        game.do("foe", "rest", length="minute", dice=[10])
        assert ("fatigued" in kinds(game)) is tired


def test_distracting_weather_can_bring_a_force_field_down():
    game = fight(plain(power("weather_control", 2)), plain(power("force_field", 5)))
    game.do("hero", "Power", "foe", weather="great_distraction")
    game.end_turn(dice=[9])
    assert "lapsed" in kinds(game)


@pytest.mark.parametrize(
    ("stored", "becomes"),
    [
        ({"name": "Teleport"}, {"name": "", "effect": "teleport"}),
        ({"name": "Blink (Teleport)"}, {"name": "Blink", "effect": "teleport"}),
        ({"name": "immunity (poison)"}, {"name": "", "effect": "immunity", "detail": "poison"}),
        ({"name": "Illusion", "base_cost": 4}, {"name": "", "effect": "illusion", "scope": "all"}),
        (
            {"effect": "blast", "modifiers": [{"name": "Tiring", "kind": "flaw"}, {"name": "Loud"}]},
            {"effect": "blast", "options": [{"name": "Tiring"}], "modifiers": [{"name": "Loud"}]},
        ),
    ],
)
def test_a_power_kept_as_text_is_upgraded_only_when_asked(stored, becomes):
    stored = {"effect": "other", "rank": 5, **stored}
    game = fight(plain(stored))
    assert game.sheet("hero").powers == (Power(**stored),)
    game.do("hero", "upgrade_power:power-0")
    assert game.sheet("hero").powers == (Power(rank=5, **becomes),)
    assert RULESET.present(game.world, "hero")["powers"][0]["upgrade"] is None


@pytest.mark.parametrize("name", ["Laser eyes", "Other", "Drain", ""])
def test_no_upgrade_is_guessed(name):
    game = table(plain(power("other", 5, name=name)))
    assert RULESET.present(game.world, "hero")["powers"][0]["upgrade"] is None
