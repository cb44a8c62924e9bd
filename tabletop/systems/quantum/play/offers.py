"""The actions that a character is offered just now."""

from collections.abc import Iterable, Iterator, Sequence

from tabletop.rules import (
    Choice,
    Kind,
    Number,
    Offer,
    Option,
    Ref,
    Select,
    Targets,
    Toggle,
    counted,
    per_character,
)
from tabletop.systems.quantum.content.row_effects import plain
from tabletop.systems.quantum.content.selectors import MODIFICATION, WEAPON_DAMAGE
from tabletop.systems.quantum.content.tables import Heroic, Modification, NamedRow, Perk, listed
from tabletop.systems.quantum.gear.item_stats import frame_of
from tabletop.systems.quantum.gear.loadout import HANDS, held, slots_for
from tabletop.systems.quantum.gear.modifications import at_work, fits, fitted, slot_count
from tabletop.systems.quantum.gear.weapons import Weapon, capacity, shots_fired, shots_left, weapons
from tabletop.systems.quantum.play.attack import WITHOUT
from tabletop.systems.quantum.play.checks import CHECKS
from tabletop.systems.quantum.play.handling import reload_cost
from tabletop.systems.quantum.play.missing_values import known_dice
from tabletop.systems.quantum.sheet import advancement
from tabletop.systems.quantum.sheet.attack_stats import Strike, strike
from tabletop.systems.quantum.sheet.conditions import house_conditions
from tabletop.systems.quantum.sheet.training import known_heroics, level, perk_with, rank, usable
from tabletop.systems.quantum.sheet.traits import bandwidth, check_bonus
from tabletop.systems.quantum.sheet.vocabulary import (
    MASTERY,
    MAX_LEVEL,
    Attribute,
    Category,
    Cost,
    Slot,
    Stat,
)
from tabletop.systems.quantum.sheet.world import Item, World


def offers(world: World, ref: Ref) -> Iterator[Offer]:
    """Where two rows of a table share a name, the first counts, as it does everywhere else."""
    seen: set[str] = set()
    for group in (_attacks, _heroics, _granted, _handling, _marks, _checks, _building, _upkeep, _workbench):
        for offer in group(world, ref):
            if offer.id not in seen:
                seen.add(offer.id)
                yield offer


def damage_text(world: World, blow: Strike) -> str:
    """Such as "1d8+3"."""
    scale, added = blow.scale().value, blow.damage().value
    dice, bonus = known_dice(world, scale), f"{added:+d}" if added else ""
    if blow.weapon.frame.scale is None:
        text = f"Dice not yet set {bonus}".strip()
    else:
        text = f"{dice.count}d{dice.sides}{bonus}" if dice else f"Scale {scale} dice {bonus}".strip()
    for operation, operand, _ in blow.changes(*WEAPON_DAMAGE).bounds:
        words = operation.replace("_", " ")
        text = f"({text})×{operand:g}" if operation == "multiply" else f"{text} ({words} {operand:g})"
    return text


def _takes(cost: Cost) -> str:
    return cost.label if cost is Cost.REACTION else f"{cost.label} Action"


def _pick(key: str, label: str, choices: Iterable[Choice]) -> Select:
    return Select(key, label, tuple(choices), prominent=True)


def _pick_item(items: Iterable[Item]) -> Select:
    return _pick("item", "Item", (Choice(item.ref, item.name) for item in items))


def _pick_name(label: str, rows: Iterable[NamedRow | str]) -> tuple[Option, ...]:
    names = (row if isinstance(row, str) else row.name for row in rows)
    return (_pick("pick", label, (Choice(name, name) for name in names)),)


def _pick_described(label: str, rows: Sequence[Perk | Heroic | Modification]) -> tuple[Option, ...]:
    choices = tuple(Choice(row.name, row.name) for row in rows)
    details = tuple(f"{row.summary} {_price(row)}".strip() for row in rows)
    return (Select("pick", label, choices, prominent=True, details=details),)


def _price(row: Perk | Heroic | Modification) -> str:
    if isinstance(row, Heroic):
        return f"Fills a Heroic Slot. Each use: {_takes(row.cost)}, {row.action_points} AP."
    return "Fills a Modification slot." if isinstance(row, Modification) else "Takes one pick."


def _target(usual: int = 0) -> Number:
    return Number(
        "target", "Target number", 0, 100, usual, hint="With 0, the Docent judges the total.", is_dc=True
    )


