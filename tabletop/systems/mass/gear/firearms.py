"""Fire modes and ammunition."""

from collections.abc import Iterator
from typing import NamedTuple

from tabletop.rules import Audience, Choice, Command, Kind, Modifier, Offer, Ref, Refusal, Select, counted
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.gear.schema import Gear
from tabletop.systems.mass.sheet.world import Item, Play, World


class Mode(NamedTuple):
    key: str
    label: str
    code: str  # As a weapon lists it.
    rounds: int
    dice: int
    most_targets: int | None

    @property
    def sprays(self) -> bool:
        return self.most_targets != 1


SINGLE = Mode("single", "Single shot", "S", 1, 0, 1)
MODES = {
    mode.key: mode
    for mode in (
        SINGLE,
        Mode("short", "Short burst", "BF", 3, 1, 1),
        Mode("medium", "Medium burst", "A", 10, 2, 3),
        Mode("long", "Long burst", "A", 20, 3, None),
    )
}


def modes(weapon: Gear) -> list[Mode]:
    return [mode for mode in MODES.values() if mode.code in weapon.modes.split("/")]


def can_fire(weapon: Gear, mode: Mode) -> bool:
    return not weapon.capacity or weapon.rounds_left >= mode.rounds


def is_empty(weapon: Gear) -> bool:
    return weapon.kind == "firearm" and not any(can_fire(weapon, mode) for mode in modes(weapon))


def spray_modes(weapon: Gear) -> list[Mode]:
    """The bursts that could be spread over several targets with the rounds that are left."""
    found = [mode for mode in modes(weapon) if mode.sprays and can_fire(weapon, mode)]
    return found if weapon.kind == "firearm" and not weapon.radius else []


def mode_option(offered: list[Mode]) -> Select:
    choices = [
        Choice(mode.key, f"{mode.label} +{mode.dice} ({mode.rounds} rounds)" if mode.dice else mode.label)
        for mode in offered
    ]
    return Select("mode", "Fire mode", choices, prominent=len(choices) > 1)


def chosen_mode(command: Command) -> Mode:
    return MODES.get(command.choice("mode"), SINGLE)


def burst_dice(command: Command, weapon: Gear) -> list[Modifier]:
    mode, targets = chosen_mode(command), len(command.targets)
    terms = [Modifier(mode.dice, cite.AUTOFIRE, mode.label)] if mode.dice else []
    if targets > 1 and not weapon.radius:
        if mode.most_targets and targets > mode.most_targets:
            raise Refusal(f"A {mode.label.lower()} takes {mode.most_targets} targets at most.")
        terms.append(Modifier(-targets, cite.SEVERAL_TARGETS, f"{targets} targets"))
    if avoided := command.number("avoid"):
        if mode is not SINGLE:
            raise Refusal("A burst cannot avoid people in a melee. Fire a single shot, or target them too.")
        terms.append(Modifier(-2 * avoided, cite.INTO_MELEE))
    return terms


def use_ammunition(play: Play, ref: Ref, weapon: Item, mode: Mode) -> None:
    gun = weapon.data
    if gun.kind == "thrown" and gun.radius:
        play.use_up(ref, weapon.ref, rule=cite.AMMUNITION)
    if gun.kind != "firearm" or not gun.capacity:
        return
    if not can_fire(gun, mode):
        raise Refusal(f"Too few rounds are left for a {mode.label.lower()}. Reload, or fire fewer.")
    play.set_item(ref, weapon.ref, "data.fired", gun.fired + mode.rounds, rule=cite.AMMUNITION)
    text = f"{weapon.name}: {gun.rounds_left - mode.rounds} of {counted(gun.capacity, 'round')} left."
    play.note(cite.AUTOFIRE, text, about=ref, audience=Audience.OWNER)


def offers(world: World, ref: Ref) -> Iterator[Offer]:
    for item in world.equipped(ref):
        if item.data.kind == "firearm" and item.data.capacity and item.data.fired:
            detail = f"{item.data.rounds_left} of {counted(item.data.capacity, 'round')}"
            yield Offer(
                "reload", f"Reload {item.name}", Kind.GEAR, item.ref, detail, urgent=is_empty(item.data)
            )
