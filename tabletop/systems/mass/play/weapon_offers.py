"""The offers to attack with, draw and reload each weapon."""

from collections.abc import Iterator

from tabletop.rules import Area, Choice, Kind, Number, Offer, Option, Ref, Select, Targets, Toggle
from tabletop.systems.mass.gear import firearms
from tabletop.systems.mass.gear.schema import WEAPONS, Effect
from tabletop.systems.mass.play import attack, attack_roll, bonus_dice, ranges
from tabletop.systems.mass.sheet import traits
from tabletop.systems.mass.sheet.world import Item, World

_STYLE = Select(
    "style",
    "Style",
    [
        Choice("normal", "Normal"),
        Choice("all_out", "All-out +2, no Defense"),
        Choice("charge", "Charge, no Defense"),
    ],
    prominent=True,
)
_CALLED_SHOT = Select(
    "called",
    "Called shot",
    [
        Choice("none", "None"),
        *(Choice(part, f"{part.title()} −{-dice}") for part, dice in attack.CALLED_SHOTS.items()),
    ],
)


def _options(world: World, ref: Ref, item: Item, modes: list[firearms.Mode]) -> list[Option]:
    weapon = item.data
    options: list[Option] = [_STYLE] if weapon.kind == "melee" else []
    if weapon.kind == "firearm":
        options.append(firearms.mode_option(modes))
    options += bonus_dice.options(world, ref, attack.skill_of(world, weapon))
    if weapon.kind != "melee":
        options += ranges.RANGED_OPTIONS
    if weapon.kind == "firearm" and firearms.SINGLE in modes:
        options.append(Number("avoid", "People to avoid in a melee", 0, 5))
    options += [_CALLED_SHOT, Toggle("off_hand", "Off hand −2"), Toggle("unaware", "Target is unaware")]
    if item is attack.UNARMED and traits.knows(world, ref, Effect.CLOSE_QUARTERS):
        options.append(Toggle("lethal", "Strike to kill"))
    if world.sheet(ref).archetype == "infiltrator" and not world.recall(ref, attack.ARCHETYPE_USED):
        options.append(Toggle("rote", "Rote ambush", hint="Once a game night, against the unaware."))
    return options


def attack_offer(world: World, ref: Ref, item: Item) -> Offer:
    weapon = item.data
    pool = bonus_dice.as_shown(world, ref, attack.basic_pool(world, ref, item.ref))
    detail = f"{pool} · {attack_roll.damage_code(world, ref, item, pool.purpose)}"
    if weapon.kind == "firearm" and weapon.capacity:
        detail += f" · {weapon.rounds_left}/{weapon.capacity}"
    return Offer(
        "attack",
        item.name,
        Kind.ATTACK,
        item.ref,
        detail,
        Targets.MANY if weapon.radius else Targets.ONE,
        _options(world, ref, item, firearms.modes(weapon)),
        Area("burst", weapon.radius) if weapon.radius else None,
    )


def spray_offer(world: World, ref: Ref, item: Item) -> Offer:
    """Apart from the plain attack, so that clicking a second foe there changes target and adds none."""
    options = _options(world, ref, item, firearms.spray_modes(item.data))
    return Offer(
        "spray", "Spray", Kind.ATTACK, item.ref, f"{item.name}, several targets", Targets.MANY, options
    )


def offers(world: World, ref: Ref) -> Iterator[Offer]:
    weapons = [item for item in world.items(ref) if item.data.kind in WEAPONS and item.quantity]
    # A grenade is never the attack that a hurried click, or a forecast, should reach first.
    for item in sorted(weapons, key=lambda item: bool(item.data.radius)):
        if not item.slot:
            yield Offer("draw", f"Draw {item.name}", Kind.GEAR, item.ref, "Takes the action")
        elif not firearms.is_empty(item.data):
            yield attack_offer(world, ref, item)
            if firearms.spray_modes(item.data):
                yield spray_offer(world, ref, item)
    yield attack_offer(world, ref, attack.UNARMED)
