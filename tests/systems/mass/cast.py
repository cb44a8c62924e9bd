"""People and dice for the tests."""

from tabletop.rules import Blueprint, Item
from tabletop.rules.testing import FlatTerrain, Table
from tabletop.systems.mass import RULESET
from tabletop.systems.mass.content.catalogue import stock
from tabletop.systems.mass.gear.schema import Gear
from tabletop.systems.mass.sheet.schema import Attribute, Sheet


def person(*items, **fields):
    """Two dots in each attribute: Health 7, Defense 2, Willpower 4. A name stands for a starter item."""
    attributes = {attribute: fields.pop(attribute, 2) for attribute in Attribute}
    return Blueprint("Someone", Sheet(attributes=attributes, **fields), tuple(map(_ready, items)))


def _ready(item):
    item = stock(item) if isinstance(item, str) else item
    slots = RULESET.slots_for(None, "", item)
    return Item(item.name, item.data, item.quantity, slots[0] if slots else "")


def gear(name, kind, **fields):
    return Item(name, Gear(kind=kind, **fields))


def soldier(*items, **fields):
    """The text's soldier: Dexterity 3 and Firearms 3, with an assault rifle."""
    return person("Assault rifle", *items, **{"dexterity": 3, "skills": {"Firearms": 3}, **fields})


def mercenary(*items, armour=0, shields=0, **fields):
    return person(gear("Suit", "armour", armour=armour, shields=shields), *items, **fields)


def table(hero=None, foe=None, *, yards=None, heroes=None, npcs=None, effects=(), **variants):
    return Table(
        RULESET,
        heroes={"hero": hero or soldier(), **(heroes or {})},
        npcs={"foe": foe or person(), **(npcs or {})},
        variants=variants,
        effects=[{"name": "Rule", **effect} if isinstance(effect, dict) else effect for effect in effects],
        terrain=None if yards is None else FlatTerrain({"hero": 0, "foe": yards}),
    )


def successes(count, *, of):
    return [8] * count + [2] * (of - count)


def misses(count):
    """Scripted dice must be used up exactly, so this also asserts the size of the pool."""
    return [2] * count


def track(game, ref):
    return "".join(wound.mark for wound in game.sheet(ref).wounds.in_order)


def meter(game, ref, label):
    return next((m.value for m in RULESET.status(game.world, ref).meters if m.label == label), 0)


def state(game, ref):
    return RULESET.status(game.world, ref).label


def stat(game, ref, label):
    return next(total.value for total in RULESET.stats(game.world, ref) if total.label == label)


def offered(game, ref):
    return [offer.label for offer in RULESET.offers(game.world, ref)]


def next_round(game):
    for _ in game.world.fight.order:
        game.end_turn()
