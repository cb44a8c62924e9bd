"""How big a character is just now, and what Growth and Shrinking do to their traits."""

from collections.abc import Iterator
from fractions import Fraction

from tabletop.rules import Modifier, Ref, derived
from tabletop.systems.mutants.content.citations import scenery
from tabletop.systems.mutants.sheet.modifiers import nonzero
from tabletop.systems.mutants.sheet.powers import HELD_BACK, Held, rank, working
from tabletop.systems.mutants.sheet.vocabulary import Effect, Size, Trait
from tabletop.systems.mutants.sheet.world import World

RANKS_A_SIZE = 4

_SIZES = tuple(Size)
# In feet, from Minuscule to Awesome. Two tokens never share a cell, so the smallest still reach the next.
SPACE = dict(zip(Size, (0.25, 0.5, 1, 2.5, 5, 5, 10, 15, 20, 30, 40), strict=True))
REACH = dict(zip(Size, (5, 5, 5, 5, 5, 5, 10, 10, 15, 15, 20), strict=True))
_LOADS = (Fraction(1), Fraction(3, 4), *(Fraction(1, 2**n) for n in range(1, 5)))


def shifted(size: Size, steps: int) -> Size:
    return _SIZES[max(0, min(len(_SIZES) - 1, _SIZES.index(size) + steps))]


def steps_of(effect: Effect, ranks: int) -> int:
    """How many sizes up these ranks of any power take someone."""
    return {Effect.GROWTH: 1, Effect.SHRINKING: -1}.get(effect, 0) * (ranks // RANKS_A_SIZE)


def ranks_in_use(world: World, ref: Ref, held: Held) -> int:
    most = max(0, rank(world, ref, held))
    return int(min(most, world.recall(ref, HELD_BACK, {}).get(held.key, most)))


@derived
def _in_use(world: World, ref: Ref) -> tuple[tuple[Held, int], ...]:
    powers = working(world, ref, Effect.GROWTH, Effect.SHRINKING)
    return tuple((held, ranks_in_use(world, ref, held)) for held in powers)


def size_of(world: World, ref: Ref) -> Size:
    if not working(world, ref, Effect.GROWTH, Effect.SHRINKING):
        return world.sheet(ref).size
    steps = sum(steps_of(held.power.effect, ranks) for held, ranks in _in_use(world, ref))
    return shifted(world.sheet(ref).size, steps)


def space(world: World, ref: Ref) -> float | None:
    feet = SPACE[size_of(world, ref)]
    return None if feet == SPACE[Size.MEDIUM] else feet


def weight(world: World, ref: Ref) -> int:
    """In pounds, at a guess: a person is 200, and each size is eight times the one below."""
    return max(1, int(200 * Fraction(8) ** size_of(world, ref).steps))


def size_adjustments(world: World, ref: Ref) -> Iterator[tuple[Trait, Modifier]]:
    for held, ranks in _in_use(world, ref):
        if held.power.effect is Effect.GROWTH:
            rule, changes = scenery.GROWTH, {Trait.STRENGTH: 2 * ranks, Trait.CONSTITUTION: ranks}
        else:
            spare = 0 if held.power.has("Normal Strength") else (world.sheet(ref).abilities.strength or 1) - 1
            rule = scenery.SHRINKING
            changes = {Trait.STRENGTH: -min(ranks, spare), Trait.TOUGHNESS: -min(5, ranks // RANKS_A_SIZE)}
        yield from ((trait, Modifier(n, rule, held.power.title)) for trait, n in changes.items() if n)


def _bodily_steps(world: World, ref: Ref) -> list[int]:
    using = ((held.power, ranks) for held, ranks in _in_use(world, ref))
    return [steps_of(power.effect, ranks) for power, ranks in using if not power.has("Normal Strength")]


def stride(world: World, ref: Ref) -> tuple[Modifier, ...]:
    """What longer or shorter legs add to ground speed. Shrinking leaves at least 5 ft."""
    if not (steps := sum(_bodily_steps(world, ref))):
        return ()
    feet = max(5 * steps, min(0, 5 - world.sheet(ref).speed))
    return nonzero(Modifier(feet, scenery.GROWTH if steps > 0 else scenery.SHRINKING))


def load_share(world: World, ref: Ref) -> Fraction:
    """The part of their usual load that someone shrunk can lift."""
    return _LOADS[max(0, min(len(_LOADS) - 1, -sum(_bodily_steps(world, ref))))]
