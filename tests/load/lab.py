"""How long exact odds take."""

import time
from dataclasses import replace
from typing import Literal, get_args, get_origin

from tabletop.rules import Refusal, World, registry
from tabletop.rules.duel import ATTACKER, TARGET, stage_duel
from tabletop.rules.odds import TooManyBranches, exact_odds
from tabletop.rules.schema import SwitchKind, switch_kind
from tests.load import campaigns
from tests.load.forecast import GAMES
from tests.load.play import p50, ratio

POOLS_OF_30 = [
    {"pool": 30, "damage": 2, "armour": 3, "shields": 3},
    {"pool": 30, "damage": 2, "armour": 3, "shields": 3, "again": 8, "rote": True},
]


def every_option(game):
    """Each optional rule on. Of several settings, the first that is not the default."""
    chosen = {}
    for name, field in game.variants_schema.model_fields.items():
        if switch_kind(field) is SwitchKind.OPTION and field.annotation is bool:
            chosen[name] = True
        elif switch_kind(field) is SwitchKind.OPTION and get_origin(field.annotation) is Literal:
            chosen[name] = next(value for value in get_args(field.annotation) if value != field.default)
    return chosen


def attacks():
    """The lab's duel in each game, pools of 30, and every single-target attack of each demo character."""
    for game in map(registry.ruleset, GAMES):
        options = every_option(game)
        yield f"{game.key}: duel", *stage_duel(game, game.lab_numbers, options)
        for numbers in POOLS_OF_30 if game.key == "mass" else ():
            for variants in ({}, options):
                yield f"mass: {numbers}, {len(variants)} options", *stage_duel(game, numbers, variants)
        variants, demo = game.variants_schema.model_validate(options), game.demo
        pairs = [(hero, demo.foes[0], True) for hero in demo.heroes]
        for attacker, target, hero in pairs + [(foe, demo.heroes[0], False) for foe in demo.foes]:
            actors = {
                ATTACKER: attacker.actor(ATTACKER, hero=hero),
                TARGET: target.actor(TARGET, hero=not hero),
            }
            world = World(game, variants, actors)
            for offer in campaigns.single_target_attacks(world, ATTACKER):
                yield f"{game.key}: {attacker.name}, {offer.label}", world, offer.command(ATTACKER, [TARGET])


def odds(floor_ms, repeats):
    """In this process, on a fresh world each time, as a request has."""
    times = {}
    for name, world, command in attacks():
        try:
            times[name] = p50([_odds_ms(replace(world), command) for _ in range(repeats)])
        except Refusal as refusal:
            if isinstance(refusal, TooManyBranches):  # Any other is the rules forbidding this attack.
                raise
    slowest = max(times, key=times.get)
    return {
        "odds_attacks": len(times),
        "odds_p50_ms": p50(times.values()),
        "odds_slowest": slowest,
        "odds_slowest_ms": times[slowest],
        "odds_pool_of_30_ms": max(taken for name, taken in times.items() if "'pool': 30" in name),
        "odds_over_floor": ratio(times[slowest], floor_ms),
    }


def _odds_ms(world, command):
    start = time.perf_counter()
    exact_odds(world, command)
    return (time.perf_counter() - start) * 1000
