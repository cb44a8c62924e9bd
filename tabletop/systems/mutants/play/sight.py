"""What stands between an attacker and a target: concealment, and created objects."""

from tabletop.rules import Command, Modifier, Ref, links
from tabletop.systems.mutants.content.citations import scenery
from tabletop.systems.mutants.sheet.modifiers import public
from tabletop.systems.mutants.sheet.senses import Veil, is_unseen, veiled
from tabletop.systems.mutants.sheet.world import Play, World

TRAPPED = "trapped"  # The condition's source is the object.
SHELTERS = "shelters"  # In the link of a solid object: whom it covers where there is no map.
_CHOSEN = {"partial": Veil.PARTIAL, "total": Veil.TOTAL}


def concealment(world: World, command: Command, target: Ref) -> str:
    """The worse of what was picked and what powers give: "partial", "total" or nothing."""
    veil = max(_CHOSEN.get(command.choice("concealment"), Veil.NONE), veiled(world, command.actor, target))
    return veil.name.lower() if veil else ""


def strikes_unseen(world: World, command: Command, target: Ref) -> bool:
    return command.flag("unseen") or is_unseen(world, command.actor, by=target)


def check_perceived(play: Play, target: Ref) -> None:
    """A power of perception range needs an accurate sense."""
    ref = play.command.actor
    if is_unseen(play.world, target, by=ref):
        play.ask_permission(ref, "aims at a target that they cannot perceive.", key="unperceived")


def check_traps(play: Play, target: Ref) -> None:
    world, ref = play.world, play.command.actor
    traps = {trap.source for side in (ref, target) if (trap := world.conditions(side).get(TRAPPED))}
    if traps and ref != target and target not in traps:
        play.ask_permission(ref, "aims through the wall of a created object.", key=TRAPPED)


def shelter(play: Play, world: World, target: Ref) -> tuple[Modifier, ...]:
    """Cover from a created object, unless some cover has been picked."""
    ref = play.command.actor
    for thing, link in links(world).items():
        if SHELTERS not in link.data or thing in (ref, target) or world.has(thing, "broken", "destroyed"):
            continue
        between = play.screens(thing, ref, target)
        covers = target == link.data[SHELTERS] if between is None else between
        if covers and play.command.choice("cover") in ("", "none"):
            return (public(4, scenery.SHELTER, "Cover"),)
    return ()
