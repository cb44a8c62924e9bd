"""Changing the kind of anything gives the numbers of one made afresh from the fields that its form shows."""

from dataclasses import replace

import pytest

from tabletop.forms import Edit, tree
from tabletop.forms.shapes import Kind
from tabletop.rules import Item, World, registry
from tabletop.systems.mutants.gear.schema import Gear
from tabletop.systems.mutants.sheet import defense, traits
from tabletop.systems.mutants.sheet.power_costs import power_cost
from tabletop.systems.mutants.sheet.schema import Power
from tests.systems.mutants.builders import someone, table


def changed(data, path, value):
    return type(data).model_validate(Edit(path, (str(value),)).apply(type(data), data).data)


def test_a_blast_changed_to_protection_costs_what_protection_does():
    blast = Power(effect="blast", rank=6, area="burst", autofire=True, penetrating=3)
    assert power_cost(blast) == 6 * (2 + 1 + 1) + 3
    assert power_cost(changed(blast, "effect", "protection")) == 6


def test_protection_changed_to_flight_is_not_impervious():
    flight = changed(Power(effect="protection", rank=6, impervious=6), "effect", "flight")
    assert traits.impervious(table(someone(powers=[flight])).world, "hero") == 0


def test_a_shield_changed_to_a_weapon_gives_no_defense():
    weapon = changed(Gear(kind="shield", dodge=3), "kind", "weapon")
    assert defense.defense(table(someone(Item("Lid", weapon, slot="equipped"))).world, "hero").value == 10


def conditional(node):
    return {name: shape for name, shape in node.shape.members.items() if "when" in shape.extra}


def groups_with_kinds(node):
    if conditional(node) and node.value:
        yield node
    for child in node.children:
        yield from groups_with_kinds(child)


def unusual(shape):
    match shape.kind:
        case Kind.SWITCH:
            return not shape.default()
        case Kind.WHOLE:
            return next(n for n in (2, 9) if n != shape.default() and n >= (shape.low or 0))
        case Kind.CHOICE:
            return next(choice for choice in reversed(shape.choices) if choice != shape.default())
        case Kind.CHOICES:
            return list(shape.choices)[:1]
    return shape.default()


def pairs(data, only=lambda group: True):
    """The data with every field filled in and then a kind changed, and with just what is shown typed in."""
    schema = type(data)
    for group in filter(only, groups_with_kinds(tree(schema, data))):
        filled = group.value | {name: unusual(shape) for name, shape in conditional(group).items()}
        for name in {name for shape in conditional(group).values() for name in shape.extra["when"]}:
            for kind in group.shape.members[name].choices:
                kept = changed(schema.model_validate(group.root_with(filled)), group.child(name).path, kind)
                form = tree(schema, kept).at(group.path)
                shown = {field.step: field.value for field in form.children}
                yield kept, schema.model_validate(form.root_with(shown))


def numbers(game, hero, variants):
    world = World(game, variants, {"it": hero.actor("it", hero=True)})
    return (
        game.stats(world, "it"),
        list(game.offers(world, "it")),
        game.status(world, "it"),
        game.warnings(world, "it"),
        [game.describe_item(item, variants) for item in hero.items],
    )


def cases(game):
    hero, variants = game.demo.heroes[0], game.variants_schema()
    for sheets in pairs(hero.sheet, lambda group: group.step in ("", "0")):
        yield [(replace(hero, sheet=sheet), variants) for sheet in sheets]
    for slot in game.slots:
        for both in pairs(game.item_schema()):
            yield [(replace(hero, items=(Item("It", data, slot=slot.value),)), variants) for data in both]
    carried = str([item.data for item in hero.items]) + str(hero.sheet)
    for both in pairs(variants, lambda row: repr(row.value.get("name")) in carried):
        yield [(hero, each) for each in both]


@pytest.mark.parametrize("key", ["mutants", "mass", "quantum"])
def test_a_changed_kind_gives_the_same_numbers_as_one_made_afresh(key):
    game = registry.ruleset(key)
    differing = [(kept, afresh) for kept, afresh in cases(game) if kept != afresh]
    assert len(differing) > 5
    for kept, afresh in differing:
        assert numbers(game, *kept) == numbers(game, *afresh)
