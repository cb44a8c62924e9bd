"""Actions that draw gear from a patron for a mission, or requisition it."""

from dataclasses import replace

from tabletop.rules import Command, Modifier, Moment, Ref, Refusal, Rule, Tone, Total
from tabletop.systems.mutants.content.citations import character, options
from tabletop.systems.mutants.gear.pricing import price
from tabletop.systems.mutants.gear.schema import GearKind, Supply
from tabletop.systems.mutants.gear.summary import describe_item
from tabletop.systems.mutants.play.checks import with_effort
from tabletop.systems.mutants.play.common import say, tell_owner
from tabletop.systems.mutants.play.rolls import check
from tabletop.systems.mutants.sheet.modifiers import difficulty, public
from tabletop.systems.mutants.sheet.point_totals import equipment_budget, equipment_held
from tabletop.systems.mutants.sheet.skills import skill_bonus
from tabletop.systems.mutants.sheet.stat import Stat, stat
from tabletop.systems.mutants.sheet.vocabulary import SkillName
from tabletop.systems.mutants.sheet.world import Item, Play, World

UNDER_WAY = "mission under way"
_ASKED_FOR = "requisitions"


def _rule(world: World) -> Rule:
    return options.MIXED_EQUIPMENT if world.variants.mixed_equipment else options.REASSIGN


def has_patron(world: World) -> bool:
    return world.variants.reassigning or world.variants.requisition_by != "off"


def under_way(world: World, ref: Ref) -> bool:
    return bool(world.recall(ref, UNDER_WAY)) or world.in_fight(ref)


def lent_until(item: Item) -> tuple[Moment, ...]:
    return () if item.data.supply is Supply.PERSONAL else (Moment.MISSION, Moment.STORY)


def points_left(world: World, ref: Ref) -> int:
    return equipment_budget(world, ref) - equipment_held(world, ref, Supply.PERSONAL, Supply.MISSION)


def _stock(world: World) -> list[Item]:
    return [item for item in world.catalogue() if not item.data.is_device]


def drawable(world: World) -> list[Item]:
    if not world.variants.reassigning:
        return []
    return [item for item in _stock(world) if not (world.variants.mixed_equipment and item.data.restricted)]


def requisitionable(world: World) -> list[Item]:
    if world.variants.requisition_by == "off":
        return []
    return [item for item in _stock(world) if item.data.restricted or not world.variants.mixed_equipment]


def returnable(world: World, ref: Ref) -> list[Item]:
    """Personal gear can be traded in too, unless the campaign mixes it with the rest."""
    variants = world.variants
    everything = variants.reassign_equipment and not variants.mixed_equipment
    return [
        i
        for i in world.items(ref)
        if not i.data.is_device and (everything or i.data.supply != Supply.PERSONAL)
    ]


def has_asked_for(world: World, ref: Ref, item: Item) -> bool:
    return not world.variants.requisition_retries and item.ref in world.recall(ref, _ASKED_FOR, [])


def _picked(items: list[Item], command: Command) -> Item:
    for item in items:
        if item.ref == command.choice("item"):
            return item
    raise Refusal("That item is not available.")


def _issue(play: Play, ref: Ref, item: Item, supply: Supply) -> None:
    """It comes ready for use, unless a fight leaves no time for that."""
    stowed = item.data.kind in (
        GearKind.VEHICLE,
        GearKind.HEADQUARTERS,
        GearKind.OTHER,
    ) or play.world.in_fight(ref)
    slot = "" if stowed else "equipped"
    play.add_item(
        ref, replace(item, data=item.data.model_copy(update={"supply": supply}), slot=slot, quantity=1)
    )


