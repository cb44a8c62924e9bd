"""The Toughness save and its ladder, with the stun and knockback that follow."""

from dataclasses import replace

from tabletop.rules import Audience, Modifier, Ref, Tone, Total, Until
from tabletop.systems.mutants.content.citations import combat, harm, options
from tabletop.systems.mutants.content.power_effects import progression, save_against
from tabletop.systems.mutants.play.common import say, tell_owner
from tabletop.systems.mutants.play.concentration import concentrate, concentrate_through
from tabletop.systems.mutants.play.dying import kill, knock_out, mark, start_dying
from tabletop.systems.mutants.play.holds import BODY, let_go
from tabletop.systems.mutants.play.immunity import screen
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.rolls import degree_of, saving_throw
from tabletop.systems.mutants.play.sleep import knockout_word
from tabletop.systems.mutants.play.wards import absorb, wear_armour
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.conditions import is_down
from tabletop.systems.mutants.sheet.footing import uprooted
from tabletop.systems.mutants.sheet.modifiers import difficulty
from tabletop.systems.mutants.sheet.partial_armour import bypassed, partial_armour
from tabletop.systems.mutants.sheet.regeneration import INCURABLE
from tabletop.systems.mutants.sheet.schema import MOST_HARM, Power
from tabletop.systems.mutants.sheet.stat import Stat
from tabletop.systems.mutants.sheet.vocabulary import Effect, Trait
from tabletop.systems.mutants.sheet.world import Play, World

BRUISED, STUNNED, STAGGERED, OUT = 1, 2, 3, 4
_WALL = Power(name="Wall", effect=Effect.STRIKE)


def report(play: Play, ref: Ref, outcome: str, text: str = "") -> None:
    play.outcome(ref, outcome)
    tone = (
        Tone.NEUTRAL if outcome in ("miss", "no_effect") else Tone.WARN if outcome == "bruised" else Tone.BAD
    )
    play.headline(text or outcome.replace("_", " ").capitalize(), about=ref, tone=tone)


def harm_penalty(world: World, ref: Ref, lethal: bool) -> tuple[Modifier, ...]:
    sheet = world.sheet(ref)
    bruises = (Modifier(-sheet.bruises, harm.BRUISES),) if sheet.bruises else ()
    injuries = (Modifier(-sheet.injuries, harm.INJURIES),) if sheet.injuries else ()
    if world.variants.harm_penalty == "stacked":
        return (*bruises, *injuries)
    return injuries if lethal else bruises


def take_damage(play: Play, blow: Blow) -> None:
    world, target = play.world, blow.target
    landed = screen(play, blow)
    landed = landed and absorb(play, landed)
    landed = landed and _past_impervious(play, landed)
    if landed is None:
        report(play, target, "no_effect")
        return
    blow = landed
    if world.variants.worsening_wounds and world.has(target, "unconscious") and not blow.lethal:
        say(play, harm.WORSENING, target, "is unconscious, so the damage is lethal.")
        blow = replace(blow, lethal=True)
    degree = _save(play, blow)
    wear_armour(play, blow)
    sheet = world.sheet(target)
    if not degree:
        report(play, target, "no_effect")
    elif sheet.role == "object":
        _damage_object(play, target, degree)
    elif world.variants.worsening_wounds and world.has(target, "dying"):
        kill(play, target, harm.WORSENING)
    else:
        if blow.power.has("Incurable"):
            play.remember(target, INCURABLE, True, until=None)
        if _wound(play, blow, degree) and blow.knocks_back:
            knock_back(play, blow)
        if blow.power is not _WALL and play.world.has(target, "stunned") and not world.has(target, "stunned"):
            concentrate(play, target)
        elif blow.power is not _WALL:
            concentrate_through(play, blow)


