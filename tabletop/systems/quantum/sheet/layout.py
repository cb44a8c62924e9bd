"""Plain data for the sheet's template."""

from typing import Any

from tabletop.rules import Ref, Source
from tabletop.systems.quantum.content.defaults import source_of
from tabletop.systems.quantum.content.tables import Heroic, Modification, Perk, Proficiency, find, same
from tabletop.systems.quantum.gear import loadout
from tabletop.systems.quantum.gear.encumbrance import encumbrance, overloaded, weight_of
from tabletop.systems.quantum.gear.modifications import slot_count
from tabletop.systems.quantum.gear.weapons import Weapon, as_itself, capacity, shots_left, weapons
from tabletop.systems.quantum.play.missing_values import known_dice
from tabletop.systems.quantum.play.offers import damage_text
from tabletop.systems.quantum.sheet import advancement, traits
from tabletop.systems.quantum.sheet.attack_stats import strike, strike_with
from tabletop.systems.quantum.sheet.bonuses import counted, rank_gain
from tabletop.systems.quantum.sheet.training import class_levels, level, trained, usable
from tabletop.systems.quantum.sheet.vocabulary import MASTERY, Ability, Attribute, DamageType, Slot, Stat
from tabletop.systems.quantum.sheet.world import Item, World

Data = dict[str, Any]

MOST_PIPS = 16


def present(world: World, ref: Ref) -> Data:
    sheet = world.sheet(ref)
    return {
        "level": level(world, ref),
        "classes": ", ".join(f"{known.name} {n}" for known, n in class_levels(world, ref).items()),
        "level_offers": [
            (f"level_up:{known.name}", known.name) for known in advancement.open_classes(world, ref)
        ],
        "pools": [
            _pool(world, ref, Stat.HIT_POINTS, traits.hit_points_left(world, ref), "Damage", "Heal"),
            _pool(world, ref, Stat.ACTION_POINTS, traits.action_points_left(world, ref), "Spend", "Regain"),
        ],
        "resistances": [t for each in DamageType if (t := traits.resistance(world, ref, each)).value],
        "slots": _weapon_slots(world, ref),
        "bare_attacks": [_attack(world, ref, weapon) for weapon in weapons(world, ref) if not weapon.item],
        "armor": _slot(world, ref, Slot.ARMOR),
        "load": _load(world, ref),
        "workbench": [
            bench
            for item in world.items(ref)
            if not item.slot and (bench := _gear(world, ref, item))["sockets"]
        ],
        "attributes": [_check(each) for each in Attribute],
        "abilities": [_check(each) for each in Ability],
        "saves": [_check(each) for each in (Stat.PHYSICAL_SAVE, Stat.FORCE_SAVE, Stat.MANEUVERS)],
        "proficiencies": [_proficiency(world, ref, row, ranks) for row, ranks in trained(world, ref)],
        "perks": [_talent(world, ref, name, find(world.variants.perks, name)) for name in sheet.perks],
        "perk_picks": max(0, advancement.perk_picks(world, ref, mastery=False)),
        "heroics": [_talent(world, ref, name, find(world.variants.heroics, name)) for name in sheet.heroics],
        "handling": _handling(world, ref),
    }


def _check(what: Attribute | Ability | Stat) -> Data:
    return {"key": what.value, "label": what.label, "offer": f"check:{what}"}


def _pool(world: World, ref: Ref, stat: Stat, left: int, lose: str, regain: str) -> Data:
    most = traits.statistic(world, ref, stat)
    return {
        "key": stat.value,
        "left": left,
        "most": most,
        "offer": f"adjust:{stat}",
        "lose": lose,
        "regain": regain,
    }


def _weapon_slots(world: World, ref: Ref) -> list[Data]:
    main, off, reserve = (_slot(world, ref, slot) for slot in (Slot.MAIN, Slot.OFF, Slot.RESERVE))
    if main["gear"] and not off["gear"] and loadout.needs_both_hands(world, ref, main["gear"]["item"]):
        return [main | {"label": "Main hand and off hand", "both": True}, reserve]
    return [main, off, reserve]


def _slot(world: World, ref: Ref, slot: Slot) -> Data:
    item = loadout.in_slot(world, ref, slot)
    return {
        "key": slot.value,
        "label": slot.label,
        "gear": _gear(world, ref, item) if item else None,
        "attacks": [_attack(world, ref, weapon) for weapon in weapons(world, ref) if weapon.slot is slot],
        "candidates": [
            i for i in world.items(ref) if not i.slot and slot in loadout.slots_for(world, ref, i)
        ],
    }


