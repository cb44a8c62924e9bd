"""The numbers that effects can change, and what they can know of an attack."""

from collections.abc import Iterable

from tabletop.rules import ActionFact, Selector
from tabletop.systems.quantum.sheet.vocabulary import Ability, Attribute, DamageType, Stat

MODIFICATION, PERK, HEROIC, PROFICIENCY = "modification", "perk", "heroic", "proficiency"  # Carriers.

ACTION_COUNTS = (
    "standard_actions",
    "move_actions",
    "rapid_actions",
    "reactions",
)  # Named as in the variants.


def _named(stats: Iterable[Stat | Ability], group: str, *, rolled: bool = False) -> list[Selector]:
    return [Selector(stat.value, stat.label, rolled, group) for stat in stats]


def _standing(key: str, label: str, group: str = "The sheet", most: int = 1000) -> Selector:
    return Selector(key, label, group=group, most=most, standing=True)


_ATTACKING = (
    Selector("attack", "attack rolls", True, "Attacks"),
    Selector("damage", "damage", True, "Attacks"),
    Selector("weapon_damage", "weapon damage", True, "Attacks"),
    Selector("critical_damage", "Critical Damage", group="Attacks"),
    Selector("scale", "Scale", group="Attacks", most=99),
    Selector("armor_penetration", "Armor Penetration", group="Attacks"),
    Selector("range", "range", group="Attacks"),
    Selector("reach", "reach", group="Attacks"),
    Selector("ammo", "a weapon's ammunition", group="Attacks", standing=True),
)
_ARMORS = (
    Selector("armor", "Armor", group="Defence"),
    *_named((Stat.PHYSICAL_ARMOR, Stat.FORCE_ARMOR), "Defence"),
    Selector("parry", "parries", True, "Defence"),
)
_RESISTING = (
    Selector("damage_taken", "damage taken", group="Defence"),
    Selector("resistance", "every Damage Resistance", group="Defence"),
    *_named((Stat(f"{each}_resistance") for each in DamageType), "Defence"),
)
SELECTORS = (
    *_ATTACKING,
    *_ARMORS,
    *_RESISTING,
    Selector("save", "Saves", True, "Saves and heroics"),
    *_named((Stat.PHYSICAL_SAVE, Stat.FORCE_SAVE), "Saves and heroics", rolled=True),
    Selector("impact", "Impact rolls", True, "Saves and heroics"),
    *_named((Stat.PHYSICAL_IMPACT, Stat.FORCE_IMPACT), "Saves and heroics", rolled=True),
    Selector("heroic_damage", "a heroic's damage", True, "Saves and heroics"),
    Selector("heroic_range", "a heroic's range", group="Saves and heroics"),
    Selector("healing", "healing given", True, "Saves and heroics"),
    Selector("check", "every check", True, "Checks"),
    Selector("ability", "Ability checks", True, "Checks"),
    *_named((*Ability, Stat.MANEUVERS), "Checks", rolled=True),
    *(Selector(f"{each}_check", f"{each.label} checks", True, "Checks") for each in Attribute),
    Selector("initiative", "Initiative", True, "Turns"),
    _standing("speed", "Speed", "Turns"),
    _standing("actions", "the actions of each kind in a turn", "Turns", most=10),
    *(_standing(key, key.replace("_", " ").title(), "Turns", most=10) for key in ACTION_COUNTS),
    *(
        _standing(stat.value, f"maximum {stat.label}", most=100_000)  # A base alone can be 9,999.
        for stat in (Stat.HIT_POINTS, Stat.ACTION_POINTS, Stat.ESSENCE)
    ),
    *(
        _standing(stat.value, stat.label)
        for stat in (Stat.HEROIC_SLOTS, Stat.ACTION_SLOTS, Stat.BANDWIDTH, Stat.INVENTORY_SPACE)
    ),
    _standing("encumbrance", "Encumbrance", most=100),
    _standing("item_encumbrance", "an item's Encumbrance", most=100),
)
WEAPON_DAMAGE = ("weapon_damage", "damage")

# The wider selectors that a statistic also answers to.
GROUPS: dict[str, tuple[str, ...]] = {
    Stat.PHYSICAL_SAVE: ("save",),
    Stat.FORCE_SAVE: ("save",),
    Stat.PHYSICAL_IMPACT: ("impact",),
    Stat.FORCE_IMPACT: ("impact",),
    Stat.MANEUVERS: ("check",),
}

_HITS = ("hit", "critical", "struck")
_IN_AN_ATTACK = (
    *(each.key for each in (*_ATTACKING, *_ARMORS, *_RESISTING) if not each.standing),
    *_HITS,
    "miss",
)
_AFTER_A_HIT = (*WEAPON_DAMAGE, "scale", "armor_penetration", *(each.key for each in _RESISTING), *_HITS)
ACTION_FACTS = (
    ActionFact("critical", "it is a critical hit", known_for=_AFTER_A_HIT),
    *(
        ActionFact(key, label, known_for=_IN_AN_ATTACK)
        for key, label in {
            "melee": "it is a melee attack",
            "ranged": "it is a ranged attack",
            "cast": "it is a cast attack",
            "thrown": "a melee weapon is thrown",
            "unarmed": "the attack is unarmed",
            "off_hand": "it is an off-hand attack",
            "two_handed": "the weapon is held in both hands",
            "untrained": "the attacker is untrained in the weapon",
            "combined": "the weapon is acting as a mastered one",
            "point_blank": "it is a point-blank shot",
            "reaction": "it is a parry or an Attack of Opportunity",
        }.items()
    ),
    ActionFact(
        "heroic", "it is a Heroic Action", known_for=("damage", *(s.key for s in _RESISTING), *_HITS, "miss")
    ),
    *(
        ActionFact(each.value, f"the damage is {each.label}", known_for=(*_IN_AN_ATTACK, "heroic_damage"))
        for each in DamageType
    ),
    ActionFact(
        "heavy_blow", "the number of points in a Heavy Blow", int, ("attack", *WEAPON_DAMAGE, *_HITS, "miss")
    ),
    ActionFact("dealt", "the damage dealt", int, _HITS),
    ActionFact("parried", "the attack is parried", known_for=("miss",)),
)

TYPE_FACTS = {dealt: {each.value: each is dealt for each in DamageType} for dealt in DamageType}
