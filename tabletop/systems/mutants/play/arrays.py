"""Sharing a dynamic array's points among its powers."""

from collections import defaultdict
from collections.abc import Iterator

from tabletop.rules import Command, Kind, Number, Offer, Ref, Refusal, counted
from tabletop.systems.mutants.content.citations import upkeep
from tabletop.systems.mutants.play.common import say, tell_owner
from tabletop.systems.mutants.play.turn import count_switch
from tabletop.systems.mutants.sheet.conditions import is_down
from tabletop.systems.mutants.sheet.held import NOT_LISTED, Held
from tabletop.systems.mutants.sheet.held_changes import RANKS, SHARED, at_rank
from tabletop.systems.mutants.sheet.power_costs import power_cost
from tabletop.systems.mutants.sheet.power_sets import holds_sets
from tabletop.systems.mutants.sheet.powers import array_of, as_built, held_power, held_powers, points_in
from tabletop.systems.mutants.sheet.world import Play, World


def _dynamic_arrays(world: World, ref: Ref) -> dict[str, list[Held]]:
    """Each one's dynamic powers at their full ranks, by the key of the first."""
    now = {held.key for held in held_powers(world, ref) if held.power.dynamic}
    arrays = defaultdict(list)
    for held in as_built(world, ref) if now else ():
        if held.key in now and held.array and not holds_sets(held.power):
            arrays[held.array].append(held)
    return {members[0].key: members for members in arrays.values() if len(members) > 1}


def sharing_offers(world: World, ref: Ref) -> Iterator[Offer]:
    for key, members in () if is_down(world, ref) else _dynamic_arrays(world, ref).items():
        ranks = {held.key: held.power.rank for held in held_powers(world, ref) if held.working}
        options = [
            Number(
                held.key,
                f"{held.power.title} ranks",
                0,
                held.power.rank,
                ranks.get(held.key, 0),
                f"All {held.power.rank} cost {power_cost(held.power)}.",
                prominent=True,
            )
            for held in members
        ]
        label, points = f"Share out {members[0].power.array}", points_in(world, ref, members[0])
        yield Offer("share_array", label, Kind.POWER, key, counted(points, "point"), options=options)


def share_array(play: Play, command: Command) -> None:
    world, ref, rule = play.world, command.actor, upkeep.DYNAMIC
    members = _dynamic_arrays(world, ref).get(command.subject)
    if members is None:
        raise Refusal("That array is no longer dynamic.")
    shares = {h.key: at_rank(h.power, command.number(h.key)) for h in members if command.number(h.key)}
    if not shares:
        raise Refusal("Give at least one power a rank.")
    cost, points = sum(map(power_cost, shares.values())), points_in(world, ref, members[0])
    listed = ", ".join(f"{power.title} {power.rank} ({power_cost(power)})" for power in shares.values())
    if cost > points:
        raise Refusal(f"That comes to {counted(cost, 'point')}, and the array has {points}: {listed}.")
    count_switch(play, ref, "This would share out an array.")
    for held in array_of(world, ref, held_power(world, ref, command.subject)):
        if held.place == NOT_LISTED:
            play.remove_condition(ref, held.key, rule=upkeep.STUNT)
    data = {RANKS: {key: power.rank for key, power in shares.items()}}
    play.add_condition(ref, SHARED, rule=rule, key=f"{SHARED}.{command.subject}", data=data, quiet=True)
    say(play, rule, ref, "shares out their power.")
    tell_owner(play, rule, ref, f"uses {cost} of {counted(points, 'point')}: {listed}.")
