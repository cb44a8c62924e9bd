"""What a character has that effects are written on: merits, powers, a species and an Archetype."""

from collections.abc import Iterator
from functools import lru_cache

from tabletop.rules import Carried, EffectBook, Ref, Ruleset, own_book, packaged_effects
from tabletop.systems.mass.gear.schema import Gear
from tabletop.systems.mass.sheet import traits
from tabletop.systems.mass.sheet.world import World

# What the fields of an item stand for. Each effect's `id` names a field, whose value is what it adds.
_FIELDS = packaged_effects("tabletop.systems.mass.content", "item_fields.json")
_BEST_WORN = ("armour", "shields")  # Of these, only the best suit or generator counts.


def carriers(game: Ruleset, world: World, ref: Ref) -> Iterator[Carried]:
    sheet, powers = world.sheet(ref), traits.powers(world, ref)
    for item in filter(traits.always_on, world.items(ref)):
        if bonuses := _bonuses(game, item.name, item.data):
            yield Carried("", item.name, ref=item.ref, own=bonuses)
    for item in powers:
        dots = getattr(sheet.talents, item.data.talent) if item.data.talent else 1
        yield Carried("power", item.name, dots, item.ref)
        yield Carried(
            "item", item.name, dots, item.ref
        )  # It works with no slot, so the kernel passes it over.
    for effect in dict.fromkeys(item.data.effect for item in powers):
        yield Carried("works_as", effect.value)
    yield from (Carried("merit", merit.name.strip(), merit.dots) for merit in sheet.merits if merit.dots)
    yield Carried("archetype", sheet.archetype)
    yield Carried("species", sheet.species.strip())


@lru_cache(maxsize=256)
def _bonuses(game: Ruleset, name: str, gear: Gear) -> EffectBook:
    effects = [
        effect.model_copy(update={"name": name, "add": str(amount)})
        for effect in _FIELDS
        if (amount := getattr(gear, effect.id)) and (gear.kind == "power" or effect.id not in _BEST_WORN)
    ]
    return own_book(game, effects)
