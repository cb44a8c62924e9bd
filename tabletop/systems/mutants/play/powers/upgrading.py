"""Swaps a power that was kept as text for the library's, when its owner asks."""

from collections.abc import Iterator

from tabletop.rules import Command, Kind, Offer, Ref, Refusal
from tabletop.systems.mutants.content.citations import library
from tabletop.systems.mutants.play.common import tell_owner
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.sheet.power_costs import power_cost
from tabletop.systems.mutants.sheet.powers import Held, held_power
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.upgrades import upgraded
from tabletop.systems.mutants.sheet.world import Play, World


def upgrade_of(world: World, ref: Ref, held: Held) -> tuple[Power, Power] | None:
    """The power as it is stored, and what it would become. One that is only borrowed has neither."""
    stored = held.item.data.powers if held.item else world.sheet(ref).powers
    if not 0 <= held.place < len(stored):
        return None
    better = upgraded(stored[held.place])
    return (stored[held.place], better) if better else None


def prices(before: Power, after: Power) -> str:
    old, new = power_cost(before), power_cost(after)
    return f"still {new} pp" if old == new else f"{new} pp in place of {old}"


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    if found := upgrade_of(world, ref, held):
        label = f"Use the library's version of {held.power.title}"
        yield Offer("upgrade_power", label, Kind.SHEET, subject=held.key, detail=prices(*found))


def upgrade_power(play: Play, command: Command) -> None:
    ref = command.actor
    held = held_power(play.world, ref, command.subject)
    if (found := upgrade_of(play.world, ref, held)) is None:
        raise Refusal("The library has nothing more for that power.")
    if held.item:
        play.set_item(ref, held.item.ref, f"data.powers.{held.place}", found[1], rule=library.UPGRADE)
    else:
        play.set(ref, f"powers.{held.place}", found[1], rule=library.UPGRADE)
    text = f"now has the library's version of {held.power.title}: {prices(*found)}."
    tell_owner(play, library.UPGRADE, ref, text)


PROCEDURES = (Procedure(actions={"upgrade_power": upgrade_power}, suits=lambda effect: True, offers=_offers),)
