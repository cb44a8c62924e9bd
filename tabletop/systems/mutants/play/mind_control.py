"""Taking over a mind, and struggling against it."""

from tabletop.rules import Command, Modifier, Moment, Ref, Tone
from tabletop.systems.mutants.content.citations import harm, library
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.damage import report
from tabletop.systems.mutants.play.holds import MIND, break_holds, part, release_minds
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.opposed_rolls import opposed_check
from tabletop.systems.mutants.play.rolls import saving_throw
from tabletop.systems.mutants.play.turn import spend
from tabletop.systems.mutants.play.upkeep import tie
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.conditions import MERGED, annotate
from tabletop.systems.mutants.sheet.modifiers import difficulty, nonzero, public
from tabletop.systems.mutants.sheet.powers import working
from tabletop.systems.mutants.sheet.stat import Stat, amount
from tabletop.systems.mutants.sheet.vocabulary import Effect, Trait
from tabletop.systems.mutants.sheet.world import Play

OWES_FATIGUE = "effort.fatigue"  # How many steps.
EXERTED = "exerted"
_ATTEMPTS = "control attempts"
# In rounds: 1, 5 and 20 minutes, 1 and 5 hours, a day.
_NEW_CONTESTS = (10, 50, 200, 600, 3_000, 14_400)


def _overpowers(
    play: Play, controller: Ref | None, power: tuple[Modifier, ...], victim: Ref, will: Stat
) -> bool:
    if play.world.variants.mind_control == "save" or controller not in play.world.actors:
        dc = difficulty(
            10, harm.MIND_CONTROL, controller if controller in play.world.actors else victim, *power
        )
        return bool(saving_throw(play, victim, will.against(controller), dc, harm.MIND_CONTROL))
    assert controller is not None
    check = amount(play.world, controller, "power_check", "Mind Control", *power)
    main = controller == play.command.actor
    return opposed_check(play, check, will, harm.MIND_CONTROL, main=main, resisted_as="saves")


def seize_control(play: Play, blow: Blow) -> None:
    world, attacker, target = play.world, blow.attacker, blow.target
    attempts = world.recall(attacker, _ATTEMPTS, {})
    earlier = attempts.get(target, 0)
    if world.in_fight(attacker):
        play.remember(attacker, _ATTEMPTS, {**attempts, target: earlier + 1}, until=Moment.ENCOUNTER_END)
    if earlier:
        say(play, harm.MIND_CONTROL, attacker, "tries again, which takes extra effort.")
        # Counted from before the attack, so that an area is one effort however many minds it covers.
        play.remember(attacker, OWES_FATIGUE, blow.world.recall(attacker, OWES_FATIGUE, 0) + 1, until=None)
        play.remember(attacker, EXERTED, True, until=Moment.TURN_START)
    will = blow.resistance.plus(*nonzero(public(earlier, harm.MIND_CONTROL, "Earlier attempts")))
    if _overpowers(play, attacker, blow.terms, target, will):
        data = {"rank": blow.rank, "rounds": 0, "tries": 0, **tie(play, blow)}
        data["sustained"] = bool(working(world, attacker, blow.power.effect))  # A weapon's is not.
        part(play, attacker, target, MIND)
        play.add_condition(
            target, "controlled", rule=harm.MIND_CONTROL, source=attacker, data=data, quiet=True
        )
        if blow.power.effect is Effect.POSSESSION and attacker != target:
            _merge(play, attacker, target)
        report(play, target, "overcome", "Controlled")
    else:
        report(play, target, "no_effect", "Resisted")


def _merge(play: Play, ref: Ref, host: Ref) -> None:
    earlier = play.world.conditions(ref).get(MERGED)
    if earlier and earlier.source and earlier.source != host and earlier.source in play.world.actors:
        play.remove_condition(earlier.source, "controlled", rule=library.MERGED)
    break_holds(play, ref)
    play.add_condition(ref, MERGED, rule=library.MERGED, source=host)


def struggle(play: Play, ref: Ref, *extra: Modifier) -> None:
    control = play.world.conditions(ref).get("controlled")
    if control is None:  # It ended while a question waited.
        return
    power = (Modifier(control.data.get("rank", 0), harm.MIND_CONTROL, "Rank"),)
    will = traits.save(play.world, ref, Trait.WILL).plus(*nonzero(*extra)).against(None, {"mental": True})
    if _overpowers(play, control.source, power, ref, will):
        play.headline("Still controlled", about=ref, tone=Tone.BAD)
    else:
        play.remove_condition(ref, "controlled", rule=harm.MIND_CONTROL, quiet=True)
        play.headline("Breaks free", about=ref, tone=Tone.GOOD)


def time_passes(play: Play, ref: Ref, rounds: int) -> None:
    control = play.world.conditions(ref).get("controlled")
    if control is None or "rounds" not in control.data:
        return
    before = control.data["rounds"]
    annotate(play, ref, "controlled", rounds=before + rounds)
    for tries, due in enumerate(_NEW_CONTESTS, start=1):
        if before < due <= before + rounds and play.world.has(ref, "controlled"):
            struggle(play, ref, public(tries, harm.MIND_CONTROL, "Time under control"))


def resist_order(play: Play, command: Command) -> None:
    struggle(
        play, command.actor, public(command.number("abhorrence"), harm.MIND_CONTROL, "Against their nature")
    )


def give_order(play: Play, command: Command) -> None:
    spend(play, command.actor, "move", despite=("pinned",))
    say(play, harm.MIND_CONTROL, command.actor, "gives an order.")


def release(play: Play, command: Command) -> None:
    release_minds(play, command.actor)
