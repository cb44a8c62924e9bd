"""The circumstances in which a number is wanted, and the way by which every number meets its effects."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tabletop.rules import Carried, Changes, Ref, changeable, changes
from tabletop.rules.automation.changes import NO_CHANGES
from tabletop.systems.quantum.content.row_effects import plain
from tabletop.systems.quantum.sheet.world import Play, World


class Occasion(NamedTuple):
    """The arguments of the kernel's `changes`. With no play, the number is for a sheet."""

    play: Play | None = None
    other: Ref | None = None
    facts: Mapping[str, bool | int] = {}
    using: tuple[str, ...] = ()
    carried: tuple[Carried, ...] = ()

    def given(self, **facts: bool | int) -> "Occasion":
        return Occasion(self.play, self.other, {**self.facts, **facts}, self.using, self.carried)

    def facing(self, other: Ref) -> "Occasion":
        """The same action, as it is for whoever is on its receiving end."""
        return Occasion(self.play, other, self.facts)


SHEET = Occasion()


def changed(world: World, ref: Ref, on: Occasion, *selectors: str) -> Changes:
    ruled = on.play and on.play.command.rulings.damage
    if changeable(world, ref).isdisjoint(selectors) and not (on.carried or ruled):
        return NO_CHANGES
    return changes(
        world, ref, *selectors, play=on.play, other=on.other, using=on.using, carried=on.carried, **on.facts
    )


@lru_cache(maxsize=512)
def carrier(kind: str, name: str, rank: int = 1) -> Carried:
    """Its `ref` is what `Occasion.using` names it by, since an item may have the same name."""
    name = plain(name)
    return Carried(kind, name, rank, ref=f"{kind} {name}")
