"""Range bands, reach, cover and concealment between an attacker and a target."""

from enum import StrEnum
from typing import NamedTuple

from tabletop.rules import Choice, Command, Modifier, Number, Option, Ref, Refusal, Select
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.gear.schema import Gear
from tabletop.systems.mass.sheet import conditions, traits
from tabletop.systems.mass.sheet.world import Play, World

CELL = 2
REACH = 3  # Anything nearer is in the next cell, even across a corner.
USUAL_DURABILITY = 2
LEANING_OUT = "leaning out"
AUTOMATIC = "auto"


class Band(StrEnum):
    POINT_BLANK = "point_blank"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"
    EXTREME = "extreme"


BANDS = {
    Band.POINT_BLANK: ("Point-blank", 0),
    Band.SHORT: ("Short range", 0),
    Band.MEDIUM: ("Medium range", -2),
    Band.LONG: ("Long range", -4),
    Band.EXTREME: ("Beyond long range", 0),
}
RANGED_OPTIONS: tuple[Option, ...] = (
    Select(
        "range",
        "Range",
        [
            Choice(AUTOMATIC, "From the map, or short"),
            *(Choice(b.value, name) for b, (name, _) in BANDS.items()),
        ],
    ),
    Select(
        "concealment",
        "Target's concealment",
        [
            Choice(AUTOMATIC, "As marked"),
            Choice("0", "None"),
            Choice("1", "Barely −1"),
            Choice("2", "Partly −2"),
            Choice("3", "Mostly −3"),
        ],
    ),
    Number("durability", "Through full cover of Durability", 0, 20),
)


class Range(NamedTuple):
    band: Band
    distance: float | None = None

    @property
    def modifiers(self) -> list[Modifier]:
        if self == (Band.SHORT, None):
            return []
        label, dice = BANDS[self.band]
        rule = {Band.POINT_BLANK: cite.REACH, Band.EXTREME: cite.EXTREME_RANGE}.get(self.band, cite.RANGE)
        return [Modifier(dice, rule, label if self.distance is None else f"{label}, {self.distance:.0f} yd")]


def _floating_gap(play: Play, a: Ref, b: Ref) -> int:
    """The yards of height that Lift has put between two characters. A typed distance overrules it."""
    if play.command.distance is not None or not play.world.variants.lift_strands:
        return 0
    heights: list[int] = [
        traits.condition_value(play.world, r, conditions.LIFTED, "yards") or 0 for r in (a, b)
    ]
    return max(heights) - min(heights)


def yards_between(play: Play, a: Ref, b: Ref) -> float | None:
    distance = play.distance(a, b)
    return None if distance is None else max(distance, _floating_gap(play, a, b))


def range_to(play: Play, command: Command, target: Ref, weapon: Gear) -> Range:
    if (chosen := command.choice("range")) not in ("", AUTOMATIC):
        return Range(Band(chosen))
    distance = yards_between(play, command.actor, target)
    if distance is None:
        return Range(Band.SHORT)
    if distance < REACH:
        return Range(Band.POINT_BLANK, distance)
    short, medium, long = weapon.ranges
    for band, limit in (
        (Band.SHORT, short),
        (Band.MEDIUM, medium),
        (Band.LONG, long),
        (Band.EXTREME, 2 * long),
    ):
        if distance <= limit:
            return Range(band, distance)
    raise Refusal(f"{play.world.name(target)} is more than twice this weapon's long range away.")


def reach_to(
    play: Play, ref: Ref, target: Ref, *, charging: bool = False, advice: str = "Move closer, or charge."
) -> list[Modifier]:
    if _floating_gap(play, ref, target) >= REACH:
        raise Refusal(f"Lift has put {play.world.name(target)} out of reach.")
    distance = play.distance(ref, target)
    if distance is None:
        return []
    if distance >= REACH + (2 * traits.speed(play.world, ref).value if charging else 0):
        advice = "Even a charge falls short." if charging else advice
        raise Refusal(f"{play.world.name(target)} is out of reach, {distance:.0f} yd away. {advice}")
    return [Modifier(0, cite.REACH, f"{'Charging' if distance >= REACH else 'In reach,'} {distance:.0f} yd")]


def close_in(play: Play, ref: Ref, target: Ref, most: float) -> None:
    """Move a token to the cell beside another, or `most` yards towards it."""
    distance = play.distance(ref, target)
    if play.command.distance is None and distance is not None and distance >= REACH:
        play.approach(ref, target, min(most, distance - CELL))


def damage_at(weapon: Gear, band: Band) -> int:
    medium = weapon.damage if weapon.medium_damage is None else weapon.medium_damage
    long = medium if weapon.long_damage is None else weapon.long_damage
    return {Band.MEDIUM: medium, Band.LONG: long, Band.EXTREME: long}.get(band, weapon.damage)


def concealment(world: World, command: Command, target: Ref) -> int:
    """How well a target is concealed from a shot, from 0 to 3."""
    if (chosen := command.choice("concealment")) not in ("", AUTOMATIC):
        return int(chosen)
    if world.has(target, conditions.FULL_COVER) and world.recall(target, LEANING_OUT):
        return 3
    return max(
        (level for kind, level in conditions.CONCEALMENT.items() if world.has(target, kind)), default=0
    )


def durability(world: World, command: Command, target: Ref) -> int:
    """Of the full cover that a shot must pass through, or 0."""
    if typed := command.number("durability"):
        return typed
    if world.recall(target, LEANING_OUT) or command.choice("concealment") not in ("", AUTOMATIC):
        return 0
    return traits.condition_value(world, target, conditions.FULL_COVER, "durability", USUAL_DURABILITY) or 0
