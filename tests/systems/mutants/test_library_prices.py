"""Every price in the library, against the figures of the rules."""

import pytest

from tabletop.systems.mutants.content.library import MODIFIERS, POWERS, power_named
from tabletop.systems.mutants.sheet.power_costs import cost_sum, paid_for, power_cost
from tabletop.systems.mutants.sheet.schema import Power


def by_name(table):
    return {name.strip(): points for points, names in table.items() for name in names.split(",")}


ONE_RATE = {
    1: """Additional Limbs, Burrowing, Communication, Confuse, Datalink, Elongation, Enhanced Trait,
        Force Field, Gestalt, Immovable, Immunity, Impervious Toughness, Leaping, Mind Reading, Mind Shield,
        Protection, Quickness, Regeneration, Shield, Shrinking, Space Travel, Speed, Strike, Super-Senses,
        Swimming, Trip, Other""",
    2: """Anatomic Separation, Animal Control, Blast, Cold Control, Light Control, Comprehend, Concealment,
        Corrosion, Cosmic Energy Control, Electrical Control, Hellfire Control, Kinetic Control,
        Plasma Control, Radiation Control, Vibration Control, Create Object, Darkness Control, Dazzle,
        Dimensional Pocket, Duplication, Air Control, Earth Control, Fire Control, Water Control,
        Magnetic Control, Emotion Control, Fatigue, Flight, Gravity Control, Healing, Magic, Mind Control,
        Mind Switch, Nauseate, Paralyze, Plant Control, Power Control, Snare, Sonic Control, Spatial Control,
        Spinning, Stun, Suffocate, Summon, Super-Movement, Super-Strength, Telekinesis, Telepathy, Teleport,
        Weather Control""",
    3: "Animate Objects, Density, Friction Control, Growth, Luck Control, Possession",
    4: "Absorption, Disintegration, Life Control, Mental Blast",
    5: "Alternate Form, Astral Form, Insubstantial, Super-Speed",
    6: "Adaptation, Object Mimicry",
    7: "Time Control",
    8: "Nemesis, Shapeshift",
    9: "Animal Mimicry",
}
RATES = {name: {rate} for name, rate in by_name(ONE_RATE).items()} | by_name(
    {
        frozenset((1, 2)): "Environmental Control, Sensory Shield",
        frozenset((1, 2, 3)): "Deflect, Morph, Nullify",
        frozenset((1, 2, 3, 4)): "ESP, Illusion, Obscure",
        frozenset((1, 2, 3, 4, 5)): "Boost, Drain, Mimic",
        frozenset((3, 4)): "Device",
        frozenset((3, 4, 5, 6)): "Transform",
        frozenset((2, 4, 6, 8, 10)): "Transfer",
    }
)
A_RANK = by_name(
    {
        2: "Disease, Broad Type, Portal",
        1: """Affects Corporeal, Affects Others, Aura, Contagious, Poison, Selective Attack, Total Fade,
            Vampiric, Variable Split, Movable, Automatic, Reflection, Redirection, Heroic, Horde, Fanatical,
            General Type, Energizing, Total, Resurrection, Unstoppable, Conscious, Sensory Link,
            Power Resistance, Normal Strength, Backlash, Blocks Sense, Regenerating, Transparent, Damaging,
            Accurate Teleport, Knockback""",
        0: "Affects Only Others, Linked, Sleep, Field, Engulf",
        -1: """Distracting, Fades, Feedback, Limited, Permanent, Saving Throw, Sense-Dependent, Side Effect,
            Tiring, Uncontrolled, Unreliable, Five Uses, Lesser Result, Others Only, Personal,
            Broad Type Only, Blending, Passive, Partial, Indifferent, Gliding, Empathic, Phantasms,
            One Subject, Half Effect, One Command, Ablative, Physical Only, Energy Only, Source, Short-Range,
            Long-Range, Medium""",
        -2: "Narrow Type Only, Unfriendly",
        -3: "Hostile, One Damage Type",
    }
)
ONCE = by_name(
    {
        1: """Affects Insubstantial, Dimensional, Extended Reach, Homing, Improved Range, Incurable, Indirect,
            Innate, Precise, Reversible, Progression, Ricochet, Sedation, Selective, Slow Fade, Split Attack,
            Subtle, Thrown, Triggered, Absorption Healing, Mental Link, Sacrifice, Persistent, Regrowth,
            Metamorph, Tether, Groundstrike, Super-Breath, Shockwave, Thunderclap, Change Direction,
            Change Velocity, Easy, Turnabout""",
        -1: "Slower Action, Full Power, Noticeable, Power Loss, Reduced Range",
    }
)
# Each is on rank 10.
IN_FIELDS = [
    ("Area", {"effect": "blast", "area": "cone"}, 30),
    ("Area", {"effect": "sonic_control", "area": "cone"}, 20),
    ("Explosion", {"effect": "blast", "area": "explosion"}, 30),
    ("Autofire", {"effect": "blast", "autofire": True}, 30),
    ("Penetrating", {"effect": "blast", "penetrating": 4}, 24),
    ("Impervious", {"effect": "protection", "impervious": 10}, 20),
    ("Impervious", {"effect": "protection", "impervious": 10, "options": [{"name": "Limited"}]}, 10),
    ("Action", {"effect": "blast", "action": "free"}, 40),
    ("Action", {"effect": "blast", "action": "full"}, 10),
    ("Duration", {"effect": "stun", "duration": "sustained"}, 40),
    ("Duration", {"effect": "force_field", "duration": "continuous"}, 20),
    ("Range", {"effect": "stun", "range": "perception"}, 40),
    ("Range", {"effect": "blast", "range": "touch"}, 10),
    ("Alternate Save", {"effect": "blast", "save": "will"}, 30),
    ("Alternate Save", {"effect": "stun", "save": "will"}, 20),
    ("Accurate", {"effect": "blast", "accurate": 2}, 22),
    ("Improved Critical", {"effect": "blast", "improved_critical": 3}, 23),
    ("Mighty", {"effect": "strike", "mighty": True}, 11),
]


