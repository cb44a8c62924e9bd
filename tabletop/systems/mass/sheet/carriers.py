"""What a character has that effects are written on: merits, powers, a species and an Archetype."""

from functools import lru_cache

from tabletop import rules
from tabletop.rules import Carried, EffectBook, Ref, Ruleset, Same, own_book, packaged_effects
from tabletop.systems.mass.gear.schema import WEAPONS, Effect, Gear
from tabletop.systems.mass.sheet.schema import Talents
from tabletop.systems.mass.sheet.world import Item, World

# What an item's fields stand for. Each formula names fields in braces, and each `key` is a sort of item.
_TEMPLATES = packaged_effects("tabletop.systems.mass.content", "item_fields.json")
_POWER_SORTS = {Effect.PASSIVE: ("bonuses", "innate"), Effect.SHIELDS: ("gives_shields",)}


def carriers(game: Ruleset, world: World, ref: Ref) -> list[Carried]:
    sheet = world.sheet(ref)
    return [
        *_of_items(game, Same(world.items(ref)), Same(sheet.talents)),
        *[Carried("merit", merit.name.strip(), merit.dots) for merit in sheet.merits if merit.dots],
        Carried("archetype", sheet.archetype),
        Carried("species", sheet.species.strip()),
    ]


@lru_cache(maxsize=128)
def _of_items(game: Ruleset, items: Same[tuple[Item, ...]], talents: Same[Talents]) -> tuple[Carried, ...]:
    """A wound makes a new sheet and leaves these as they were."""
    found = []
    for item in items.value:
        gear = item.data
        if (sorts := _sorts(item)) and (own := _fields_as_effects(game, item.name, gear, sorts)):
            found.append(Carried("", item.name, ref=item.ref, own=own))
        if gear.kind == "power":
            dots = getattr(talents.value, gear.talent) if gear.talent else 1
            kinds = ("power",) if item.slot else ("power", "item")  # The kernel adds only equipped items.
            found += [Carried(kind, item.name, dots, item.ref) for kind in kinds]
            found.append(Carried("works_as", gear.effect.value))
    return tuple(dict.fromkeys(found))


def _sorts(item: Item) -> tuple[str, ...]:
    """A suit's Armour and Shields are not among these, since only the best that is worn counts."""
    if item.data.kind == "power":
        return _POWER_SORTS.get(item.data.effect, ())
    return ("bonuses",) if item.slot and item.data.kind not in WEAPONS else ()


@lru_cache(maxsize=256)
def _fields_as_effects(game: Ruleset, name: str, gear: Gear, sorts: tuple[str, ...]) -> EffectBook:
    fields = {field: getattr(gear, field) for field in Gear.model_fields}
    effects = (_filled(template, name, fields) for template in _TEMPLATES if template.key in sorts)
    return own_book(game, [effect for effect in effects if effect.add != "0"])


def _filled(template: rules.Effect, name: str, fields: dict[str, object]) -> rules.Effect:
    steps = tuple(
        step.model_copy(update={"amount": step.amount.format_map(fields)}) for step in template.steps
    )
    formulas = {"add": template.add.format_map(fields), "when": template.when.format_map(fields)}
    return template.model_copy(update={"name": name, "steps": steps, **formulas})
