"""Harm that nobody deals: falling, fire, heat and cold."""

from tabletop.rules import Command, Modifier, Ref, Rule, Tone
from tabletop.rules.automation.books import RANK
from tabletop.systems.mutants.content.attack_facts import descriptors
from tabletop.systems.mutants.content.citations import character, manoeuvres
from tabletop.systems.mutants.content.library import POWERS
from tabletop.systems.mutants.play.afflictions import suffer
from tabletop.systems.mutants.play.checks import ability_check, bonus_for
from tabletop.systems.mutants.play.common import for_the_fight, say, tell_owner
from tabletop.systems.mutants.play.contact import need_another
from tabletop.systems.mutants.play.dying import mark, start_dying
from tabletop.systems.mutants.play.immunity import shrugs_off
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.rolls import check, saving_throw
from tabletop.systems.mutants.play.suffocation import enduring, go_without_air, has_a_body
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.conditions import is_helpless
from tabletop.systems.mutants.sheet.modes import SLOW_FALL, has_mode
from tabletop.systems.mutants.sheet.modifiers import difficulty, nonzero, public
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.skills import skill_bonus, usable_skills
from tabletop.systems.mutants.sheet.vocabulary import Effect, SkillName, Trait
from tabletop.systems.mutants.sheet.world import Play

ABLAZE, WORN_DOWN = "ablaze", "worn_down"
EXPOSURES = {"heat": "Heat", "cold": "Cold", "hunger": "Hunger", "swim": "A long swim"}
_HARDEST_FALL = 20


def _hurt(play: Play, ref: Ref, hazard: str, *terms: Modifier, lethal: bool) -> None:
    if not play.world.has(ref, "dead", "destroyed"):
        power, facts = Power(name=hazard, effect=Effect.STRIKE), descriptors(hazard)
        suffer(
            play,
            Blow(play.world, ref, ref, power, terms, lethal, knocks_back=False, facts=facts, hazard=hazard),
        )


def _impact(feet: int) -> int:
    return min(_HARDEST_FALL, max(0, feet) // 10)


def fall(play: Play, ref: Ref, feet: int, *, lethal: bool = True, catcher: Ref | None = None) -> None:
    world, rule = play.world, manoeuvres.FALLING
    say(play, rule, ref, f"falls {feet:,} ft.")
    if not is_helpless(world, ref) and has_mode(world, ref, Effect.SUPER_MOVEMENT, SLOW_FALL):
        say(play, POWERS[Effect.SUPER_MOVEMENT].rule, ref, "comes down gently.")
        play.headline("Unharmed", about=ref, tone=Tone.GOOD)
        return
    terms = [public(_impact(feet), rule)]
    caught = catcher and check(
        play, catcher, ability_check(world, catcher, Trait.DEXTERITY), difficulty(5, rule), rule
    )
    if catcher and caught:
        say(play, rule, catcher, f"catches {world.name(ref)}.")
        strength = max(0, traits.ability_modifier(world, catcher, Trait.STRENGTH).value)
        terms += nonzero(Modifier(-strength, rule, "The catcher's Strength", about=catcher))
    elif _impact(feet) and SkillName.ACROBATICS in usable_skills(world, ref) and not is_helpless(world, ref):
        terms += nonzero(Modifier(_roll_with_it(play, ref, feet) - _impact(feet), rule, "Acrobatics"))
    if sum(term.value for term in terms) <= 0:
        play.headline("Unharmed", about=ref, tone=Tone.GOOD)
        return
    for each in (ref, catcher) if catcher and caught else (ref,):
        _hurt(play, each, "Falling", *terms, lethal=lethal)
    if not caught:
        mark(play, ref, "prone", rule)


def _roll_with_it(play: Play, ref: Ref, feet: int) -> int:
    """The damage that is left after an Acrobatics check."""
    total, dice = skill_bonus(play.world, ref, SkillName.ACROBATICS).to_roll(play)
    return play.roll(
        "acrobatics",
        dice,
        by=ref,
        rule=manoeuvres.FALLING,
        label=total.label,
        modifiers=total.modifiers,
        against=difficulty(5, manoeuvres.FALLING),
        read=lambda die: _impact(feet - max(0, die.margin)),
    )


def burn(play: Play, ref: Ref, damage: int) -> None:
    """One round of flames. In a fight they come again each turn, until a save puts them out."""
    world, rule = play.world, manoeuvres.FIRE
    reflex = bonus_for(world, ref, Trait.REFLEX).against(None, descriptors("Fire"))._replace(using=("Fire",))
    still = is_helpless(world, ref) or world.sheet(ref).role == "object"
    if still or saving_throw(play, ref, reflex, difficulty(15, rule), rule):
        _hurt(play, ref, "Fire", public(damage, rule), lethal=True)
        if world.in_fight(ref) and not play.world.has(ref, "dead", "destroyed"):
            for_the_fight(play, ref, ABLAZE, rule, damage=damage)
            return
    else:
        play.headline("Escapes the flames", about=ref, tone=Tone.GOOD)
    play.remove_condition(ref, ABLAZE, rule=rule, quiet=True)


def endure(
    play: Play,
    ref: Ref,
    checks: int,
    hazard: str = "Heat",
    rule: Rule = manoeuvres.EXPOSURE,
    *,
    after: int = 0,
) -> None:
    """So many Fortitude saves in a row, each harder than the last, `after` so many earlier ones."""
    if not has_a_body(play.world, ref):
        tell_owner(play, character.ABSENT, ref, "has nothing for this to wear down.")
        return
    failures = 0
    for earlier in range(after, 0 if shrugs_off(play, ref, hazard.casefold()) else after + checks):
        save = enduring(traits.save(play.world, ref, Trait.FORTITUDE), hazard).against(
            None, descriptors(hazard)
        )
        dc = difficulty(10, rule, ref, *nonzero(public(earlier, rule, "Earlier saves")))
        if saving_throw(play, ref, save, dc, rule):
            failures += 1
            _wear_down(play, ref, rule)
            if not traits.score(play.world, ref, Trait.CONSTITUTION):
                play.headline("Dying", about=ref, tone=Tone.BAD)
                start_dying(play, ref, rule)
                return
    play.headline("Worn down" if failures else "Endures", about=ref, tone=Tone.BAD if failures else Tone.GOOD)


def _wear_down(play: Play, ref: Ref, rule: Rule) -> None:
    before = play.world.conditions(ref).get(WORN_DOWN)
    lost = 1 + (before.data.get(RANK, 1) if before else 0)
    play.add_condition(ref, WORN_DOWN, rule=rule, data={RANK: lost}, quiet=True)
    if not play.world.has(ref, "fatigued", "exhausted"):
        mark(play, ref, "fatigued", rule)


def start_turn(play: Play, ref: Ref) -> None:
    go_without_air(play, ref)
    if flames := play.world.conditions(ref).get(ABLAZE):
        say(play, manoeuvres.FIRE, ref, "is on fire.")
        burn(play, ref, flames.data["damage"])


def take_a_fall(play: Play, command: Command) -> None:
    need_another(play)
    catcher = command.target if command.targets else None
    fall(play, command.actor, command.number("feet"), lethal=command.flag("lethal"), catcher=catcher)


def catch_fire(play: Play, command: Command) -> None:
    burn(play, command.actor, command.number("damage"))


def suffer_exposure(play: Play, command: Command) -> None:
    kind = command.choice("to")
    rule = manoeuvres.EXPOSURE if kind in ("heat", "cold") else manoeuvres.HARDSHIP
    endure(play, command.actor, command.number("checks"), EXPOSURES[kind], rule)
