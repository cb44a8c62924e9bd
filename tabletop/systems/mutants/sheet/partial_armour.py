"""Protection that stops only some kinds of damage."""

from collections.abc import Iterator, Set

from tabletop.rules import Modifier, Ref, Total, per_character
from tabletop.systems.mutants.content.library import MODIFIERS
from tabletop.systems.mutants.sheet.descriptors import ENERGY, PHYSICAL, meaning
from tabletop.systems.mutants.sheet.powers import Held, rank, working
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import World

_STOPS = {"Physical Only": PHYSICAL, "Energy Only": ENERGY, "One Damage Type": ""}


@per_character
def partial_armour(world: World, ref: Ref) -> list[tuple[Held, str, str]]:
    """Each such power, with its flaw and the descriptor that it stops."""
    return [
        (held, option.name, _STOPS[option.name] or meaning(option.detail))
        for held in working(world, ref, Effect.PROTECTION, Effect.FORCE_FIELD)
        for option in held.power.options
        if option.name in _STOPS
    ]


def bypassed(
    world: World, ref: Ref, descriptors: Set[str], total: Total, *, impervious: bool = False
) -> Iterator[Modifier]:
    """Takes back what these powers have added to a total, against damage that they do not stop."""
    useless = {
        held.key: (held, flaw) for held, flaw, stops in partial_armour(world, ref) if stops not in descriptors
    }
    for held, flaw in useless.values():
        if any(term.label == held.power.title for term in total.modifiers):  # Equipment may not have counted.
            ranks = held.power.impervious if impervious else rank(world, ref, held)
            yield Modifier(-ranks, MODIFIERS[flaw].rule)
