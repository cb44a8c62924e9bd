"""Who has hold of whom, in body or mind."""

from typing import NamedTuple

from tabletop.rules import Ref, Rule
from tabletop.systems.mutants.content.citations import combat, harm
from tabletop.systems.mutants.sheet.defense import entwined
from tabletop.systems.mutants.sheet.world import Play, World


class Hold(NamedTuple):
    """A kind of grapple, by the conditions that it leaves."""

    locked: str
    pinned: str
    rule: Rule


BODY = Hold("grappled", "pinned", combat.GRAPPLE)
GRIP = "grip"  # The key of a grapple from afar, which holds only its victim.
MIND = Hold("mind_locked", "mind_pinned", combat.MENTAL_GRAPPLE)


def partners(world: World, ref: Ref, hold: Hold) -> list[Ref]:
    if hold.locked not in world.conditions(ref):
        return []
    return sorted(
        other for other in world.actors if other != ref and entwined(world, ref, other, hold.locked)
    )


def pinner_of(world: World, ref: Ref, hold: Hold) -> Ref | None:
    pin = world.conditions(ref).get(hold.pinned)
    return pin.source if pin else None


def partner(world: World, ref: Ref, hold: Hold) -> Ref | None:
    """The one to struggle with: whoever has the pin, or else whoever was grabbed or did the grabbing."""
    others = partners(world, ref, hold)
    if not others:
        return None
    preferred = (pinner_of(world, ref, hold), world.conditions(ref)[hold.locked].source)
    return next((other for other in preferred if other in others), others[0])


def take_hold(play: Play, ref: Ref, target: Ref, hold: Hold) -> None:
    play.add_condition(ref, hold.locked, rule=hold.rule, source=target, data={"holder": True}, quiet=True)
    if hold.locked not in play.world.conditions(target):
        play.add_condition(target, hold.locked, rule=hold.rule, source=ref, quiet=True)


def let_go(play: Play, ref: Ref, hold: Hold) -> None:
    """Take someone out of a grapple, and free whoever is left with no partner."""
    others = partners(play.world, ref, hold)
    for key in (hold.locked, hold.pinned):
        play.remove_condition(ref, key, rule=hold.rule, quiet=True)
    for other in others:
        if pinner_of(play.world, other, hold) == ref:
            play.remove_condition(other, hold.pinned, rule=hold.rule, quiet=True)
        if not partners(play.world, other, hold):
            play.remove_condition(other, hold.locked, rule=hold.rule, quiet=True)


def part(play: Play, one: Ref, other: Ref, hold: Hold) -> None:
    """End the grapple between these two, and leave any that they have with others."""
    sides = [(a, b, partners(play.world, a, hold)) for a, b in ((one, other), (other, one))]
    for ref, former, everyone in sides:
        if pinner_of(play.world, ref, hold) == former:
            play.remove_condition(ref, hold.pinned, rule=hold.rule, quiet=True)
        if former not in everyone:
            continue
        lock, rest = play.world.conditions(ref)[hold.locked], [each for each in everyone if each != former]
        if not rest:
            play.remove_condition(ref, hold.locked, rule=hold.rule, quiet=True)
        elif lock.source == former:
            play.put_condition(ref, hold.locked, lock.model_copy(update={"source": rest[0]}))


def break_holds(play: Play, ref: Ref) -> None:
    for hold in (BODY, MIND):
        if hold.locked in play.world.conditions(ref):
            let_go(play, ref, hold)


def thralls(world: World, ref: Ref) -> list[Ref]:
    return [
        other
        for other in sorted(world.actors)
        if (control := world.conditions(other).get("controlled")) and control.source == ref
    ]


def release_minds(play: Play, ref: Ref) -> None:
    for thrall in thralls(play.world, ref):
        play.remove_condition(thrall, "controlled", rule=harm.MIND_CONTROL)
