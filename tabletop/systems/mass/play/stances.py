"""Combat powers that are switched on and off, with no cost and no roll."""

from collections.abc import Iterator

from tabletop.rules import Command, Kind, Moment, Number, Offer, Ref, Refusal, Targets, Tone, Until
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.gear.schema import Effect
from tabletop.systems.mass.play import damage
from tabletop.systems.mass.sheet import conditions, traits
from tabletop.systems.mass.sheet.world import Play, World


def brace(play: Play, command: Command) -> None:
    ref = command.actor
    if play.world.has(ref, conditions.BRACED):
        play.remove_condition(ref, conditions.BRACED, rule=cite.BASTION)
        play.headline("Moves on", about=ref)
    else:
        play.add_condition(ref, conditions.BRACED, rule=cite.BASTION, source=ref, data=conditions.LAPSING)
        play.headline("Stands fast", about=ref)


def guard(play: Play, command: Command) -> None:
    ref, ally = command.actor, command.target
    if ally == ref:
        raise Refusal("Pick someone else to stand in front of.")
    data, until = (
        {"dice": command.number("dice"), **conditions.LAPSING},
        Until(ref=ref, edge=Moment.TURN_START),
    )
    play.add_condition(ally, conditions.GUARDED, rule=cite.BODYGUARD, until=until, source=ref, data=data)
    play.headline("Stands guard", about=ref)


def go_berserk(play: Play, command: Command) -> None:
    play.forget(command.actor, damage.BLOODIED)
    play.add_condition(command.actor, conditions.BERSERK, rule=cite.BERSERKER)
    play.headline("Goes berserk", about=command.actor, tone=Tone.WARN)


def offers(world: World, ref: Ref) -> Iterator[Offer]:
    if traits.knows(world, ref, Effect.BASTION):
        if world.has(ref, conditions.BRACED):
            yield Offer("brace", "End Bastion", Kind.POWER, detail="On moving, or when flanked")
        else:
            yield Offer("brace", "Bastion", Kind.POWER, detail="+1 Armour against fire from the front")
    if traits.knows(world, ref, Effect.BODYGUARD):
        dice = Number("dice", "Dice that shots lose", 1, 3, 2, prominent=True)
        detail = "Be an ally's cover until your next turn"
        yield Offer(
            "guard", "Bodyguard", Kind.POWER, detail=detail, targets=Targets.ONE, options=[dice], helpful=True
        )


def berserk_offers(world: World, ref: Ref) -> Iterator[Offer]:
    """Open even to someone whom that wound has just dropped: two more boxes may get them up again."""
    alive = not traits.is_dead(world, ref)
    if alive and world.recall(ref, damage.BLOODIED) and not world.has(ref, conditions.BERSERK):
        yield Offer(
            "berserk", "Go berserk", Kind.POWER, detail="+2 Stamina and Resolve for the scene", urgent=True
        )