def _attacks(world: World, ref: Ref) -> Iterator[Offer]:
    def empty(weapon: Weapon) -> bool:
        return bool(weapon.frame.ammo) and not shots_left(world, ref, weapon)

    armed = any(weapon.item for weapon in weapons(world, ref))
    for weapon in sorted(weapons(world, ref), key=empty):
        blow = strike(world, ref, weapon.key)
        details = [f"{blow.attack().value:+d} to hit", f"{damage_text(world, blow)} {_types(weapon)}".strip()]
        if not weapon.close and weapon.frame.range:
            details.append(f"range {blow.range().value}")
        if weapon.frame.ammo:
            details.append(f"{shots_left(world, ref, weapon)} of {capacity(world, ref, weapon)} ammo")
        if weapon.cost is not Cost.STANDARD:
            details.append(_takes(weapon.cost))
        untrained_fists = not weapon.item and armed and not rank(world, ref, weapon.frame.name)
        rare = untrained_fists or (weapon.combined and weapon.slot is Slot.OFF)
        kind = Kind.MANOEUVRE if rare else Kind.ATTACK
        options = tuple(_attack_options(world, ref, weapon))
        yield Offer("attack", weapon.label, kind, weapon.key, ", ".join(details), Targets.ONE, options)


def _types(weapon: Weapon) -> str:
    types = weapon.damage_types
    return " or ".join(each.label for each in types) if len(types) <= 2 else "of any type"


def _attack_options(world: World, ref: Ref, weapon: Weapon) -> Iterator[Option]:
    if len(weapon.damage_types) > 1:
        yield Select(
            "damage_type",
            "Damage type",
            [Choice(t.value, t.label) for t in weapon.damage_types],
            prominent=any(each.to_type for each in weapon.modifications),
        )
    for each in weapon.borrowed:
        written = world.effects.on(MODIFICATION, plain(each.name))
        if each.scale or each.range or each.reach or each.has_critical_effect or written:
            yield Toggle(WITHOUT + each.name, f"Leave out {each.name}", hint="It is lent by Mastery.")
    if weapon.kind is Category.MELEE:
        if perk := perk_with(world, ref, "heavy_blow"):
            yield Number("heavy_blow", perk.name, 0, 10, hint="Each point is −1 to hit and +2 damage.")
        if weapon.own_item and weapon.frame.name:
            yield Toggle("throw", "Throw it", hint="A ranged attack for melee damage. It leaves your hand.")


def _heroics(world: World, ref: Ref) -> Iterator[Offer]:
    for heroic in known_heroics(world, ref):
        if usable(world, ref, heroic):
            detail = f"{counted(heroic.action_points, 'Action Point')}, {_takes(heroic.cost)}"
            helpful = not (heroic.damage or heroic.impact) and bool(heroic.healing)
            targets = Targets.ONE if heroic.range else Targets.NONE
            yield Offer("heroic", heroic.name, Kind.POWER, heroic.name, detail, targets, helpful=helpful)


def _granted(world: World, ref: Ref) -> Iterator[Offer]:
    served: dict[Modification, list[Item]] = {}
    for item in world.items(ref):
        for each in at_work(world, ref, item) if not item.data.lost else ():
            if each.action and (item.slot in HANDS) != each.action_draws:
                served.setdefault(each, []).append(item)
    for each, items in served.items():
        options: list[Option] = [_pick_item(items)] if each.action_draws else []
        if each.action_check:
            options.append(_target(each.action_target))
        detail = f"{each.name}, {_takes(each.action_cost)}"
        yield Offer("granted", each.action, Kind.MANOEUVRE, each.name, detail, options=options)


def _handling(world: World, ref: Ref) -> Iterator[Offer]:
    items, takes = world.items(ref), _takes(world.variants.handling_cost)
    for weapon in weapons(world, ref):
        if weapon.frame.ammo and shots_fired(world, ref, weapon):
            label, detail = f"Reload {weapon.label}", _takes(reload_cost(weapon))
            yield Offer(
                "reload", label, Kind.GEAR, weapon.key, detail, urgent=not shots_left(world, ref, weapon)
            )
    spare = [i for i in items if i.slot not in HANDS and Slot.RESERVE in slots_for(world, ref, i)]
    if spare:
        spare.sort(key=lambda item: item.slot != Slot.RESERVE)
        hand = _pick("hand", "Hand", (Choice(slot.value, slot.label) for slot in HANDS))
        options = (_pick_item(spare), hand)
        yield Offer(
            "draw", "Draw a weapon", Kind.GEAR, detail=takes, options=options, urgent=not held(world, ref)
        )
    if in_hand := held(world, ref):
        yield Offer("stow", "Stow a weapon", Kind.GEAR, detail=takes, options=(_pick_item(in_hand.values()),))
    if suits := [i for i in items if not i.slot and Slot.ARMOR in slots_for(world, ref, i)]:
        yield Offer("don", "Put on armor", Kind.GEAR, detail="Full Action", options=(_pick_item(suits),))
    for item in items:
        if item.data.lost:
            yield Offer("pick_up", f"Pick up {item.name}", Kind.GEAR, item.ref, takes)
        elif item.data.discharged:
            yield Offer(
                "recharge",
                f"Recharge {item.name}",
                Kind.GEAR,
                item.ref,
                "Move Action",
                urgent=bool(item.slot),
            )
        elif item.data.heals and item.quantity:
            detail = f"Restores {counted(item.data.heals, 'Hit Point')}, needs a free hand"
            yield Offer("use", f"Use {item.name}", Kind.GEAR, item.ref, detail, Targets.ANY, helpful=True)
    commands_machines = any(weapon.frame.trait == "machine" for weapon in weapons(world, ref))
    if commands_machines and world.sheet(ref).bound_machines < min(bandwidth(world, ref).value, 99):
        yield Offer("bind", "Bind a machine", Kind.GEAR, urgent=not world.sheet(ref).bound_machines)


