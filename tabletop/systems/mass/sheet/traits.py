"""Numbers that follow from a sheet, its gear and its conditions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from tabletop.rules import (
    Changes,
    Modifier,
    Ref,
    Rule,
    Same,
    Total,
    changeable,
    changes,
    steady,
)
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.gear.schema import PROTECTION, Effect
from tabletop.systems.mass.sheet import conditions
from tabletop.systems.mass.sheet.health import MOST_BOXES, Wound, Wounds
from tabletop.systems.mass.sheet.schema import Adjustments, Attribute
from tabletop.systems.mass.sheet.world import Item, World

UNCHANGED = Changes()


def condition_value(world: World, ref: Ref, kind: str, key: str, default: Any = 0) -> Any:
    """What a rule stored with a condition. One that the GM set by hand has only the default."""
    condition = world.conditions(ref).get(kind)
    return condition.data.get(key, default) if condition else None


def powers(world: World, ref: Ref) -> list[Item]:
    return [item for item in world.items(ref) if item.data.kind == "power"]


def knows(world: World, ref: Ref, effect: Effect) -> bool:
    return any(power.data.effect is effect for power in powers(world, ref))


def can_aim(world: World, ref: Ref) -> bool:
    return any(item.data.kind in ("firearm", "thrown") for item in world.equipped(ref))


def _changes(world: World, ref: Ref, selector: str, **context: Any) -> Changes:
    """Odds read these numbers thousands of times, and most have no rule on them."""
    return changes(world, ref, selector, **context) if selector in changeable(world, ref) else UNCHANGED


def attribute(world: World, ref: Ref, name: str, rule: Rule = cite.POOL) -> list[Modifier]:
    own = Modifier(getattr(world.sheet(ref).attributes, name), rule, name.title())
    if name not in changeable(world, ref):
        return [own]
    return list(Total("", changes(world, ref, name).terms([own])).at_least(0, rule).modifiers)


def dots(world: World, ref: Ref, name: str) -> int:
    return sum(term.value for term in attribute(world, ref, name))


def skill(world: World, ref: Ref, name: str) -> Modifier:
    if rating := world.sheet(ref).skills.get(name, 0):
        return Modifier(rating, cite.POOL, name)
    return Modifier(0, cite.UNTRAINED, f"{name} (untrained)" if name else "")


def adjustments(world: World, ref: Ref) -> Sequence[tuple[str, Modifier]]:
    """What the sheet's own adjustments add to each trait."""
    return _typed(Same(world.sheet(ref).adjustments))


@lru_cache(maxsize=128)
def _typed(adjusted: Same[Adjustments]) -> tuple[tuple[str, Modifier], ...]:
    return tuple((name, Modifier(amount, cite.ADJUSTMENT)) for name, amount in adjusted.value if amount)


def _total(
    world: World, ref: Ref, name: str, terms: Iterable[Modifier], least: int = 0, **context: Any
) -> Total:
    """A trait's own terms, with its adjustments and then its effects. `context` is that of `changes`."""
    changed = _changes(world, ref, name, **context).terms((*terms, *world.adjustments(ref, name)))
    return Total(name.title(), changed, about=ref).at_least(least, cite.TRAITS)


def _attributes(world: World, ref: Ref, *names: Attribute, rule: Rule = cite.TRAITS) -> list[Modifier]:
    return [term for name in names for term in attribute(world, ref, name, rule)]


@steady("health", Attribute.STAMINA)
def health(world: World, ref: Ref) -> Total:
    size = Modifier(world.sheet(ref).size, cite.TRAITS, "Size")
    total = _total(world, ref, "health", [*_attributes(world, ref, Attribute.STAMINA), size], least=1)
    return total.at_most(MOST_BOXES, cite.TRAITS)


def wounds(world: World, ref: Ref) -> Wounds:
    marked = world.sheet(ref).wounds
    return marked.fitted(health(world, ref).value) if marked.total > 1 else marked  # One always fits.


def last_box(world: World, ref: Ref) -> Wound | None:
    marked = world.sheet(ref).wounds
    if not (total := marked.total) or total < (boxes := health(world, ref).value):
        return None
    return marked.fitted(boxes).last_box(boxes)


def is_dead(world: World, ref: Ref) -> bool:
    return last_box(world, ref) is Wound.AGGRAVATED


def is_down(world: World, ref: Ref) -> bool:
    return last_box(world, ref) in (Wound.LETHAL, Wound.AGGRAVATED) or world.has(ref, conditions.UNCONSCIOUS)


