"""Making an array: a power gains an alternate, at the best rank that its points and the limits allow."""

from collections.abc import Iterator, Sequence

from tabletop.rules import Ref, Refusal
from tabletop.systems.mutants.content.power_effects import range_of
from tabletop.systems.mutants.sheet.affordable import SINGLE_POWERS, bought_with
from tabletop.systems.mutants.sheet.attack_stats import Attack
from tabletop.systems.mutants.sheet.held import NOT_LISTED, Held
from tabletop.systems.mutants.sheet.power_costs import power_cost
from tabletop.systems.mutants.sheet.schema import Power, Sheet
from tabletop.systems.mutants.sheet.validation import attack_cap
from tabletop.systems.mutants.sheet.vocabulary import Duration
from tabletop.systems.mutants.sheet.world import World


def can_alternate(power: Power) -> bool:
    """An array switches its powers off, which a permanent one cannot be."""
    return power.lasts is not Duration.PERMANENT


def _together(powers: Sequence[Power], place: int) -> list[int]:
    """The places of a power and of those that are linked to it."""
    own = powers[place]
    if own.link is None:
        return [place]
    return [
        n for n, p in enumerate(powers) if (p.link, p.array.casefold()) == (own.link, own.array.casefold())
    ]


def array_points(powers: Sequence[Power], place: int) -> int:
    """What an alternate of this power may be worth: as much as the dearest of its array."""
    name = powers[place].array.casefold()
    members = [n for n, power in enumerate(powers) if power.array.casefold() == name] if name else [place]
    return max(sum(power_cost(powers[n]) for n in _together(powers, member)) for member in members)


def _best_rank(world: World, ref: Ref, power: Power, points: int) -> Power | None:
    most = max(1, world.sheet(ref).power_level)
    if power.entry.attack:
        probe = power.model_copy(update={"area": power.entry.area})
        cap = attack_cap(world, ref, Attack(Held("new", probe, None, NOT_LISTED, True), range_of(probe)))
        most = probe.rank + cap.most - cap.value
    return bought_with(power, points, most)


def alternates(world: World, ref: Ref, place: int) -> Iterator[Power]:
    points = array_points(world.sheet(ref).powers, place)
    bought = (_best_rank(world, ref, power, points) for power in SINGLE_POWERS if can_alternate(power))
    return filter(None, bought)


def _array_name(powers: Sequence[Power], place: int) -> str:
    taken, stem = {power.array.casefold() for power in powers}, powers[place].title[:100]
    names = (f"{stem} {n}" if n > 1 else stem for n in range(1, len(taken) + 2))
    return powers[place].array or next(name for name in names if name.casefold() not in taken)


def _own_name(powers: Sequence[Power], new: Power) -> str:
    """A second Snare is numbered, so that the two can be told apart in play."""
    taken = {power.title.casefold() for power in powers}
    names = (f"{new.title} {n}" for n in range(2, len(taken) + 2))
    return (
        next(name for name in names if name.casefold() not in taken)
        if new.title.casefold() in taken
        else new.name
    )


def add_alternate(world: World, ref: Ref, path: str, effect: str) -> Sheet:
    """`path` is that of one of the sheet's powers. The new one comes last, since conditions name places."""
    sheet = world.sheet(ref)
    place = {f"powers.{n}": n for n in range(len(sheet.powers))}.get(path)
    if place is None:
        raise Refusal("Only a power can have an alternate.")
    base = sheet.powers[place]
    if not can_alternate(base):
        raise Refusal(f"{base.title} is permanent, so it cannot be switched for another power.")
    new = next((power for power in alternates(world, ref, place) if power.effect == effect), None)
    if new is None:
        raise Refusal(f"That power does not fit in the points of {base.title}, or within the limits.")
    name, joining = _array_name(sheet.powers, place), _together(sheet.powers, place)
    powers = [p.model_copy(update={"array": name}) if n in joining else p for n, p in enumerate(sheet.powers)]
    shared = {"array": name, "active": False, "part_of": base.part_of, "form": base.form * bool(base.part_of)}
    return sheet.model_copy(
        update={"powers": (*powers, new.model_copy(update={**shared, "name": _own_name(powers, new)}))}
    )
