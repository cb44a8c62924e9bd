"""Characters and tables with only what a test is about."""

from dataclasses import replace

from tabletop.rules import Blueprint
from tabletop.rules.lines import Headline
from tabletop.rules.testing import FlatTerrain, Table
from tabletop.systems.mutants import RULESET
from tabletop.systems.mutants.sheet.schema import Sheet


def someone(*items, **fields):
    fields.setdefault("hero_points", 0)
    return Blueprint("Someone", Sheet.model_validate(fields), items)


def power(effect, rank, **more):
    return {"name": "Power", "effect": effect, "rank": rank, **more}


def options(*names):
    return [{"name": name} for name in names]


def feat(name, ranks=1, detail=""):
    return {"name": name, "ranks": ranks, "detail": detail}


def skill(name, ranks):
    return {"name": name, "ranks": ranks}


def user_of(effect="strike", rank=10, *, extras=None, **fields):
    """Attack +10 with one attack, called Power."""
    return someone(**{"attack": 10, "powers": [power(effect, rank, **extras or {})], **fields})


def victim(toughness=10, *, impervious=0, **fields):
    """Defense 20, and Toughness from Protection."""
    armour = power("protection", toughness, name="Hide", impervious=impervious)
    return someone(**{"defense": 10, "powers": [armour], **fields})


def gear(name, slot="equipped", **changes):
    item = next(item for item in RULESET.catalogue if item.name == name)
    return replace(item, slot=slot, data=item.data.model_copy(update=changes))


def table(hero=None, foe=None, *, others=None, feet=None, wall=None, **variants):
    terrain = None if feet is None else FlatTerrain({"hero": 0, "foe": feet}, wall=wall)
    npcs = {"foe": foe or victim(), **(others or {})}
    return Table(RULESET, heroes={"hero": hero or user_of()}, npcs=npcs, variants=variants, terrain=terrain)


def fight(hero=None, foe=None, **more):
    """Round 2, the hero's turn, with nobody flat-footed."""
    game = table(hero, foe, **more)
    game.start_fight(*game.world.actors)
    next_round(game)
    return game


def next_round(game):
    for _ in game.world.fight.order:
        game.end_turn()


def strike(game, *dice, at="foe", **options):
    """The hero uses Power. Returns the outcome."""
    return game.do("hero", "Power", at, dice=dice, **options).outcomes.get(at)


def kinds(game, ref="foe"):
    return {condition.kind for condition in game.world.conditions(ref).values()}


def headlines(game):
    return [line.text for line in game.result.lines if isinstance(line, Headline)]


def bonus(line):
    return sum(modifier.value for modifier in line.modifiers)


def stat(game, ref, label):
    return next(total.value for total in RULESET.stats(game.world, ref) if total.label == label)


def mark(game, ref, *conditions):
    for condition in conditions:
        game.do(ref, "mark", condition=condition)


def offered(game, ref):
    return [offer.label for offer in RULESET.offers(game.world, ref)]


def having(effect, rank, *options, **more):
    """A power called Power with these of the library's modifiers, each a name or a name and its ranks."""
    rows = [{"name": o} if isinstance(o, str) else {"name": o[0], "ranks": o[1]} for o in options]
    return power(effect, rank, options=rows, **more)
