"""Warnings about a build that breaks a power level cap or a budget. None of them stops play."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tabletop.rules import Ref, derived
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.gear.schema import Supply
from tabletop.systems.mutants.sheet import point_totals, traits
from tabletop.systems.mutants.sheet.attack_stats import attack_bonus, attacks, effect_rank
from tabletop.systems.mutants.sheet.defense import defense_bonus
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.vocabulary import ABILITIES, SAVES, Trait
from tabletop.systems.mutants.sheet.world import World


class Cap(NamedTuple):
    label: str
    value: int
    most: int
    pair: str = ""  # The two sides of a trade-off, such as "8 + 12".


@derived
def at_rest(world: World, ref: Ref) -> World:
    """The character alone, unhurt and outside any fight, with no penalties for gear."""
    variants = world.variants.model_copy(update={"proficiency": False})
    return replace(world.at_rest(ref), variants=variants)


def sneak_attack(world: World, ref: Ref) -> int:
    ranks = feat_ranks(world, ref, FeatName.SNEAK_ATTACK)
    return min(5, ranks + 1) if ranks else 0


def trade_offs(world: World, ref: Ref) -> list[Cap]:
    world = at_rest(world, ref)
    level = world.sheet(ref).power_level
    guard, toughness = defense_bonus(world, ref).value, traits.save(world, ref, Trait.TOUGHNESS).value
    caps = [Cap("Defense + Toughness", guard + toughness, 2 * level, f"{guard} + {toughness}")]
    for attack in attacks(world, ref):
        rank = effect_rank(world, ref, attack).value
        if attack.rolled:
            rank += sneak_attack(world, ref) if attack.damaging else 0
            aim = attack_bonus(world, ref, attack).value
            caps.append(
                Cap(f"{attack.power.title}: attack + effect", aim + rank, 2 * level, f"{aim} + {rank}")
            )
        else:
            caps.append(Cap(f"{attack.power.title}: rank with no attack roll", rank, level))
    return caps


def _single_caps(world: World, ref: Ref) -> Iterator[Cap]:
    sheet = world.sheet(ref)
    most = sheet.power_level + 5
    for save in SAVES[1:]:
        yield Cap(save.label, traits.save(world, ref, save).value, most)
    for ability in ABILITIES:
        yield Cap(f"{ability.label} modifier", traits.ability_modifier(world, ref, ability).value, most)
    for skill in sheet.skills:
        yield Cap(f"{skill.title} rank", skill.ranks, most)
    yield Cap("Luck", feat_ranks(world, ref, FeatName.LUCK), sheet.power_level // 2)


def warnings(world: World, ref: Ref) -> list[str]:
    sheet = world.sheet(ref)
    found = [
        f"{cap.label} is {cap.value}; power level {sheet.power_level} allows {cap.most}."
        for cap in (*trade_offs(world, ref), *_single_caps(at_rest(world, ref), ref))
        if cap.value > cap.most
    ]
    # The GM's characters have no budget.
    if world.actors[ref].hero:
        spent, budget = point_totals.points(world, ref).value, point_totals.budget(sheet)
        if spent > budget:
            found.append(f"{spent} power points are spent, out of {budget}.")
        carried = point_totals.equipment_held(world, ref, Supply.PERSONAL, Supply.MISSION)
        if carried > (allowed := point_totals.equipment_budget(world, ref)):
            found.append(f"Equipment comes to {carried} points; the Equipment feat gives {allowed}.")
    return found