def draw(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    item = _picked(drawable(world), command)
    if price(item.data) > (left := points_left(world, ref)):
        raise Refusal(f"{item.name} costs {price(item.data)} ep, and the loadout has {max(0, left)} left.")
    if under_way(world, ref):
        play.ask_permission(ref, "is changing loadout in the middle of a mission.")
    _issue(play, ref, item, Supply.MISSION)
    tell_owner(play, _rule(world), ref, f"draws {item.name} for the mission.")


def hand_back(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    item = _picked(returnable(world, ref), command)
    play.remove_item(ref, item.ref)
    rule = options.REQUISITION if item.data.supply is Supply.REQUISITIONED else _rule(world)
    tell_owner(play, rule, ref, f"hands back {item.name}.")


def influence(world: World, ref: Ref, by: str) -> Stat:
    if by == "diplomacy":
        return skill_bonus(world, ref, SkillName.DIPLOMACY)
    sheet = world.sheet(ref)
    reputation = sheet.power_level if sheet.reputation is None else sheet.reputation
    return stat(world, ref, "reputation", "Reputation", Modifier(reputation, options.REPUTATION))


def may_take_ten(world: World, way: str) -> bool:
    return way == "diplomacy" or world.variants.reputation_takes_ten


def ways_to_ask(world: World, ref: Ref) -> list[str]:
    """The better first."""
    by = world.variants.requisition_by
    ways = ["diplomacy", "reputation"] if by == "either" else [by]
    return sorted(ways, key=lambda way: -influence(world, ref, way).value)


def requisition(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    item = _picked(requisitionable(world), command)
    _check_limits(play, ref, item)
    play.remember(
        ref, _ASKED_FOR, sorted({*world.recall(ref, _ASKED_FOR, []), item.ref}), until=Moment.MISSION
    )
    rule = options.MIXED_EQUIPMENT if world.variants.requisition == "off" else options.REQUISITION
    way = command.choice("by") or ways_to_ask(world, ref)[0]
    sway = with_effort(play, ref, influence(world, ref, way))
    total = sway.in_play(play)
    dc = difficulty(10, rule, None, public(price(item.data), rule, f"Cost of {item.name}"))
    if total.value >= price(item.data) and may_take_ten(world, way) and not command.rulings.force:
        taken = Total(total.label, (public(10, character.TAKE_TEN, "Taking 10"), *total.modifiers), ref)
        granted = play.show(taken, rule=rule) >= play.show(dc, rule=rule)
    else:
        granted = check(play, ref, sway, dc, rule, main=True)
    if granted:
        if world.in_fight(ref) and not world.variants.requisition_veto:  # With a veto, the GM has been asked.
            play.ask_permission(ref, f"would be issued {item.name} in the middle of a fight.")
        _issue(play, ref, item, Supply.REQUISITIONED)
    say(play, rule, ref, f"is {'issued' if granted else 'refused'} {item.name}.")
    play.headline("Issued" if granted else "Refused", about=ref, tone=Tone.GOOD if granted else Tone.BAD)


def _check_limits(play: Play, ref: Ref, item: Item) -> None:
    world, cap = play.world, play.world.variants.requisition_cap
    if has_asked_for(world, ref, item):
        raise Refusal(f"{item.name} has already been asked for on this mission.")
    if cap and equipment_held(world, ref, Supply.REQUISITIONED) + price(item.data) > cap:
        raise Refusal(f"{item.name} would go over the limit of {cap} requisitioned equipment points.")
    if world.variants.requisition_veto:
        when = " in the middle of a fight" if world.in_fight(ref) else ""
        detail = f"{describe_item(item)}. The DC is {10 + price(item.data)}."
        play.ask_permission(ref, f"asks to requisition {item.name}{when}.", detail=detail)


def end_mission(play: Play, ref: Ref) -> None:
    """Whatever survived goes back, and the points are free again."""
    play.forget(ref, Moment.MISSION)
    for item in play.world.items(ref):
        if item.data.supply is not Supply.PERSONAL:
            play.remove_item(ref, item.ref)
            rule = options.REQUISITION if item.data.supply is Supply.REQUISITIONED else _rule(play.world)
            tell_owner(play, rule, ref, f"hands back {item.name}.")