def _marks(world: World, ref: Ref) -> Iterator[Offer]:
    if rows := house_conditions(world):
        options = _pick_name("Condition", rows)
        yield Offer("mark", "Mark a house condition", Kind.MANOEUVRE, options=options, gm_only=True)


def _checks(world: World, ref: Ref) -> Iterator[Offer]:
    options = (_target(),)
    for what in CHECKS:
        kind = Kind.SHEET if isinstance(what, Attribute) else Kind.CHECK
        detail = f"{check_bonus(world, ref, what).value:+d}"
        yield Offer("check", what.label, kind, what.value, detail, options=options)
    yield Offer("climb", "Climb", Kind.CHECK, detail="Athletics, needs a free hand", options=options)


@per_character
def _building(world: World, ref: Ref) -> tuple[Offer, ...]:
    return tuple(_growth(world, ref))


def _growth(world: World, ref: Ref) -> Iterator[Offer]:
    sheet = world.sheet(ref)
    for known in advancement.open_classes(world, ref) if level(world, ref) < MAX_LEVEL else ():
        if rows := advancement.trainable(world, ref, known):
            choices = (Choice(row.name, f"{row.name} (rank {rank(world, ref, row.name)})") for row in rows)
            options = (
                _pick("proficiency", "Proficiency", choices),
                Number("levels", "Levels", 1, MASTERY, 1),
            )
            yield Offer("level_up", f"Level up as {known.name}", Kind.SHEET, known.name, options=options)
    for subject, label in (("", "Perk"), ("mastery", "Mastery Perk")):
        if perks := advancement.open_perks(world, ref, mastery=bool(subject)):
            yield Offer(
                "take_perk", f"Take a {label}", Kind.SHEET, subject, options=_pick_described(label, perks)
            )
    if heroics := advancement.open_heroics(world, ref):
        yield Offer(
            "prepare", "Prepare a heroic", Kind.SHEET, options=_pick_described("Heroic Action", heroics)
        )
    if len(sheet.knack) < world.variants.knack_picks:
        rest = [row for row in world.variants.proficiencies if row.name and not listed(row.name, sheet.knack)]
        if rest:
            yield Offer("knack", "Pick a Knack", Kind.SHEET, options=_pick_name("Proficiency", rest))
    for field in ("perks", "heroics", "knack"):
        if names := getattr(sheet, field):
            yield Offer("give_up", "Give up", Kind.SHEET, field, options=_pick_name("Pick", names))


def _upkeep(world: World, ref: Ref) -> Iterator[Offer]:
    sheet = world.sheet(ref)
    way = _pick("way", "Change", (Choice("lose", "Lose"), Choice("regain", "Regain")))
    amount = Number("amount", "Amount", 1, 9999, 1, prominent=True)
    for stat in (Stat.HIT_POINTS, Stat.ACTION_POINTS):
        yield Offer("adjust", stat.label, Kind.SHEET, stat.value, options=(way, amount))
    if sheet.damage or sheet.action_points_spent:
        yield Offer("recover", "Recover fully", Kind.SHEET)


def _workbench(world: World, ref: Ref) -> Iterator[Offer]:
    for item in world.items(ref):
        on_it = item.data.modifications
        if on_it:
            options = _pick_name("Modification", on_it)
            yield Offer("unfit", "Remove a Modification", Kind.SHEET, item.ref, options=options)
        if frame_of(world, item).category.is_weapon and len(on_it) < slot_count(world, ref, item):
            rows = [
                row
                for row in world.variants.modifications
                if row.name and row not in fitted(world, ref, item) and fits(world, ref, row, item)
            ]
            if rows:
                options = _pick_described("Modification", rows)
                yield Offer("fit", "Fit a Modification", Kind.SHEET, item.ref, options=options)