def wound_penalty(world: World, ref: Ref) -> list[Modifier]:
    """As terms that come off a pool, or off Speed."""
    marked = wounds(world, ref)
    penalty = marked.penalty(health(world, ref).value) if marked.total else 0
    terms = _changes(world, ref, "wound_penalty").terms(
        [Modifier(penalty, cite.WOUND_PENALTY)] if penalty else []
    )
    if not penalty and sum(term.value for term in terms) <= 0:
        return []
    return [
        replace(term, value=-term.value)
        for term in Total("", terms).at_least(0, cite.WOUND_PENALTY).modifiers
    ]


def willpower(world: World, ref: Ref) -> Total:
    return _total(world, ref, "willpower", _attributes(world, ref, Attribute.RESOLVE, Attribute.COMPOSURE))


def willpower_left(world: World, ref: Ref) -> int:
    return max(0, willpower(world, ref).value - world.sheet(ref).willpower_spent)


def best_worn(world: World, ref: Ref, rating: str) -> Item | None:
    return _best_worn(Same(world.items(ref)), rating)


@lru_cache(maxsize=128)
def _best_worn(items: Same[tuple[Item, ...]], rating: str) -> Item | None:
    worn = [i for i in items.value if i.slot and i.data.kind in PROTECTION and getattr(i.data, rating)]
    return max(worn, key=lambda item: getattr(item.data, rating), default=None)


def _worn(world: World, ref: Ref, rating: str) -> tuple[Modifier, ...]:
    item, rule = best_worn(world, ref, rating), cite.ARMOUR if rating == "armour" else cite.SHIELDS
    return (Modifier(getattr(item.data, rating), rule, item.name),) if item else ()


def armour(world: World, ref: Ref, **context: Any) -> Total:
    return _total(world, ref, "armour", _worn(world, ref, "armour"), **context)


def is_armoured(world: World, ref: Ref) -> bool:
    """By a suit, a power or the sheet, and not by a written rule."""
    innate = sum(power.data.armour for power in powers(world, ref) if power.data.effect is Effect.PASSIVE)
    return (
        innate + sum(t.value for t in (*_worn(world, ref, "armour"), *world.adjustments(ref, "armour"))) > 0
    )


@steady("shields")
def shield_rating(world: World, ref: Ref) -> Total:
    """The shields that refill: a suit's or a generator's."""
    return _total(world, ref, "shields", _worn(world, ref, "shields"))


def suit_shields(world: World, ref: Ref) -> int:
    return max(0, shield_rating(world, ref).value - world.sheet(ref).shields_lost)


def shields(world: World, ref: Ref) -> int:
    return max(suit_shields(world, ref), world.sheet(ref).barrier)


def hindrance(world: World, ref: Ref, *, moving: bool = False) -> list[Modifier]:
    suit = best_worn(world, ref, "armour")
    if not world.variants.armour_hinders or not suit or (moving and suit.data.unhindering):
        return []
    return [Modifier(-suit.data.armour, cite.HINDRANCE, suit.name)]


def defense(world: World, ref: Ref, **context: Any) -> Total:
    lower = min(Attribute.DEXTERITY, Attribute.WITS, key=lambda name: dots(world, ref, name))
    terms = _attributes(world, ref, lower) + hindrance(world, ref, moving=True)
    return _total(world, ref, "defense", terms, **context)


def speed(world: World, ref: Ref) -> Total:
    terms = [
        *_attributes(world, ref, Attribute.STRENGTH, Attribute.DEXTERITY),
        Modifier(5, cite.TRAITS, "Base"),
    ]
    return _total(world, ref, "speed", terms + wound_penalty(world, ref) + hindrance(world, ref, moving=True))


def initiative(world: World, ref: Ref, **context: Any) -> Total:
    terms = _attributes(world, ref, Attribute.DEXTERITY, Attribute.COMPOSURE, rule=cite.INITIATIVE)
    return replace(_total(world, ref, "initiative", terms, **context), signed=True)


def stats(world: World, ref: Ref) -> list[Total]:
    return [
        health(world, ref),
        shield_rating(world, ref),
        armour(world, ref),
        defense(world, ref),
        willpower(world, ref),
        initiative(world, ref),
        speed(world, ref),
    ]


def skill_names(world: World, ref: Ref) -> list[str]:
    """The campaign's skills, then any other that this sheet has dots in."""
    listed = [skill.name for skill in world.variants.skills]
    return listed + [name for name, dots in world.sheet(ref).skills.items() if dots and name not in listed]
