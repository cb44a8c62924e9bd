"""The senses that a character has, what hides someone from them, and so who can perceive whom."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from tabletop.rules import ZONE, Condition, Ref, Vision, derived, links, per_cast, per_character, vision_of
from tabletop.rules.light import UNLIMITED, ZoneLight
from tabletop.systems.mutants.content.library import acting_as
from tabletop.systems.mutants.sheet.conditions import ENVIRONMENTS
from tabletop.systems.mutants.sheet.powers import Held, rank, working
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import World

CONCEALING = acting_as(Effect.CONCEALMENT)
OBSCURED = "obscured"  # The kind of condition.
CLOUDS = "clouds"  # The table's memo of each Obscure, by the key that its conditions have in their data.
CLOUD = "cloud"  # That key in the data, where there is no zone.
LIGHTS: dict[str, ZoneLight] = {ENVIRONMENTS["light"]: "dim", ENVIRONMENTS["daylight"]: "bright"}

SIGHT, NORMAL_SIGHT, HEARING, TOUCH = "sight", "normal sight", "hearing", "touch"
_TYPES = {
    SIGHT: "sight|visual|vision",
    HEARING: "hearing|auditory|sound",
    "smell": "smell|olfactory|scent",
    "radio": "radio|radar",
    "mental": "mental",
    TOUCH: "touch|tactile",
}


class Veil(IntEnum):
    NONE = 0
    PARTIAL = 1
    TOTAL = 2


class Sense(NamedTuple):
    name: str
    ranks: int
    hidden_by: tuple[str, ...] = ()  # Empty if it is not accurate enough to aim by.
    words: str = ""  # A pattern, where its name is not enough.
    pierces: Veil = Veil.NONE  # How much darkness it ignores.


EYES = Sense("normal sight", 0, (SIGHT, NORMAL_SIGHT))
TREMORSENSE = Sense("tremorsense", 3, (TOUCH,))
DANGER_SENSE = Sense("danger sense", 1)
SUPER_SENSES = (
    Sense("darkvision", 2, EYES.hidden_by, "dark ?vision", Veil.TOTAL),
    Sense("low-light vision", 1, EYES.hidden_by, "low.light", Veil.PARTIAL),
    Sense("infravision", 1, (SIGHT,), pierces=Veil.TOTAL),
    Sense("X-ray vision", 4, (SIGHT,), "x.?ray", Veil.TOTAL),
    Sense("radar", 4, ("radio",)),
    Sense("blindsight", 4, (HEARING,), "blindsight(?!.*radar)|sonar"),
    Sense("accurate hearing", 2, (HEARING,)),
    Sense("accurate scent", 2, ("smell",), "accurate (?:scent|smell)"),
    TREMORSENSE,
    DANGER_SENSE,
)


class Screen(NamedTuple):
    """Something that hides whoever is behind it."""

    covers: tuple[str, ...]
    veil: Veil
    dark: bool = False
    spares: Ref = ""  # Those on this character's side perceive through it.


@lru_cache(maxsize=256)
def senses_bought(text: str, ranks: int) -> tuple[Sense, ...]:
    """Those that a text names, in its order, for as long as the ranks pay for them."""
    found = ((re.search(sense.words or sense.name, text, re.IGNORECASE), sense) for sense in SUPER_SENSES)
    bought = []
    for _, sense in sorted((match.start(), sense) for match, sense in found if match):
        if sense.ranks <= ranks:
            ranks -= sense.ranks
            bought.append(sense)
    return tuple(bought)


def senses_from(world: World, ref: Ref, held: Held) -> tuple[Sense, ...]:
    return senses_bought(held.power.detail or held.power.name, rank(world, ref, held))


@derived
def senses_of(world: World, ref: Ref) -> tuple[Sense, ...]:
    powers = working(world, ref, Effect.SUPER_SENSES)
    return (EYES, *(sense for held in powers for sense in senses_from(world, ref, held)))


def vision(world: World, ref: Ref) -> Vision:
    """What their Super-Senses show of the map."""
    accurate = [sense for sense in senses_of(world, ref) if sense.hidden_by]
    eyes = {sense.pierces for sense in accurate if SIGHT in sense.hidden_by}
    lost = {SIGHT, HEARING} if world.has(ref, "deafened") else {SIGHT}
    eyeless = any(lost.isdisjoint(sense.hidden_by) for sense in accurate)
    blind = world.has(ref, "blinded")
    return Vision(UNLIMITED * (Veil.TOTAL in eyes), Veil.PARTIAL in eyes, UNLIMITED * eyeless, blind)


def _with_aids(world: World, ref: Ref) -> tuple[Sense, ...]:
    """Their senses, with the sight in the dark that goggles, a written rule or the GM gives."""
    aided = vision_of(world, ref)
    pierces = Veil.TOTAL if aided.darkvision else Veil.PARTIAL if aided.low_light else Veil.NONE
    return (*senses_of(world, ref), EYES._replace(pierces=pierces))


def _named(text: str) -> list[str]:
    """The types of sense in a text, or all of them if it has none."""
    return [kind for kind, words in _TYPES.items() if re.search(words, text, re.IGNORECASE)] or list(_TYPES)


def types_covered(power: Power) -> tuple[str, ...]:
    """For a power that is priced by its senses, such as Obscure."""
    scope = power.entry.scope(power.scope)
    if scope is None:
        return (SIGHT,)
    if scope.key == "all":
        return tuple(_TYPES)
    left, covered = scope.cost, []
    for kind in dict.fromkeys((*_named(power.detail), *_TYPES)):
        if (price := 2 if kind == SIGHT else 1) <= left:
            left -= price
            covered.append(kind)
    return tuple(covered)


def hidden_from(world: World, ref: Ref, held: Held) -> tuple[str, ...]:
    """The senses that a Concealment covers."""
    power, left = held.power, rank(world, ref, held)
    if power.effect is Effect.INVISIBILITY:
        return (SIGHT if power.chosen_scope == "all" else NORMAL_SIGHT,)
    if left >= 10:
        return tuple(kind for kind in _TYPES if kind != TOUCH)
    covered, named = [], _named(power.detail)
    for kind in named:
        if kind == SIGHT and left >= 2:
            whole = left >= 4 and "normal" not in power.detail.casefold()
            covered.append(SIGHT if whole else NORMAL_SIGHT)
            left -= 4 if whole else 2
        elif kind not in (SIGHT, TOUCH) and left >= 1:
            covered.append(kind)
            left -= 2
    return tuple(covered)


def veil_of(power: Power) -> Veil:
    return Veil.PARTIAL if power.has("Partial") else Veil.TOTAL


def _hurried(world: World, ref: Ref) -> bool:
    return world.spent(ref).count("move") > 1 or world.has(ref, "charging", "all_out_move")


@per_character
def _concealing(world: World, ref: Ref) -> list[Held]:
    return working(world, ref, *CONCEALING)


@per_cast
def concealers(world: World) -> Sequence[Ref]:
    """Those who have a working power that can hide them."""
    return [ref for ref in world.actors if _concealing(world, ref)]


@derived
def cloaks(world: World, ref: Ref) -> tuple[Screen, ...]:
    return tuple(
        Screen(
            hidden_from(world, ref, held),
            veil_of(held.power),
            spares=ref if held.power.has("Selective") else "",
        )
        for held in _concealing(world, ref)
        if not (held.power.has("Blending") and _hurried(world, ref))
    )


def is_cloaked(world: World, ref: Ref) -> bool:
    """From sight, which everyone can tell."""
    return bool(_concealing(world, ref)) and any({*EYES.hidden_by} & {*c.covers} for c in cloaks(world, ref))


def cloud_of(data: Mapping[str, Any]) -> str:
    """The key of the Obscure that gave a condition with this data."""
    return str(data.get(CLOUD) or data.get(ZONE, ""))


def screen_of(cloud: Mapping[str, Any]) -> Screen:
    spares = cloud["maker"] if cloud["selective"] else ""
    return Screen(tuple(cloud["covers"]), Veil(cloud["veil"]), cloud["dark"], spares)


def zone_light(world: World, key: str, condition: str) -> ZoneLight:
    """The map shows everyone the same cloud, so it leaves out one that some can see through."""
    cloud = world.recall(None, CLOUDS, {}).get(key, {})
    if SIGHT in cloud.get("covers", ()) and cloud["veil"] == Veil.TOTAL and not cloud["selective"]:
        return "dark" if cloud["dark"] else "fog"
    return LIGHTS.get(condition, "")


def clouds_around(world: World, ref: Ref) -> list[str]:
    return [cloud_of(each.data) for each in world.conditions(ref).values() if each.kind == OBSCURED]


def is_spared(world: World, ref: Ref, condition: Condition) -> bool:
    """Whether the zone behind this condition is Selective, and was laid by their own side."""
    cloud = world.recall(None, CLOUDS, {}).get(cloud_of(condition.data))
    if not (cloud and cloud.get("selective")):
        return False
    return cloud["maker"] in world.actors and same_side(world, cloud["maker"], ref)


def _clouds_on(world: World, ref: Ref) -> Iterator[Screen]:
    for key in clouds_around(world, ref):
        if cloud := world.recall(None, CLOUDS, {}).get(key):
            screen = screen_of(cloud)
            if screen.dark and world.has(ref, ENVIRONMENTS["light"]):
                screen = screen._replace(veil=Veil.PARTIAL)
            if not (screen.dark and world.has(ref, ENVIRONMENTS["daylight"])):
                yield screen


def with_the_party(world: World, ref: Ref) -> bool:
    link = links(world).get(ref)
    if link and link.data.get("loyal") and link.maker in world.actors and link.maker != ref:
        ref = link.maker
    return world.actors[ref].hero or bool(world.actors[ref].player)


def same_side(world: World, one: Ref, other: Ref) -> bool:
    return with_the_party(world, one) == with_the_party(world, other)


def screens_between(world: World, observer: Ref, target: Ref) -> tuple[Screen, ...]:
    if observer == target or not (may_be_hidden(world, target) or world.has(observer, OBSCURED)):
        return ()
    return _screens_between(world, observer, target)


@per_character
def may_be_hidden(world: World, ref: Ref) -> bool:
    return bool(_concealing(world, ref)) or world.has(ref, OBSCURED)


@derived
def _screens_between(world: World, observer: Ref, target: Ref) -> tuple[Screen, ...]:
    found = (*cloaks(world, target), *_clouds_on(world, target), *_clouds_on(world, observer))
    return _hindering(world, observer, found)


def _hindering(world: World, observer: Ref, screens: Iterable[Screen]) -> tuple[Screen, ...]:
    return tuple(
        s for s in screens if not (s.spares in world.actors and same_side(world, s.spares, observer))
    )


def _through(world: World, observer: Ref, target: Ref, sense: Sense, screens: tuple[Screen, ...]) -> Veil:
    lost = {SIGHT: "blinded", HEARING: "deafened"}.get(sense.hidden_by[0], "")
    if world.has(observer, lost) or (sense is TREMORSENSE and working(world, target, Effect.FLIGHT)):
        return Veil.TOTAL
    veils = (
        screen.veil
        for screen in screens
        if set(screen.covers) & set(sense.hidden_by) and not (screen.dark and screen.veil <= sense.pierces)
    )
    return max(veils, default=Veil.NONE)


def veiled(world: World, observer: Ref, target: Ref, crossed: tuple[Screen, ...] = ()) -> Veil:
    """How well the target is hidden from the best of the observer's accurate senses."""
    screens = screens_between(world, observer, target)
    if crossed:
        screens += _hindering(world, observer, crossed)
    if not (screens or world.has(observer, "blinded")):
        return Veil.NONE
    accurate = (each for each in _with_aids(world, observer) if each.hidden_by)
    return min(_through(world, observer, target, each, screens) for each in accurate)


def is_unseen(world: World, ref: Ref, by: Ref) -> bool:
    """Whether a power wholly hides them. Blindness alone has its own penalties."""
    return bool(screens_between(world, by, ref)) and veiled(world, by, ref) is Veil.TOTAL
