"""Levelling up, and choosing perks, Heroic Actions, Knacks and Modifications."""

from tabletop.rules import Audience, Command, Ref, Refusal, Rule, Tone
from tabletop.systems.quantum.content import citations as cite
from tabletop.systems.quantum.content.defaults import source_of
from tabletop.systems.quantum.content.tables import (
    CharacterClass,
    Heroic,
    Perk,
    Proficiency,
    find,
    listed,
    same,
)
from tabletop.systems.quantum.gear.loadout import settle
from tabletop.systems.quantum.gear.modifications import SLOT_RANKS, modification_rule
from tabletop.systems.quantum.sheet.schema import Training
from tabletop.systems.quantum.sheet.training import (
    class_levels,
    known_heroics,
    known_perks,
    level,
    mastered,
    rank,
    unlocked,
)
from tabletop.systems.quantum.sheet.traits import heroic_slots
from tabletop.systems.quantum.sheet.vocabulary import MASTERY, MAX_LEVEL
from tabletop.systems.quantum.sheet.world import Play, World

BASE_CLASSES = 2


def open_classes(world: World, ref: Ref) -> list[CharacterClass]:
    """Tenderfoot, two Base Classes and the Hybrid of that pair."""
    taken = class_levels(world, ref)
    bases = [known.name for known in taken if known.tier == "base"]

    def is_open(known: CharacterClass) -> bool:
        if known.tier == "hybrid":
            return len(bases) >= BASE_CLASSES and all(listed(parent, bases) for parent in known.parents)
        return known.tier == "tenderfoot" or known in taken or len(bases) < BASE_CLASSES

    choices = [known for known in world.variants.classes if known.name and is_open(known)]
    return sorted(choices, key=lambda known: -taken.get(known, 0))


def can_train(world: World, ref: Ref, known: CharacterClass, proficiency: str) -> bool:
    if known.tier == "tenderfoot" or not known.equipment:
        return True
    return listed(proficiency, (*known.equipment, *world.sheet(ref).knack[: world.variants.knack_picks]))


def trainable(world: World, ref: Ref, known: CharacterClass) -> list[Proficiency]:
    rows = [
        row
        for row in world.variants.proficiencies
        if row.name and rank(world, ref, row.name) < MASTERY and can_train(world, ref, known, row.name)
    ]
    return sorted(rows, key=lambda row: -rank(world, ref, row.name))


def perk_picks(world: World, ref: Ref, *, mastery: bool) -> int:
    earned = len(mastered(world, ref)) if mastery else level(world, ref) // 2
    return earned - sum(perk.mastery == mastery for perk in known_perks(world, ref))


def open_perks(world: World, ref: Ref, *, mastery: bool) -> list[Perk]:
    if perk_picks(world, ref, mastery=mastery) <= 0:
        return []
    taken = known_perks(world, ref)
    perks = (perk for perk in world.variants.perks if perk.name and perk.mastery == mastery)
    return [perk for perk in perks if perk not in taken and unlocked(world, ref, perk)]


def open_heroics(world: World, ref: Ref) -> list[Heroic]:
    taken = known_heroics(world, ref)
    if len(taken) >= heroic_slots(world, ref).value:
        return []
    return [
        row for row in world.variants.heroics if row.name and row not in taken and unlocked(world, ref, row)
    ]


def _say(play: Play, ref: Ref, rule: Rule, text: str) -> None:
    play.note(rule, text, about=ref, audience=Audience.OWNER)


