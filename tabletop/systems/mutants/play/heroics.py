"""Actions bought with a hero point, and extra effort."""

from tabletop.rules import Command, Modifier, Moment, Ref, Refusal
from tabletop.systems.mutants.content.citations import character
from tabletop.systems.mutants.content.library import RULE_KEYS
from tabletop.systems.mutants.play import mind_control
from tabletop.systems.mutants.play.afflictions import tire
from tabletop.systems.mutants.play.checks import EFFORT_BONUS
from tabletop.systems.mutants.play.common import for_a_round, say
from tabletop.systems.mutants.play.dying import GRITTED_TEETH, stabilise
from tabletop.systems.mutants.play.feats import interpose
from tabletop.systems.mutants.play.hero_points import gets, pay
from tabletop.systems.mutants.play.mind_control import EXERTED, OWES_FATIGUE
from tabletop.systems.mutants.play.recovery import mend, recovery_check, repeat_saves
from tabletop.systems.mutants.play.stunts import pull_stunt
from tabletop.systems.mutants.play.throwing import HEAVE
from tabletop.systems.mutants.play.turn import PINS, SURGE, spend
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.conditions import STATES, end
from tabletop.systems.mutants.sheet.powers import (
    PUSHED_POWER,
    PUSHING,
    held_power,
)
from tabletop.systems.mutants.sheet.stat import amount
from tabletop.systems.mutants.sheet.world import Play, World

INSPIRED = "inspired"
_EFFORT_MEMOS = {"surge": SURGE, "check": EFFORT_BONUS, "speed": traits.DOUBLED_SPEED, "lift": HEAVE}

EFFORTS = {
    "surge": "Surge: one more action",
    "check": "+2 on the next check",
    "speed": "Double speed",
    "willpower": "Save again against a lasting effect",
    "lift": "+5 Strength for lifting",
    "power_stunt": "A power stunt",
    "stunt": "Something else, as agreed with the GM",
}


def _wronged(command: Command) -> Ref | None:
    """The hero whom a villain's fiat pays."""
    return command.target if command.targets else None


def heroic_dodge(play: Play, command: Command) -> None:
    if not gets(play, command.actor, character.HEROIC_DODGE, against=_wronged(command)):
        return
    for_a_round(play, command.actor, "heroic_dodge", character.HEROIC_DODGE)


def heroic_feat(play: Play, command: Command) -> None:
    name, _, detail = command.choice("feat").partition("/")
    if not gets(play, command.actor, character.HEROIC_FEAT, against=_wronged(command)):
        return
    if name == "other":
        return
    for_a_round(play, command.actor, "heroic_feat", character.HEROIC_FEAT, name=name, detail=detail)
    say(play, character.HEROIC_FEAT, command.actor, f"has {name} for a round.")
    interpose.enlist(play, command.actor)


def heroic_recovery(play: Play, command: Command) -> None:
    ref, kind, rule = command.actor, command.choice("from"), character.HEROIC_RECOVERY
    if not gets(play, ref, rule, against=_wronged(command)):
        return
    if kind == "stunned":
        end(play, ref, kind, rule=rule)
    elif kind in ("fatigued", "exhausted"):
        mend(play, ref, kind, rule)
    elif kind == "strain":
        play.remember(ref, GRITTED_TEETH, True, until=Moment.TURN_END)
    else:
        if kind != "unconscious":
            spend(
                play,
                ref,
                "standard" if play.world.has(ref, "staggered", "disabled") else "full",
                despite=PINS,
            )
        if kind == "bruised":
            play.set(ref, "bruises", play.world.sheet(ref).bruises - 1, rule=rule, label="Bruises")
        else:
            recovery_check(play, ref, kind)


def escape_death(play: Play, command: Command) -> None:
    patient = command.target if command.targets else command.actor
    if not play.world.has(patient, "dying"):
        raise Refusal("Pick someone who is dying.")
    if gets(play, command.actor, character.ESCAPE_DEATH):
        stabilise(play, patient, character.ESCAPE_DEATH)


def inspiration(play: Play, command: Command) -> None:
    if play.world.recall(command.actor, INSPIRED):
        raise Refusal("Inspiration comes once a game night.")
    pay(play, command.actor, character.INSPIRATION)
    play.remember(command.actor, INSPIRED, True, until=Moment.NIGHT)


def nightly_points(world: World, ref: Ref) -> int:
    points = amount(world, ref, "hero_points", "Hero points", Modifier(1, character.HERO_POINTS))
    return max(0, points.value)


def extra_effort(play: Play, command: Command) -> None:
    _exert(play, command.actor, command.choice("benefit"), paid=command.flag("hero_point"))


def heroic_stunt(play: Play, command: Command) -> None:
    _exert(play, command.actor, "power_stunt", paid=True, against=_wronged(command))


def _exert(play: Play, ref: Ref, benefit: str, *, paid: bool, against: Ref | None = None) -> None:
    world, rule = play.world, character.EXTRA_EFFORT
    if world.in_fight(ref):
        if world.recall(ref, EXERTED) or not world.is_acting(ref):
            why = "They have used it this round." if world.recall(ref, EXERTED) else "It is not their turn."
            play.ask_permission(ref, "can use extra effort only once a round, on their own turn.", detail=why)
        play.remember(ref, EXERTED, True, until=Moment.TURN_START)
    if benefit in EFFORTS:
        say(play, rule, ref, f"uses extra effort. {EFFORTS[benefit]}.")
    else:
        say(play, rule, ref, f"uses extra effort to push {held_power(world, ref, benefit).power.title}.")
        play.remember(ref, PUSHED_POWER, benefit, until=Moment.TURN_START)
        if held_power(world, ref, benefit).power.does in RULE_KEYS:
            for_a_round(play, ref, PUSHING, rule, power=benefit)
    if benefit in _EFFORT_MEMOS:
        play.remember(ref, _EFFORT_MEMOS[benefit], True, until=Moment.TURN_START)
    if benefit == "willpower":
        repeat_saves(play, ref, even_fresh=True)
        if play.world.has(ref, "controlled"):
            mind_control.struggle(play, ref)
    if benefit == "power_stunt":
        pull_stunt(play, ref)
    if paid and gets(play, ref, rule, against=against):
        return
    play.remember(ref, OWES_FATIGUE, world.recall(ref, OWES_FATIGUE, 0) + 1, until=None)


def pay_for_effort(play: Play, ref: Ref) -> None:
    if (owed := play.world.recall(ref, OWES_FATIGUE)) is None:
        return
    play.forget(ref, OWES_FATIGUE)
    for _ in range(0 if play.world.has(ref, "dead") else owed):
        kind = tire(play, ref, character.EFFORT_FATIGUE)
        say(play, character.EFFORT_FATIGUE, ref, f"is {STATES[kind].label.lower()} from the effort.")
