"""Plain characters for these tests: every attribute is 0 unless given, so each sum is easy to follow."""

from tabletop.rules import Blueprint, Item
from tabletop.rules.testing import FlatTerrain, Table
from tabletop.systems.quantum import RULESET
from tabletop.systems.quantum.gear.schema import Equipment
from tabletop.systems.quantum.sheet.schema import Sheet
from tabletop.systems.quantum.sheet.vocabulary import Attribute
from tabletop.systems.quantum.variants import Variants

HIT_POINTS = 200


def item(frame, slot="", *modifications, name="", quantity=1, **data):
    return Item(name or frame, Equipment(frame=frame, modifications=modifications, **data), quantity, slot)


def character(*items, ranks=None, **fields):
    attributes = {attribute.value: fields.pop(attribute.value, 0) for attribute in Attribute}
    training = [{"proficiency": name, "levels": levels} for name, levels in (ranks or {}).items()]
    defaults = {"reacts": False, "base": {"hit_points": HIT_POINTS}, "training": training}
    return Blueprint("", Sheet.model_validate({"attributes": attributes, **defaults, **fields}), items)


def table(hero=None, foe=None, *, apart=None, above=0, effects=(), **variants):
    """The foe has Armor 5 unless given. With `apart`, they stand on a map."""
    terrain = None if apart is None else FlatTerrain({"hero": 0, "foe": apart}, {"hero": above})
    return Table(
        RULESET,
        heroes={"hero": hero or character()},
        npcs={"foe": foe or character()},
        variants=variants,
        terrain=terrain,
        effects=effects,
    )


def plus(name, *rows):
    """One of the shipped tables with more rows, as a Docent would leave it. A row replaces its namesake."""
    names = {row["name"] for row in rows}
    shipped = {row["name"]: row for row in Variants().model_dump(mode="json")[name]}
    kept = [row for key, row in shipped.items() if key not in names]
    return {name: [*kept, *({**shipped.get(row["name"], {}), **row} for row in rows)]}


def stat(at, label, ref="hero"):
    return next(total.value for total in RULESET.stats(at.world, ref) if total.label == label)


def slots(at, ref="hero"):
    return {each.name: each.slot for each in at.world.items(ref)}


def offered(at, ref="hero"):
    return [offer.label for offer in RULESET.offers(at.world, ref)]


def choices(at, offer, ref="hero"):
    return [choice.value for choice in at.offer(ref, offer).options[0].choices]


def item_ref(at, name, ref="hero"):
    return next(each.ref for each in at.world.items(ref) if each.name == name)


def warnings(at, ref="hero"):
    return " ".join(RULESET.warnings(at.world, ref))


def strike(at, *dice, offer="attack:main", **options):
    """The hero attacks the foe. Returns the damage that it dealt."""
    before = at.sheet("foe").damage
    at.do("hero", offer, "foe", dice=dice, **options)
    return at.sheet("foe").damage - before
