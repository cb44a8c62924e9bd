"""Warnings about powers whose ranks do not pay for what they name, or that cannot work as built."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tabletop.rules import Ref, counted
from tabletop.systems.mutants.content.power_effects import range_of
from tabletop.systems.mutants.sheet.immunities import paid_immunities
from tabletop.systems.mutants.sheet.power_costs import paid_for, power_cost, set_cost
from tabletop.systems.mutants.sheet.power_sets import POINTS_A_RANK, holder_of, holds_sets, sets_of
from tabletop.systems.mutants.sheet.regeneration import shares
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Duration, Effect, Range
from tabletop.systems.mutants.sheet.world import World

_SPELL_POINTS_A_RANK = 2


def power_warnings(world: World, ref: Ref) -> Iterator[str]:
    for powers in (world.sheet(ref).powers, *(item.data.powers for item in world.items(ref))):
        for place, power in enumerate(powers):
            yield from _own(powers, power)
            if holds_sets(power):
                yield from _sets(powers, place)
            if power.effect is Effect.MAGIC and power.array:
                yield from _spells(powers, power)


def _own(powers: Sequence[Power], power: Power) -> Iterator[str]:
    title = power.title
    if power.effect is Effect.IMMUNITY:
        if not power.detail.strip():
            yield f'{title} names nothing. Under "For", list what it stops, such as: fire damage, poison.'
        for each in paid_immunities(power.detail, power.rank)[1]:
            yield f"{title} has too few ranks for {each.phrase}, which takes {each.ranks}."
    if power.effect is Effect.REGENERATION:
        for phrase in shares(power.detail, power.rank).unread:
            yield f'{title} cannot give "{phrase}". Share out its ranks like this: bruised 3, bonus 2.'
    if power.effect is Effect.NULLIFY and power.chosen_scope != "all" and not power.detail.strip():
        yield f'{title} names nothing. Under "For", give the power or the descriptor that it turns off.'
    if (narrow := power.option("One Damage Type")) and not narrow.detail.strip():
        yield f'{title} stops nothing. Under the "Detail" of One Damage Type, name it, such as: fire.'
    if power.has("Aura") and (range_of(power) is not Range.TOUCH or power.lasts is Duration.INSTANT):
        yield f"{title} is an Aura, which needs touch range and a sustained duration."
    if power.link is not None and not any(
        other is not power and other.link == power.link and other.array.casefold() == power.array.casefold()
        for other in powers
    ):
        yield f"{title} is Linked to nothing. Give its partner Linked too, with the same detail and array."
    if power.part_of.strip() and holder_of(powers, power) is None:
        yield f"{title} is part of {power.part_of}, but no power of that name can hold it."


def _spells(powers: Sequence[Power], magic: Power) -> Iterator[str]:
    """Linked powers are one spell."""
    spells: dict[int | str, list[Power]] = defaultdict(list)
    for place, power in enumerate(powers):
        if power.effect is not Effect.MAGIC and power.array.casefold() == magic.array.casefold():
            spells[place if power.link is None else power.link].append(power)
    most = _SPELL_POINTS_A_RANK * magic.rank
    for parts in spells.values():
        if (cost := sum(map(power_cost, parts))) > most:
            name = " with ".join(part.title for part in parts)
            yield f"The spell {name} costs {counted(cost, 'point')}; {magic.title} allows {most}."


def _sets(powers: Sequence[Power], holder: int) -> Iterator[str]:
    power, sets = powers[holder], sets_of(powers, holder)
    most = POINTS_A_RANK * power.rank
    if power.effect is Effect.MORPH:
        paid = paid_for(powers)
        most, allowed = sum(paid) - paid[holder], power.ranks_of("Metamorph")
    else:
        allowed = 1 if power.effect is Effect.ALTERNATE_FORM else len(sets)
    if len(sets) > allowed:
        yield f"{power.title} has {counted(len(sets), 'set')}; it pays for {allowed}."
    for name, places in sets.items():
        if (cost := set_cost(powers, places)) > most:
            yield f"The set {name} costs {counted(cost, 'point')}; {power.title} holds {most}."
        if power.effect in (Effect.ALTERNATE_FORM, Effect.MIMIC):
            for member in (powers[place] for place in places if powers[place].rank > power.rank):
                yield f"{member.title} has rank {member.rank}; {power.title} allows {power.rank}."
