"""The archetypes as the builder offers them, at the campaign's power level."""

from dataclasses import replace
from functools import lru_cache

from tabletop.rules import Archetype, Archetypes, Ruleset, counted
from tabletop.systems.mutants.content.ready_characters import ReadyHero, ready_heroes
from tabletop.systems.mutants.sheet import point_totals
from tabletop.systems.mutants.sheet.attack_stats import Attack
from tabletop.systems.mutants.sheet.scaling import HERO, at_level
from tabletop.systems.mutants.sheet.schema import Sheet
from tabletop.systems.mutants.sheet.validation import trade_offs
from tabletop.systems.mutants.sheet.world import World
from tabletop.systems.mutants.variants import Variants

WRITTEN_FOR = 10


def _card(game: Ruleset, variants: Variants, hero: ReadyHero) -> Archetype | None:
    plan = hero.blueprint()

    def world_of(sheet: Sheet) -> World:
        return World(game, variants, {HERO: replace(plan, sheet=sheet).actor(HERO, hero=True)})

    world = at_level(hero.sheet, variants.power_level, world_of)
    if world is None:
        return None
    sheet, (guard, best, *_) = world.sheet(HERO), trade_offs(world, HERO)
    assert isinstance(best.about, Attack)
    aim, effect = best.sides or (None, best.value)
    dodge, toughness = guard.sides or (0, 0)
    figures = (
        ("Attack", "No roll" if aim is None else f"{aim:+}"),
        ("Damage" if best.about.damaging else "Effect", f"{effect:+}"),
        ("Defense", str(10 + dodge)),
        ("Toughness", f"{toughness:+}"),
    )
    left = point_totals.budget(sheet) - point_totals.points(world, HERO).value
    highlights = [power.title for power in sheet.powers[:4]]
    highlights += [f"{counted(left, 'point')} to spend"] * bool(left)
    return Archetype(replace(plan, sheet=sheet), hero.role, hero.icon, highlights, figures)


@lru_cache(maxsize=8)
def archetype_cards(game: Ruleset, variants: Variants) -> Archetypes:
    level, heroes = variants.power_level, ready_heroes()
    cards = tuple(filter(None, (_card(game, variants, hero) for hero in heroes)))
    note = f"Heroes here have power level {level}, and {15 * level} power points."
    if not cards:
        return Archetypes((), f"{note} None of the archetypes fits in so few.")
    if level == WRITTEN_FOR:
        return Archetypes(cards, f"{note} Each of these has spent them all, and is ready to play as it is.")
    note += f" These were written for level {WRITTEN_FOR} and scaled to fit, so look over their numbers."
    missing = len(heroes) - len(cards)
    return Archetypes(cards, note + f" {missing} more would not fit." * bool(missing))