def _gear(world: World, ref: Ref, item: Item) -> Data:
    weapon = as_itself(world, ref, item)
    frame = weapon.frame
    facts = [frame.name if frame.name != item.name else ""]
    if frame.category.is_weapon:
        facts.append("two-handed" if weapon.hands == 2 else "one-handed")
        if item.slot == Slot.RESERVE and frame.scale is not None:
            facts.append(f"Scale {strike_with(world, ref, weapon).scale().value}")
    facts += [f"{s.label} +{getattr(frame, s)}" for s in traits.ARMORS if getattr(frame, s)]
    facts += [f"resists {each.label}" for each in frame.resists]
    if weight := weight_of(world, ref, item).value:
        facts.append(f"Encumbrance {weight}")
    sockets: list[Data | None] = []
    for name in item.data.modifications:
        row = find(world.variants.modifications, name)
        sockets.append(
            {"name": name, "summary": row.summary if row else "", "problem": _problem(weapon, row)}
        )
    if frame.name:
        sockets += [None] * (slot_count(world, ref, item) - len(sockets))
    return {
        "item": item,
        "facts": ", ".join(fact for fact in facts if fact),
        "sockets": sockets,
        "free_sockets": sockets.count(None),
        "borrowed": [row for row in weapon.borrowed if item.slot and not weapon.lacks(row)],
        "fit": f"fit:{item.ref}",
        "unfit": f"unfit:{item.ref}",
        "recharge": f"recharge:{item.ref}",
    }


def _problem(weapon: Weapon, row: Modification | None) -> str:
    if row is None or row not in weapon.fitted:
        return "not working"
    return f"no {needed.label} damage to change" if (needed := weapon.lacks(row)) else ""


def _attack(world: World, ref: Ref, weapon: Weapon) -> Data:
    blow, types = strike(world, ref, weapon.key), weapon.damage_types
    most, left = capacity(world, ref, weapon), shots_left(world, ref, weapon)
    return {
        "offer": f"attack:{weapon.key}",
        "label": weapon.label,
        "mode": weapon.frame.name if weapon.combined else "",
        "to_hit": blow.attack(),
        "bonus": blow.damage(),
        "scale": blow.scale(),
        "range": blow.range(),
        "penetration": blow.penetration(),
        "critical": blow.critical_bonus(known_dice(world, blow.scale().value)),
        "damage": damage_text(world, blow),
        "types": " or ".join(each.label for each in types) if len(types) <= 2 else "Any type",
        "cost": weapon.cost.label,
        "ammo": {"left": left, "most": most, "pips": _pips(left, most)} if most else None,
        "reload": f"reload:{weapon.key}",
        "bandwidth": traits.bandwidth(world, ref) if weapon.frame.trait == "machine" else None,
    }


def _pips(filled: int, most: int) -> list[bool]:
    return [n < filled for n in range(most)] if most <= MOST_PIPS else []


def _load(world: World, ref: Ref) -> Data:
    total, limit = encumbrance(world, ref), max(0, world.sheet(ref).attributes.power)
    cells = max(limit, total.value) + 1
    return {
        "total": total,
        "limit": limit,
        "over": overloaded(world, ref),
        "cells": [{"filled": n < total.value, "beyond": n >= limit} for n in range(cells)],
        "space_used": loadout.space_used(world, ref),
    }


def _proficiency(world: World, ref: Ref, row: Proficiency, ranks: int) -> Data:
    raised = dict.fromkeys((*row.even_ranks, *row.odd_ranks))
    gains = [f"{stat.label} +{gain}" for stat in raised if (gain := rank_gain(world, row, ranks, stat))]
    used = [entry.character_class for entry in world.sheet(ref).training if same(entry.proficiency, row.name)]
    able = [
        known
        for known in advancement.open_classes(world, ref)
        if advancement.can_train(world, ref, known, row.name)
    ]
    teacher = find(able, used[-1]) or next(iter(able), None)
    return {
        "name": row.name,
        "ranks": ranks,
        "pips": _pips(ranks, MASTERY),
        "mastered": ranks == MASTERY,
        "gains": ", ".join(gains),
        "counts": row in counted(world, ref),
        "offer": f"level_up:{teacher.name}" if teacher and ranks < MASTERY else "",
    }


def _talent(world: World, ref: Ref, name: str, row: Perk | Heroic | None) -> Data:
    if row is None:
        return {"name": name}
    return {
        "name": name,
        "row": row,
        "offer": f"heroic:{row.name}",
        "needs": "" if usable(world, ref, row) else row.proficiency,
        "source": "" if source_of(row) is Source.BOOK else source_of(row).value,
    }


def _handling(world: World, ref: Ref) -> list[str]:
    """The ids of offers that belong to no one slot. The sheet skips those that are not on offer."""
    granted = [f"granted:{row.name}" for row in world.variants.modifications if row.action]
    return [
        *granted,
        *(f"{verb}:{item.ref}" for item in world.items(ref) for verb in ("use", "pick_up")),
        "bind",
    ]
