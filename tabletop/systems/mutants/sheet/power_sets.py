"""Saved sets: the powers that an Alternate Form, a variable power or Metamorph pays for."""

from collections.abc import Sequence

from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Effect

POINTS_A_RANK = 5
SET_HOLDERS = (
    *(Effect.ALTERNATE_FORM, Effect.ADAPTATION, Effect.ANIMAL_MIMICRY, Effect.MIMIC, Effect.NEMESIS),
    *(Effect.OBJECT_MIMICRY, Effect.SHAPESHIFT),
)


def holds_sets(power: Power) -> bool:
    return power.effect in SET_HOLDERS or (power.effect is Effect.MORPH and power.has("Metamorph"))


def holder_of(powers: Sequence[Power], member: Power) -> int | None:
    """The place of the power that pays for this one. A set holds no further sets."""
    name = member.part_of.strip().casefold()
    if not name or holds_sets(member):
        return None
    holders = [n for n, power in enumerate(powers) if holds_sets(power)]
    # A holder that has been renamed keeps its sets, if there is no doubt which it is.
    renamed = [n for n in holders if len(holders) == 1 or powers[n].effect.label.casefold() == name]
    return next(
        (n for n in holders if powers[n].title.casefold() == name), renamed[0] if len(renamed) == 1 else None
    )


def sets_of(powers: Sequence[Power], holder: int) -> dict[str, list[int]]:
    """The places of a holder's powers, by the name of their set."""
    sets: dict[str, list[int]] = {}
    spelt: dict[str, str] = {}
    for place, power in enumerate(powers):
        if power.part_of and holder_of(powers, power) == holder:
            name = power.form.strip() or powers[holder].title
            sets.setdefault(spelt.setdefault(name.casefold(), name), []).append(place)
    return sets


def set_in_use(powers: Sequence[Power], holder: int) -> str:
    """An Alternate Form that names none is in its first."""
    power, sets = powers[holder], sets_of(powers, holder)
    first = next(iter(sets), "") if power.effect is Effect.ALTERNATE_FORM else ""
    return next((name for name in sets if name.casefold() == power.form.strip().casefold()), first)