def _past_impervious(play: Play, blow: Blow) -> Blow | None:
    world, target = blow.world, blow.target
    if save_against(blow.power) is not Trait.TOUGHNESS:
        return blow
    shell = traits.imperviousness(world, target)
    if not (shell.own.modifiers or shell.is_changeable):
        return blow
    shell = blow.meets(shell)
    if partial_armour(world, target):
        shell = shell.plus(*bypassed(world, target, blow.descriptors, shell.own, impervious=True))
    total = shell.in_play(play)
    threshold = max(0, total.value)
    ignored = () if world.variants.bonuses_beat_impervious else (combat.CRITICAL, combat.SHIFT)
    if not threshold or sum(term.value for term in blow.terms if term.rule not in ignored) >= threshold:
        return blow
    if not blow.power.penetrating:
        secret = any(term.audience is Audience.GM or term.reads for term in total.modifiers)
        what = "that" if secret else f"a damage bonus below {threshold}"
        tell_owner(play, harm.IMPERVIOUS, target, f"is Impervious to {what}.")
        return None
    say(play, harm.PENETRATING, target, "is pierced by a Penetrating attack.")
    if world.variants.penetrating == "ignore" or blow.power.penetrating >= min(blow.rank, blow.power.rank):
        return blow
    return replace(blow, terms=(Modifier(blow.power.penetrating, harm.PENETRATING, "Penetrating ranks"),))


def _save(play: Play, blow: Blow) -> int:
    world, target = play.world, blow.target
    minion, tougher = world.sheet(target).minion, world.variants.tougher_minions
    spared = minion and play.command.flag("spare")
    if spared:
        say(play, combat.MINION, blow.attacker, "goes easy on the minion.")
    if minion and blow.critical:
        if not (tougher and world.variants.tough_minions_save_criticals):
            say(play, combat.MINION, target, "gets no save against a critical hit.")
            return STUNNED if spared else OUT
        say(play, options.TOUGH_AGAINST_CRITICALS, target, "gets a save even against a critical hit.")

    def grade(failed_by: int, natural: int) -> int:
        degree = degree_of(failed_by, OUT)
        if minion:
            return degree and (STUNNED if spared or (tougher and degree == BRUISED) else OUT)
        return min(degree, BRUISED) if natural == 20 else degree

    total = blow.resistance.plus(*harm_penalty(world, target, blow.lethal))
    words = ("", "Bruise", "Stun", "Stagger", "Knockout")
    dc = blow.dc
    degree = saving_throw(
        play,
        target,
        total,
        dc,
        combat.MINION if minion else harm.LETHAL if blow.lethal else blow.rule,
        grade=grade,
        verdict=lambda degree: f"Fails: {words[degree].lower()}",
        only_bruises=BRUISED,
        rival=blow.attacker,
    )
    if degree == BRUISED and 20 + total.in_play(play).value <= dc.value - 5:
        say(play, harm.NATURAL_TWENTY, target, "is spared the worst by a natural 20.")
    if minion and degree == STUNNED and not spared:
        say(play, options.TOUGHER_MINIONS, target, "stays in the fight.")
    return degree


def _wound(play: Play, blow: Blow, degree: int) -> bool:
    """Returns whether the blow was hard enough for knockback."""
    world, target, lethal = play.world, blow.target, blow.lethal
    if degree == STAGGERED:
        if lethal and world.variants.worsening_wounds and world.has(target, "disabled"):
            say(play, harm.WORSENING, target, "was already disabled.")
            degree = OUT
        elif world.has(target, "staggered"):
            say(play, harm.SECOND_STAGGER, target, "was already staggered.")
            if lethal:
                mark(play, target, "disabled", harm.LETHAL)
            degree, lethal = OUT, False
    if degree == OUT:
        report(play, target, "dying" if lethal else "unconscious", "" if lethal else knockout_word(blow))
        (start_dying if lethal else knock_out)(play, target, blow.rule)
        return True
    if degree == STAGGERED:
        for kind in ("staggered", "disabled") if lethal else ("staggered",):
            mark(play, target, kind, blow.rule)
    elif not world.sheet(target).minion:
        _bruise(play, target, lethal)
    stunned = degree > BRUISED and not is_down(world, target) and _stun(play, blow)
    if degree == STAGGERED:
        worst = "disabled" if lethal else "staggered"
        report(play, target, worst, f"{worst.capitalize()} and stunned" if stunned else "")
    elif stunned:
        report(play, target, "stunned")
    else:
        report(
            play, target, "no_effect" if world.sheet(target).minion else "injured" if lethal else "bruised"
        )
    return stunned or (degree > BRUISED and not world.variants.stun_save_stops_knockback)


