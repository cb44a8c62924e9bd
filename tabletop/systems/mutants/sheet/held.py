"""The powers of one sheet or item, and which of them its switches, arrays and saved sets leave working."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from tabletop.rules import Ref, Rule
from tabletop.systems.mutants.sheet.power_sets import holder_of, holds_sets, set_in_use, sets_of
from tabletop.systems.mutants.sheet.schema import Power, serials
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Item

NOT_LISTED = -1  # The place of a power that a condition gives.


class Held(NamedTuple):
    key: str
    power: Power
    item: Item | None
    place: int  # Among the powers of its sheet or item.
    working: bool
    basis: Rule | None = None  # What gives it this rank, if it was not simply bought.
    nullified: bool = False

    @property
    def array(self) -> tuple[Ref, str] | None:
        """Equal for alternates of each other."""
        return (self.item.ref if self.item else "", self.power.array.casefold()) if self.power.array else None

    @property
    def link(self) -> tuple[Ref, str, str] | None:
        """Equal for powers that go off together."""
        link = self.power.link
        return (
            None if link is None else (self.item.ref if self.item else "", self.power.array.casefold(), link)
        )

    @property
    def names(self) -> tuple[str, ...]:
        """What a feat or a rule may call it."""
        item = self.item
        return (self.power.title, self.power.effect.label, *((item.name, item.ref) if item else ()))

    @property
    def is_equipment(self) -> bool:
        return self.item is not None and not self.item.data.is_device

    @property
    def is_alterable(self) -> bool:
        """Whether Boost, Drain and Nullify reach it."""
        return not self.is_equipment and not self.power.has("Innate")

    @property
    def usable(self) -> bool:
        """Whether it works, or would once its array was switched."""
        return self.working or (bool(self.power.array) and not self.nullified)

    @property
    def serves_owner(self) -> bool:
        return self.working and not self.power.has("Affects Only Others")


def listed(powers: Sequence[Power], item: Item | None, stopped: Container[str] = ()) -> list[Held]:
    """All but the sets that are put away, and the powers that a Metamorph's set stands in for."""
    if not any(power.part_of for power in powers):
        return _switched(powers, item, range(len(powers)))
    own = _switched(powers, item, (n for n, power in enumerate(powers) if holder_of(powers, power) is None))
    members: list[Held] = []
    for held in own:
        if holds_sets(held.power) and held.working and held.key not in stopped:
            places = sets_of(powers, held.place).get(set_in_use(powers, held.place), ())
            if places and held.power.effect is Effect.MORPH:
                return [held, *_switched(powers, item, places)]
            members += _switched(powers, item, places)
    return sorted(own + members, key=lambda held: held.place)


def _switched(powers: Sequence[Power], item: Item | None, places: Iterable[int]) -> list[Held]:
    """The first active power of an array is the one that works, with any that are linked to it."""
    held, numbers = [], serials(powers)
    chosen: dict[str, int | str] = {}
    for place in places:
        power = powers[place]
        working = power.active
        if working and power.array:
            slot = place if power.link is None else power.link
            working = chosen.setdefault(power.array.casefold(), slot) == slot
        held.append(Held(f"{item.ref if item else 'power'}-{numbers[place]}", power, item, place, working))
    return held
