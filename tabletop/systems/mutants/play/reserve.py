"""One use of a power that is already paid for, by setting a trigger or by a critical hit."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from tabletop.rules import Offer, Ref, Until
from tabletop.systems.mutants.content.citations import library
from tabletop.systems.mutants.play.upkeep import is_kept
from tabletop.systems.mutants.sheet.conditions import annotate
from tabletop.systems.mutants.sheet.held_changes import GIVES, RESERVE
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Action, Duration
from tabletop.systems.mutants.sheet.world import Play, World

_ORDINARY = ("Triggered", "Linked", "Slower Action", "Affects Others")  # These belong to the usual use.


def reserve_key(source: str) -> str:
    return f"{RESERVE}.{source}"


def hold_in_reserve(
    play: Play, ref: Ref, source: str, power: Power, cause: str, until: Until | None = None, **data: Any
) -> None:
    """`cause` is shown on its buttons."""
    options = tuple(each for each in power.options if each.name not in _ORDINARY)
    alone = {"options": options, "array": "", "dynamic": False, "part_of": "", "active": True, "notes": ""}
    given = power.model_copy(update={**alone, "action": Action.REACTION})
    data |= {GIVES: given.model_dump(mode="json", exclude_defaults=True), "cause": cause}
    data["takes"] = power.takes.value
    key, rule = reserve_key(source), library.IN_RESERVE
    play.add_condition(ref, RESERVE, rule=rule, key=key, until=until, data=data, quiet=True)


def with_reserves(world: World, ref: Ref, offers: Iterable[Offer]) -> Iterator[Offer]:
    """Give each use that is waiting a button of its own."""
    for offer in offers:
        held = world.conditions(ref).get(offer.subject.partition("/")[0])
        if held is None or held.kind != RESERVE or "used" in held.data:
            yield offer
        else:
            yield replace(offer, label=f"{offer.label} ({held.data['cause']})", urgent=True)


def use_up_reserve(play: Play, ref: Ref, key: str) -> None:
    """What it has left standing still needs the power, which from now on takes its usual action."""
    held = play.world.conditions(ref).get(key)
    if held is not None and held.kind == RESERVE:
        annotate(play, ref, key, used=True, **{GIVES: {**held.data[GIVES], "action": held.data["takes"]}})


def settle_reserve(play: Play, ref: Ref) -> None:
    for key, held in play.world.conditions(ref).items():
        if held.kind == RESERVE and "used" in held.data and not is_kept(play.world, ref, key):
            power = Power.model_validate(held.data[GIVES])
            # One that works on its user, as Growth does, runs its time.
            if not (held.until and power.entry.range == "personal" and power.lasts is not Duration.INSTANT):
                play.remove_condition(ref, key, rule=library.IN_RESERVE, quiet=True)
