"""What the steps of a written rule do in this game: its checks, damage and healing."""

from tabletop.rules import Modifier, Ref, Rule, Total
from tabletop.systems.mutants.content.attack_facts import descriptors
from tabletop.systems.mutants.content.citations import character
from tabletop.systems.mutants.play.checks import bonus_for
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.damage import take_damage
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.recovery import recovery_check, wounds
from tabletop.systems.mutants.play.rolls import degree_of, graded_check, saving_throw
from tabletop.systems.mutants.sheet.conditions import STATES, is_helpless
from tabletop.systems.mutants.sheet.defense import dodge_lost_to
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import ABILITIES, SAVES, Effect, Trait
from tabletop.systems.mutants.sheet.world import Play

DEGREES = {
    "success": "a success",
    "failure": "a failure",
    "failure_5": "a failure by 5 to 9",
    "failure_10": "a failure by 10 or more",
}
_WORST = len(DEGREES) - 1


def call_for(key: str, play: Play, ref: Ref, difficulty: int, rule: Rule) -> str:
    """A save, or a check of an ability or a skill. Returns one of `DEGREES`."""
    bonus = bonus_for(play.world, ref, key).against(None, descriptors(rule.title))
    dc = Total("DC", (Modifier(difficulty, rule),), ref)
    if key == Trait.REFLEX and is_helpless(play.world, ref):
        say(play, STATES["helpless"].rule, ref, "is helpless, and fails the Reflex save.")
        degree = _WORST
    elif key in SAVES:
        degree = saving_throw(
            play,
            ref,
            bonus,
            dc,
            character.SAVE,
            grade=lambda failed_by, natural: degree_of(failed_by, _WORST),
        )
    else:
        cited = character.CHECK if key in ABILITIES else character.SKILL
        degree = graded_check(play, ref, bonus, dc, cited, worst=_WORST)
    return list(DEGREES)[degree]


def hurt(play: Play, ref: Ref, amount: int, rule: Rule, by: Ref | None, *, lethal: bool) -> None:
    """A Toughness save against this damage bonus. It is nobody's attack, so there is no knockback."""
    world = play.world
    if world.has(ref, "dead", "destroyed"):
        return
    # The amount may have been worked out from either sheet.
    term = Modifier(amount, rule, about=ref, reads=(by,) if by and by != ref else ())
    blow = Blow(
        world,
        by or ref,
        ref,
        Power(effect=Effect.STRIKE),
        (term,),
        lethal,
        dodging=dodge_lost_to(world, ref) is None,
        knocks_back=False,
        facts=descriptors(rule.title),
    )
    take_damage(play, blow)


def remove(counter: str, play: Play, ref: Ref, amount: int, rule: Rule, by: Ref | None) -> None:
    """So many bruises or injuries."""
    left = max(0, getattr(play.world.sheet(ref), counter) - amount)
    play.set(ref, counter, left, rule=rule, label=counter.capitalize())


def treat(play: Play, ref: Ref, amount: int, rule: Rule, by: Ref | None) -> None:
    """As the Healing power does: a recovery check against the worst wound, or else one bruise less."""
    if worst := wounds(play.world, ref):
        recovery_check(play, ref, worst[0], Modifier(amount, rule, reads=(by,) if by and by != ref else ()))
    else:
        remove("bruises", play, ref, 1, rule, by)
