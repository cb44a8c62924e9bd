"""Warnings about a build that breaks a rule. None of them stops play."""

from collections.abc import Iterator

from tabletop.rules import Ref
from tabletop.systems.quantum.content.tables import Heroic, Perk, find, same
from tabletop.systems.quantum.gear.encumbrance import overloaded
from tabletop.systems.quantum.gear.item_stats import frame_of
from tabletop.systems.quantum.gear.loadout import HANDS, held, in_slot, slots_for, space_used
from tabletop.systems.quantum.gear.modifications import fits, fitted
from tabletop.systems.quantum.gear.weapons import as_itself
from tabletop.systems.quantum.sheet import advancement
from tabletop.systems.quantum.sheet.training import (
    class_levels,
    known_heroics,
    known_perks,
    level,
    mastered,
    unlocked,
)
from tabletop.systems.quantum.sheet.traits import bandwidth, heroic_slots, statistic
from tabletop.systems.quantum.sheet.vocabulary import MASTERY, MAX_LEVEL, Slot, Stat
from tabletop.systems.quantum.sheet.world import World


def warnings(world: World, ref: Ref) -> list[str]:
    return list(dict.fromkeys((*_levels(world, ref), *_picks(world, ref), *_equipment(world, ref))))


def _levels(world: World, ref: Ref) -> Iterator[str]:
    training, variants = world.sheet(ref).training, world.variants
    if level(world, ref) > MAX_LEVEL:
        yield f"Level {level(world, ref)} is past the highest, {MAX_LEVEL}."
    for entry in training:
        known = find(variants.classes, entry.character_class)
        if not known:
            yield f"“{entry.character_class}” is not in this campaign's table of classes."
        if not entry.proficiency:
            yield f"A level as {entry.character_class} has no proficiency yet."
        elif not find(variants.proficiencies, entry.proficiency):
            yield f"“{entry.proficiency}” is not in this campaign's table of proficiencies."
        elif known and not advancement.can_train(world, ref, known, entry.proficiency):
            yield f"{known.name} cannot train in {entry.proficiency} without a Knack for it."
    for proficiency in mastered(world, ref):
        if sum(entry.levels for entry in training if same(entry.proficiency, proficiency.name)) > MASTERY:
            yield f"{proficiency.name} has more than {MASTERY} levels in it; the rest do nothing."
    taken = class_levels(world, ref)
    if sum(known.tier == "base" for known in taken) > advancement.BASE_CLASSES:
        yield "A character has only two Base Classes."
    for known in taken:
        if known not in advancement.open_classes(world, ref):
            yield f"The Hybrid {known.name} needs levels in both of its Base Classes."


def _picks(world: World, ref: Ref) -> Iterator[str]:
    sheet, variants = world.sheet(ref), world.variants
    yield from (
        f"“{n}” is not in this campaign's table of perks." for n in sheet.perks if not find(variants.perks, n)
    )
    for name in sheet.heroics:
        if not find(variants.heroics, name):
            yield f"“{name}” is not in this campaign's table of heroics."
    talents: tuple[Perk | Heroic, ...] = (*known_perks(world, ref), *known_heroics(world, ref))
    for talent in talents:
        if not unlocked(world, ref, talent):
            yield f"{talent.name} needs {talent.proficiency} at rank {talent.rank}."
    if advancement.perk_picks(world, ref, mastery=False) < 0:
        yield "Too many Perks: each even level gives one."
    if advancement.perk_picks(world, ref, mastery=True) < 0:
        yield "Too many Mastery Perks: each Mastery gives one."
    if len(sheet.heroics) > max(0, heroic_slots(world, ref).value):
        yield "More Heroic Actions are prepared than there are slots."
    if len(sheet.knack) > variants.knack_picks:
        yield f"The Knack opens {variants.knack_picks} in this campaign; the later picks do nothing."
    if sheet.bound_machines > max(0, bandwidth(world, ref).value):
        yield "More machines are bound than Bandwidth allows."


def _equipment(world: World, ref: Ref) -> Iterator[str]:
    if overloaded(world, ref):
        yield "Encumbrance is above Power: Immobilized until something is put down."
    room = statistic(world, ref, Stat.INVENTORY_SPACE).value
    if space_used(world, ref) > room:
        yield f"Stowed items take {space_used(world, ref)} Inventory Space, of {room}."
    for item in world.items(ref):
        if item.data.frame and not frame_of(world, item).name:
            yield f"{item.name}: “{item.data.frame}” is not in this campaign's table of proficiencies."
        if item.slot and (
            item.slot not in slots_for(world, ref, item)
            or (item.slot != Slot.GEAR and in_slot(world, ref, Slot(item.slot)) is not item)
            or (item.slot in HANDS and item not in held(world, ref).values())
        ):
            yield f"{item.name} does not fit where it is. Equip it again, or stow it."
        for name in item.data.modifications:
            modification = find(world.variants.modifications, name)
            if modification is None:
                yield f"{item.name}: “{name}” is not in this campaign's table of Modifications."
            elif not fits(world, ref, modification, item):
                yield f"{name} does nothing on {item.name} until its own kind of weapon is mastered."
            elif modification not in fitted(world, ref, item):
                yield f"{name} does nothing on {item.name}: there is no Modification slot for it."
            elif needed := as_itself(world, ref, item).lacks(modification):
                yield f"{name} changes no damage on {item.name}, which deals no {needed.label}."