def test_the_library_has_just_these_entries():
    assert {entry.name for entry in POWERS.values()} == {*RATES, "Invisibility"}
    assert set(MODIFIERS) == {*A_RANK, *ONCE, *(name for name, *_ in IN_FIELDS), "Alternate Power"}


@pytest.mark.parametrize("name", RATES)
def test_the_price_of_a_power(name):
    entry = power_named(name)
    scopes = [scope.key for scope in entry.scopes] or [""]
    prices = {power_cost(Power(effect=entry.effect, rank=7, scope=scope)) for scope in scopes}
    assert prices == {7 * rate for rate in RATES[name]}


@pytest.mark.parametrize(("scope", "cost"), [("normal", 4), ("all", 8)])
def test_invisibility_has_one_price_at_any_rank(scope, cost):
    assert {power_cost(Power(effect="invisibility", rank=rank, scope=scope)) for rank in (1, 9)} == {cost}


@pytest.mark.parametrize(("senses", "rate"), [("hearing", 1), ("sight", 2), ("both", 3), ("all", 4)])
def test_dazzle_is_priced_by_its_senses(senses, rate):
    assert power_cost(Power(effect="dazzle", rank=7, senses=senses)) == 7 * rate


@pytest.mark.parametrize("name", [*A_RANK, *ONCE])
def test_the_price_of_a_modifier(name):
    power = Power(effect="other", rank=10, base_cost=5, options=[{"name": name}])
    assert power_cost(power) == 10 * (5 + A_RANK.get(name, 0)) + ONCE.get(name, 0)


@pytest.mark.parametrize(("name", "fields", "cost"), IN_FIELDS)
def test_the_price_of_a_modifier_with_a_field(name, fields, cost):
    assert power_cost(Power(rank=10, **fields)) == cost


@pytest.mark.parametrize(
    ("options", "cost"),
    [
        ([{"name": "Limited", "ranks": 2}], 5),
        ([{"name": "Limited", "ranks": 3}, {"name": "Subtle", "ranks": 2}], 4 + 2),
        ([{"name": "Tiring", "covers": 4}], 4 * 1 + 6 * 2),
    ],
)
def test_flaws_on_some_ranks_or_below_a_point_are_priced_and_explained(options, cost):
    power = Power(effect="blast", rank=10, options=options)
    assert power_cost(power) == cost_sum(power, cost, "it").value == cost


def test_an_alternate_power_costs_a_point_and_magic_includes_its_first_spell():
    spells = [Power(effect=effect, rank=8, array="Spells") for effect in ("blast", "stun", "snare")]
    assert sum(paid_for(spells)) == 16 + 2
    assert sum(paid_for([Power(effect="magic", rank=8, array="Spells"), *spells])) == 16 + 2
