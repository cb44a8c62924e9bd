"""Getting better: repeat saves, recovery checks, rest and first aid."""

from tabletop.rules import Command, Modifier, Ref, Refusal, Rule, Tone, Until, let_time_pass
from tabletop.systems.mutants.content.citations import countering, harm, upkeep
from tabletop.systems.mutants.content.power_effects import PROFILES
from tabletop.systems.mutants.play import mind_control
from tabletop.systems.mutants.play.attack_modifiers import check_reach
from tabletop.systems.mutants.play.checks import with_effort
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.dying import knock_out, mark, save_or_die, stabilise
from tabletop.systems.mutants.play.fading import TIME_STEPS
from tabletop.systems.mutants.play.rolls import check, saving_throw
from tabletop.systems.mutants.play.sleep import SEDATED, is_asleep, wake
from tabletop.systems.mutants.play.turn import end_the_round, spend
from tabletop.systems.mutants.play.upkeep import TIED
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.attack_stats import UNARMED
from tabletop.systems.mutants.sheet.conditions import STATES, annotate, end
from tabletop.systems.mutants.sheet.modifiers import difficulty, nonzero, public
from tabletop.systems.mutants.sheet.regeneration import BONUS, INCURABLE, regenerating
from tabletop.systems.mutants.sheet.skills import skill_bonus
from tabletop.systems.mutants.sheet.stat import Stat, stat
from tabletop.systems.mutants.sheet.vocabulary import Effect, SkillName, Trait
from tabletop.systems.mutants.sheet.wear import USES_SPENT, WORN
from tabletop.systems.mutants.sheet.world import Play, World

REST_MINUTES = {"minute": 1, "hour": 60, "night": 600, "day": 1440}
_WORST_FIRST = ("unconscious", "disabled", "staggered", "injured", "exhausted", "fatigued")
_TIRED = ("fatigued", "exhausted")
FAILURES = "recovery failures"


def lingering(world: World, ref: Ref) -> dict[str, list[str]]:
    """The effects that a repeat save could end, with the keys of their conditions."""
    found: dict[str, list[str]] = {}
    for key, condition in sorted(world.conditions(ref).items()):
        if "effect" in condition.data:
            found.setdefault(condition.data["effect"], []).append(key)
    return found


def repeat_saves(play: Play, ref: Ref, *, even_fresh: bool = False) -> None:
    for effect, keys in lingering(play.world, ref).items():
        if even_fresh or (not play.world.recall(ref, f"fresh.{effect}") and _is_due(play, ref, keys)):
            _repeat_save(play, ref, Effect(effect), keys)


def _is_due(play: Play, ref: Ref, keys: list[str]) -> bool:
    """Counts a round. What someone keeps up allows a save only at each step of time from a minute on."""
    data = play.world.conditions(ref)[keys[0]].data
    if TIED not in data:
        return True
    rounds = data.get("rounds", 0) + 1
    annotate(play, ref, keys[0], rounds=rounds)
    if due := rounds in TIME_STEPS[1:]:
        say(play, upkeep.LASTING, ref, "gets a new save.")
    return due


def _repeat_save(play: Play, ref: Ref, effect: Effect, keys: list[str]) -> None:
    world, rule = play.world, PROFILES[effect].rule
    condition = world.conditions(ref)[keys[0]]
    data, source = condition.data, condition.source if condition.source in world.actors else ref
    dc = difficulty(10, rule, source, Modifier(data["rank"], rule, f"{effect.label} rank"))
    earlier = nonzero(public(data["tries"], harm.REPEAT_SAVE, "Earlier saves"))
    save = traits.save(world, ref, Trait(data["save"])).plus(*earlier).against(condition.source)
    save = save._replace(using=tuple(data.get("against", ())))
    if data.get("mental"):
        save = save.against(condition.source, {"mental": True})
    made = not saving_throw(play, ref, save, dc, harm.REPEAT_SAVE)
    for key in keys:
        if made:
            play.remove_condition(ref, key, rule=rule)
        else:
            annotate(play, ref, key, tries=data["tries"] + 1)
    if made and "dazzle.blinded" in keys and world.in_fight(ref):
        play.add_condition(ref, "dazzled", rule=rule, until=Until(ref=ref), quiet=True)
    text = f"Shakes off {effect.label}" if made else f"Still {condition.label.lower()}"
    play.headline(text, about=ref, tone=Tone.GOOD if made else Tone.WARN)