def _bruise(play: Play, ref: Ref, lethal: bool) -> None:
    sheet = play.world.sheet(ref)
    play.set(ref, "bruises", min(MOST_HARM, sheet.bruises + 1), rule=harm.BRUISES, label="Bruises")
    if lethal:
        play.set(ref, "injuries", min(MOST_HARM, sheet.injuries + 1), rule=harm.INJURIES, label="Injuries")


def _stun(play: Play, blow: Blow) -> bool:
    if play.world.variants.save_vs_stun:
        counted = play.world.variants.stun_save_counts_critical
        terms = (term for term in blow.terms if counted or term.rule is not combat.CRITICAL)
        dc = difficulty(10, options.SAVE_VS_STUN, blow.attacker, *terms)
        fortitude = blow.save(Trait.FORTITUDE)
        if not saving_throw(play, blow.target, fortitude, dc, options.SAVE_VS_STUN, rival=blow.attacker):
            return False
    until = Until(ref=blow.attacker)
    play.add_condition(blow.target, "stunned", rule=blow.rule, until=until, source=blow.attacker, quiet=True)
    return True


def _damage_object(play: Play, ref: Ref, degree: int) -> None:
    if degree == OUT or (degree == STAGGERED and play.world.has(ref, "broken")):
        mark(play, ref, "destroyed", harm.OBJECTS)
        report(play, ref, "dead", "Destroyed")
    elif degree == STAGGERED:
        mark(play, ref, "broken", harm.OBJECTS)
        report(play, ref, "disabled", "Broken")
    else:
        _bruise(play, ref, lethal=True)
        report(play, ref, "injured", "Damaged")


def knock_back(play: Play, blow: Blow) -> None:
    world, target = blow.world, blow.target
    if not world.variants.knockback or save_against(blow.power) is not Trait.TOUGHNESS:
        return
    footing = traits.knockback_resistance(world, target, blow.dodging)
    resistance = blow.meets(footing.plus(*uprooted(world, target, blow.attacker))).in_play(play).modifiers
    resisted = [Modifier(-t.value, t.rule, t.label, target, t.audience, t.reads) for t in resistance]
    own = Total("Knockback steps", (*blow.terms, *resisted), blow.attacker)
    total = Stat(world, blow.attacker, own, ("knockback",), blow.facts, blow.using, target).in_play(play)
    if total.value <= 0:
        return
    steps = play.show(total, rule=harm.KNOCKBACK)
    feet = progression(min(steps, 20))
    mark(play, target, "prone", harm.KNOCKBACK)
    if feet < 5:
        say(play, harm.KNOCKBACK, target, "is knocked down.")
        return
    let_go(play, target, BODY)
    stopped_at = play.push(target, blow.attacker, feet)
    if stopped_at is None:
        say(play, harm.KNOCKBACK, target, f"is knocked back {feet:,} ft and lands prone.")
        return
    how_far = f"back {stopped_at:.0f} ft " if round(stopped_at) else ""
    say(play, harm.COLLISION, target, f"is knocked {how_far}into a wall.")
    # A fall that came with the knockout must not turn a non-lethal blow into a killing one.
    if not is_down(play.world, target):
        impact = Modifier(min(steps, world.variants.wall_toughness), harm.COLLISION, "Impact")
        take_damage(
            play,
            Blow(
                blow.world,
                blow.attacker,
                target,
                _WALL,
                (impact,),
                blow.lethal,
                dodging=False,
                knocks_back=False,
            ),
        )
