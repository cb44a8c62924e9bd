"""Ranks, levels and mastery, and the perks that they keep working."""

from collections import Counter
from collections.abc import Mapping

from tabletop.rules import Ref, per_character
from tabletop.systems.quantum.content.tables import CharacterClass, Heroic, Perk, Proficiency, find
from tabletop.systems.quantum.gear.item_stats import frame_of
from tabletop.systems.quantum.sheet.vocabulary import MASTERY, Category, Slot
from tabletop.systems.quantum.sheet.world import World


def level(world: World, ref: Ref) -> int:
    return sum(entry.levels for entry in world.sheet(ref).training)


@per_character
def trained(world: World, ref: Ref) -> tuple[tuple[Proficiency, int], ...]:
    """Each proficiency with its rank, the highest first."""
    points: Counter[Proficiency] = Counter()
    for entry in world.sheet(ref).training:
        if entry.levels and (proficiency := find(world.variants.proficiencies, entry.proficiency)):
            points[proficiency] += entry.levels
    return tuple((proficiency, min(spent, MASTERY)) for proficiency, spent in points.most_common())


@per_character
def class_levels(world: World, ref: Ref) -> Mapping[CharacterClass, int]:
    levels: Counter[CharacterClass] = Counter()
    for entry in world.sheet(ref).training:
        if entry.levels and (known := find(world.variants.classes, entry.character_class)):
            levels[known] += entry.levels
    return levels


@per_character
def _ranks(world: World, ref: Ref) -> Mapping[str, int]:
    return {proficiency.name.strip().casefold(): ranks for proficiency, ranks in trained(world, ref)}


def rank(world: World, ref: Ref, name: str) -> int:
    return _ranks(world, ref).get(name.strip().casefold(), 0)


def mastered(world: World, ref: Ref) -> tuple[Proficiency, ...]:
    return tuple(proficiency for proficiency, ranks in trained(world, ref) if ranks == MASTERY)


@per_character
def in_use(world: World, ref: Ref) -> tuple[Proficiency, ...]:
    """The trained proficiencies that are in hand, worn, mastered, or need no item."""
    held = {frame_of(world, item).name for item in world.equipped(ref) if item.slot != Slot.RESERVE}
    return tuple(
        proficiency
        for proficiency, ranks in trained(world, ref)
        if proficiency.name in held
        or ranks == MASTERY
        or proficiency.category is Category.ELEMENT
        or (proficiency.category.is_weapon and proficiency.hands == 0)
    )


def unlocked(world: World, ref: Ref, talent: Perk | Heroic) -> bool:
    return not talent.proficiency or rank(world, ref, talent.proficiency) >= talent.rank


def usable(world: World, ref: Ref, talent: Perk | Heroic) -> bool:
    if not talent.proficiency:
        return True
    return unlocked(world, ref, talent) and find(in_use(world, ref), talent.proficiency) is not None


def known_perks(world: World, ref: Ref) -> tuple[Perk, ...]:
    found = (find(world.variants.perks, name) for name in world.sheet(ref).perks)
    return tuple(dict.fromkeys(perk for perk in found if perk))


@per_character
def working_perks(world: World, ref: Ref) -> tuple[Perk, ...]:
    return tuple(perk for perk in known_perks(world, ref) if usable(world, ref, perk))


def perk_with(world: World, ref: Ref, trait: str) -> Perk | None:
    return next((perk for perk in working_perks(world, ref) if perk.trait == trait), None)


def known_heroics(world: World, ref: Ref) -> tuple[Heroic, ...]:
    found = (find(world.variants.heroics, name) for name in world.sheet(ref).heroics)
    return tuple(dict.fromkeys(heroic for heroic in found if heroic))