def level_up(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    sheet, name, levels = world.sheet(ref), command.choice("proficiency"), command.number("levels")
    before = rank(world, ref, name)
    if before + levels > MASTERY:
        raise Refusal(f"{name} stops at rank {MASTERY}: it can take {MASTERY - before} more.")
    if level(world, ref) + levels > MAX_LEVEL:
        raise Refusal(f"Level {MAX_LEVEL} is the highest.")
    entries = list(sheet.training)
    for index, entry in enumerate(entries):
        if same(entry.character_class, command.subject) and same(entry.proficiency, name):
            entries[index] = entry.model_copy(update={"levels": entry.levels + levels})
            break
    else:
        entries.append(Training(character_class=command.subject, proficiency=name, levels=levels))
    play.set(ref, "training", tuple(entries), rule=cite.LEVELS)
    play.set(ref, "levels_to_spend", max(0, sheet.levels_to_spend - levels), rule=cite.LEVELS)
    play.headline("Mastery" if before + levels == MASTERY else "Level up", about=ref, tone=Tone.GOOD)
    _say(play, ref, cite.LEVELS, f"Level {level(play.world, ref)}: {name} rank {before} → {before + levels}.")
    known = find(world.variants.classes, command.subject)
    by_knack = known and known.equipment and known.tier != "tenderfoot" and not listed(name, known.equipment)
    _say(play, ref, cite.KNACK if by_knack else cite.CLASS_LIST, f"Trained as {command.subject}.")
    _announce_gains(play, world, ref, name, range(before + 1, before + levels + 1))
    settle(play, ref)


def _announce_gains(play: Play, before: World, ref: Ref, name: str, reached: range) -> None:
    world = play.world
    proficiency = find(world.variants.proficiencies, name)
    is_weapon = proficiency is not None and proficiency.category.is_weapon
    if is_weapon and any(ranks in reached for ranks in SLOT_RANKS):
        _say(play, ref, cite.MODIFICATION_SLOTS, f"{name} can take more Modifications.")
    if (is_weapon or world.variants.scale_from_all) and (5 in reached or MASTERY in reached):
        _say(play, ref, cite.SCALE, "This rank adds Scale with every weapon.")
    if MASTERY in reached:
        _say(play, ref, cite.MASTERED, f"{name} is mastered. Pick a Mastery Perk.")
    if level(world, ref) // 2 > level(before, ref) // 2:
        _say(play, ref, cite.LEVELS, "An even level: pick a Perk.")
    talents: tuple[Perk | Heroic, ...] = (*world.variants.perks, *world.variants.heroics)
    if new := [t.name for t in talents if unlocked(world, ref, t) and not unlocked(before, ref, t)]:
        _say(play, ref, cite.LEVELS, f"Unlocked: {', '.join(new)}.")


def take_perk(play: Play, command: Command) -> None:
    ref, name = command.actor, command.choice("pick")
    perk = find(play.world.variants.perks, name) or Perk(name=name)
    rule = cite.PERK[source_of(perk)]
    play.set(ref, "perks", (*play.world.sheet(ref).perks, name), rule=rule)
    _say(play, ref, rule, f"{play.world.name(ref)} takes {name}. {perk.summary}")


def prepare_heroic(play: Play, command: Command) -> None:
    ref, name = command.actor, command.choice("pick")
    if play.world.in_fight(ref):
        play.ask_permission(ref, "would hold an hour's ritual in the middle of a fight.")
    play.set(ref, "heroics", (*play.world.sheet(ref).heroics, name), rule=cite.HEROIC_SLOTS)
    _say(play, ref, cite.HEROIC_SLOTS, f"{play.world.name(ref)} prepares {name}, in an hour's ritual.")


def pick_knack(play: Play, command: Command) -> None:
    ref, name = command.actor, command.choice("pick")
    play.set(ref, "knack", (*play.world.sheet(ref).knack, name), rule=cite.KNACK)
    _say(play, ref, cite.KNACK, f"{play.world.name(ref)} has a Knack for {name}.")


def give_up(play: Play, command: Command) -> None:
    """Takes back a perk, a heroic or a Knack pick. The subject is the list on the sheet."""
    ref, name = command.actor, command.choice("pick")
    kept = tuple(each for each in getattr(play.world.sheet(ref), command.subject) if each != name)
    play.set(ref, command.subject, kept, rule=cite.LEVELS)
    _say(play, ref, cite.LEVELS, f"{play.world.name(ref)} gives up {name}.")
    settle(play, ref)


def fit_modification(play: Play, command: Command) -> None:
    ref, name = command.actor, command.choice("pick")
    item = play.world.item(ref, command.subject)
    play.set_item(ref, item.ref, "data.modifications", (*item.data.modifications, name), rule=cite.SLOTS)
    _say(play, ref, cite.MODIFICATION_SLOTS, f"{name} is fitted to {item.name}.")
    if (modification := find(play.world.variants.modifications, name)) and modification.summary:
        _say(play, ref, modification_rule(modification), modification.summary)
    settle(play, ref)


def remove_modification(play: Play, command: Command) -> None:
    ref, name = command.actor, command.choice("pick")
    item = play.world.item(ref, command.subject)
    kept = tuple(each for each in item.data.modifications if each != name)
    play.set_item(ref, item.ref, "data.modifications", kept, rule=cite.MODIFICATION_SLOTS)
    _say(play, ref, cite.MODIFICATION_SLOTS, f"{name} is taken off {item.name}.")
    settle(play, ref)
