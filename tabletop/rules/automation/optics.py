"""A character's lamps and senses from every source, and what darkness does to their rolls."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tabletop.rules.automation.books import Held, carried_by, held_by
from tabletop.rules.automation.changes import changes_by
from tabletop.rules.caching import derived
from tabletop.rules.effects.language import LAMP_SELECTORS, SENSE_SELECTORS
from tabletop.rules.effects.schema import ITEM
from tabletop.rules.effects.vocabulary import Carried
from tabletop.rules.explain import Modifier, Ref, Rule
from tabletop.rules.light import ALL_ROUND, Lamp, Level, Vision
from tabletop.rules.play import Play
from tabletop.rules.world import OPTICS, Item, World

HANDED = "handed"  # The key of the lamp that the GM has handed a character.


class Gloom(NamedTuple):
    """How well one character sees another."""

    level: Level = Level.BRIGHT
    label: str = ""  # For a line of the card. Empty in plain light.


def _carried(world: World, ref: Ref) -> list[Item]:
    return [item for item in world.items(ref) if item.quantity]


def _in_use(world: World, ref: Ref, item: Item) -> bool:
    """What cannot be equipped works from a pocket."""
    return bool(item.slot) or not world.ruleset.slots_for(world, ref, item)


def _written(world: World, ref: Ref, selectors: Sequence[str], stowed: Sequence[Item]) -> list[Held]:
    extra = carried_by(world, ref, [Carried(ITEM, item.name, ref=item.ref) for item in stowed])
    return [held for held in (*held_by(world, ref), *extra) if held.compiled.effect.change in selectors]


def _value(world: World, ref: Ref, selector: str, held: Sequence[Held], start: float = 0) -> float:
    own = Modifier(int(start), held[0].compiled.rule)
    return max(0, sum(term.value for term in changes_by(world, ref, selector, held).terms([own])))


def _changed(world: World, ref: Ref, values: dict[str, float], held: Sequence[Held]) -> list[float]:
    named = {one.compiled.effect.change for one in held}
    return [_value(world, ref, key, held, was) if key in named else was for key, was in values.items()]


@derived
def vision_of(world: World, ref: Ref) -> Vision:
    """By the game, by what they wear, by written rules and by the GM's gift."""
    game = world.ruleset
    vision = game.vision(world, ref)
    items = _carried(world, ref)
    for item in items:
        if (visor := game.item_vision.get(item.name.casefold())) and _in_use(world, ref, item):
            vision = vision.plus(visor)
    pocketed = (
        [item for item in items if not item.slot and _in_use(world, ref, item)] if world.effects else []
    )
    if held := _written(world, ref, SENSE_SELECTORS, pocketed):
        dark, low, sense, blind = _changed(world, ref, dict(zip(SENSE_SELECTORS, vision, strict=True)), held)
        vision = Vision(dark, bool(low), sense, bool(blind))
    return vision.plus(Vision(**world.recall(ref, OPTICS, {}).get("vision", {})))


@derived
def lamps_of(world: World, ref: Ref) -> tuple[Lamp, ...]:
    """Each as its bearer has switched and coloured it."""
    kept = world.recall(ref, OPTICS, {})
    handed = [Lamp(**kept["lamp"], on=True, name="Light", key=HANDED)] if kept.get("lamp") else []
    return tuple(
        lamp._replace(dim=max(lamp.bright, lamp.dim), **kept.get("set", {}).get(lamp.key, {}))
        for lamp in (*handed, *_own_lamps(world, ref))
        if lamp.bright or lamp.dim
    )


def _own_lamps(world: World, ref: Ref) -> Iterator[Lamp]:
    """An item's lamp starts off. The rules written on one thing make, or change, one lamp."""
    items = _carried(world, ref)
    written: dict[str, list[Held]] = defaultdict(list)
    for held in _written(world, ref, LAMP_SELECTORS, [item for item in items if not item.slot]):
        written[held.carried.ref or f"{held.carried.kind} {held.carried.key}"].append(held)
    lamps = {
        item.ref: (lamp or Lamp(0, 0))._replace(name=item.name)
        for item in items
        if (lamp := world.ruleset.lamp_in(world, ref, item)) or item.ref in written
    }
    for key, group in written.items():
        effect = group[0].compiled.effect
        lamp = lamps.get(key) or Lamp(0, 0, on=True, name="Light" if effect.secret else effect.name)
        own = dict(zip(LAMP_SELECTORS, (lamp.bright, lamp.dim, lamp.cone % ALL_ROUND), strict=True))
        bright, dim, cone = _changed(world, ref, own, group)
        lamps[key] = lamp._replace(
            bright=bright, dim=dim or 2 * bright, cone=min(cone, ALL_ROUND) or ALL_ROUND
        )
    return (lamp._replace(key=key) for key, lamp in lamps.items())


_NO_GLOOM = Gloom()


def gloom(play: Play, observer: Ref, target: Ref | None = None) -> Gloom:
    """By the light where the target stands, any fog between them, and the observer's senses.

    With no target it is by the light around the observer. Someone whom the game has blinded is none the
    worse for the dark.
    """
    world, target = play.world, target or observer
    level, fogged = play.light(target), play.fogged(observer, target)
    if (level is Level.BRIGHT and not fogged) or world.ruleset.vision(world, observer).blind:
        return _NO_GLOOM
    vision = vision_of(world, observer)
    distance = (play.distance(observer, target) or 0) if target != observer else 0
    label = "Obscured" if fogged else "Darkness" if level is Level.DARK else "Dim light"
    label += ", as the GM rules" if play.command.rulings.light else ""
    if fogged:
        level, vision = Level.DARK, Vision(blindsight=vision.blindsight)
    if vision.makes_of(level, distance) is level:
        return Gloom(level, label)
    senses = {
        "low-light vision": Vision(low_light=vision.low_light),
        "darkvision": Vision(vision.darkvision),
        "a sense that needs no light": vision,
    }
    sense = next(name for name, one in senses.items() if one.makes_of(level, distance) is not level)
    return Gloom(Level.BRIGHT, f"{label}: no hindrance to {sense}")


def is_in_gloom(play: Play, ref: Ref, observer: Ref) -> bool:
    """Whether darkness or smoke hides one from another. The GM's ruling on light is not about the actor."""
    overruled = play.command.rulings.light and ref == play.command.actor
    return ref != observer and not overruled and gloom(play, observer, ref).level is Level.DARK


def gloom_terms(
    play: Play, observer: Ref, target: Ref | None, rule: Rule, *, dim: int, dark: int
) -> tuple[Modifier, ...]:
    """The line of a game that takes `dim` or `dark` off a roll. It is 0 where a sense makes up for it."""
    level, label = gloom(play, observer, target)
    return (Modifier(-(dark, dim, 0)[level], rule, label, observer),) if label else ()
