"""How much of someone's Immovable counts just now."""

from tabletop.rules import Modifier, Ref
from tabletop.systems.mutants.content.library import MODIFIERS, POWERS
from tabletop.systems.mutants.sheet.modifiers import nonzero
from tabletop.systems.mutants.sheet.powers import rank, ranks_in, working
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import World


def _unstoppable(world: World, ref: Ref) -> int:
    able = (held for held in working(world, ref, Effect.IMMOVABLE) if held.power.has("Unstoppable"))
    return sum(rank(world, ref, held) for held in able)


def _bought(world: World, ref: Ref) -> int:
    return sum(term.value for term in ranks_in(world, ref, Effect.IMMOVABLE))


def uprooted(world: World, ref: Ref, by: Ref) -> tuple[Modifier, ...]:
    """The ranks that are lost to their own speed, and to a foe who is Unstoppable."""
    if not (ranks := _bought(world, ref)):
        return ()
    loose, hurried = ranks - _unstoppable(world, ref), world.spent(ref).count("move") > 1
    lost = loose if world.has(ref, "all_out_move") else (loose - loose // 2) * hurried
    cancelled = min(ranks - lost, _unstoppable(world, by)) if by != ref else 0
    return nonzero(
        Modifier(-lost, POWERS[Effect.IMMOVABLE].rule, "Immovable lost to speed"),
        Modifier(-cancelled, MODIFIERS["Unstoppable"].rule, reads=(by,)),
    )


def rooted(world: World, ref: Ref, by: Ref) -> int:
    return _bought(world, ref) + sum(term.value for term in uprooted(world, ref, by))
