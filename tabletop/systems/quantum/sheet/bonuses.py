"""What raises a statistic before effects do: ranks, gear and bonuses typed on the sheet."""

from collections.abc import Sequence

from tabletop.rules import Modifier, Ref, per_character
from tabletop.systems.quantum.content.citations import RANK_BONUS, TYPED
from tabletop.systems.quantum.content.tables import Proficiency
from tabletop.systems.quantum.sheet.training import in_use, rank, trained
from tabletop.systems.quantum.sheet.vocabulary import Slot, Stat
from tabletop.systems.quantum.sheet.world import World


def rank_gain(world: World, proficiency: Proficiency, ranks: int, stat: Stat) -> int:
    odd = (ranks + 1) // 2 if stat in proficiency.odd_ranks else 0
    even = ranks // 2 if stat in proficiency.even_ranks else 0
    return (odd + even) * world.variants.rank_step


def from_own_ranks(world: World, ref: Ref, proficiency: Proficiency, stat: Stat) -> tuple[Modifier, ...]:
    ranks = rank(world, ref, proficiency.name)
    gain = rank_gain(world, proficiency, ranks, stat)
    return (Modifier(gain, RANK_BONUS, f"{proficiency.name} rank {ranks}"),) if gain else ()


@per_character
def counted(world: World, ref: Ref) -> tuple[Proficiency, ...]:
    """The proficiencies whose rank bonuses count just now."""
    if world.variants.ranks_need_equipment:
        return in_use(world, ref)
    return tuple(proficiency for proficiency, _ in trained(world, ref))


def from_ranks(world: World, ref: Ref, stat: Stat) -> tuple[Modifier, ...]:
    raising = (each for each in counted(world, ref) if stat in each.odd_ranks or stat in each.even_ranks)
    return tuple(term for each in raising for term in from_own_ranks(world, ref, each, stat))


@per_character
def adjustments(world: World, ref: Ref) -> Sequence[tuple[Stat, Modifier]]:
    """What gear and the sheet's own bonuses add to each statistic."""
    terms: list[tuple[Stat, Modifier]] = []
    for item in world.equipped(ref):
        if item.data.raises and item.slot != Slot.RESERVE:
            terms.append((item.data.raises, Modifier(item.data.amount, TYPED, item.name)))
    for typed in world.sheet(ref).adjustments:
        if typed.amount:
            terms.append((typed.stat, Modifier(typed.amount, TYPED, typed.label or "Other bonus")))
    return terms


def bonuses(world: World, ref: Ref, stat: Stat) -> tuple[Modifier, ...]:
    return from_ranks(world, ref, stat) + world.adjustments(ref, stat)
