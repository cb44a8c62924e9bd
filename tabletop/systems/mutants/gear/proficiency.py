"""Penalties for unfamiliar gear and heavy armour."""

from tabletop.rules import Modifier, Ref, Rule
from tabletop.systems.mutants.content.citations import options
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.gear.schema import GearKind
from tabletop.systems.mutants.gear.technology import too_advanced
from tabletop.systems.mutants.sheet.modifiers import nonzero
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.vocabulary import Effect, SkillName
from tabletop.systems.mutants.sheet.world import Item, World

HAMPERED_SKILLS = (
    SkillName.ACROBATICS,
    SkillName.CLIMB,
    SkillName.ESCAPE_ARTIST,
    SkillName.STEALTH,
    SkillName.SWIM,
)
_DIVISORS = {"full": 1, "half": 2, "quarter": 4}


def unfamiliar(world: World, ref: Ref, item: Item | None) -> tuple[Modifier, ...]:
    """The −4 for a weapon, vehicle or tool that no Proficiency feat covers, by its group or its name."""
    if not world.variants.proficiency or item is None or item.data.is_device or not item.data.proficiency:
        return ()
    if feat_ranks(world, ref, FeatName.PROFICIENCY, item.data.proficiency.strip(), item.name):
        return ()
    return (Modifier(-4, options.PROFICIENCY, f"Not proficient: {item.name}"),)


def handling_penalties(world: World, ref: Ref, item: Item | None) -> tuple[Modifier, ...]:
    """For gear that is unfamiliar, or too advanced."""
    return (*unfamiliar(world, ref, item), *too_advanced(world, ref, item)) if item else ()


def would_be_unfamiliar(world: World, ref: Ref, item: Item) -> bool:
    """Whether using or wearing this would bring a penalty that a feat could lift."""
    if item.data.kind is GearKind.ARMOUR:
        heavy = world.variants.proficiency and not item.data.is_device and armour_bonus(item) > 0
        return heavy and not _is_proficient(world, ref, item)
    rolled_with = item.data.kind is GearKind.WEAPON or item.data.skill or item.data.powers
    return bool(rolled_with and unfamiliar(world, ref, item))


def armour_bonus(armour: Item) -> int:
    """What it adds to Toughness, as a number or as Protection. Equipment does not stack."""
    powers = (power for power in armour.data.powers if power.active and power.effect is Effect.PROTECTION)
    return max([armour.data.toughness, *(power.rank for power in powers)])


def worn_armour(world: World, ref: Ref) -> Item | None:
    """The heaviest armour worn that is not a device."""
    worn = (i for i in world.equipped(ref) if i.data.kind is GearKind.ARMOUR and not i.data.is_device)
    return max(worn, key=armour_bonus, default=None)


def _is_proficient(world: World, ref: Ref, armour: Item) -> bool:
    by_name = feat_ranks(world, ref, FeatName.PROFICIENCY, armour.data.proficiency.strip(), armour.name)
    return bool(by_name or feat_ranks(world, ref, FeatName.ARMOUR_PROFICIENCY))


def _penalty(world: World, armour: Item, rule: Rule) -> tuple[Modifier, ...]:
    full = armour_bonus(armour)
    relief = full - full // _DIVISORS[world.variants.armour_fraction]
    return nonzero(
        Modifier(-full, rule, f"{rule.title}: {armour.name}"), Modifier(relief, options.REDUCED_PENALTY)
    )


def armour_combat_penalty(world: World, ref: Ref) -> tuple[Modifier, ...]:
    armour = worn_armour(world, ref) if world.variants.proficiency else None
    if armour is None or _is_proficient(world, ref, armour):
        return ()
    return _penalty(world, armour, options.UNFAMILIAR_ARMOUR)


def armour_skill_penalty(world: World, ref: Ref, skill: SkillName) -> tuple[Modifier, ...]:
    armour = worn_armour(world, ref) if world.variants.armour_penalties and skill in HAMPERED_SKILLS else None
    if armour is None:
        return ()
    terms = _penalty(world, armour, options.ARMOUR_PENALTY)
    if not _is_proficient(world, ref, armour):
        return terms
    penalty = -sum(term.value for term in terms)
    left = {"keep": penalty, "halve": penalty // 2, "remove": 0}[world.variants.proficient_armour]
    return nonzero(*terms, Modifier(penalty - left, options.PROFICIENT_ARMOUR))