def ailments(world: World, ref: Ref) -> list[str]:
    """What a recovery check could mend, worst first."""
    if world.has(ref, "dying", "dead"):
        return []
    harms = _harms(world, ref)
    if SEDATED in harms:
        harms.discard("unconscious")
    return [kind for kind in _WORST_FIRST if kind in harms]


def wounds(world: World, ref: Ref) -> list[str]:
    """The ailments that healing helps with."""
    return [kind for kind in ailments(world, ref) if kind not in _TIRED]


def _harms(world: World, ref: Ref) -> set[str]:
    return {*world.conditions(ref), *(["injured"] if world.sheet(ref).injuries else [])}


def recovery_bonus(world: World, ref: Ref, *extra: Modifier) -> Stat:
    health = traits.ability_modifier(world, ref, Trait.CONSTITUTION)
    regeneration = Modifier(regenerating(world, ref).get(BONUS, 0), countering.REGENERATION)
    return stat(world, ref, "recovery", "Recovery", health, regeneration, *extra)


def recovery_check(play: Play, ref: Ref, kind: str, *extra: Modifier, most: int = 1) -> int:
    """Returns 0 on a failure, or else 1, and 1 more for each 5 over the DC, up to `most`."""
    world = play.world
    failures = world.recall(ref, FAILURES, {})
    earlier = public(failures.get(kind, 0), harm.RECOVERY, "Earlier failures")
    total, dice = recovery_bonus(world, ref, earlier, *extra).to_roll(play)
    made = play.roll(
        "recovery",
        dice,
        by=ref,
        rule=harm.RECOVERY,
        label=f"Recovery from being {kind}",
        modifiers=total.modifiers,
        against=difficulty(10, harm.RECOVERY),
        read=lambda die: max(0, min(most, 1 + die.margin // 5)),
        verdict=lambda made: "Recovers" if made else "Not yet",
    )
    play.remember(ref, FAILURES, {**failures, kind: 0 if made else earlier.value + 1}, until=None)
    if made:
        mend(play, ref, kind, harm.RECOVERY)
    return made


def forget_old_failures(play: Play) -> None:
    """Failed checks, and harm being Incurable, belong to one bout of it."""
    for ref in play.world.remembering(INCURABLE, FAILURES):
        _forget_old_failures(play, ref)


def _forget_old_failures(play: Play, ref: Ref) -> None:
    world = play.world
    if world.recall(ref, INCURABLE) and not (
        world.sheet(ref).bruises or wounds(world, ref) or world.has(ref, "dying", "dead")
    ):
        play.forget(ref, INCURABLE)
    if failures := world.recall(ref, FAILURES):
        current = {kind: count for kind, count in failures.items() if kind in _harms(world, ref)}
        if current != failures:
            play.remember(ref, FAILURES, current, until=None)


def mend(play: Play, ref: Ref, kind: str, rule: Rule) -> None:
    if kind == "injured":
        play.set(ref, "injuries", play.world.sheet(ref).injuries - 1, rule=rule, label="Injuries")
        return
    play.remove_condition(ref, kind, rule=rule)
    if kind == "exhausted":
        mark(play, ref, "fatigued", rule)


def rest(play: Play, command: Command) -> None:
    ref, minutes = command.actor, REST_MINUTES[command.choice("length")]
    if play.world.in_fight(ref):
        raise Refusal("Nobody rests in the middle of a fight.")
    say(play, harm.RECOVERY, ref, "rests.")
    _shed_passing_effects(play, ref, minutes)
    injuries = play.world.sheet(ref).injuries
    if minutes == 1 and "unconscious" in ailments(play.world, ref):
        recovery_check(play, ref, "unconscious")
    for _ in range(minutes // 60):
        _rest_an_hour(play, ref)
    if play.world.has(ref, "dead"):
        return
    if minutes >= REST_MINUTES["night"]:
        end(play, ref, "fatigued", "exhausted", "worn_down", rule=harm.RECOVERY)
    if minutes >= REST_MINUTES["day"]:
        if injuries and play.world.sheet(ref).injuries == injuries:
            mend(play, ref, "injured", harm.RECOVERY)
        if "disabled" in ailments(play.world, ref):
            recovery_check(play, ref, "disabled")
    play.headline("Rested", about=ref, tone=Tone.GOOD)


def _shed_passing_effects(play: Play, ref: Ref, minutes: int) -> None:
    bruises = play.world.sheet(ref).bruises
    play.set(ref, "bruises", max(0, bruises - minutes), rule=harm.RECOVERY, label="Bruises")
    for key, condition in sorted(play.world.conditions(ref).items()):
        if condition.until or key in ("prone", "lapsed", "suffocating", "ablaze"):
            play.remove_condition(ref, key, rule=harm.RECOVERY, quiet=True)
    end_the_round(play, ref)
    let_time_pass(play, 60 * minutes, [ref])
    mind_control.time_passes(play, ref, 10 * minutes)
    if minutes > 1:
        play.forget(ref, WORN)
        play.forget(ref, USES_SPENT)
        # Each failure adds 1, so an hour of saves is sure to succeed.
        for keys in lingering(play.world, ref).values():
            for key in keys:
                play.remove_condition(ref, key, rule=harm.REPEAT_SAVE)
    for _ in range(10):
        repeat_saves(play, ref, even_fresh=True)


def _rest_an_hour(play: Play, ref: Ref) -> None:
    if play.world.has(ref, "dying"):
        save_or_die(play, ref)
        return
    for kind in ailments(play.world, ref):
        if kind == "unconscious":
            mend(play, ref, kind, harm.RECOVERY)
        elif kind != "disabled" and (play.world.variants.fatigue_checks or kind not in _TIRED):
            recovery_check(play, ref, kind)


def first_aid(play: Play, command: Command) -> None:
    world, ref, patient = play.world, command.actor, command.target
    if not (world.has(patient, "dying") or is_asleep(world, patient)):
        raise Refusal("First aid is for someone who is dying or asleep.")
    check_reach(play, world, UNARMED, patient)
    spend(play, ref, "standard")
    if is_asleep(world, patient):
        play.headline("Awake" if wake(play, patient) else "Sleeps on", about=patient)
        return
    total = skill_bonus(world, ref, SkillName.MEDICINE)
    try_to_stabilise(play, patient, total, 15, harm.DYING_SAVE)


def try_to_stabilise(play: Play, patient: Ref, total: Stat, dc: int, rule: Rule) -> None:
    ref = play.command.actor
    if check(play, ref, with_effort(play, ref, total), difficulty(dc, rule), rule, main=True):
        stabilise(play, patient, rule)
    else:
        play.headline("Still dying", about=patient, tone=Tone.BAD)


def toggle_condition(play: Play, command: Command) -> None:
    """Tick or clear a condition on the sheet."""
    ref, kind = command.actor, command.choice("condition")
    rule = STATES[kind].rule
    if play.world.has(ref, kind):
        end(play, ref, kind, rule=rule)
        return
    say(play, rule, ref, f"is marked {STATES[kind].label.lower()}.")
    if kind == "unconscious":
        knock_out(play, ref, rule)
    elif kind == "dying":
        knock_out(play, ref, rule)
        mark(play, ref, "disabled", rule)
    mark(play, ref, kind, rule)
