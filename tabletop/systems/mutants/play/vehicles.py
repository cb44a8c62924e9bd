"""An owned vehicle comes to the table as a character of its own, and goes back with its damage."""

from collections.abc import Iterator
from typing import Any
from zlib import crc32

from tabletop.rules import Arrival, Command, Kind, Link, Offer, Ref, Refusal, links, riding
from tabletop.systems.mutants.content.citations import equipment, harm
from tabletop.systems.mutants.content.power_effects import progression
from tabletop.systems.mutants.gear import pricing
from tabletop.systems.mutants.gear.schema import Gear, GearKind
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.sheet.held_changes import MOUNTED
from tabletop.systems.mutants.sheet.schema import Abilities, Power, Sheet
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Item, Play, World

VEHICLE = "vehicle"  # In a link's data: the id of the owner's item.
_DESIGN = "design"  # And a digest of the item as its sheet was last made from it.
_FIGURES = ("strength", "toughness", "speed", "travel", "seats", "powers")


def on_the_table(world: World, owner: Ref) -> dict[Ref, Ref]:
    """By item, the character that each of the owner's vehicles has become."""
    own = ((ref, link.data) for ref, link in links(world).items() if link.maker == owner)
    return {data[VEHICLE]: ref for ref, data in own if VEHICLE in data}


def item_of(world: World, vehicle: Ref) -> Item | None:
    """None for a mount, or for a vehicle that its owner no longer has."""
    link = links(world).get(vehicle)
    if link is None or link.maker not in world.actors:
        return None
    return next((item for item in world.items(link.maker) if item.ref == link.data.get(VEHICLE)), None)


def offers(world: World, ref: Ref) -> Iterator[Offer]:
    for item in world.items(ref):
        if item.data.kind is GearKind.VEHICLE:
            if item.ref in on_the_table(world, ref):
                yield Offer("put_away", f"Put away {item.name}", Kind.GEAR, item.ref)
            else:
                yield Offer("bring_vehicle", f"Bring in {item.name}", Kind.GEAR, item.ref)


def _sheet(gear: Gear) -> Sheet:
    """Its weapons are not here: they are its riders' to fire."""
    hull = Power(name="Hull", effect=Effect.PROTECTION, rank=pricing.toughness(gear))
    powers = (power for power in pricing.all_powers(gear) if not power.entry.attack)
    afloat = gear.travel == "water" and gear.speed
    return Sheet(
        role="object",
        power_level=20,
        size=pricing.size_of(gear),
        speed=min(9999, progression(4 + gear.speed)) if afloat else 0,
        abilities=Abilities(
            strength=pricing.strength(gear), constitution=None, intelligence=None, charisma=None
        ),
        powers=(hull, *powers),
        hero_points=0,
        bruises=gear.injuries,
        injuries=gear.injuries,
    )


def _design(gear: Gear) -> int:
    return crc32(gear.model_dump_json(include={"built", "size", *_FIGURES}).encode())


def bring_vehicle(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    item = world.item(ref, command.subject)
    if item.data.state == "destroyed":
        raise Refusal(f"{item.name} is destroyed. Once it is rebuilt, edit the item to say so.")
    if world.in_fight(ref) and world.fight and world.fight.turn and world.actors[ref].player:
        play.ask_permission(ref, f"would bring in {item.name} in the middle of a fight.")
    data = {VEHICLE: item.ref, _DESIGN: _design(item.data)}
    play.bring_in(Arrival(item.name, _sheet(item.data), data=data, sees=False), by=ref)
    say(play, equipment.VEHICLE, ref, f"brings in {item.name}.")


def arrived(play: Play, vehicle: Ref, link: Link) -> None:
    """Its owner is at the wheel, unless they are on something else."""
    if VEHICLE not in link.data:
        return
    gear = play.world.item(link.maker, link.data[VEHICLE]).data
    if gear.state == "broken":
        play.add_condition(vehicle, "broken", rule=harm.OBJECTS)
    riding.set_seats(play, vehicle, pricing.seats(gear))
    if riding.together(play.world, link.maker) == [link.maker]:
        riding.seat(play, link.maker, vehicle, steers=True)


def put_away(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    item = world.item(ref, command.subject)
    if (vehicle := on_the_table(world, ref).get(item.ref)) is None:
        raise Refusal(f"{item.name} is not on the table.")
    if world.in_fight(vehicle) and world.actors[ref].player:
        play.ask_permission(ref, f"would put away {item.name} in the middle of a fight.")
    _send_off(play, vehicle)
    say(play, equipment.VEHICLE, ref, f"puts away {item.name}.")


def _send_off(play: Play, vehicle: Ref) -> None:
    riding.set_seats(play, vehicle, 0)
    play.dismiss(vehicle)


def settle(play: Play) -> None:
    """The item keeps a record of the vehicle's damage, and the vehicle follows the item's design."""
    for vehicle, link in links(play.world).items():
        world = play.world
        if VEHICLE not in link.data or link.maker not in world.actors:
            continue
        if (item := item_of(world, vehicle)) is None or item.data.kind is not GearKind.VEHICLE:
            _send_off(play, vehicle)
            continue
        state = next((kind for kind in ("destroyed", "broken") if world.has(vehicle, kind)), "working")
        for field, value in (("state", state), ("injuries", world.sheet(vehicle).injuries)):
            play.set_item(link.maker, item.ref, f"data.{field}", value, rule=equipment.VEHICLE)
        weapons = _weapons(item) if state == "working" else None
        for rider in riding.riders_of(world, vehicle):
            # One with a typed price is gear like any other: equipped, it lends its owner its powers.
            has_them = rider == link.maker and item.slot and not item.data.is_built
            _arm(play, rider, None if has_them else weapons)
        if link.data[_DESIGN] != (design := _design(item.data)):
            _refit(play, vehicle, item.data)
            play.put_link(vehicle, link._replace(data={**link.data, _DESIGN: design}))


def _weapons(item: Item) -> list[Any] | None:
    """Whoever boards can read this, so it leaves out the rest of the item."""
    gear = item.data
    alone = {"array": "", "dynamic": False, "active": True, "notes": ""}
    if not (powers := tuple(power.model_copy(update=alone) for power in gear.powers if power.entry.attack)):
        return None
    armed = Gear(kind=gear.kind, proficiency=gear.proficiency, tech_level=gear.tech_level, powers=powers)
    return [item.name, armed.model_dump(mode="json", exclude_defaults=True)]


def _arm(play: Play, rider: Ref, weapons: list[Any] | None) -> None:
    """The weapons are part of the seat, so that they go with it however it is left."""
    seat = play.world.conditions(rider)[riding.RIDES]
    if seat.data.get(MOUNTED) != weapons:
        data = {key: value for key, value in seat.data.items() if key != MOUNTED}
        data |= {MOUNTED: weapons} if weapons else {}
        play.put_condition(rider, riding.RIDES, seat.model_copy(update={"data": data}))


def _refit(play: Play, vehicle: Ref, gear: Gear) -> None:
    sheet = _sheet(gear)
    for field in ("size", "speed", "abilities", "powers"):
        play.set(vehicle, field, getattr(sheet, field), rule=equipment.VEHICLE)
    riding.set_seats(play, vehicle, pricing.seats(gear))
